"""Read grids from text as people paste it, under CPython and MicroPython alike.

Reading takes two steps. First lines.py gives each line one kind. Then document.py parses the lines
by this grammar:

    text     = (caption | code | section | literal | board)*      document.py
    section  = (count | table | blank | rule)*                    blocks.py, tables.py, counts.py
    literal  = "[" ([name ":"] (literal | cell) [","])* "]"       brackets.py, literals.py
    board    = hex digits | position code | link                  boards.py
    cell     = number | mark for an empty cell                    cells.py

Every number ends up in a grid, or in `Reading.skipped` under a named rule, or GridError is raised.
A long text of nothing but tiles takes a shorter way to the same result, in plain.py.
"""

from py2048.game.rules import CLASSIC, Rules, rules_of
from py2048.solver.grids import Grid, GridError
from py2048.solver.notation import plain
from py2048.solver.notation.document import read_document
from py2048.solver.notation.results import MAX_GRIDS, Reading
from py2048.solver.notation.text import MAX_BYTES, TOO_MUCH_TEXT, lines_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import TypeVar

    Result = TypeVar("Result")

__all__ = [
    "MAX_BYTES",
    "MAX_GRIDS",
    "TOO_MUCH_TEXT",
    "Reading",
    "finished",
    "read",
    "read_grids",
    "reading",
]


def reading(
    text: str, exponents: bool = False, any_size: bool = False, size: "Rules | None" = None
) -> "Generator[None, None, Reading]":
    """Read `text`, yielding now and then so that the caller can pause.

    With `any_size`, a grid that stands under its size may have 1 to 20 rows. With `size`, every
    grid has that shape.
    """
    lines = lines_of(text)
    found = Reading(exponents, any_size, size)
    if len(lines) >= plain.MIN_LINES and not (exponents or any_size or found.size):
        found.grids = yield from plain.plain_grids(lines)
        found.rules = [CLASSIC] * len(found.grids)
    if not found.grids:
        yield from read_document(lines, found)
    if not found.grids and found.commented:
        found = Reading(exponents, any_size, size, "The grid was read from a comment.")
        yield from read_document([line.lstrip().lstrip("#/") for line in lines], found)
    if not found.grids:
        for cells, rules, assumption, _ in found.mentioned:
            found.keep(cells, rules, assumption)
    elif found.mentioned:
        found.assume(0, f"The hex number on line {found.mentioned[0][-1]} was not read as a board.")
    if not found.grids:
        raise GridError("No grid found. Write a row of tiles on each line, such as 2 4 0 0.")
    for number, rules in enumerate(found.rules if size else (), 1):
        if size and rules.shape != size.shape:
            raise GridError(f"Grid {number} is {rules.shape}, not {size.shape}.")
    return found


def read(
    text: str, exponents: bool = False, any_size: bool = False, size: "Rules | None" = None
) -> Reading:
    """Read `text` in one go. The arguments are those of `reading`."""
    return finished(reading(text, exponents, any_size, size))


def finished(steps: "Generator[None, None, Result]") -> "Result":
    """Run a generator that yields only to pause, and return its result."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: Result = end.value
        return result


def read_grids(
    text: str, *, exponents: bool = False, size: "int | str | None" = None
) -> list[Grid]:
    """Return every grid in `text`, each as a list of rows of tiles, with 0 for an empty cell.

    With `exponents`, 1 stands for the tile 2, 2 for 4, 3 for 8, and so on. `size`, such as "3x4",
    states the rows and columns of every grid.
    Raises GridError, with the line and the cause, unless there is at least one grid and no doubt.
    """
    if not isinstance(text, str):
        raise TypeError(f"read_grids takes text, not {type(text).__name__}.")
    found = read(text, exponents, size=None if size is None else rules_of(size))
    return [rules.rows_of(cells) for rules, cells in zip(found.rules, found.grids)]
