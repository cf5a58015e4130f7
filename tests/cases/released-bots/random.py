"""Play any direction that has not just failed."""

from py2048 import Direction


def policy(board: int, failed: Direction) -> int:
    return Direction.sample_without(failed)
