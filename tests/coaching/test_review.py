import pytest

from py2048.coaching.review import MAX_POINTS, Turn, summarise
from py2048.game.grid import LEFT, UP


def game(length, costs):
    return [Turn(UP, LEFT, 1000 - costs.get(index, 0), 1000) for index in range(length)]


@pytest.mark.parametrize("length", [1, 2, 198, 199, 200, 201, 5000])
def test_the_curve_spans_the_game_in_rising_order(length):
    curve = summarise(game(length, {}), 250)["curve"]
    assert len(curve) == min(length + 1, MAX_POINTS)
    assert (curve[0], curve[-1]) == ([0, 1], [length, 0.25])
    assert [played for played, _ in curve] == sorted({played for played, _ in curve})


def test_a_brief_dip_survives_downsampling():
    turns = game(5000, {})
    turns[1234] = Turn(UP, UP, 100, 100)
    assert [1234, 0.1] in summarise(turns, 0)["curve"]


def test_the_worst_moves_come_worst_first_and_one_to_a_stretch():
    costs = {10: 200, 11: 300, 12: 250, 30: 500, 40: 20, 50: 30, 60: 40, 70: 50}
    worst = summarise(game(100, costs), 0)["worst"]
    assert [mistake["index"] for mistake in worst] == [30, 11, 70, 60, 50]
    assert worst[0]["label"] == "Move 31: up, where left was better (outlook \N{MINUS SIGN}50)"


def test_trifles_are_not_mistakes():
    summary = summarise(game(100, {5: 9}), 0)
    assert summary["worst"] == []
    assert "No move cost" in summary["note"]
