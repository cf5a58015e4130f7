"""Grids as the library's users hand them over: rows of tiles, checked once on the way in."""

from collections.abc import Iterable, Mapping, Set
from operator import index
from typing import NamedTuple, SupportsIndex

from py2048.game.grid import DIRECTIONS, LARGEST_INPUT_TILE, SIZES, is_tile, size_of, slide_cells

Cells = tuple[int, ...]
Grid = list[list[int]]
Rows = Iterable[Iterable[SupportsIndex]]

WHAT_TILES_ARE = "Tiles are 2, 4, 8, 16 and so on, with 0 for an empty cell."
TILE_LIMIT = f"Tiles go up to 2^30 ({LARGEST_INPUT_TILE:,})."


class GridError(ValueError):
    """Something is not a grid. `line` is the line of text at fault, counted from 1, or None."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message if line is None else f"Line {line}: {message}")
        self.line = line


class Slide(NamedTuple):
    """A grid after a slide, and the points that its merges scored."""

    grid: Grid
    points: int


def slide(rows: Rows, direction: int) -> Slide:
    """Slide a grid in one direction. No tile spawns, and `rows` is left as it was."""
    if isinstance(direction, bool) or direction not in DIRECTIONS:
        raise ValueError(f"{direction!r} is not one of Direction.LEFT, RIGHT, UP and DOWN.")
    cells, _, points = slide_cells(cells_of(rows), direction)
    return Slide(rows_of(cells), points)


def rows_of(cells: Cells) -> Grid:
    size = size_of(cells)
    return [list(cells[first : first + size]) for first in range(0, len(cells), size)]


def cells_of(rows: Rows) -> Cells:
    """The tiles row by row. Raises GridError unless `rows` is a square grid of tiles."""
    grid = [_listed(row) for row in _listed(rows)]
    if len(grid) not in SIZES:
        raise GridError(f"A grid has 3 to 6 rows, not {len(grid)}.")
    for number, row in enumerate(grid, 1):
        if len(row) != len(grid):
            raise GridError(f"Row {number} has {len(row)} cells, not {len(grid)}.")
    return tuple(_tile(value, number) for number, row in enumerate(grid, 1) for value in row)


def _listed(values: object) -> list[object]:
    if isinstance(values, str):
        raise GridError("A grid is a list of rows of tiles. To read one from text, use read_grids.")
    if not isinstance(values, Iterable) or isinstance(values, Mapping | Set):
        raise GridError("A grid is a list of rows, and each row is a list of tiles.")
    return list(values)


def _tile(value: object, row: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise GridError(f"Row {row}: a tile is an integer, not {type(value).__name__}.")
    try:
        tile = index(value)
    except TypeError:  # a NumPy array has __index__ too
        raise GridError(f"Row {row}: a tile is one integer, not an array.") from None
    if abs(tile) > LARGEST_INPUT_TILE:
        raise GridError(f"Row {row} holds too large a number. {TILE_LIMIT}")
    if tile and not is_tile(tile):
        raise GridError(f"Row {row}: {tile} is not a tile. {WHAT_TILES_ARE}")
    return tile
