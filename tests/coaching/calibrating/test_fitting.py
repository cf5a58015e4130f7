import json
import random
from itertools import pairwise

import numpy as np
import pytest

from py2048 import data_files, play
from py2048.bots import coach
from py2048.coaching.calibrating import fitting, trials
from py2048.ntuple import curves
from py2048.ntuple.curves import HEALTHY, KNOTS

STORED = json.loads(data_files.read(curves.FILE))


@pytest.fixture(autouse=True)
def stored_curves():
    """A fit puts its curves in use."""
    before = curves.CURVES[:]
    yield
    curves.CURVES[:] = before


def test_a_fit_is_repeatable_and_has_the_shape_of_the_stored_one():
    fitted = fitting.fit(2, 21, 0)
    assert fitted == fitting.fit(2, 21, 0)
    assert {name: np.shape(table) for name, table in fitted.items()} == {
        name: np.shape(table) for name, table in STORED.items()
    }


def test_the_stored_tables_are_for_this_coach_and_every_curve_rises():
    assert STORED["budget"] == coach.BUDGET
    assert all(0 < low < high < 1 for curve in STORED["curves"] for low, high in pairwise(curve))


def test_a_curve_recovers_the_chances_that_its_samples_were_drawn_with():
    def truth(worth):
        return min(0.1 + 1.7 * worth / HEALTHY, 0.95 + 0.04 * worth / HEALTHY)

    dice = random.Random(1)
    worths = [dice.randrange(HEALTHY) for _ in range(20_000)]
    curve = fitting.fit_curve([fitting.Sample(0, w, dice.random() < truth(w)) for w in worths])
    assert curve[:-1] == pytest.approx([truth(knot) for knot in KNOTS[:-1]], abs=0.03)


def test_a_factor_makes_the_mean_chance_the_share_that_got_there():
    games = [trials.Game(0, 0, tile, [0.8] * 16) for tile in [2048] * 6 + [4096] * 4]
    reach = fitting.fit_reach(games)
    assert reach[0][:3] == [1.25, 0.5, 0] and reach[15][:2] == [1, 0.5]


def test_a_whole_game_is_the_one_that_the_bot_plays(monkeypatch):
    monkeypatch.setattr(coach, "BUDGET", 0)
    game, played = trials.Trials(0).whole_game(3), play("coach", 3, backend="compiled")
    assert game[:3] == (played.score, played.moves, played.tile)
