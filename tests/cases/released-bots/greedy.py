"""Take the most points now. Ties go to the direction listed first."""

from py2048 import Direction
from py2048.engine import score, slide


def policy(board: int, failed: Direction) -> int:
    best = Direction.UP
    best_score = -2
    for direction in (Direction.DOWN, Direction.LEFT, Direction.RIGHT, Direction.UP):
        if direction not in failed:
            after = slide(board, direction)
            after_score = score(after) if after != board else -1
            if after_score > best_score:
                best = direction
                best_score = after_score
    return best
