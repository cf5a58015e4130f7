"""The chances of positions near their goal, against the shares of games that made it."""

import json
from pathlib import Path
from statistics import fmean

import pytest

from py2048 import hint
from py2048.coaching.advice.searches import CoachSearch
from py2048.coaching.kernels import judging
from py2048.coaching.runners import compiled

pytestmark = pytest.mark.compiler

FILE = Path(__file__).parents[2] / "cases" / "chances.jsonl"
CASES = [json.loads(line) for line in FILE.read_text().splitlines()]


def search(case):
    return CoachSearch(
        compiled(judging.KERNEL), tuple(tile for row in case["grid"] for tile in row)
    )


def test_a_forced_win_reads_over_99_percent():
    assert max(search(CASES[0]).chances(32768).values()) > 0.99


def test_chances_near_a_goal_are_close_to_what_was_made():
    errors = [
        abs(max(found.chances(case["goal"]).values()) - case["made"])
        for case in CASES
        if not (found := search(case)).is_unsure
    ]
    assert len(errors) >= len(CASES) - 2 and fmean(errors) < 0.04 and max(errors) < 0.15


def test_an_endgame_that_is_out_of_order_gets_moves_but_no_chance():
    advice = hint(next(case["grid"] for case in CASES if case["made"] == 0.35))
    assert advice.best and advice.chance is None and "out of order" in advice.note


def test_a_forced_win_does_not_have_the_other_moves_searched_as_deep():
    depths = [move.depth for move in search(CASES[0]).moves.values()]
    assert max(depths) > 4 > min(depths)
