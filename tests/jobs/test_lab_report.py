"""The Lab's report, on made-up scores."""

import json
import random
from array import array

import pytest

from py2048.jobs.lab_parts import Part
from py2048.jobs.lab_report import MINUS, report
from py2048.simulation.results.tally import Tally


def reported(scores, previous=None, parts=(), seed=None):
    """The report on games with these scores, whose largest tile is 128 from 1000 points up."""
    if scores:
        rows = [(score, 3, 128 if score >= 1000 else 64, 0) for score in scores]
        tally = Tally.of(array("q", [field for row in rows for field in row]), 0)
        replays = {game: "LRU" for _, game in (tally.best, tally.worst)}
        parts = [*parts, Part(tally, replays, {0: scores} if seed else {}).write()]
    about = {"bot": "b", "seed": str(seed or 7), "seconds": 2, "backend": "wasm"}
    (update,) = report(about, list(parts), previous and previous["total"])
    return json.loads(json.dumps(update))


def test_one_run():
    view = reported([400, 800, 1200, 1600])["view"]
    assert dict(view["figures"])["Mean score"] == "1,000 ± 822"
    assert dict(view["figures"])["Moves a second"] == "6"
    assert [(row["tile"], row["cells"]) for row in view["tiles"]] == [
        (128, ["50%"]),
        (64, ["100%"]),
    ]
    assert view["verdict"] is None
    assert view["replays"][0]["detail"] == "1,600 points, 3 moves"


def test_no_interval_goes_below_zero():
    update = reported([400, 1600])
    assert dict(update["view"]["figures"])["Mean score"] == "1,000 (0 to 8,624)"
    assert json.loads(update["json"])["mean_interval"] == pytest.approx([0, 8623.6])


def test_a_total_can_be_added_to():
    update = reported([4], parts=[reported([400, 800])["total"]])
    assert json.loads(update["json"])["games"] == 3


def test_no_games():
    update = reported([], previous=reported([4, 8]))
    assert (update["view"], json.loads(update["json"])["games"]) == (None, 0)


def test_welchs_interval():
    # Both variances are 25,000 over 5 games: a standard error of 100, and t is 2.306 at 8.
    old = [100, 200, 300, 400, 500]
    verdict = reported([score + 1000 for score in old], reported(old))["view"]["verdict"]
    assert (verdict["tone"], verdict["change"]) == ("better", "+1,000")
    assert "+769 to +1,231" in verdict["detail"]


@pytest.mark.parametrize(
    ("new", "old", "title"),
    [
        ([4, 8], [900, 904], "Worse than before"),
        ([4, 4], [4, 4], "No clear difference"),
        ([4], [8, 12], "Too few games"),
    ],
)
def test_verdicts(new, old, title):
    assert reported(new, reported(old))["view"]["verdict"]["title"] == title


def test_equal_bots_are_told_apart_about_one_time_in_twenty():
    dice = random.Random(1)

    def scores(games):
        return [int(dice.gauss(1000, 200)) for _ in range(games)]

    runs = (reported(scores(40), reported(scores(15))) for _ in range(400))
    assert 10 <= sum(run["view"]["verdict"]["tone"] != "unclear" for run in runs) <= 32


def test_two_runs_share_bins_and_tiles():
    view = reported([50, 50, 50, 1050], reported([1050, 1050]))["view"]
    bins = view["histogram"]["bins"]
    assert (bins[0]["heights"], bins[-1]["heights"], len(bins)) == ([75, 0], [25, 100], 11)
    assert view["tiles"][0]["cells"] == ["25%", "100%", "-75.0 (-100 to -18)".replace("-", MINUS)]


def test_runs_on_the_same_games_are_compared_game_by_game():
    # The differences are 8, 12 and 16: a standard error of 2.309, and t is 4.303 at 2.
    old, new = [100, 2000, 900], [108, 2012, 916]
    verdict = reported(new, reported(old, seed=1), seed=1)["view"]["verdict"]
    assert (
        verdict["tone"] == "better"
        and "same games, with 95% confidence: +2.1 to +21.9" in verdict["detail"]
    )
    assert reported(new, reported(old, seed=1), seed=2)["view"]["verdict"]["tone"] == "unclear"


def test_scores_are_put_in_order_however_they_arrive():
    whole = Part()
    for first, scores in (3, [16]), (0, [4]), (1, [8, 12]):
        assert whole.all_scores() in ([], None)
        whole.add(Part.read(Part(Tally(games=len(scores)), scores={first: scores}).write()))
    assert whole.all_scores() == [4, 8, 12, 16]
