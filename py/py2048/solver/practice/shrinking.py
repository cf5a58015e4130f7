"""Find a simpler grid on which a program still fails, by running it on smaller and emptier ones."""

import time
from collections.abc import Iterator
from itertools import product

from py2048.game.grid import DIRECTIONS
from py2048.game.rules import Rules
from py2048.solver.grids import Cells
from py2048.solver.practice.program import Program, Trial
from py2048.solver.practice.squares import flat, rows_of, side_of
from py2048.solver.practice.verdicts import WRONG

MAX_RUNS = 300
MAX_SECONDS = 15  # This ends the work early for a slow program.
MAX_STARTS = 4  # Shrinking may end at a grid that is not the simplest, so it starts from several.
MAX_SIDE_FOR_ANY_CUT = 5  # From a larger grid, only a row and a column of the border are cut.


def simplest_failure(program: Program, failures: list[Trial]) -> Trial:
    """Return the simplest failure found. A wrong answer is preferred, as it has more to show."""
    failures = sorted(failures, key=lambda each: (each.verdict != WRONG, _complexity(each.cells)))
    verdict = failures[0].verdict
    starts = [trial for trial in failures if trial.verdict == verdict][:MAX_STARTS]
    shrinker = _Shrinker(program, verdict)
    return min(map(shrinker.shrunk, starts), key=lambda trial: _complexity(trial.cells))


class _Shrinker:
    def __init__(self, program: Program, verdict: str) -> None:
        self._program = program
        self._verdict = verdict
        self._tried: set[Cells] = set()
        self._deadline = time.monotonic() + MAX_SECONDS

    def shrunk(self, trial: Trial) -> Trial:
        while simpler := self._simpler_failure(trial.cells):
            trial = simpler
        return trial

    def _simpler_failure(self, start: Cells) -> Trial | None:
        for cells in _changes_to(start):
            if len(self._tried) >= MAX_RUNS or time.monotonic() > self._deadline:
                break
            is_allowed = any(cells) and side_of(cells) in self._program.judge.sides
            if is_allowed and cells not in self._tried and _complexity(cells) < _complexity(start):
                self._tried.add(cells)
                [trial] = self._program.run([cells])
                if trial.verdict == self._verdict:
                    return trial
        return None


def _complexity(cells: Cells) -> tuple[int, int, int]:
    """A grid is simpler if it is smaller, then if it has fewer tiles, then if they are lower."""
    return len(cells), len(cells) - cells.count(0), sum(cells)


def _changes_to(cells: Cells) -> Iterator[Cells]:
    """Yield grids that may be simpler, those with the largest changes first."""
    yield from _smaller(cells)
    yield from _emptier(cells)
    rules = Rules(side_of(cells), side_of(cells))
    for direction in DIRECTIONS:
        slid = rules.slide(cells, direction)[0]
        if max(slid) == max(cells):  # A larger tile might be above what the judge allows.
            yield slid
    yield from _lower(cells)


def _smaller(cells: Cells) -> Iterator[Cells]:
    """Keep a corner of the grid, or cut out one row and one column."""
    rows, side = rows_of(cells), side_of(cells)
    for kept in (1, 2, side // 2, side - 1):
        for top, left in product((0, side - kept), repeat=2):
            yield flat([row[left : left + kept] for row in rows[top : top + kept]])
    if side <= MAX_SIDE_FOR_ANY_CUT:
        for cut_row, cut_column in product(range(side), repeat=2):
            others = rows[:cut_row] + rows[cut_row + 1 :]
            yield flat([row[:cut_column] + row[cut_column + 1 :] for row in others])


def _emptier(cells: Cells) -> Iterator[Cells]:
    """Remove the smaller tiles, then half of the tiles, then a quarter, and so on down to one."""
    for least in sorted(set(cells), reverse=True):
        yield tuple(tile if tile >= least else 0 for tile in cells)
    filled = [cell for cell, tile in enumerate(cells) if tile]
    length = len(filled)
    while length := length // 2:
        for first in range(0, len(filled), length):
            removed = set(filled[first : first + length])
            yield tuple(0 if cell in removed else tile for cell, tile in enumerate(cells))


def _lower(cells: Cells) -> Iterator[Cells]:
    """Make the tiles 2, 4, 8 and so on in their order, or halve those from some tile upward."""
    tiles = sorted(set(cells) - {0})
    yield tuple(2 << tiles.index(tile) if tile else 0 for tile in cells)
    for least in tiles:
        if least > 2:
            yield tuple(tile // 2 if tile >= least else tile for tile in cells)
