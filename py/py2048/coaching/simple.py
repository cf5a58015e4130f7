"""A short expectimax search by rule of thumb, for any size of grid and any tile."""

import functools
from itertools import pairwise

from py2048.game.grid import DIRECTIONS, LEFT, RIGHT, UP, size_of
from py2048.game.line import slide_line

Line = tuple[int, ...]
Rows = tuple[Line, ...]

MAX_DEPTH = 6
LOST = -1e9  # below the worth of any grid
EMPTY_WORTH, PAIR_WORTH = 12, 16
CACHED_LINES = 1 << 15


class OverBudgetError(Exception):
    """Ends a pass of the search that has met too many positions."""


def rate(cells: tuple[int, ...], budget: int) -> dict[int, float]:
    """A rating for each direction that moves, from the deepest search that fits the budget.

    The ratings have no unit: only their order means anything.
    """
    size = size_of(cells)
    rows = tuple(cells[start : start + size] for start in range(0, len(cells), size))
    slid = {way: after for way in DIRECTIONS if (after := slide(rows, way)) != rows}
    ratings = {direction: worth(after) for direction, after in slid.items()}
    search = Search(budget)
    for depth in range(1, MAX_DEPTH + 1):
        try:
            ratings = {way: search.rate_slid(after, depth) for way, after in slid.items()}
        except OverBudgetError:
            break
    return ratings


class Search:
    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._known: dict[tuple[Rows, int], float] = {}

    def rate_slid(self, rows: Rows, depth: int) -> float:
        """The rating of a grid that awaits its spawn, looking `depth` moves further."""
        self._budget -= 1
        if self._budget < 0:
            raise OverBudgetError
        if depth <= 0:
            return worth(rows)
        if (rows, depth) not in self._known:
            empty = [(r, c) for r, row in enumerate(rows) for c, t in enumerate(row) if not t]
            self._known[rows, depth] = sum(
                0.9 * self._best(_spawned(rows, *cell, 2), depth - 1)
                + 0.1 * self._best(_spawned(rows, *cell, 4), depth - 2)
                for cell in empty
            ) / len(empty)
        return self._known[rows, depth]

    def _best(self, rows: Rows, depth: int) -> float:
        slid = (slide(rows, direction) for direction in DIRECTIONS)
        return max((self.rate_slid(after, depth) for after in slid if after != rows), default=LOST)


def slide(rows: Rows, direction: int) -> Rows:
    slide_one = _slid_forward if direction in (LEFT, UP) else _slid_backward
    if direction in (LEFT, RIGHT):
        return tuple(map(slide_one, rows))
    return tuple(zip(*map(slide_one, zip(*rows, strict=True)), strict=True))


def worth(rows: Rows) -> float:
    return sum(map(_line_worth, rows)) + sum(map(_line_worth, zip(*rows, strict=True)))


@functools.lru_cache(CACHED_LINES)
def _line_worth(line: Line) -> int:
    """Reward room and tiles ready to merge. Punish big tiles, most of all those out of order."""
    heights = [max(tile.bit_length() - 1, 0) ** 3 for tile in line]
    steps = [second - first for first, second in pairwise(heights)]
    disorder = min(sum(up for up in steps if up > 0), -sum(down for down in steps if down < 0))
    pairs = sum(first == second for first, second in pairwise(filter(None, line)))
    return EMPTY_WORTH * line.count(0) + PAIR_WORTH * pairs - 4 * disorder - sum(heights)


@functools.lru_cache(CACHED_LINES)
def _slid_forward(line: Line) -> Line:
    return tuple(slide_line(line)[0])


@functools.lru_cache(CACHED_LINES)
def _slid_backward(line: Line) -> Line:
    return _slid_forward(line[::-1])[::-1]


def _spawned(rows: Rows, row: int, column: int, tile: int) -> Rows:
    line = (*rows[row][:column], tile, *rows[row][column + 1 :])
    return (*rows[:row], line, *rows[row + 1 :])
