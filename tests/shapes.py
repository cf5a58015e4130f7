"""Shapes for tests to try, and shorthand for cases that are square. MicroPython runs this too."""

from py2048.game.rules import SIDES, Rules

SIZES = (3, 4, 5, 6)
EVERY_SHAPE = [Rules(rows, columns) for rows in SIDES for columns in SIDES]
SOME_RULES = [Rules(size, size) for size in SIZES]
SOME_RULES += [Rules(2, 2), Rules(2, 4), Rules(4, 3), Rules(3, 6, 0.5), Rules(4, 4, 0.25)]


def square(cells):
    """The rules of the square that has this many cells."""
    side = round(len(cells) ** 0.5)
    assert side * side == len(cells)
    return Rules(side, side)


def slides(cells):
    return square(cells).slides(cells)


def slide_cells(cells, direction):
    return square(cells).slide(cells, direction)


def can_slide(cells):
    return square(cells).can_slide(cells)


def rows_of(cells):
    return square(cells).rows_of(cells)
