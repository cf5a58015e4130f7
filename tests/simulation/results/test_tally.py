import functools
import json
import math
import statistics
from array import array
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine_cases import seeded
from py2048.kernels.machine_code import MachineCodeRunner
from py2048.simulation.compiling.compiled_bot import CompiledCount
from py2048.simulation.results.summary import summarise
from py2048.simulation.results.tally import Tally, t_95

score_lists = st.lists(
    (st.integers(0, 5) | st.integers(0, 10**6)).map(lambda n: 4 * n), min_size=2, max_size=40
)


@functools.cache
def compiled_count():
    return CompiledCount(MachineCodeRunner)


def results(scores):
    return array("q", [field for score in scores for field in (score, 7, 2 << score % 5, -1)])


@seeded
@given(score_lists, st.randoms(use_true_random=False))
def test_any_split_in_any_order_gives_the_same_tally(scores, dice):
    cuts = sorted({0, len(scores), *dice.sample(range(len(scores)), 2)})
    parts = [Tally.of(results(scores[a:b]), a) for a, b in zip(cuts, cuts[1:], strict=False)]  # noqa: RUF007
    dice.shuffle(parts)
    merged = Tally()
    for part in parts:
        merged.add(Tally.from_json(json.loads(json.dumps(part.to_json()))))
    assert merged == Tally.of(results(scores), 0)
    assert merged == Tally.of(results(scores), 0, compiled_count())
    assert merged.scores == Counter(scores)


@seeded
@given(score_lists)
def test_statistics_match_the_obvious_ones(scores):
    tally = Tally.of(results(scores), 100)
    assert tally.mean() == pytest.approx(statistics.mean(scores))
    assert tally.deviation() == pytest.approx(statistics.stdev(scores))
    assert tally.best == (max(scores), 100 + scores.index(max(scores)))
    assert tally.worst == (min(scores), 100 + scores.index(min(scores)))
    for percent in (1, 25, 50, 99):
        rank = math.ceil(percent * len(scores) / 100)
        assert tally.percentile(percent) == sorted(scores)[rank - 1]
    bins = tally.histogram()
    assert len(bins) <= 20 and sum(each["games"] for each in bins) == len(scores)
    for each in bins:
        assert each["games"] == sum(each["from"] <= score < each["to"] for score in scores)


@pytest.mark.parametrize(
    ("freedom", "point"), [(1, 12.706), (3, 3.182), (4, 2.776), (9, 2.262), (99, 1.984)]
)
def test_students_t(freedom, point):
    assert t_95(freedom) == pytest.approx(point, abs=0.002)


def test_the_interval_of_a_small_sample():
    summary = summarise(Tally.of(results([300, 400, 500]), 0), "bot", 1, 1.0, "python")
    assert summary.mean_interval == pytest.approx((400 - 248.4, 400 + 248.4), abs=0.1)


def test_an_interval_of_scores_stops_at_zero():
    summary = summarise(Tally.of(results([100, 200, 300]), 0), "bot", 1, 1.0, "python")
    assert summary.mean_interval == pytest.approx((0, 200 + 248.4), abs=0.1)


def test_one_game_has_no_interval_and_none_has_no_mean():
    one = summarise(Tally.of(results([100]), 0), "bot", 1, 1.0, "python").to_json()
    assert (one["mean_score"], one["mean_interval"]) == (100, None)
    none = summarise(Tally(), "bot", 1, 0.0, "python", interrupted=True).to_json()
    assert (none["games"], none["mean_score"], none.keys()) == (0, None, one.keys())
