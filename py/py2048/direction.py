"""Directions as the library's users see them."""

from enum import IntFlag

from py2048.game import grid


class Direction(IntFlag):
    """A direction, or a set of them: `Direction.LEFT in failed`."""

    LEFT = grid.LEFT
    RIGHT = grid.RIGHT
    UP = grid.UP
    DOWN = grid.DOWN
