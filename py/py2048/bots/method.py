"""A method that a person can follow: keep the largest tile in a corner, and build toward it.

A snake runs from a corner along the wall, and then back and forth across the grid. Each cell on it
counts less than the one before, and much less after a turn. So the best grid has its largest tile
in the corner, that row full, and its tiles in order. The method looks one move ahead for the best
grid that it can reach.

All but `policy` work on a grid of any size, given as a list of tiles row by row. `fours` is the
chance that a spawn is a 4.
"""

from py2048.engine import board_size, tile_at
from py2048.engine.layout import layout as run_layout
from py2048.game.grid import DIRECTIONS, LEFT, RIGHT, UP

# The grid right after a move counts this much beside the one a move later. Without that, the method
# would leave its corner whenever it could probably return, and would win less often.
NOW = 0.25
# Each cell of the snake counts STEP times the one before. A new row multiplies that by TURN.
STEP, TURN = 0.6, 0.25


def policy(board: int) -> int:
    rows, columns = board_size()
    cells = [tile_at(board, 4 * row + column) for row in range(rows) for column in range(columns)]
    return choose(cells, rows, columns, run_layout().fours)


def choose(cells: list[int], rows: int, columns: int, fours: float) -> int:
    """Find the direction with the best rating, or 0 if none moves. Ties go to the first."""
    weights = best_snake(cells, rows, columns)
    best, best_rating = 0, -1.0
    for direction in DIRECTIONS:
        rating = rate(cells, rows, columns, fours, direction, weights)
        if rating > best_rating:
            best, best_rating = direction, rating
    return best


def rate(
    cells: list[int], rows: int, columns: int, fours: float, direction: int, weights: list[float]
) -> float:
    """Rate a move: the mean, over each possible spawn, of the best worth one slide later.

    A share of the worth right after the move is added. It is -1 for a direction that changes
    nothing.
    """
    after = slide(cells, rows, columns, direction)
    if after == cells:
        return -1.0
    total = 0.0
    for cell in range(rows * columns):
        if after[cell] == 0:
            after[cell] = 2
            total += (1 - fours) * best_worth(after, rows, columns, weights)
            after[cell] = 4
            total += fours * best_worth(after, rows, columns, weights)
            after[cell] = 0
    return total / after.count(0) + NOW * worth(after, weights)


def best_worth(cells: list[int], rows: int, columns: int, weights: list[float]) -> float:
    """Find the most that one slide makes the grid worth. A lost game is worth nothing."""
    best = 0.0
    for direction in DIRECTIONS:
        after = slide(cells, rows, columns, direction)
        if after != cells:
            best = max(best, worth(after, weights))
    return best


def worth(cells: list[int], weights: list[float]) -> float:
    total = 0.0
    for cell in range(len(cells)):
        total += cells[cell] * weights[cell]
    return total


def best_snake(cells: list[int], rows: int, columns: int) -> list[float]:
    """Of the snake's eight layouts, find the one that suits the player's corner."""
    return max(
        [snake(rows, columns, layout) for layout in range(8)], key=lambda each: worth(cells, each)
    )


def snake(rows: int, columns: int, layout: int) -> list[float]:
    """List each cell's weight. The three bits of `layout` mirror, flip and turn the snake."""
    weights = [0.0] * (rows * columns)
    weight = 1.0
    lines, length = (columns, rows) if layout & 4 else (rows, columns)
    for line in range(lines):
        for step in range(length):
            along = length - 1 - step if (line + layout) & 1 else step
            across = lines - 1 - line if layout & 2 else line
            weights[along * columns + across if layout & 4 else across * columns + along] = weight
            weight *= STEP
        weight *= TURN
    return weights


def slide(cells: list[int], rows: int, columns: int, direction: int) -> list[int]:
    """Make the grid that a slide leaves. The kernels of hints and reviews slide with this too."""
    # The masks change nothing, and spare the compiler its checks for overflow.
    rows, columns = rows & 31, columns & 31
    after = [0] * (rows * columns)
    lines, length = (rows, columns) if direction in (LEFT, RIGHT) else (columns, rows)
    across, along = (columns, 1) if direction in (LEFT, RIGHT) else (1, columns)
    wall, step = (0, along) if direction in (LEFT, UP) else ((length - 1) * along, -along)
    for line in range(lines):
        first = wall + line * across
        last = first - step & 1023  # The last tile to be placed is in this cell.
        waiting = 0  # This is that tile, while it may still merge.
        for at in range(length):
            tile = cells[first + at * step & 1023]
            if tile and tile == waiting:
                after[last] = 2 * tile
                waiting = 0
            elif tile:
                last = last + step & 1023
                after[last] = waiting = tile
    return after
