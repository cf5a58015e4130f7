"""The simpler search's kernel: expectimax by rule of thumb, for any rules and any tile.

The caller writes the grid to GRID, as a byte for each cell's exponent. The ratings have no unit:
only their order means anything.
"""

from py2048.bots.method import slide
from py2048.game.grid import DIRECTIONS, DOWN, LEFT, RIGHT, UP, tile_of
from py2048.kernels.record import Kernel, zeros

MAX_DEPTH = 6
MAX_CELLS = 36
LOST = -1e9  # This is below the worth of any grid.
NOT_POSSIBLE = 2 * LOST
EMPTY_WORTH, PAIR_WORTH = 12, 16

ROWS, COLUMNS, BUDGET_LEFT = range(3)
STATE = zeros("q", 3)
GRID = zeros("B", MAX_CELLS)


def line_worth(cells: list[int], first: int, step: int, length: int) -> int:
    """Reward room and tiles ready to merge. Punish big tiles, most of all those out of order."""
    total = rises = falls = last_height = last_tile = 0
    for at in range(length):
        exponent = (cells[first + at * step] >> 1).bit_length()
        height = exponent * exponent * exponent
        if at:
            rises += max(height - last_height, 0)
            falls += max(last_height - height, 0)
        if exponent:
            total += PAIR_WORTH * (exponent == last_tile) - height
            last_tile = exponent
        else:
            total += EMPTY_WORTH
        last_height = height
    return total - 4 * min(rises, falls)


def worth(cells: list[int]) -> float:
    rows, columns, total = STATE[ROWS], STATE[COLUMNS], 0
    for row in range(rows):
        total += line_worth(cells, row * columns, 1, columns)
    for column in range(columns):
        total += line_worth(cells, column, columns, rows)
    return float(total)


def rate_move(cells: list[int], direction: int, depth: int, fours: float) -> float:
    """The rating of a slide, looking `depth` moves further."""
    slid = slide(cells, STATE[ROWS], STATE[COLUMNS], direction)
    if slid == cells:
        return NOT_POSSIBLE
    STATE[BUDGET_LEFT] -= 1
    if depth <= 0 or STATE[BUDGET_LEFT] < 0:
        return worth(slid)
    total, empty = 0.0, 0
    for cell in range(len(slid)):
        if slid[cell] == 0:
            empty += 1
            for exponent, chance in ((1, 1 - fours), (2, fours)):
                slid[cell] = 2 * exponent
                best = LOST
                for following in DIRECTIONS:
                    best = max(best, rate_move(slid, following, depth - exponent, fours))
                total += chance * best
            slid[cell] = 0
    return total / empty


def rate(rows: int, columns: int, fours: float, budget: int) -> tuple[float, float, float, float]:
    """Rate left, right, up and down, as deeply as the budget allows."""
    STATE[ROWS], STATE[COLUMNS], STATE[BUDGET_LEFT] = rows, columns, budget
    cells = [tile_of(GRID[cell]) for cell in range(rows * columns)]
    ratings = (0.0, 0.0, 0.0, 0.0)
    for depth in range(MAX_DEPTH + 1):
        found = (
            rate_move(cells, LEFT, depth, fours),
            rate_move(cells, RIGHT, depth, fours),
            rate_move(cells, UP, depth, fours),
            rate_move(cells, DOWN, depth, fours),
        )
        if depth and STATE[BUDGET_LEFT] < 0:
            break
        ratings = found
    return ratings


KERNEL = Kernel("simple", entries=[rate], shared=[GRID], private=[STATE])
