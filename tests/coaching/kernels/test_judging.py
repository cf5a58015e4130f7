"""The chances of positions near their goal, against the shares of games that made it."""

import json
from pathlib import Path
from statistics import fmean

import pytest

from light_worker import updates_of
from py2048 import Direction, hint, review
from py2048.coaching.advice.review import GAP
from py2048.coaching.advice.searches import CoachSearch, cells_of_board
from py2048.coaching.kernels import judging
from py2048.coaching.runners import compiled
from py2048.engine import from_hex
from py2048.game.rules import CLASSIC
from py2048.game.transcript import Transcript
from py2048.jobs import reviewing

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


def test_a_move_that_breaks_the_order_is_marked_but_has_no_chance():
    advice = hint(from_hex("bcde a853 2100 0000"))
    assert advice.moves[Direction.DOWN][:2] == (None, "blunder") and advice.chance > 0.7


def test_a_review_guesses_nothing_where_the_endgame_is_out_of_order():
    cells = cells_of_board(from_hex("ca20 d941 e833 b551"))
    game = Transcript(CLASSIC, 1, cells, "LU")
    found, [*_, shown] = review(game), updates_of(reviewing.review(**game.arguments()))
    assert (found.play, found.luck, found.mistakes) == (None, None, ())
    assert found.note == GAP
    assert {chance for _, chance in shown["stages"][0]["curve"]} == {None}


def test_a_forced_win_does_not_have_the_other_moves_searched_as_deep():
    depths = [move.depth for move in search(CASES[0]).moves.values()]
    assert max(depths) > 4 > min(depths)
