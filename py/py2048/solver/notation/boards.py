"""Whole grids in one word: 64-bit boards in hex, and links to the page."""

import re

from py2048.game.grid import SIZES
from py2048.solver.grids import Grid, GridError, rows_of
from py2048.solver.notation.cells import Row, counted, quoted, tiles_in
from py2048.solver.packed import tile_of

BOARD_DIGITS = 16

_HEX = re.compile(r"0x([0-9a-f_]+)[ul]{0,3}|([0-9a-f]{16})", re.IGNORECASE)
_LINK = re.compile(r"#(?:play|puzzle|edit)\?(?:\w+=[\w.,%-]*&)*grid=([^&\s)>\]\"']*)")


def is_hex(word: str) -> bool:
    return _HEX.fullmatch(word) is not None


def hex_grid(word: str, line: int, exponents: bool) -> Grid:
    """The grid of a hex board: one exponent to a digit, the first at the top left."""
    match = _HEX.fullmatch(word)
    if not match:
        raise GridError(f"{quoted(word)} is not a hex board, as the rest of the line is.", line)
    digits = (match[1] or match[2]).replace("_", "")
    if len(digits) != BOARD_DIGITS:
        raise GridError(
            f"The hex board {quoted(word)} has {counted(len(digits), 'digit')}, not 16. "
            "Leading zeros count.",
            line,
        )
    if match[2] and not exponents and digits.strip("0") and not digits.strip("0248"):
        raise GridError(
            f"{word} could be a hex board or 16 tiles. "
            "Put 0x before a hex board, or spaces between tiles.",
            line,
        )
    return rows_of(tuple(tile_of(int(digit, 16)) for digit in digits))


def linked_grids(text: str, line: int) -> list[Grid]:
    """The grid of each link such as `#play?grid=2,2,0,...` in a line."""
    grids = []
    for listed in _LINK.findall(text):
        cells = listed.rstrip(".").upper().replace("%2C", ",").split(",")
        if len(cells) not in [size * size for size in SIZES]:
            message = f"The link has {counted(len(cells), 'cell')}, not 9, 16, 25 or 36."
            raise GridError(message, line)
        grids.append(rows_of(tuple(tiles_in([Row(cells, line)], exponents=False)[0])))
    return grids
