"""Look a few moves ahead: take the best of our moves, and the average of the spawns."""

from py2048 import Direction
from py2048.engine import legal_moves, place, rank_at, slide, to_grid

DEPTH = 1  # Look this many moves further. Each is much stronger, and some 30 times slower.
SPAWNS = [(1, 0.9), (2, 0.1)]  # These are the exponents of a 2 and a 4, with their chances.
# The weights fall along a path that winds from the top-left corner.
WEIGHTS = [[40, 30, 24, 20], [10, 12, 14, 16], [7, 5, 4, 3], [0, 0, 1, 2]]


def policy(board: int) -> Direction:
    return max(legal_moves(board), key=lambda move: expected(slide(board, move), DEPTH))


def expected(board: int, depth: int) -> float:
    """Work out what a board that awaits its spawn is worth, on average."""
    if depth == 0:
        return judge(board)
    empty = [cell for cell in range(16) if rank_at(board, cell) == 0]
    total = 0.0
    for cell in empty:
        for exponent, chance in SPAWNS:
            total += chance * best(place(board, cell, exponent), depth)
    return total / len(empty)


def best(board: int, depth: int) -> float:
    """Work out what the best move is worth. A lost game is worth nothing."""
    return max((expected(slide(board, move), depth - 1) for move in legal_moves(board)), default=0)


def judge(board: int) -> float:
    """Rate a board. Large tiles count for most near the start of the path."""
    grid = to_grid(board)
    return sum(grid[row][column] * WEIGHTS[row][column] for row in range(4) for column in range(4))
