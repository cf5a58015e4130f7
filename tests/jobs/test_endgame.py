"""Jobs that start before the endgame and cross into it, in a kernel that lacks its table."""

import pytest

from light_worker import updates_of
from py2048.bots import coach
from py2048.coaching.advice import searches
from py2048.coaching.calibrating.trials import Trials
from py2048.coaching.kernels import judging
from py2048.game.position import opening
from py2048.game.rules import CLASSIC
from py2048.game.transcript import Transcript
from py2048.jobs.coaching import autoplay
from py2048.jobs.reviewing import review
from py2048.kernels import light

CELLS = [32, 64, 2048, 4096, 2, 16, 8, 2, 4, 0, 0, 0, 2, 0, 0, 0]
START = opening(CLASSIC, 1, tuple(CELLS))
MOVES = 120


@pytest.fixture(autouse=True)
def new_worker(monkeypatch):
    monkeypatch.setattr(light, "_idle", {})
    monkeypatch.setattr(light, "fetched_downloads", {})


def moves_in_machine_code():
    board = searches.board_of(START.cells)
    return Trials(coach.BUDGET).play(board, START.state, MOVES, 1 << 15, coach.BUDGET).board


@pytest.mark.slow
def test_autoplay_and_review_fetch_the_table_when_they_come_to_it():
    assert sum(CELLS) + 4 * judging.MAX_PLAYED < judging.ENDGAME_SUM < sum(CELLS) + 2 * MOVES
    updates = updates_of(autoplay(CELLS, START.state, MOVES))
    letters = "".join(update.get("moves", "") for update in updates)
    *_, (_, last) = Transcript(CLASSIC, 1, tuple(CELLS), letters).walk()
    assert searches.board_of(last.after.cells) == moves_in_machine_code()

    light._idle.clear()
    reviewed = review(rules="4", seed=1, cells=CELLS, moves=letters)
    assert updates_of(reviewed)[-1]["accuracy"] == 100
