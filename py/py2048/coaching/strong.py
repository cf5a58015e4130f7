"""The coach bot, compiled to WebAssembly and asked about grids."""

import functools
from array import array

from py2048.compilers.wasm import Instance, translate
from py2048.engine import tile_at
from py2048.engine.tables import LARGEST_TILE, RANKS
from py2048.game.grid import DIRECTIONS

MOST_MOVES = 15  # in one call: as many hex digits as a signed 64-bit integer holds


def fits(cells: tuple[int, ...]) -> bool:
    """Whether the 64-bit board holds this grid and slides it as the game does."""
    return len(cells) == 16 and max(cells) <= LARGEST_TILE and cells.count(LARGEST_TILE) < 2


def rate(cells: tuple[int, ...]) -> dict[int, float]:
    """For each direction that moves, the coach's estimate of how many moves the game can last."""
    ratings = zip(DIRECTIONS, wake().call("rate", _board(cells)), strict=True)
    return {direction: rating for direction, rating in ratings if rating}


def play(cells: tuple[int, ...], state: int, count: int) -> tuple[tuple[int, ...], int, list[int]]:
    """Play a few moves, at most `count`. Returns the cells, the state and the directions."""
    board, state, digits = wake().call("play", _board(cells), state, min(count, MOST_MOVES))
    directions = [int(digit) for digit in f"{digits:x}".lstrip("0")]
    return tuple(tile_at(board, cell) for cell in range(16)), state, directions


@functools.cache
def wake() -> Instance:
    """Load the table and compile the search, once."""
    from py2048.coaching import kernels

    scratch = array("q", [0]) * kernels.SCRATCH_SIZE
    entries = {"rate": (kernels.rate, int, scratch), "play": (kernels.play, int, int, int, scratch)}
    return Instance(translate(entries))


def is_awake() -> bool:
    return wake.cache_info().currsize > 0


def _board(cells: tuple[int, ...]) -> int:
    board = 0
    for tile in cells:
        board = board << 4 | RANKS[tile]
    return board
