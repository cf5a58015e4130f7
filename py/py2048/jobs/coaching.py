"""Hint, Autoplay and Review. Grids are flat lists of tiles, and moves are letters of LRUD."""

import time

from py2048.coaching import advice, searches
from py2048.coaching.review import Turn, refusal, summarise
from py2048.game import rng
from py2048.game.grid import BY_LETTER, LETTERS, SIZES, is_tile
from py2048.game.position import NO_SPAWNS, Position, move, opening
from py2048.jobs import JobError, Updates

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.kernels import Kernel

BATCH_SECONDS = 0.05


def advise(cells: list[int]) -> Updates:
    """The best move, and how all four compare."""
    grid = _grid(cells)
    kernel = yield from searches.borrow(grid)
    with kernel:
        yield advice.hint(kernel, grid)


def autoplay(cells: list[int], state: "int | str", count: int) -> Updates:
    """The next `count` moves, or as many as the game lasts, in batches.

    `state` serves only to follow the game: the search is given the cells and nothing else.
    """
    if not str(state).isdigit() or not NO_SPAWNS < int(state) < 1 << 63:
        raise JobError("Autoplay needs a game in which new tiles appear.")
    grid, state = _grid(cells), int(state)
    while count > 0:
        letters = ""
        is_simple = not searches.fits(grid)
        kernel = yield from searches.borrow(grid)
        deadline = time.time() + BATCH_SECONDS
        with kernel:
            while count > 0 and is_simple != searches.fits(grid):
                grid, state, directions = advice.play(kernel, grid, state, count)
                letters += "".join([LETTERS[direction] for direction in directions])
                count = count - len(directions) if directions else 0
                if time.time() >= deadline:
                    break
        if letters:
            yield {"moves": letters, "simple": is_simple}


def review(
    size: int, seed: "int | None", cells: "list[int] | None", moves: str, spawns: str = ""
) -> Updates:
    """Progress, then the outlook through the game and its worst moves."""
    if size not in SIZES or (seed is not None and not 0 <= seed <= rng.MAX_SEED):
        raise JobError("That game has a size or a seed that no game can have.")
    position = opening(size, seed, None if cells is None else _grid(cells))
    if seed is None:
        yield refusal("The coach reviews games in which new tiles appear. Try Solve for this one.")
    elif not searches.fits(position.cells):
        yield refusal(f"{advice.limit(position.cells)}, so it cannot review this one.")
    elif not moves:
        yield refusal("There is nothing to review until a move has been played.")
    else:
        coach = yield from searches.borrow(position.cells)
        with coach:
            yield from _go_through(coach, position, moves, spawns)


def _go_through(coach: "Kernel", position: Position, moves: str, spawns: str) -> Updates:
    turns: list[Turn] = []
    ratings = searches.coach_ratings(coach, position.cells)
    remark = ""
    deadline = 0.0
    for index, letter in enumerate(moves):
        if time.time() >= deadline:
            yield {"progress": index / len(moves)}
            deadline = time.time() + BATCH_SECONDS
        made = (
            move(position, BY_LETTER[letter], spawns[index : index + 1])
            if letter in BY_LETTER
            else None
        )
        better = advice.best_of(ratings)
        if made is None or better is None:
            raise JobError(f"Move {index + 1:,} of that game cannot be played.")
        turns.append(Turn(made.direction, better, ratings[made.direction], ratings[better]))
        position = made.after
        if not searches.fits(position.cells):
            remark = f"{advice.limit(position.cells)}, so this stops at move {index + 1:,}."
            break
        ratings = searches.coach_ratings(coach, position.cells)
    yield summarise(turns, max(ratings.values(), default=0.0), remark)


def _grid(cells: list[int]) -> tuple[int, ...]:
    if len(cells) not in [size * size for size in SIZES]:
        raise JobError(f"A grid is a square of side 3 to 6, and this has {len(cells)} cells.")
    for tile in cells:
        if type(tile) is not int or not (tile == 0 or is_tile(tile)):
            raise JobError(f"{tile!r} is not a tile: tiles are 2, 4, 8 and so on.")
    return tuple(cells)
