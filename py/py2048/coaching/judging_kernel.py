"""The kernel that weighs a position's moves with the coach, and marks the moves of a game.

All that is done for each move of a review is here, since MicroPython would take longer over it
than the search does. Directions are numbered 0 to 3: left, right, up, down.
"""

from array import array

from py2048.bots import coach
from py2048.coaching.chance_kernel import (
    SPAWNS_AHEAD,
    STAGES,
    chance_of,
    safety_of,
    stage_of,
    survival,
)
from py2048.coaching.goals import BEST, BLUNDER, FINE, INACCURATE, MISTAKE
from py2048.coaching.searches import MAX_REVIEWED
from py2048.engine import as_signed, empty_cells, max_tile, place, rank_at, slide, spawn
from py2048.game.game import WINNING_TILE
from py2048.game.position import SPAWN_SIGNS
from py2048.game.rng import advance

# The least safety that a move with each mark gives up.
INACCURATE_LOSS, MISTAKE_LOSS, BLUNDER_LOSS = 0.02, 0.05, 0.15

SCRATCH = array("q", [0]) * coach.SCRATCH_SIZE
RATINGS = array("q", [0]) * 4  # of the position last weighed
SURVIVALS = array("d", [0]) * 4
SAFETIES = array("d", [0]) * 4

# For each move of a review. These go in:
LETTERS = bytearray(MAX_REVIEWED)
SPAWNS = bytearray(MAX_REVIEWED)  # the sign of a recorded one, or 0 if the random state decides
# and these come out:
MARKED = bytearray(MAX_REVIEWED)
BOARDS = array("q", [0]) * MAX_REVIEWED
LOSSES = array("d", [0]) * MAX_REVIEWED

_WAYS = bytes("LRUD".find(chr(code)) % 5 for code in range(256))  # 4 for any other letter
_PLACES = bytes(SPAWN_SIGNS.find(chr(code)) % 256 for code in range(256))


def wins(board: int, way: int) -> bool:
    return max_tile(board) < WINNING_TILE <= max_tile(slide(board, 1 << way))


def weigh(board: int) -> int:
    """Fill in the three tables. Returns the coach's choice, which no move is safer than."""
    choice = 0
    for way, rating in enumerate(coach.rate_moves(board, coach.BUDGET, SCRATCH)):
        RATINGS[way] = rating
        if rating > RATINGS[choice]:
            choice = way
    stage = stage_of(board)
    for way in range(4):
        slid = slide(board, 1 << way)
        SURVIVALS[way] = 0.0 if slid == board else survival(slid, SPAWNS_AHEAD)
        SAFETIES[way] = safety_of(stage, SURVIVALS[way], RATINGS[way], RATINGS[choice])
    for way in range(4):
        SAFETIES[way] = min(SAFETIES[way], SAFETIES[choice])
        SURVIVALS[way] = min(SURVIVALS[way], SURVIVALS[choice])
    return choice


def chance(board: int, way: int, goal: int) -> float:
    """For a move of the position last weighed."""
    if max_tile(slide(board, 1 << way)) >= goal:
        return 1.0
    return chance_of(stage_of(board), SURVIVALS[way], SAFETIES[way], goal)


def can_win(board: int) -> bool:
    """Tiles that merge one way merge the opposite way too."""
    return wins(board, 0) or wins(board, 2)


def loss_of(board: int, way: int, choice: int) -> float:
    """The safety that a move gives up. Nothing is safer than a win."""
    if wins(board, way):
        return 0.0
    return (1.0 if can_win(board) else SAFETIES[choice]) - SAFETIES[way]


def mark_of(board: int, way: int, choice: int) -> int:
    loss = loss_of(board, way, choice)
    if loss >= INACCURATE_LOSS:
        return BLUNDER if loss >= BLUNDER_LOSS else MISTAKE if loss >= MISTAKE_LOSS else INACCURATE
    if can_win(board):
        return BEST if wins(board, way) else FINE
    return BEST if RATINGS[way] == RATINGS[choice] else FINE


