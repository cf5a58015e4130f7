"""Choose the default tests: each run of twenty catches every wrong solution in the table.

The same tests should also catch bugs that are in no row. So those that are left over catch each
wrong slide in a single direction, as when one of four copied functions has the mistake.

Positions here are packed, and tiles are exponents, as in solver/packed.py.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, islice
from random import Random
from typing import NamedTuple

from py2048.game.grid import DIRECTIONS, exponent_of
from py2048.solver.grids import Cells
from py2048.solver.packed import pack, unpack
from py2048.solver.practice import catching, kinds
from py2048.solver.practice.bugs import BUGS, SHORT_GAME, Bug
from py2048.solver.practice.imitation import (
    NO_BUG,
    TooManyPositionsError,
    answer_of,
    limit_of,
)

RUN = 20
MAX_ANSWER = exponent_of(kinds.BOUND)
MAX_POSITIONS = 3000  # A search that meets more is given up, and counts as catching nothing.
WIDE_POSITIONS = 5000
MAX_ATTEMPTS_FOR_ROW = 5000
MAX_ATTEMPTS_IN_TWO_MOVES = 200  # Within one or two moves, some rows cannot be caught at all.
# Under a short limit grids are cheap, so each test is the one of several that catches the most.
CANDIDATES_IN_SHORT_GAME = 4

_ONE_WAY_BUGS = [
    Bug("slides wrongly in one direction", slide, (direction,))
    for slide in dict.fromkeys(bug.slide for bug in catching.SLIDING_BUGS)
    for direction in DIRECTIONS
]


def default_tests(seed: int, max_moves: int | None = None) -> Iterator[Cells]:
    """Yield different 4x4 grids without end, for the problem with or without a limit on moves."""
    suite = _Suite(Random(seed), max_moves)
    while True:
        yield from map(unpack, suite.run())


def tests_against(bug: Bug, max_moves: int | None, dice: Random) -> Iterator[Cells]:
    """Yield different 4x4 grids on which this bug gives a wrong answer, while any can be found."""
    return map(unpack, _Suite(dice, max_moves).catching(bug))


def _wide_grid(dice: Random) -> Cells:
    return kinds.wide_grid(dice, WIDE_POSITIONS)


class _Candidate(NamedTuple):
    """A grid with its right answer, and the bugs that would remain to be caught after it."""

    grid: bytes
    answer: int
    uncaught: list[Bug]


class _Suite:
    def __init__(self, dice: Random, max_moves: int | None) -> None:
        self._dice = dice
        self._max_moves = limit_of(max_moves)
        self._rows = [bug for bug in BUGS if self._max_moves <= bug.sought_up_to]
        self._made: set[bytes] = set()
        self._last_answer = 0

    def run(self) -> Iterator[bytes]:
        """Yield the next twenty tests: those aimed at bugs, then some of other kinds."""
        self._last_answer = 0
        if self._max_moves <= SHORT_GAME:
            others = [kinds.random_grid, kinds.sparse_grid, kinds.sparse_grid]
        else:
            others = [kinds.random_grid, _wide_grid]
        yield from islice(chain(self._aimed(), self._dealt(kinds.sparse_grid)), RUN - len(others))
        for deal in others:
            yield next(self._dealt(deal))

    def catching(self, bug: Bug) -> Iterator[bytes]:
        while found := self._grid_for(bug):
            self._made.add(found[0])
            yield found[0]

    def _dealt(self, deal: Callable[[Random], Cells]) -> Iterator[bytes]:
        while True:
            grid = pack(deal(self._dice))
            if grid not in self._made:
                self._made.add(grid)
                yield grid

    def _aimed(self) -> Iterator[bytes]:
        """Yield grids that catch the rows, then the one-way bugs, then those a second time."""
        shuffled = self._dice.sample(_ONE_WAY_BUGS, len(_ONE_WAY_BUGS))
        for uncaught in (self._rows + shuffled, shuffled):
            while uncaught:
                target, *uncaught = uncaught
                if candidates := self._candidates(target, uncaught):
                    grid, answer, uncaught = min(candidates, key=lambda each: len(each.uncaught))
                    yield grid
                    self._made.add(grid)
                    self._last_answer = answer
                elif target in self._rows:
                    self._rows.remove(target)

    def _candidates(self, target: Bug, others: list[Bug]) -> list[_Candidate]:
        """Find grids that catch `target`, and see which of the other bugs each of them misses."""
        wanted = CANDIDATES_IN_SHORT_GAME if self._max_moves <= SHORT_GAME else 1
        candidates: list[_Candidate] = []
        while len(candidates) < wanted and (found := self._grid_for(target)):
            uncaught = [bug for bug in others if not self._catches(*found, bug)]
            candidates.append(_Candidate(*found, uncaught))
        return candidates

    def _grid_for(self, bug: Bug) -> tuple[bytes, int] | None:
        """Search for a new grid that catches the bug. Returns it with its right answer."""
        for_row = MAX_ATTEMPTS_FOR_ROW if self._max_moves > 2 else MAX_ATTEMPTS_IN_TWO_MOVES
        for _ in range(for_row // 50 if bug in _ONE_WAY_BUGS else for_row):
            with suppress(TooManyPositionsError):
                grid = catching.attempt(bug, self._max_moves, self._dice)
                if grid is None or grid in self._made:
                    continue
                answer = answer_of(NO_BUG, grid, self._max_moves, MAX_POSITIONS)
                if answer <= MAX_ANSWER and self._catches(grid, answer, bug):
                    return grid, answer
        return None

    def _catches(self, grid: bytes, answer: int, bug: Bug) -> bool:
        try:
            given = answer_of(
                bug, grid, self._max_moves, MAX_POSITIONS, answer + 1, self._last_answer
            )
        except TooManyPositionsError:
            return False
        return given != answer
