"""What each of the 65,536 rows slides to and is worth, derived from the one line rule.

A row is four ranks of 4 bits, the leftmost highest. Rank r is the tile 2**r, and 0 an empty cell.
"""

from array import array
from itertools import product

from py2048.game.line import slide_line

TILES = (0, *(1 << rank for rank in range(1, 16)))
RANKS = {tile: rank for rank, tile in enumerate(TILES)}
LARGEST_TILE = TILES[-1]


def _slid_left(line: tuple[int, ...]) -> int:
    a, b, c, d = slide_line(line, unmergeable=LARGEST_TILE)[0]
    return RANKS[a] << 12 | RANKS[b] << 8 | RANKS[c] << 4 | RANKS[d]


def _slides() -> "array[int]":
    """Asking the rule about every row is slow in a browser, and one row in eight is enough.

    A fourth tile either equals the tile before it, or just takes the first free cell.
    """
    left: list[int] = []
    for start in product(TILES, repeat=3):
        slid = _slid_left((*start, 0))
        free_cell = next(unit for unit in (0x1000, 0x100, 0x10, 1) if not slid & 15 * unit)
        rows = list(range(slid, slid + 16 * free_cell, free_cell))
        last_tile = start[2] or start[1] or start[0]
        rows[RANKS[last_tile]] = _slid_left((*start, last_tile))
        left += rows
    pairs = [(pair & 15) << 4 | pair >> 4 for pair in range(256)]
    mirrored = [low << 8 | high for high in pairs for low in pairs]
    return array("H", left + [mirrored[left[row]] for row in mirrored])


def _worths() -> "array[int]":
    """A tile of rank r made from 2s has scored its own value at each of r - 1 levels of merging."""
    tiles = [(rank - 1) * tile for rank, tile in enumerate(TILES)]
    pairs = [first + second for first in tiles for second in tiles]
    return array("i", [first + second for first in pairs for second in pairs])


SLID = _slides()  # SLID[row] after sliding left, SLID[65536 + row] after sliding right
WORTH = _worths()
