"""The two compiled searches, asked about grids. This file also runs under MicroPython."""

import py2048.kernels as kernels
from py2048.game.grid import DIRECTIONS, exponent_of, size_of, tile_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from py2048.kernels import Kernel

LARGEST_TILE = 32768
MAX_MOVES = 15  # in one call: as many hex digits as a signed 64-bit integer holds
_LOWEST_SIMPLE_RATING = -1.5e9  # between simple_kernel's LOST and NOT_POSSIBLE


def fits(cells: tuple[int, ...]) -> bool:
    """Whether the coach's 64-bit board holds this grid and slides it as the game does."""
    return len(cells) == 16 and max(cells) <= LARGEST_TILE and cells.count(LARGEST_TILE) < 2


def borrow(cells: tuple[int, ...]) -> "Generator[dict[str, Any], None, Kernel]":
    """The kernel that can search this grid."""
    name = "coach" if fits(cells) else "simple"
    if name == "coach" and name not in kernels.fetched:
        yield {"status": "Loading the coach…"}
    return (yield from kernels.borrow(name))


def coach_ratings(coach: "Kernel", cells: tuple[int, ...]) -> dict[int, float]:
    """For each direction that moves, the coach's estimate of how many moves the game can last."""
    ratings = zip(DIRECTIONS, coach.call("rate", _board(cells)))
    return {direction: rating for direction, rating in ratings if rating}


def coach_moves(
    coach: "Kernel", cells: tuple[int, ...], state: int, count: int
) -> tuple[tuple[int, ...], int, list[int]]:
    """Play a few moves, at most `count`. Returns the cells, the state and the directions."""
    board, state, digits = coach.call("play", _board(cells), state, min(count, MAX_MOVES))
    directions = [int(digit) for digit in f"{digits:x}".lstrip("0")]
    return tuple([tile_of(board >> 60 - 4 * cell & 15) for cell in range(16)]), state, directions


def simple_ratings(simple: "Kernel", cells: tuple[int, ...], budget: int) -> dict[int, float]:
    """For each direction that moves, a number that only puts them in order."""
    simple.write("grid", bytes([exponent_of(tile) for tile in cells]))
    ratings = zip(DIRECTIONS, simple.call("rate", size_of(cells), budget))
    return {direction: rating for direction, rating in ratings if rating > _LOWEST_SIMPLE_RATING}


def _board(cells: tuple[int, ...]) -> int:
    board = 0
    for tile in cells:
        board = board << 4 | exponent_of(tile)
    return board
