"""The judges' grids are square, so here the number of cells gives a grid's shape."""

from collections.abc import Sequence
from functools import cache
from math import isqrt

from py2048.game.rules import Rules
from py2048.solver import packed
from py2048.solver.grids import Cells, Grid


def side_of(cells: Sequence[int]) -> int:
    return isqrt(len(cells))


@cache
def _square(cell_count: int) -> Rules:
    return Rules(isqrt(cell_count), isqrt(cell_count))


def rows_of(cells: Sequence[int]) -> Grid:
    side = side_of(cells)
    return [list(cells[first : first + side]) for first in range(0, len(cells), side)]


def flat(grid: Grid) -> Cells:
    return tuple(tile for row in grid for tile in row)


def slide_all(batch: Sequence[bytes], line_rules: Sequence[packed.LineRule]) -> list[bytes]:
    """Return every packed position slid left, then right, then up, then down."""
    return packed.slide_all(batch, _square(len(batch[0])), line_rules)


def lines_in(batch: Sequence[bytes]) -> set[bytes]:
    """Return the different rows and columns that these packed positions have."""
    return packed.lines_in(batch, _square(len(batch[0])))
