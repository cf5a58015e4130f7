"""Stated sizes. Three rows of four may be a 4x4 that lost a row, so a rectangle needs one.

A line such as `3 4` states the size of the one grid below it. A line such as `3x4` states that of
all the grids below it, as the `size` argument does for the whole text.
"""

from py2048.game.rules import SIDES, Rules, read_rules
from py2048.solver.grids import GridError
from py2048.solver.notation.cells import MIN_CELLS, Row, number_in, tile_in


def size_in(text: str) -> "Rules | None":
    """Return the size that a text such as `3x4` or `3 x 4` states, if it is just that."""
    text = text.strip(" \t:") if len(text) < 12 and "@" not in text else ""
    try:
        return None if text.isdigit() or not text[:1].isdigit() else read_rules(text)
    except ValueError:
        return None


def size_above(rows: list[Row], at: int) -> "Rules | None":
    """Return the size that the row at `at` states, if just such a rectangle or 2x2 is below it.

    `2 4` above eight rows of four is not one: it says that two 4x4 grids follow.
    """
    numbers = rows[at].cells
    if len(numbers) >= MIN_CELLS or at + 1 == len(rows):
        return None
    stated, width = [number_in(cell) for cell in numbers], len(rows[at + 1].cells)
    if width not in stated or not all(side in list(SIDES) for side in stated):
        return None
    height = int(stated[0 if stated[-1] == width else -1] or 0)  # Some put the columns first.
    if height == width >= MIN_CELLS:
        return None
    below = rows[at + 1 : at + height + 2]
    if [len(row.cells) for row in below[:height]] != [width] * height:
        return None
    goes_on = len(below) > height and len(below[-1].cells) == width and below[-1].cells != numbers
    return None if goes_on else Rules(height, width)


def with_advice(error: GridError, rows: list[Row]) -> GridError:
    """If the refused rows would be a grid once their size was stated, say how to state it."""
    if len(rows[-1].cells) == 1 < len(rows):
        rows = rows[:-1]  # A saved game ends with its score.
    height, width = len(rows), len(rows[0].cells)
    is_rectangle = height in SIDES and width in SIDES and not height == width >= MIN_CELLS
    if error.advice[0] or not is_rectangle or any(len(row.cells) != width for row in rows):
        return error
    if any(tile_in(cell) is None and tile_in(cell, True) is None for r in rows for cell in r.cells):
        return error
    size = f"{height}x{width}"
    advice = f"If the size is {size}, put {size} on a line above"
    advised = GridError(error.cause, error.line, (f"{advice}, or use --size {size}.", f"{advice}."))
    advised.size = size
    return advised
