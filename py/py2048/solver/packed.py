"""Positions packed for searching, and sliding hundreds of them at once.

A packed position is one byte a cell, row by row: the tile's exponent, or 0 for an empty cell.
A batch is slid as one string of bytes, so that the loops run inside the interpreter's own
`findall`, `map` and `join`, and no bytecode runs for each position.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from py2048.game.grid import exponent_of, size_of, tile_of
from py2048.game.line import slide_line

EMPTY = b"\0"
MAX_LINES_KEPT = 200_000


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
        if len(set(tiles)) < len(tiles):  # with no two tiles alike, closing up is all there is
            tiles = pack(slide_line(unpack(tiles))[0])
        slid = self[line] = tiles.ljust(len(line), EMPTY)
        return slid


SLID_LINES = _SlidLines()


@cache
def _cutter(length: int) -> Callable[[bytes], list[bytes]]:
    """A function that cuts bytes into pieces of this length."""
    return re.compile(b"(?s)" + b"." * length).findall


def slide_all(batch: Sequence[bytes]) -> list[bytes]:
    """Every position slid left, then every position slid right, then up, then down."""
    size = size_of(tuple(batch[0]))
    rows = b"".join(batch)
    # Every size-th byte is a column: the first column of each position, then the second, ...
    columns = b"".join([rows[column::size] for column in range(size)])
    # Read backward, a line slides toward its last cell.
    lines = _cutter(size)(b"".join((rows, rows[::-1], columns, columns[::-1])))
    left, right, up, down = _quarters(b"".join(map(SLID_LINES.__getitem__, lines)))
    slid = (left, right[::-1], _as_rows(up, size), _as_rows(down[::-1], size))
    return _cutter(size * size)(b"".join(slid))


def _quarters(cells: bytes) -> list[bytes]:
    length = len(cells) // 4
    return [cells[first : first + length] for first in range(0, len(cells), length)]


def _as_rows(columns: bytes, size: int) -> bytearray:
    rows = bytearray(len(columns))
    length = len(columns) // size
    for column in range(size):
        rows[column::size] = columns[column * length : (column + 1) * length]
    return rows
