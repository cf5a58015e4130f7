"""Cells as they are written, and the tiles they stand for."""

import re
from functools import lru_cache
from typing import NamedTuple

from py2048.game.grid import LARGEST_INPUT_TILE, is_tile
from py2048.solver.grids import TILE_LIMIT, WHAT_TILES_ARE, Grid, GridError
from py2048.solver.packed import exponent_of, tile_of

LARGEST_EXPONENT = exponent_of(LARGEST_INPUT_TILE)
LONGEST_QUOTE = 24

_MARKS = frozenset("- -- --- · • □ none null nil nan na <na> empty undefined".split())  # noqa: SIM905
_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d*)?(?:e[-+]?\d{1,3})?")
_GROUPED_TILES = "|".join(f"{1 << power:,}" for power in range(10, LARGEST_EXPONENT + 1))
_GROUPED_TILE = re.compile(
    r"(?<![\d.])(?:" + _GROUPED_TILES.replace(",", "[,.' _]") + r")(?![\de])"
)


class Row(NamedTuple):
    """Cells as written, a blank one as "", and their line. A flat run is one long row.

    A literal's row can run over several lines; `cell_lines` then has each cell's first.
    """

    cells: list[str]
    line: int
    cell_lines: dict[str, int] | None = None


@lru_cache(maxsize=1024)
def number_in(cell: str) -> float | None:
    """The number that a cell holds: 0 if it is blank or marked empty, None if it is a word."""
    cell = cell.lower()
    if cell in _MARKS or not cell.strip("._"):
        return 0
    cell = cell.removesuffix("l")  # a Java or C long
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


def is_figure(cell: str) -> bool:
    """Whether a cell is a number in digits."""
    return number_in(cell) is not None and any(map(str.isdigit, cell))


def is_tile_or_empty(cell: str) -> bool:
    return _as_tile(cell) is not None


def is_cell_value(cell: str) -> bool:
    """Whether a cell is a figure that a grid could hold, as a tile or as an exponent."""
    return is_figure(cell) and (_as_tile(cell) is not None or _as_exponent(cell) is not None)


def without_thousands_marks(text: str) -> str:
    """Turn 1,024 and 16 384 into 1024 and 16384, and leave 2,128 and 16 256 as two cells.

    This is never a guess: no tile up to 2^30 has a later group of digits that is itself a tile.
    """
    return _GROUPED_TILE.sub(lambda tile: "".join(filter(str.isdigit, tile[0])), text)


def tiles_in(rows: list[Row], exponents: bool) -> Grid:
    """The tiles that these rows stand for. Raises GridError at the first cell that is none."""
    read = _as_exponent if exponents else _as_tile
    grid = []
    for row in rows:
        tiles = [tile for tile in map(read, row.cells) if tile is not None]
        if len(tiles) < len(row.cells):
            cell = next(cell for cell in row.cells if read(cell) is None)
            line = row.cell_lines[cell] if row.cell_lines else row.line
            raise GridError(_fault(cell, rows, exponents), line)
        grid.append(tiles)
    return grid


def quoted(text: str) -> str:
    """A short, printable piece of someone's text, for a message."""
    shown = "".join(
        c if c.isprintable() else "\N{REPLACEMENT CHARACTER}" for c in text[:LONGEST_QUOTE]
    )
    return shown + "…" * (len(text) > LONGEST_QUOTE)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


@lru_cache(maxsize=1024)
def _as_tile(cell: str) -> int | None:
    number = number_in(cell)
    if number is None or not 0 <= number <= LARGEST_INPUT_TILE or number % 1:
        return None
    return int(number) if number == 0 or is_tile(int(number)) else None


@lru_cache(maxsize=1024)
def _as_exponent(cell: str) -> int | None:
    number = number_in(cell)
    if number is None or not 0 <= number <= LARGEST_EXPONENT or number % 1:
        return None
    return tile_of(int(number))


def _fault(cell: str, rows: list[Row], exponents: bool) -> str:
    if exponents:
        return (
            f"{quoted(cell)} is not an exponent from 0 to {LARGEST_EXPONENT}. If these numbers are "
            "tiles, leave out --exponents or untick “Read as exponents”."
        )
    if (number_in(cell) or 0) > LARGEST_INPUT_TILE:
        return f"{quoted(cell)} is too large. {TILE_LIMIT}"
    if all(_as_exponent(other) is not None for row in rows for other in row.cells):
        return (
            f"{quoted(cell)} is not a tile. If these numbers are exponents (1 for 2, 2 for 4, "
            "3 for 8), use --exponents or tick “Read as exponents”."
        )
    return f"{quoted(cell)} is not a tile. {WHAT_TILES_ARE}"
