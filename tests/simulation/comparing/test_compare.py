import statistics
import sys

import pytest

from py2048 import bots, compare, play, simulate
from py2048.engine import legal_moves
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


def write_entry(folder, choice, lazily):
    """A bot whose helper decides its moves. One that imports it `lazily` runs interpreted."""
    folder.mkdir()
    (folder / "helper.py").write_text(f"def pick(moves):\n    return {choice}(moves)\n")
    top, inside = ("", "    import helper\n") if lazily else ("import helper\n", "")
    (folder / "bot.py").write_text(
        f"from py2048.engine import legal_moves\n{top}def policy(board):\n{inside}"
        "    return helper.pick(legal_moves(board))\n"
    )
    return folder / "bot.py"


@pytest.mark.parametrize("lazily", [False, True])
def test_bots_with_helpers_of_one_name_each_get_their_own(lazily, tmp_path, monkeypatch):
    files = [write_entry(tmp_path / choice, choice, lazily) for choice in ("min", "max")]
    monkeypatch.syspath_prepend(files[0].parent)  # It is so when run from that bot's folder.
    found = compare(files, 5, seed=1, threads=1)
    expected = [
        simulate(lambda board, pick=pick: pick(legal_moves(board)), 5, 1, 1) for pick in (min, max)
    ]
    assert [each.moves for each in found.summaries] == [each.moves for each in expected]
    assert [each.bot for each in found.summaries] == list(map(str, files))
    assert "helper" not in sys.modules


def test_a_folder_or_a_pattern_stands_for_its_bots(tmp_path):
    files = [str(write_entry(tmp_path / choice, choice, False)) for choice in ("max", "min")]
    (tmp_path / "max" / "other.py").write_text(bots.source("corner"))

    def names(*given):
        return [each.bot for each in compare(given, 1, 1, 1, backend="python").summaries]

    assert names(tmp_path / "max") == ["bot", "other"]
    assert names(f"{tmp_path}/*/bot.py") == files
    assert names(tmp_path, "random") == [files[0], "other", files[1], "random"]
    with pytest.raises(ValueError, match="has no bot files"):
        names(f"{tmp_path}/none*.py", "random")
