"""Keep the tiles in the bottom-left corner, with a fixed order of preference."""

from py2048 import Direction


def policy(board: int, failed: Direction) -> int:
    for direction in (Direction.DOWN, Direction.LEFT, Direction.RIGHT):
        if direction not in failed:
            return direction
    return Direction.UP
