"""The largest tile that slides alone can make, and the fewest moves that make it."""

import operator
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from py2048.direction import SETS, Direction
from py2048.game.grid import NAMES
from py2048.game.words import count
from py2048.solver.grids import SIZES_WITH_MOVE_LIMIT, Rows, rules_and_cells
from py2048.solver.strategy import Search
from py2048.solver.walks import InterpretedWalker

BUDGET = 500_000  # A grid of over 16 cells gets this many positions.


class Answer(NamedTuple):
    """What a search found. Playing `moves` always makes `tile`.

    `exact`: no sequence of slides, within any limit on moves, makes a larger tile.
    `shortest`: no fewer moves make `tile`.
    `bound`: the largest power of two within the tile sum, which no tile can pass.
    `positions`: how many were tried. For an exact tile below the bound, that is every position
    that slides can reach, the start included, with mirror images counted apart.
    """

    tile: int
    moves: list[Direction]
    exact: bool
    shortest: bool
    positions: int
    bound: int

    def _repr_html_(self) -> str:
        # This is imported here because plain `solve` needs less memory without it.
        from py2048.game.notebook import grid_html

        route = " ".join(NAMES[move] for move in self.moves)
        title = f"{self.tile} in {count(len(self.moves), 'move')}"
        notes = [title, route, "" if self.exact else "(not proven largest)"]
        return grid_html(" ".join(filter(None, notes)), [[self.tile]])


def solve(rows: Rows, max_moves: int | None = None) -> Answer:
    """Find the largest tile that slides can make when nothing spawns, and the fewest moves to it.

    Up to 16 cells, the answer is always exact and shortest. With `max_moves`, no route is longer,
    and a grid may have 1 to 20 rows and columns. Raises GridError if `rows` is not a grid.
    """
    return final(search(rows, max_moves=max_moves))


def final(answers: Iterator[Answer]) -> Answer:
    """Run a search to its end."""
    return deque(answers, maxlen=1)[0]


def search(
    rows: Rows, *, shorten: bool = True, budget: int = BUDGET, max_moves: int | None = None
) -> Iterator[Answer]:
    """Yield the best answer so far after every few milliseconds of work. The last is final.

    Without `shorten`, stop as soon as the tile is settled.
    """
    if max_moves is None:
        rules, cells = rules_and_cells(rows)
    elif operator.index(max_moves) < 0:
        raise ValueError(f"max_moves must be 0 or more, not {max_moves}.")
    else:
        rules, cells = rules_and_cells(rows, SIZES_WITH_MOVE_LIMIT)
    found = Search(InterpretedWalker(), cells, rules, budget, max_moves)
    return (_answer(found) for _ in found.steps(shorten))


def _answer(found: Search) -> Answer:
    moves = [SETS[direction] for direction in found.moves]
    return Answer(found.tile, moves, found.exact, found.shortest, found.positions, found.bound)
