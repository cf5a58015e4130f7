"""Grids as the library's users hand them over: rows of tiles, checked once on the way in."""

from collections import namedtuple

from py2048.game.grid import DIRECTIONS, LARGEST_INPUT_TILE, is_tile
from py2048.game.rules import SIDES, Rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, NamedTuple, SupportsIndex

    Cells = tuple[int, ...]
    Grid = list[list[int]]
    Rows = Iterable[Iterable[SupportsIndex]]

    class Slide(NamedTuple):
        """A grid after a slide, and the points that its merges scored."""

        grid: Grid
        points: int

else:  # MicroPython has neither `typing` nor subscripted types.
    Cells, Grid, Rows = tuple, list, list
    Slide = namedtuple("Slide", ("grid", "points"))

SIZES_WITH_MOVE_LIMIT = range(1, 21)
WHAT_TILES_ARE = "Tiles are 2, 4, 8, 16 and so on, with 0 for an empty cell."
TILE_LIMIT = f"Tiles go up to 2^30 ({LARGEST_INPUT_TILE:,})."


class GridError(ValueError):
    """Something is not a grid. `line` is the line of text at fault, counted from 1, or None.

    `advice` is a last sentence in two wordings: one names a flag, and the other, which goes into
    `for_page`, names the page's control. If stating a size may be all that the text lacks, `size`
    is that size.
    """

    size = ""

    def __init__(
        self, message: str, line: "int | None" = None, advice: tuple[str, str] = ("", "")
    ) -> None:
        located = message if line is None else f"Line {line}: {message}"
        super().__init__(f"{located} {advice[0]}".rstrip())
        self.for_page = f"{located} {advice[1]}".rstrip()
        self.cause = message
        self.advice = advice
        self.line = line


def slide(rows: Rows, direction: int) -> Slide:
    """Slide a grid in one direction. No tile spawns, and `rows` is left as it was."""
    if isinstance(direction, bool) or direction not in DIRECTIONS:
        raise ValueError(f"{direction!r} is not one of Direction.LEFT, RIGHT, UP and DOWN.")
    rules, cells = rules_and_cells(rows)
    slid, _, points = rules.slide(cells, direction)
    return Slide(rules.rows_of(slid), points)


def rules_and_cells(rows: Rows, sides: range = SIDES) -> tuple[Rules, Cells]:
    """Return a grid's shape, and its tiles row by row. Raises GridError unless it is a grid."""
    grid = [_listed(row) for row in _listed(rows)]
    if len(grid) not in sides:
        raise GridError(f"A grid has {sides[0]} to {sides[-1]} rows, not {len(grid)}.")
    widths = [len(row) for row in grid]
    columns = max(widths, key=widths.count)
    for number, width in enumerate(widths, 1):
        if width != columns:
            raise GridError(f"Row {number} has {width} cells, not {columns}.")
    if columns not in sides:
        raise GridError(f"A grid has {sides[0]} to {sides[-1]} columns, not {columns}.")
    cells = tuple([_tile(value, number) for number, row in enumerate(grid, 1) for value in row])
    return Rules(len(grid), columns), cells


def _listed(values: "Any") -> list[object]:
    if isinstance(values, str):
        raise GridError("A grid is a list of rows of tiles. To read one from text, use read_grids.")
    # A mapping or a set can be listed too, but it is no row.
    if not hasattr(values, "items") and not hasattr(values, "isdisjoint"):
        try:
            return list(values)
        except TypeError:
            pass
    raise GridError("A grid is a list of rows, and each row is a list of tiles.")


def _tile(value: "Any", row: int) -> int:
    if isinstance(value, bool) or not (isinstance(value, int) or hasattr(value, "__index__")):
        raise GridError(f"Row {row}: a tile is an integer, not {type(value).__name__}.")
    try:
        tile: int = int(value) if isinstance(value, int) else value.__index__()
    except TypeError:  # A NumPy array has __index__ too.
        raise GridError(f"Row {row}: a tile is one integer, not an array.") from None
    if abs(tile) > LARGEST_INPUT_TILE:
        raise GridError(f"Row {row} holds too large a number. {TILE_LIMIT}")
    if tile and not is_tile(tile):
        raise GridError(f"Row {row}: {tile} is not a tile. {WHAT_TILES_ARE}")
    return tile
