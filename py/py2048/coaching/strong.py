"""The coach bot, compiled to WebAssembly and asked about grids."""

import functools
from array import array

from py2048.compilers.wasm import Instance, translate
from py2048.engine import from_grid
from py2048.engine.tables import LARGEST_TILE
from py2048.game.grid import DIRECTIONS


def fits(cells: tuple[int, ...]) -> bool:
    """Whether the 64-bit board holds this grid and slides it as the game does."""
    return len(cells) == 16 and max(cells) <= LARGEST_TILE and cells.count(LARGEST_TILE) < 2


def rate(cells: tuple[int, ...]) -> dict[int, float]:
    """For each direction that moves, the coach's estimate of how many moves the game can last."""
    from py2048.bots import coach

    board = from_grid(cells[start : start + 4] for start in range(0, 16, 4))
    ratings = zip(DIRECTIONS, _instance().call("rate_moves", board, coach.BUDGET), strict=True)
    return {direction: rating / coach.MOVE for direction, rating in ratings if rating}


def wake() -> None:
    """Load the table and compile the search, once."""
    _instance()


def is_awake() -> bool:
    return _instance.cache_info().currsize > 0


@functools.cache
def _instance() -> Instance:
    from py2048.bots import coach  # importing it reads the table

    scratch = array("q", [0]) * coach.SCRATCH_SIZE
    return Instance(translate({"rate_moves": (coach.rate_moves, int, int, scratch)}))
