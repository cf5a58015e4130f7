"""Grids at the ends of a judge's range, which show wrong loop bounds, array sizes and types."""

from collections.abc import Callable, Iterator
from itertools import cycle
from random import Random

from py2048.solver.grids import Cells

LARGEST_TILE = 1024  # Both judges' grids have tiles up to this one.
TILES = [2 << exponent for exponent in range(10)]

Deal = Callable[[int, Random], Cells]  # This makes a grid with so many cells on a side.


def stuck(side: int, dice: Random) -> Cells:
    """Nothing moves, and the largest tile is in the last cell."""
    return _stuck_with(side, [side * side - 1], dice)


def pair_in_last_row(side: int, dice: Random) -> Cells:
    """The only tiles that can merge at first are the largest, in the last two cells."""
    return _stuck_with(side, [side * side - 1, side * side - 2], dice)


def pair_in_last_column(side: int, dice: Random) -> Cells:
    return _stuck_with(side, [side * side - 1, side * side - 1 - side], dice)


def pair_in_first_row(side: int, dice: Random) -> Cells:
    return _stuck_with(side, [0, 1], dice)


def pair_in_first_column(side: int, dice: Random) -> Cells:
    return _stuck_with(side, [0, side], dice)


def far_corners(side: int, dice: Random) -> Cells:
    """Two tiles must cross the whole grid to meet."""
    tile = dice.choice(TILES)
    return (tile, *[0] * (side * side - 2), tile)


def one_tile(side: int, dice: Random) -> Cells:
    return (*[0] * (side * side - 1), dice.choice(TILES))


def all_largest(side: int, dice: Random) -> Cells:
    """Every cell holds the largest tile allowed, which gives the largest answer there can be."""
    return (LARGEST_TILE,) * (side * side)


def scattered(side: int, dice: Random) -> Cells:
    """A few neighbouring tiles fill a share of the cells, so that many of them merge."""
    lowest, share = dice.randrange(len(TILES) - 2), dice.choice([0.3, 0.7, 0.9, 1])
    tiles = TILES[lowest : lowest + dice.randint(2, 5)]
    cells = [dice.choice(tiles) if dice.random() < share else 0 for _ in range(side * side)]
    cells[dice.randrange(len(cells))] = dice.choice(tiles)  # The judges' grids are never empty.
    return tuple(cells)


def _stuck_with(side: int, places: list[int], dice: Random) -> Cells:
    """Fill a grid with no equal neighbours, and then put a larger tile in each of `places`."""
    *smaller, largest = TILES[: dice.randint(4, len(TILES))]
    cells: list[int] = []
    for cell in range(side * side):
        beside = [cells[-1] if cell % side else 0, cells[-side] if cell >= side else 0]
        cells.append(dice.choice([tile for tile in smaller if tile not in beside]))
    return tuple(largest if cell in places else tile for cell, tile in enumerate(cells))


_PAIRS = (pair_in_last_row, pair_in_last_column, pair_in_first_row, pair_in_first_column)
_DEALS: tuple[Deal, ...] = (*_PAIRS, stuck, far_corners, one_tile)


def of_four_rows(dice: Random) -> Iterator[Cells]:
    """Yield 4x4 grids without end. None has an answer above 2048."""
    for deal in cycle(_DEALS):
        yield deal(4, dice)


def of_every_size(dice: Random) -> Iterator[Cells]:
    """Yield grids of 1 to 20 rows without end. The first ten reach each end of that range."""
    while True:
        plan: list[tuple[Deal, int]] = [(one_tile, 1), (all_largest, 2), (pair_in_last_row, 20)]
        plan += [(scattered, 3), (all_largest, 20), (pair_in_last_column, 20)]
        plan += [(stuck, dice.randint(5, 19)), (scattered, dice.randint(5, 9)), (scattered, 2)]
        plan += [(scattered, 20), (all_largest, 1), (stuck, 20), (far_corners, 20), (stuck, 2)]
        plan += [(deal, side) for deal in _PAIRS for side in (2, dice.randint(3, 19))]
        plan += [(scattered, side) for side in (3, 3, 5, 5, 6, dice.randint(10, 19))]
        plan += [(one_tile, dice.randint(2, 20)), (far_corners, dice.randint(3, 19))]
        for deal, side in plan:
            yield deal(side, dice)
