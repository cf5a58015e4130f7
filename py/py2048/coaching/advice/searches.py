"""Asking the kernels about grids: the coach, the simpler search and the method."""

from py2048.coaching.kernels import judging, simple, teaching
from py2048.game.grid import DIRECTIONS, exponent_of, tile_of
from py2048.game.rules import CLASSIC, Rules
from py2048.habits.rules import large_tile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from py2048.game.transcript import Transcript
    from py2048.kernels.record import Table
    from py2048.kernels.runner import Runner

LARGEST_TILE = 32768
MOVES_TO_LAST = 6  # A game is out of danger if it can go on for this many more moves.
MOVES_TO_CORNER = 2  # A hint looks this many more moves ahead for a way back to the corner.


def fits(rules: Rules, cells: tuple[int, ...]) -> bool:
    """Whether the coach knows these rules, and its 64-bit board slides this grid as they do."""
    return rules == CLASSIC and max(cells) <= LARGEST_TILE and cells.count(LARGEST_TILE) < 2


def best_of(ratings: dict[int, float]) -> "int | None":
    """The direction with the highest rating. Ties go to the first, as they do for the bots."""
    return max(sorted(ratings), key=ratings.__getitem__) if ratings else None


class CoachSearch:
    """The coach's search of one grid. `moves` has each direction that changes the grid.

    It `is_unsure` if even the chance of its own choice is a guess.
    """

    def __init__(self, coach: "Runner", cells: tuple[int, ...]) -> None:
        self._coach = coach
        self._board = board_of(cells)
        weighed = coach.call(judging.weigh, self._board)
        self._choice = DIRECTIONS[weighed.choice]
        pairs = zip(DIRECTIONS, weighed.moves)
        self.moves = {direction: move for direction, move in pairs if move.rating}
        self.is_unsure = bool(self.moves) and not self.moves[self._choice].is_sure

    def chances(self, goal: int) -> dict[int, float]:
        """Each direction's chance of making the goal, with the coach playing on.

        Only a move that makes the goal is given more than the coach's own choice.
        """
        found = {}
        for direction, move in self.moves.items():
            action = DIRECTIONS.index(direction)
            found[direction] = self._coach.call(
                judging.chance, self._board, action, move.depth, goal
            )
        return {
            direction: chance if chance == 1 else min(chance, found[self._choice])
            for direction, chance in found.items()
        }


def coach_moves(
    coach: "Runner", cells: tuple[int, ...], state: int, count: int
) -> tuple[tuple[int, ...], int, list[int]]:
    """Play a few moves, at most `count`. Returns the cells, the state and the directions."""
    played = coach.call(judging.play, board_of(cells), state, min(count, judging.MAX_PLAYED))
    directions = [int(digit) for digit in f"{played.directions:x}".lstrip("0")]
    return cells_of_board(played.board), played.state, directions


def simple_ratings(
    runner: "Runner", rules: Rules, cells: tuple[int, ...], budget: int
) -> dict[int, float]:
    """For each direction that moves, a number that only puts the directions in order."""
    write_grid(runner, simple.GRID, cells)
    rated = runner.call(simple.rate, rules.rows, rules.columns, rules.fours, budget)
    ratings = zip(DIRECTIONS, rated)
    return {direction: rating for direction, rating in ratings if rating != simple.NOT_POSSIBLE}


def set_up_method(method: "Runner", rules: Rules, cells: tuple[int, ...]) -> None:
    """Give the method's kernel the rules, and the grid to start from."""
    rows, columns, threshold = rules.rows, rules.columns, rules.four_threshold
    method.call(teaching.set_rules, rows, columns, rules.fours, threshold, large_tile(rules))
    write_grid(method, teaching.GRID, cells)


def method_choice(method: "Runner", rules: Rules, cells: tuple[int, ...]) -> int:
    """The method's direction, or 0 if no move is possible."""
    set_up_method(method, rules, cells)
    return method.call(teaching.choose)


def lasting_chances(method: "Runner", rules: Rules, cells: tuple[int, ...]) -> dict[int, float]:
    """Each direction's exact chance that MOVES_TO_LAST more moves can follow it."""
    set_up_method(method, rules, cells)
    options = sorted(rules.slides(cells))
    return {each: method.call(teaching.lasting, each, MOVES_TO_LAST) for each in options}


def homing_chances(method: "Runner", rules: Rules, cells: tuple[int, ...]) -> dict[int, float]:
    """Each direction's rough chance that the largest tile is soon in the method's corner."""
    set_up_method(method, rules, cells)
    options = sorted(rules.slides(cells))
    return {each: method.call(teaching.homing, each, MOVES_TO_CORNER) for each in options}


def write_grid(runner: "Runner", table: "Table", cells: tuple[int, ...]) -> None:
    """Put a grid in a kernel's table, as a byte for each cell's exponent."""
    runner.write(table, bytes([exponent_of(tile) for tile in cells]))


def read_grid(runner: "Runner", table: "Table", rules: Rules) -> tuple[int, ...]:
    return tuple([tile_of(exponent) for exponent in runner.read(table, rules.cell_count)])


def stretches(
    game: "Transcript", most: int, start: int = 0, end: "int | None" = None
) -> "Iterator[tuple[int, int, tuple[int, ...] | None]]":
    """Cut a game's moves from `start` to `end` into runs of at most `most`, for a kernel to follow.

    Each has its first move's index, its number of moves, and the cells that it starts from if the
    player corrected them there. Either all of its moves are skipped, or none is.
    """
    corrected, end = game.corrected(), len(game.moves) if end is None else end
    cuts = list(range(start, end, most)) + list(corrected)
    cuts += [at for run in game.skipped for at in run]
    firsts = sorted({at for at in cuts if start <= at < end})
    for first, following in zip(firsts, firsts[1:] + [end]):
        yield first, following - first, corrected.get(first)


def board_of(cells: tuple[int, ...]) -> int:
    board = 0
    for tile in cells:
        board = board << 4 | exponent_of(tile)
    return board


def cells_of_board(board: int) -> tuple[int, ...]:
    return tuple([tile_of(board >> 60 - 4 * cell & 15) for cell in range(16)])
