"""Name a program's bug only after it has given that bug's answers on tests that could refute it."""

import time
from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random

from py2048.game.rules import CLASSIC
from py2048.solver.grids import Cells
from py2048.solver.notation import finished
from py2048.solver.practice import edges, kinds
from py2048.solver.practice.bugs import SHORT_GAME
from py2048.solver.practice.catching import SLIDING_BUGS
from py2048.solver.practice.diagnosis import (
    NO_KNOWN_BUG,
    Finding,
    Suspect,
    all_suspects,
    case_of,
    names_of,
    narrowed,
)
from py2048.solver.practice.program import Program, Trial
from py2048.solver.practice.squares import rows_of
from py2048.solver.practice.suite import tests_against
from py2048.solver.practice.verdicts import RIGHT, WRONG
from py2048.solver.search import solve

EDGE_TESTS = 6
FRESH_TESTS = 15  # Each suspect gets this many.
MIN_CONFIRMING = 5  # The program must be wrong on so many of them, just as the suspect is.
MAX_SECONDS = 30  # A suspect that a slow program has not confirmed by then is not named.
UNCONFIRMED = "Fresh tests did not confirm any one bug that we know."


def confirmed_bug(program: Program, trials: list[Trial], seed: int) -> Finding:
    """Find the bug that gives the answers of these trials, and those to fresh tests."""
    inquiry = _Inquiry(program, trials)
    dice = Random(f"fresh tests {seed}")
    judge = program.judge
    confirming: dict[str, int] = {}  # This counts the wrong answers to each suspect's tests.
    # A program may fail wherever a suspect does, and elsewhere too. General tests show that.
    inquiry.test(_general_tests(judge.max_moves, dice))
    while untested := [each for each in inquiry.suspects if each.bug.name not in confirming]:
        name = untested[0].bug.name
        fresh = _tests_of(untested[0], judge.max_moves, dice)
        confirming[name] = inquiry.test(islice(fresh, FRESH_TESTS), name)
    names = names_of(inquiry.suspects)
    if not names:
        return Finding([], NO_KNOWN_BUG)
    if len(names) > 1 or confirming[names[0]] < MIN_CONFIRMING:
        return Finding([], UNCONFIRMED)
    sentence = f"Your answers are those of a solution that {inquiry.suspects[0].description}."
    evidence = f"On fresh tests, it gave that bug's wrong answer {confirming[names[0]]} more times."
    return Finding(inquiry.suspects, f"{sentence} {evidence}")


class _Inquiry:
    """Holds the suspects that give every answer that the program has given so far."""

    def __init__(self, program: Program, trials: list[Trial]) -> None:
        self._program = program
        self._deadline = time.monotonic() + MAX_SECONDS
        self.suspects = all_suspects(program.judge.max_moves)
        self._narrow(trials)

    def test(self, grids: Iterable[Cells], name: str = "") -> int:
        """Run the program on grids while any suspect, or the one with this name, is left.

        Returns the number of wrong answers that it gave.
        """
        wrong, batches = 0, self._program.batches(grids)
        while self.suspects and name in ("", *names_of(self.suspects)):
            if time.monotonic() > self._deadline or not (batch := next(batches, None)):
                break
            trials = self._program.run(batch)
            self._narrow(trials)
            wrong += sum(trial.verdict == WRONG for trial in trials)
        return wrong

    def _narrow(self, trials: list[Trial]) -> None:
        cases = [
            case_of(trial.cells, trial.given, trial.earlier, trial.verdict == RIGHT)
            for trial in trials
            if not trial.fault
        ]
        self.suspects = finished(narrowed(self.suspects, cases, self._program.judge.max_moves))


def _general_tests(max_moves: int | None, dice: Random) -> Iterator[Cells]:
    """Yield some grids at the edges, and one that is aimed at each wrong slide."""
    yield from islice(edges.of_four_rows(dice), EDGE_TESTS)
    for bug in SLIDING_BUGS:
        yield from islice(tests_against(bug, max_moves, dice), 1)


def _tests_of(suspect: Suspect, max_moves: int | None, dice: Random) -> Iterator[Cells]:
    """Yield grids on which the suspect is likely to be wrong, and other bugs may not be."""
    bug, depths = suspect
    if bug.prints == "record":  # This shows whenever an answer is below the one before.
        while True:
            yield kinds.random_grid(dice)
            yield kinds.sparse_grid(dice)
    if bug.depth == "short" and (max_moves is None or max_moves > SHORT_GAME):
        yield from _around_depth(depths, dice)
    else:
        yield from tests_against(bug._replace(moves=depths[0]) if depths else bug, max_moves, dice)


def _around_depth(depths: range, dice: Random) -> Iterator[Cells]:
    """Yield grids that take about as many moves as the suspected limit, or more.

    They are the positions along long routes, so each takes one move less than the one before.
    """
    for _ in range(2):
        route = [kinds.long_grid(dice)]
        for direction in solve(rows_of(route[0])).moves:
            route.append(CLASSIC.slide(route[-1], direction)[0])
        by_moves_left = route[::-1]
        yield from by_moves_left[max(depths[0], 1) :][: FRESH_TESTS // 2]
