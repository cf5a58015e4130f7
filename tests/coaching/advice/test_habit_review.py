from pathlib import Path

import pytest

from beginners import BEGINNERS, first_possible, lost_game
from coach_cases import random_grids
from py2048.coaching.advice import searches
from py2048.coaching.advice.habit_review import HabitReview
from py2048.coaching.advice.method_hints import moves_by_habit
from py2048.coaching.kernels import teaching
from py2048.coaching.runners import compiled
from py2048.game.replays import decode_replay, read_replay
from py2048.game.rules import CLASSIC, rules_of

pytestmark = pytest.mark.compiler


def reviewed(game):
    found = HabitReview(game)
    list(found.go_through(compiled(teaching.KERNEL)))
    return found


def case(name):
    return read_replay(decode_replay((Path(__file__).parents[2] / "cases" / name).read_bytes()))


@pytest.mark.parametrize("size", [3, "3x4", 4])
@pytest.mark.parametrize("beginner", BEGINNERS)
def test_a_lost_game_has_a_habit_and_moves_that_retry_calls_slips(beginner, size):
    rules = rules_of(size)
    for seed in range(4):
        game = lost_game(beginner, rules, seed)[0]
        found, grids = reviewed(game), [before.cells for before, _ in game.walk()]
        assert found.focus is not None and not found.worst[0].forced
        for slip in found.worst:
            judged = moves_by_habit(compiled(teaching.KERNEL), rules, grids[slip.index], slip.habit)
            marks = {option["move"]: option["mark"] for option in judged["moves"]}
            assert (marks[game.moves[slip.index]] == "slip") != slip.forced


def test_a_player_who_keeps_the_corner_and_loses_is_told_of_merges():
    found = reviewed(lost_game(first_possible, CLASSIC, 9)[0])
    assert (found.shares()["corner"], found.focus.name) == (1, "merges")


def test_a_low_share_is_not_praised_for_having_no_slip():
    found = reviewed(case("close-to-method.vrs"))
    assert found.headline() == "Work on this: keep the corner"
    assert (found.worst[-1].index, found.worst[-1].words[-12:]) == (63, "for 34 moves")


def test_advice_is_about_the_players_own_corner_and_shows_the_move_that_lost_it():
    found = reviewed(case("bottom-left.vrs"))
    assert "bottom left: play mostly left and down" in found.advice()
    assert "bottom row is full and has no equal neighbours, and up only" in found.advice()
    assert (found.worst[-1].index, found.worst[-1].words) == (171, "gave up the corner for good")


def test_a_loss_that_no_habit_explains_shows_the_last_way_out():
    found = reviewed(case("whole-game.vrs"))
    assert (found.focus.name, [slip.index for slip in found.worst]) == ("ahead", [1479])


def test_the_chance_to_last_is_that_of_trying_every_spawn_and_move(monkeypatch):
    def plainly(slid, moves):
        if not moves:
            return 1
        empty, total = [cell for cell, tile in enumerate(slid) if not tile], 0
        for cell in empty:
            for tile, chance in (2, 0.9), (4, 0.1):
                options = rules.slides((*slid[:cell], tile, *slid[cell + 1 :])).values()
                total += chance * max([0] + [plainly(each, moves - 1) for each in options])
        return total / len(empty)

    rules, chances = rules_of(3), []
    monkeypatch.setattr(searches, "MOVES_TO_LAST", 3)
    for cells in random_grids(15, rules, exponents=7, empty=(0, 1)):
        expected = {way: plainly(slid, 3) for way, slid in rules.slides(cells).items()}
        found = searches.lasting_chances(compiled(teaching.KERNEL), rules, cells)
        assert found == pytest.approx(expected)
        chances += found.values()
    assert any(0 < chance < 1 for chance in chances)
