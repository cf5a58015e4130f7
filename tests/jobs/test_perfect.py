import pytest

import light_worker
from light_worker import updates_of
from py2048 import hint, play, review
from py2048.game.grid import LETTERS
from py2048.jobs import coaching, perfect, reviewing
from py2048.perfect_play.tables import Tables

pytestmark = pytest.mark.slow
CELLS = [32, 8, 4, 2, 0, 2]


def advice(size="2x3"):
    return updates_of(coaching.advise(CELLS, size=size))[-1]


@pytest.fixture(autouse=True)
def nothing_solved(monkeypatch):
    monkeypatch.setattr(perfect._held, "tables", None)
    monkeypatch.setattr(light_worker, "kept", {})


def test_jobs_ask_for_tables_and_then_give_what_the_library_does():
    game = play("greedy", 1, size="2x3")
    first = advice()
    assert "estimate" in first["note"] and not first["exact"]
    assert updates_of(reviewing.review(**game.transcript().arguments())) == [
        {"pending": first["pending"]}
    ]
    updates_of(perfect.work_out(**first["pending"]))
    assert advice()["exact"] and advice()["best"] == LETTERS[hint([CELLS[:3], CELLS[3:]]).best]
    assert (
        updates_of(reviewing.review(**game.transcript().arguments()))[-1]["note"]
        == review(game).note
    )


def test_tables_that_were_kept_are_not_worked_out_again(monkeypatch):
    updates_of(perfect.work_out("2x3", 64))
    before = advice()
    updates_of(perfect.work_out("2x2", 16))
    assert "pending" in advice()
    with monkeypatch.context() as patch:
        patch.delattr(Tables, "work_out")
        updates_of(perfect.work_out("2x3", 64))
    assert advice() == before
    updates_of(perfect.work_out("2x3@50", 64))
    assert advice("2x3@50")["moves"] != before["moves"]


def test_a_job_for_another_board_ends_the_one_before():
    updates_of(perfect.work_out("2x2", 16))
    earlier = perfect.work_out("3x2", 64)
    for _ in range(3):
        next(earlier)
    updates_of(perfect.work_out("2x3", 64))
    assert list(earlier) == [] and advice()["exact"]
