"""Where the kernel holds each cell of a small board. This file also runs under MicroPython."""

from py2048.game.grid import DIRECTIONS
from py2048.game.rules import Rules

KEY_BITS = 32
PART_BITS = 16


def key_shifts(rules: Rules) -> list[list[int]]:
    """For each of eight mirror images, the bit of a key at which each cell's exponent starts.

    The centre of 3x3 gets KEY_BITS, which leaves it out: the tile sum tells what it holds. A board
    that is not square has only four images, and each is listed twice.
    """
    rows, columns = rules.rows, rules.columns
    bits = [0, 4, 8, 12, KEY_BITS, 16, 20, 24, 28] if rows == columns == 3 else range(0, 32, 4)
    images = []
    for image in range(8):
        shifts = []
        for cell in range(rules.cell_count):
            row, column = divmod(cell, columns)
            if image & 1:
                row = rows - 1 - row
            if image & 2:
                column = columns - 1 - column
            if image & 4 and rows == columns:
                row, column = column, row
            shifts.append(bits[row * columns + column])
        images.append(shifts)
    return images


def view_shifts(rules: Rules) -> list[list[int]]:
    """For each direction, the bit of its view at which each cell's exponent starts.

    A view has the board's lines in up to three parts, with the cell at the wall lowest. A part
    holds one line, or two lines of two cells.
    """
    views = []
    for direction in DIRECTIONS:
        shifts = [0] * rules.cell_count
        for number, line in enumerate(rules.lines(direction)):
            part, half = divmod(number, 2 if len(line) == 2 else 1)
            for place, cell in enumerate(line):
                shifts[cell] = PART_BITS * part + 8 * half + 4 * place
        views.append(shifts)
    return views
