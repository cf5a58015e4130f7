"""Positions packed for searching, and sliding hundreds of them at once.

A packed position is one byte a cell, row by row: the tile's exponent, or 0 for an empty cell.
A batch is slid as one string of bytes, so that the loops run inside the interpreter's own
`findall`, `map` and `join`, and no bytecode runs for each position.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from py2048.game.grid import DIRECTIONS, exponent_of, tile_of
from py2048.game.line import slide_line
from py2048.game.rules import Rules

EMPTY = b"\0"
MAX_LINES_KEPT = 200_000

LineRule = Callable[[bytes], bytes]  # Slides a packed line toward its first cell.

_exponent_of = lru_cache(maxsize=64)(exponent_of)
_tile_of = cache(tile_of)


def pack(cells: Sequence[int]) -> bytes:
    return bytes(map(_exponent_of, cells))


def unpack(position: bytes) -> tuple[int, ...]:
    return tuple(map(_tile_of, position))


class _SlidLines(dict[bytes, bytes]):
    """Each packed line met so far, slid toward its first cell by the game's own rule."""

    def __missing__(self, line: bytes) -> bytes:
        if len(self) >= MAX_LINES_KEPT:
            self.clear()
        tiles = line.replace(EMPTY, b"")
        if len(set(tiles)) < len(tiles):  # With no two tiles alike, nothing can merge.
            tiles = pack(slide_line(unpack(tiles))[0])
        slid = self[line] = tiles.ljust(len(line), EMPTY)
        return slid


SLID_LINES = _SlidLines()
LINE_RULES = (SLID_LINES.__getitem__,) * len(DIRECTIONS)


@cache
def _cutter(length: int) -> Callable[[bytes], list[bytes]]:
    """Return a function that cuts bytes into pieces of this length."""
    return re.compile(b"(?s)" + b"." * length).findall


def slide_all(
    batch: Sequence[bytes], rules: Rules, line_rules: Sequence[LineRule] = LINE_RULES
) -> list[bytes]:
    """Return every position slid left, then every position slid right, then up, then down.

    `line_rules` says how a line slides in each of those directions. Only wrong solutions change it.
    """
    width, rows = rules.columns, b"".join(batch)
    columns = _as_columns(rows, width)
    # A line that is read backward slides toward its last cell.
    across, along = _cutter(width), _cutter(rules.rows)
    facing = ((across, rows), (across, rows[::-1]), (along, columns), (along, columns[::-1]))
    left, right, up, down = [
        b"".join(map(rule, cut(cells))) for rule, (cut, cells) in zip(line_rules, facing)
    ]
    slid = (left, right[::-1], _as_rows(up, width), _as_rows(down[::-1], width))
    return _cutter(rules.cell_count)(b"".join(slid))


def lines_in(batch: Sequence[bytes], rules: Rules) -> set[bytes]:
    """Return the different rows and columns that these positions have."""
    rows = b"".join(batch)
    columns = _as_columns(rows, rules.columns)
    return set(_cutter(rules.columns)(rows) + _cutter(rules.rows)(columns))


def _as_columns(rows: bytes, width: int) -> bytes:
    """Every width-th byte is a column: the first column of each position, then the second, ..."""
    return b"".join([rows[column::width] for column in range(width)])


def _as_rows(columns: bytes, width: int) -> bytearray:
    rows = bytearray(len(columns))
    length = len(columns) // width
    for column in range(width):
        rows[column::width] = columns[column * length : (column + 1) * length]
    return rows