def rate(board: int) -> tuple[int, int, int, int, int, int, int, int, bool]:
    """Weigh a position. Returns four ratings, four marks, and whether chances are known there."""
    choice = weigh(board)
    return (
        RATINGS[0],
        RATINGS[1],
        RATINGS[2],
        RATINGS[3],
        mark_of(board, 0, choice),
        mark_of(board, 1, choice),
        mark_of(board, 2, choice),
        mark_of(board, 3, choice),
        stage_of(board) < STAGES,
    )


def chances(board: int, goal: int) -> tuple[float, float, float, float]:
    """For the position last weighed."""
    return (
        chance(board, 0, goal),
        chance(board, 1, goal),
        chance(board, 2, goal),
        chance(board, 3, goal),
    )


def risks(board: int) -> tuple[float, float, float, float]:
    """Each move's exact risk of losing within SPAWNS_AHEAD moves."""
    return risk(board, 0), risk(board, 1), risk(board, 2), risk(board, 3)


def risk(board: int, way: int) -> float:
    slid = slide(board, 1 << way)
    return 1.0 if slid == board else 1 - survival(slid, SPAWNS_AHEAD)


def follow(board: int, state: int, at: int) -> tuple[int, int]:
    """The board and the state after a move of LETTERS. The same board if it cannot be played."""
    way = _WAYS[LETTERS[at]]
    slid = board if way == 4 else slide(board, 1 << way)
    if slid == board:
        return board, state
    if not SPAWNS[at]:
        return spawn(slid, advance(state)), advance(state)
    cell, is_four = divmod(_PLACES[SPAWNS[at]], 2)
    return board if cell > 15 or rank_at(slid, cell) else place(slid, cell, 1 + is_four), state


def is_beyond(board: int) -> bool:
    """Whether it has two 32768s (empty cells of the inverted board), which it cannot merge."""
    return empty_cells(~board).bit_count() > 1


def skim(board: int, state: int, count: int) -> tuple[int, int, int]:
    """Follow up to `count` moves. Returns the board, the state and how many were followed."""
    for at in range(count):
        after, state = follow(board, state, at)
        if after == board or is_beyond(board):
            return board, state, at
        board = after
    return board, state, count


def review(
    board: int, state: int, count: int, goal: int
) -> tuple[int, int, float, float, float, int, float]:
    """Mark `count` moves that `skim` has followed.

    Returns the board and the state after them; the sums of the chance, the safety and the share of
    the rating that they gave up; and the place and value of the lowest chance that one left.
    """
    cost = losses = shortfalls = 0.0
    lowest_at, lowest = 0, 2.0
    for at in range(count):
        choice, way = weigh(board), _WAYS[LETTERS[at]]
        MARKED[at], BOARDS[at] = mark_of(board, way, choice), as_signed(board)
        LOSSES[at] = loss_of(board, way, choice)
        losses += LOSSES[at]
        if not wins(board, way):
            shortfalls += 1 - RATINGS[way] / RATINGS[choice]
        after = chance(board, way, goal)
        at_hand = goal == WINNING_TILE and can_win(board)
        before = 1.0 if at_hand else max(chance(board, choice, goal), after)
        cost += before - after
        if after < lowest:
            lowest_at, lowest = at, after
        board, state = follow(board, state, at)
    return board, state, cost, losses, shortfalls, lowest_at, lowest


ENTRIES = {
    "rate": (rate, int),
    "chances": (chances, int, int),
    "risks": (risks, int),
    "skim": (skim, int, int, int),
    "review": (review, int, int, int, int),
}
SHARED: dict[str, object] = {
    "letters": LETTERS,
    "spawns": SPAWNS,
    "marks": MARKED,
    "boards": BOARDS,
    "losses": LOSSES,
}
TABLES = [SCRATCH, RATINGS, SURVIVALS, SAFETIES, LETTERS, SPAWNS, MARKED, BOARDS, LOSSES]
