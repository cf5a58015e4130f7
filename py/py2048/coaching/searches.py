"""The two compiled searches, asked about grids. This file also runs under MicroPython."""

import py2048.kernels as kernels
from py2048.game.grid import DIRECTIONS, exponent_of, size_of, tile_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from py2048.kernels import Calls, Kernel

LARGEST_TILE = 32768
ALL_CELLS = (1 << 64) - 1  # makes a board unsigned
MAX_MOVES = 15  # in one call: as many hex digits as a signed 64-bit integer holds
ENDGAME_SUM = 7168  # the bot's, which a worker cannot import
MAX_REVIEWED = 128  # moves in one call
_LOWEST_SIMPLE_RATING = -1.5e9  # between simple_kernel's LOST and NOT_POSSIBLE


def fits(cells: tuple[int, ...]) -> bool:
    """Whether the coach's 64-bit board holds this grid and slides it as the game does."""
    return len(cells) == 16 and max(cells) <= LARGEST_TILE and cells.count(LARGEST_TILE) < 2


def borrow(cells: tuple[int, ...]) -> "Generator[dict[str, Any], None, Kernel]":
    """The kernel that can search this grid."""
    name = "coach" if fits(cells) else "simple"
    if name == "coach" and name not in kernels.fetched:
        yield {"status": "Loading the coach…"}
    kernel = yield from kernels.borrow(name)
    if name == "coach":
        yield from equip(kernel, cells)
    return kernel


def equip(coach: "Kernel", cells: tuple[int, ...]) -> "Generator[dict[str, Any], None, None]":
    """Give the coach its endgame's table, if one call could come to that from these tiles."""
    if sum(cells) + 4 * MAX_MOVES >= ENDGAME_SUM:
        if "endgame" not in kernels.fetched_tables:
            yield {"status": "Loading the coach\u2019s endgame…"}
        yield from coach.fill("endgame")


def best_of(ratings: dict[int, float]) -> "int | None":
    """Ties go to the first, as they do for the bot."""
    return max(sorted(ratings), key=ratings.__getitem__) if ratings else None


def coach_ratings(
    coach: "Calls", cells: tuple[int, ...]
) -> tuple[dict[int, float], dict[int, int], bool]:
    """The rating and the mark of each direction that moves, and whether it has chances."""
    found = coach.call("rate", board_of(cells))
    ratings = {direction: rating for direction, rating in zip(DIRECTIONS, found) if rating}
    marks = {way: mark for way, mark in zip(DIRECTIONS, found[4:]) if way in ratings}
    return ratings, marks, bool(found[8])


def coach_chances(coach: "Calls", cells: tuple[int, ...], goal: int) -> dict[int, float]:
    """Each direction's chance of the goal, on the grid that was last rated."""
    return dict(zip(DIRECTIONS, coach.call("chances", board_of(cells), goal)))


def coach_risks(coach: "Calls", cells: tuple[int, ...]) -> dict[int, float]:
    """Each direction's exact risk of losing within four moves, with the safest play."""
    return dict(zip(DIRECTIONS, coach.call("risks", board_of(cells))))


def coach_moves(
    coach: "Calls", cells: tuple[int, ...], state: int, count: int
) -> tuple[tuple[int, ...], int, list[int]]:
    """Play a few moves, at most `count`. Returns the cells, the state and the directions."""
    board, state, digits = coach.call("play", board_of(cells), state, min(count, MAX_MOVES))
    directions = [int(digit) for digit in f"{digits:x}".lstrip("0")]
    return cells_of(board), state, directions


def simple_ratings(simple: "Calls", cells: tuple[int, ...], budget: int) -> dict[int, float]:
    """For each direction that moves, a number that only puts them in order."""
    simple.write("grid", bytes([exponent_of(tile) for tile in cells]))
    ratings = zip(DIRECTIONS, simple.call("rate", size_of(cells), budget))
    return {direction: rating for direction, rating in ratings if rating > _LOWEST_SIMPLE_RATING}


def board_of(cells: tuple[int, ...]) -> int:
    board = 0
    for tile in cells:
        board = board << 4 | exponent_of(tile)
    return board


def cells_of(board: int) -> tuple[int, ...]:
    return tuple([tile_of(board >> 60 - 4 * cell & 15) for cell in range(16)])
