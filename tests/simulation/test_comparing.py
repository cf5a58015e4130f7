import statistics

import pytest

from py2048 import compare, play, simulate
from py2048.game.rng import game_seed


def test_the_interval_is_students_on_the_difference_in_each_game():
    found = compare(["greedy", "random"], games=30, seed=5)
    seeds = [game_seed(5, game) for game in range(30)]
    differences = [play("greedy", seed).score - play("random", seed).score for seed in seeds]
    mean, margin = statistics.fmean(differences), 2.04523 * statistics.stdev(differences) / 30**0.5
    assert found.differences["greedy", "random"] == pytest.approx((mean, margin), rel=1e-5)
    assert found.differences["random", "greedy"].verdict == "worse" and found.winner == "greedy"
    assert found.summaries[1].mean_score == simulate("random", 30, 5).mean_score
    assert "greedy is better than random" in found._repr_html_()


def test_a_bot_does_not_beat_itself():
    found = compare(["random", "corner", "corner"], games=200, seed=1)
    assert [each.bot for each in found.ranking] == ["corner", "corner (2)", "random"]
    assert found.differences["corner", "corner (2)"] == (0, 0) and found.winner is None
    assert str(found).endswith("No clear difference between corner and corner (2).")


def test_one_game_gives_no_verdict_and_one_bot_is_refused():
    assert compare(["random", "corner"], games=1).winner is None
    for too_few in "greedy", ["greedy"]:
        with pytest.raises(ValueError, match="two or more"):
            compare(too_few)
