"""Versions in the subset of the helpers whose public versions cannot be compiled.

`FORMS` maps each to the function that the compiler puts in its place.
"""

from typing import Any

from py2048.direction import ALL_DIRECTIONS, ORDERS, USUAL_ORDER, Direction, draw, pick_untried
from py2048.engine.convert import board_of, from_grid, rows_of, to_grid


def without(failed: int) -> Direction:
    return Direction(~int(failed) & ALL_DIRECTIONS)


def sample_without(failed: int) -> Direction:
    if int(failed) & ALL_DIRECTIONS == ALL_DIRECTIONS:
        raise ValueError("all four directions have failed")
    return Direction(pick_untried(int(failed), draw()) & ALL_DIRECTIONS)


def from_action(action: int, order: str = USUAL_ORDER) -> Direction:
    if not 0 <= action < 4:
        raise ValueError("an action is 0, 1, 2 or 3")
    return ORDERS[order][action]


FORMS: dict[Any, Any] = {
    Direction.without: without,
    Direction.sample_without: sample_without,
    Direction.from_action: from_action,
    to_grid: rows_of,
    from_grid: board_of,
}
