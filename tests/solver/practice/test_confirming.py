from itertools import islice

import pytest

from plain_search import RIGHT, as_rows, frozen
from plain_wrong_solutions import answer, answers_of
from py2048.solver.practice import wrong_slides
from py2048.solver.practice.bugs import Bug
from py2048.solver.practice.confirming import confirmed_bug
from py2048.solver.practice.judges import ECOO
from py2048.solver.practice.program import Program, Trial

pytestmark = pytest.mark.slow

JUDGE = ECOO._replace(max_moves=5, set_size=20)


class InProcess(Program):
    def __init__(self, solution):
        super().__init__([], JUDGE, 1)
        self.solution = solution

    def run(self, grids):
        given, right = list(self.solution(grids)), answers_of(None, grids, 5)
        return [
            Trial(cells, "right" if tile == ours else "wrong", tile, earlier)
            for cells, tile, ours, earlier in zip(grids, given, right, [0, *given], strict=False)
        ]


def finding_for(solution):
    program = InProcess(solution)
    return confirmed_bug(program, list(program.trials(islice(JUDGE.tests(1), 20))), 1)


@pytest.mark.parametrize(
    "name",
    [
        "never slides right",
        "searches too deep",
        "limits the depth of its search",
        "never clears the tile that a merge absorbs",
        "does not restore the board after a move",
        "shares one backup board between all depths",
        "keeps its best tile from one grid to the next",
    ],
)
def test_a_bug_in_the_table_is_confirmed(name):
    finding = finding_for(lambda grids: answers_of(name, grids, 5))
    assert {suspect.bug.name for suspect in finding.suspects} == {name}


def test_a_bug_that_is_only_like_a_row_is_not_named():
    bug = Bug("", wrong_slides.merging_from_the_far_end, (RIGHT,))
    finding = finding_for(lambda grids: [answer(frozen(as_rows(each)), 5, bug) for each in grids])
    assert finding.suspects == []


def test_a_suspect_that_fits_the_first_tests_is_dropped_when_fresh_ones_refute_it():
    first = list(islice(JUDGE.tests(1), 20))

    def solution(grids):
        return answers_of("leaves gaps after a merge" if grids[0] in first else None, grids, 5)

    assert finding_for(solution).suspects == []
