"""Which walks to take through a grid's positions, and what each one proves.

The walks themselves are a `Walker`'s: interpreted in walks.py, or compiled from kernel.py. Both
meet the same positions in the same order. This file also runs under MicroPython.
"""

from py2048.game.grid import exponent_of, tile_of
from py2048.game.rules import Rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator
    from typing import Protocol

    class Walker(Protocol):
        """Takes one walk at a time. A position has a byte for each cell's exponent."""

        top: int  # This is the largest exponent that the walk has met.
        count: int  # The walk has met this many positions.

        def begin(
            self, start: bytes, rules: Rules, order: int, goal: int, max_moves: int, width: int
        ) -> None:
            """Start a walk that ends when the exponent `goal` appears."""

        def advance(self, max_count: int) -> bool | None:
            """Slide one batch or more. Pause once `max_count` positions are met, or sooner.

            Returns None while the walk goes on. At its end, returns whether it left nothing out.
            """

        def route(self) -> list[int]:
            """Return the directions to the first position met with `top`."""


# A walk meets positions in one of these orders, which walks.py describes.
NEAREST, EMPTIEST, BEAM, GREEDY = range(4)
BATCH = 512  # This many positions are slid together.
UNLIMITED = 1 << 30

MAX_CELLS_EXHAUSTED = 16  # A grid of up to this many cells is searched with no budget.
BUDGET_CELLS = 36  # A grid with more cells than this gets a smaller budget, in proportion.
FIRST_WIDTH, WIDENING = 16, 6

# Looking a tile up here is quicker than calling `exponent_of`.
_EXPONENTS = {tile_of(exponent): exponent for exponent in range(64)}


class Search:
    """The best found so far for one grid, in the terms of `search.Answer`.

    `target` is the largest tile worth looking for, and a walk's `goal` is such a tile's exponent.
    With `max_moves`, `exact` means that no route so short makes more.
    """

    def __init__(
        self,
        walker: "Walker",
        cells: tuple[int, ...],
        rules: Rules,
        budget: int,
        max_moves: "int | None" = None,
        target: int = 0,
    ) -> None:
        if len(cells) != rules.cell_count:
            raise ValueError(f"A {rules.shape} grid does not have {len(cells)} cells.")
        self._walker = walker
        self._rules = rules
        self._start = bytes([_EXPONENTS[tile] for tile in cells])
        self._small = len(cells) <= MAX_CELLS_EXHAUSTED
        self._budget = budget * BUDGET_CELLS // max(len(cells), BUDGET_CELLS)
        self._max_moves = UNLIMITED if max_moves is None else min(max_moves, UNLIMITED)
        self._tried = 0
        self.bound = tile_of(exponent_of(sum(cells)))  # Slides never change the sum.
        self._goal = exponent_of(min(target or self.bound, self.bound))
        self.tile = max(cells)
        self.moves: list[int] = []
        self.exact = False
        self.shortest = True
        self.positions = 1

    def steps(self, shorten: bool = True) -> "Iterator[None]":
        """Yield after every few milliseconds. Without `shorten`, end once the tile is settled."""
        budget = UNLIMITED if self._small else self._budget
        if self._max_moves < UNLIMITED:
            yield from self._settle(NEAREST, budget // 2)
            yield from self._climb()
        else:
            yield from self._settle(NEAREST if self._small and shorten else EMPTIEST, budget)
        if shorten and self.exact:
            yield from self._shorten()

    def _settle(self, order: int, budget: int) -> "Iterator[None]":
        """Walk until the goal appears, no position is left, or the budget is gone."""
        walker = self._walker
        walker.begin(self._start, self._rules, order, self._goal, self._max_moves, 0)
        while not self.exact and (self._tried == 0 or self._tried < budget):
            self.exact = walker.advance(budget) is not None or walker.top >= self._goal
            self._tried = self.positions = walker.count
            if tile_of(walker.top) > self.tile:
                self._take_route(shortest=order == NEAREST)
            yield None

    def _climb(self) -> "Iterator[None]":
        """Aim beams at ever larger tiles, if too many positions are within the limit on moves."""
        width = FIRST_WIDTH
        while not self.exact and self._tried < self._budget:
            goal = exponent_of(self.tile) + 1
            complete = yield from self._beam(goal, self._max_moves, width, counted=True)
            if self._walker.top >= goal:
                self._take_route(shortest=complete)
                self.exact = goal == self._goal
            else:
                self.exact = complete
                width *= WIDENING
            yield None

    def _shorten(self) -> "Iterator[None]":
        """Look for shorter routes with ever wider beams, until one is a proof."""
        goal, width = exponent_of(self.tile), FIRST_WIDTH
        # If the tile is below the goal, `positions` already counts every reachable position.
        counted = goal == self._goal
        while not self.shortest and self._tried < self._budget:
            complete = yield from self._beam(goal, len(self.moves) - 1, width, counted)
            if self._walker.top >= goal:
                self._take_route(shortest=complete)
            self.shortest = self.shortest or complete
            width *= WIDENING
            yield None

    def _beam(
        self, goal: int, max_moves: int, width: int, counted: bool
    ) -> "Generator[None, None, bool]":
        """Walk one beam. Returns whether it came to its end and left nothing out."""
        walker, before = self._walker, self._tried
        walker.begin(self._start, self._rules, BEAM, goal, max_moves, width)
        while True:
            complete = walker.advance(self._budget - before)
            self._tried = before + walker.count
            if counted:
                self.positions = self._tried
            if complete is not None or self._tried >= self._budget:
                return bool(complete)
            yield None

    def _take_route(self, shortest: bool) -> None:
        self.tile, self.moves = tile_of(self._walker.top), self._walker.route()
        self.shortest = shortest or len(self.moves) <= 1
