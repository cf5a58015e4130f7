"""Read grids from text as people paste it. What is wrong or ambiguous raises GridError.

The grammar, one module to a level:

    text     = (caption | count | table | literal | board)*      document.py, found.py
    table    = row+, with any headers, margins and spacers       tables.py, layouts.py
    row      = [label] cell (separator cell)* [comment]          lines.py
    literal  = rows and grids in brackets                        literals.py
    cell     = number | mark for an empty cell                   cells.py
    board    = hex digits | link                                 boards.py

A line that has two readings by itself is first settled in neighbours.py.
"""

import re

from py2048.solver.grids import Grid, GridError
from py2048.solver.notation.document import read_document
from py2048.solver.notation.limits import MAX_BYTES, MAX_GRIDS, TOO_MUCH_TEXT

__all__ = ["MAX_BYTES", "MAX_GRIDS", "TOO_MUCH_TEXT", "read_grids"]

_PLAIN_FORMS = {
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " "),
    **dict.fromkeys([0x1A, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF], ""),  # invisible
    **dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-"),
    **dict.fromkeys([0x2018, 0x2019], "'"),
    **dict.fromkeys([0x201C, 0x201D], '"'),
    **dict.fromkeys(map(ord, "│┃║┆┊¦"), "|"),
    **{0xFEE0 + code: chr(code) for code in range(0x21, 0x7F)},  # full-width ASCII
    ord("、"): ",",
    ord("\r"): "\n",
}
# These would pass for captions, and so drop a grid or turn it over without a word.
_UNREAD_FORMS = {
    r"<t[dh]\b[^<>]{0,200}>\s{0,80}\d": "HTML source is not read. Copy the table as it is shown.",
    r"[\])]\.(?:T|transpose)\b|\border ?= ?['\"]F['\"]": (
        "Code that turns a grid is not run. Paste the grid that it prints."
    ),
}


def read_grids(text: str, *, exponents: bool = False) -> list[Grid]:
    """Every grid in `text`, each as a list of rows of tiles, with 0 for an empty cell.

    With `exponents`, 1 stands for the tile 2, 2 for 4, 3 for 8, and so on.
    Raises GridError, with the line and the cause, unless there is at least one grid and no doubt.
    """
    if not isinstance(text, str):
        raise TypeError(f"read_grids takes text, not {type(text).__name__}.")
    if len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES:
        raise GridError(TOO_MUCH_TEXT)
    if "\0" in text:
        raise GridError("This is not UTF-8 text. Save it as UTF-8 and try again.")
    text = text.replace("\r\n", "\n").translate(_PLAIN_FORMS)
    for pattern, cause in _UNREAD_FORMS.items():
        if found := re.search(pattern, text):
            raise GridError(cause, text.count("\n", 0, found.start()) + 1)
    return read_document(text, exponents)
