"""A method that a person can follow: keep the largest tile in a corner, and build toward it.

A snake runs from a corner along the wall, and then back and forth across the grid. Each cell on it
counts less than the one before, and much less after a turn. So the best grid has its largest tile
in the corner, that row full, and its tiles in order. The method looks one move ahead for the best
grid that it can reach.

All but `policy` work on a grid of any size, given as a list of tiles row by row.
"""

from py2048.engine import tile_at
from py2048.game.grid import DIRECTIONS, LEFT, RIGHT, UP

# The grid right after a move counts this much beside the one a move later. Without that, the method
# would leave its corner whenever it could probably return, and would win less often.
NOW = 0.25
# Each cell of the snake counts STEP times the one before. A new row multiplies that by TURN.
STEP, TURN = 0.6, 0.25


def policy(board: int) -> int:
    return choose([tile_at(board, cell) for cell in range(16)], 4)


def choose(cells: list[int], size: int) -> int:
    """Find the direction with the best rating, or 0 if none moves. Ties go to the first."""
    weights = best_snake(cells, size)
    best, best_rating = 0, -1.0
    for direction in DIRECTIONS:
        rating = rate(cells, size, direction, weights)
        if rating > best_rating:
            best, best_rating = direction, rating
    return best


def rate(cells: list[int], size: int, direction: int, weights: list[float]) -> float:
    """Rate a move: the mean, over each possible spawn, of the best worth one slide later.

    A share of the worth right after the move is added. It is -1 for a direction that changes
    nothing.
    """
    after = slide(cells, size, direction)
    if after == cells:
        return -1.0
    total = 0.0
    for cell in range(size * size):
        if after[cell] == 0:
            after[cell] = 2
            total += 0.9 * best_worth(after, size, weights)
            after[cell] = 4
            total += 0.1 * best_worth(after, size, weights)
            after[cell] = 0
    return total / after.count(0) + NOW * worth(after, weights)


def best_worth(cells: list[int], size: int, weights: list[float]) -> float:
    """Find the most that one slide makes the grid worth. A lost game is worth nothing."""
    best = 0.0
    for direction in DIRECTIONS:
        after = slide(cells, size, direction)
        if after != cells:
            best = max(best, worth(after, weights))
    return best


def worth(cells: list[int], weights: list[float]) -> float:
    total = 0.0
    for cell in range(len(cells)):
        total += cells[cell] * weights[cell]
    return total


def best_snake(cells: list[int], size: int) -> list[float]:
    """Of the snake's eight layouts, find the one that suits the player's corner."""
    return max([snake(size, layout) for layout in range(8)], key=lambda each: worth(cells, each))


def snake(size: int, layout: int) -> list[float]:
    """List each cell's weight. The three bits of `layout` mirror, flip and turn the snake."""
    weights = [0.0] * (size * size)
    weight = 1.0
    for line in range(size):
        for step in range(size):
            column = size - 1 - step if (line + layout) & 1 else step
            row = size - 1 - line if layout & 2 else line
            weights[column * size + row if layout & 4 else row * size + column] = weight
            weight *= STEP
        weight *= TURN
    return weights


def slide(cells: list[int], size: int, direction: int) -> list[int]:
    """Make the grid that a slide leaves."""
    after = [0] * (size * size)
    across, along = (size, 1) if direction in (LEFT, RIGHT) else (1, size)
    wall, step = (0, along) if direction in (LEFT, UP) else ((size - 1) * along, -along)
    for line in range(size):
        first = target = wall + line * across
        can_merge = False
        for at in range(size):
            tile = cells[first + at * step]
            if tile and can_merge and tile == after[target - step]:
                after[target - step] = 2 * tile
                can_merge = False
            elif tile:
                after[target] = tile
                target += step
                can_merge = True
    return after
