from itertools import islice

import pytest

from plain_search import DIRECTIONS, as_rows, frozen, largest
from plain_wrong_solutions import SOLUTIONS, answer, answers_of
from py2048.solver.notation import finished
from py2048.solver.practice.diagnosis import (
    TOO_LITTLE,
    all_suspects,
    case_of,
    diagnose_output,
    narrowed,
)
from py2048.solver.practice.routes import explain
from py2048.solver.practice.suite import default_tests

LIMIT = 5


@pytest.fixture(scope="module")
def grids():
    return list(islice(default_tests(3, LIMIT), 20))


@pytest.fixture(scope="module")
def outputs(grids):
    return {name: list(answers_of(name, grids, LIMIT)) for name in [None, *SOLUTIONS]}


def wrong_in(given, outputs):
    return [index for index, tile in enumerate(given) if tile != outputs[None][index]]


def suspects_for(grids, given, outputs):
    wrong = wrong_in(given, outputs)
    cases = [
        case_of(cells, tile, earlier, index not in wrong)
        for index, (cells, tile, earlier) in enumerate(zip(grids, given, [0, *given], strict=False))
    ]
    return finished(narrowed(all_suspects(LIMIT), cases, LIMIT))


@pytest.mark.slow
@pytest.mark.parametrize("name", SOLUTIONS)
def test_just_the_rows_that_give_every_answer_fit_and_the_fault_is_marked(grids, outputs, name):
    given = outputs[name]
    suspects = suspects_for(grids, given, outputs)
    fitting = {name for name in SOLUTIONS if outputs[name] == given}
    if any(list(answers_of(None, grids, depth)) == given for depth in range(LIMIT)):
        fitting.add("limits the depth of its search")
    # The plain versions try the directions in one order, and the suspects in every order.
    assert {each.bug.name for each in suspects if each.bug.order == DIRECTIONS} == fitting
    suspect = next(each for each in suspects if each.bug.name == name)
    for index in wrong_in(given, outputs):
        route = explain("Grid", as_rows(grids[index]), given[index], [suspect], LIMIT)
        if suspect.bug.prints == "largest" and suspect.bug.restores == "right":
            assert route.departure and any(picture.marked for picture in route.pictures)
            reached = max(largest(picture.grid) for picture in route.pictures)
            assert reached >= max(given[index], outputs[None][index])


@pytest.mark.slow
def test_a_bug_is_said_to_fit_only_when_enough_answers_are_wrong(grids, outputs):
    name = "does not restore the board after a move"
    given, wrong = outputs[name], wrong_in(outputs[name], outputs)
    finding = finished(diagnose_output([*map(as_rows, grids)], given, wrong, LIMIT))
    assert f"fit a solution that {name}." in finding.sentence
    repeated = [as_rows(grids[wrong[0]])] * 9, [given[wrong[0]]] * 9, range(9)
    assert finished(diagnose_output(*repeated, LIMIT)) == ([], TOO_LITTLE)


@pytest.mark.slow
def test_one_answer_that_the_row_does_not_give_clears_it(grids, outputs):
    given = outputs["leaves gaps after a merge"]
    for last in (2 * given[-1], 7, "None"):
        assert suspects_for(grids, [*given[:-1], last], outputs) == []


@pytest.mark.slow
def test_the_depth_is_worked_out(grids, outputs):
    given = [answer(frozen(as_rows(cells)), 3) for cells in grids]
    [suspect] = [each for each in suspects_for(grids, given, outputs) if each.depths]
    assert 3 in suspect.depths and 4 not in suspect.depths


def test_a_range_of_depths_that_starts_at_none_is_told_as_a_limit():
    suspects = finished(
        narrowed(all_suspects(None), [case_of((2, 2, 4, 0, 0, 8, 0, 0, 0), 8, 0, False)], None)
    )
    [suspect] = [each for each in suspects if each.depths]
    assert suspect.description == "limits the depth of its search to at most 2 moves"
