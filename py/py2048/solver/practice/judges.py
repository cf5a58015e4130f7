"""How each judge feeds a program, and the tests that we make for it."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from py2048.solver.grids import Cells
from py2048.solver.practice import edges
from py2048.solver.practice.squares import rows_of, side_of
from py2048.solver.practice.suite import RUN, default_tests


class Judge(NamedTuple):
    """A form of the problem. A full set of our tests has `set_size` grids."""

    name: str
    sides: range
    grids_per_run: int
    max_moves: int | None
    set_size: int

    @property
    def has_many_sizes(self) -> bool:
        return len(self.sides) > 1

    def text_of(self, cells: Cells) -> str:
        """Write a grid as this judge does: a line for each row, under its size if that varies."""
        size = f"{side_of(cells)}\n" if self.has_many_sizes else ""
        return size + "".join(" ".join(map(str, row)) + "\n" for row in rows_of(cells))

    def input_for(self, grids: Sequence[Cells]) -> str:
        """Write the input of one run. The last grid is repeated if the judge would give more."""
        repeats = [grids[-1]] * (self.grids_per_run - len(grids))
        return "".join(map(self.text_of, [*grids, *repeats]))

    def tests(self, seed: int) -> Iterator[Cells]:
        """Yield different grids without end: those aimed at bugs, and those at the edges."""
        aimed, dice = default_tests(seed, self.max_moves), Random(seed)
        if self.has_many_sizes:
            turns = [(edges.of_every_size(dice), 1), (aimed, 1)]
        else:
            turns = [(aimed, RUN), (edges.of_four_rows(dice), self.set_size - RUN)]
        made = set()
        while True:
            for source, count in turns:
                for cells in islice((cells for cells in source if cells not in made), count):
                    made.add(cells)
                    yield cells


ECOO = Judge("ecoo", range(4, 5), grids_per_run=5, max_moves=None, set_size=30)
BAEKJOON = Judge("baekjoon", range(1, 21), grids_per_run=1, max_moves=5, set_size=60)
JUDGES = {judge.name: judge for judge in (ECOO, BAEKJOON)}
