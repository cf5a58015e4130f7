"""Finish the game at random a few times after each move, and take the move that scored most."""

from py2048 import Direction
from py2048.engine import legal_moves, random_spawn, rollout, score, slide

ROLLOUTS = 20  # Each move gets this many. More is stronger and slower.


def policy(board: int) -> Direction:
    return max(legal_moves(board), key=lambda move: mean_points(board, move))


def mean_points(board: int, move: Direction) -> float:
    after = slide(board, move)
    later = sum(rollout(random_spawn(after)) for _ in range(ROLLOUTS))
    return score(after) - score(board) + later / ROLLOUTS
