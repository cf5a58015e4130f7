import pytest

from coach_cases import DEAD, TRAP
from light_worker import updates_of
from py2048 import play, review
from py2048.coaching.advice.goals import MARKS
from py2048.game.rules import rules_of
from py2048.game.transcript import Transcript
from py2048.jobs import JobError, reviewing


def final(size, *game):
    return updates_of(reviewing.review(**Transcript(rules_of(size), *game).arguments()))[-1]


def test_it_finds_the_move_that_lost_the_game():
    shown = final(4, 1, list(TRAP), "L")
    assert shown["stages"][-1]["curve"][0][1] > shown["stages"][-1]["curve"][-1][1] == 0
    (mistake,) = shown["worst"]
    assert (mistake["index"], mistake["label"]) == (0, "Move 1: left was a blunder")
    assert mistake["fall"].endswith("% to 0%")


@pytest.mark.slow
def test_it_shows_progress_and_then_what_the_library_finds(monkeypatch):
    monkeypatch.setattr(reviewing, "REPORT_SECONDS", 0)
    game = play("corner", 1)
    *steps, shown = updates_of(reviewing.review(**game.transcript().arguments()))
    shares = [step["progress"] for step in steps if "progress" in step]
    assert shares == sorted(set(shares)) and shares[0] == 0 and 0.95 < shares[-1] < 1
    found = review(game)
    assert (shown["accuracy"], shown["note"]) == (found.accuracy, found.note)
    assert shown["counts"] == [[mark, found.marks.count(mark)] for mark in MARKS]
    assert {each["index"] + 1 for each in shown["worst"]} <= {m.move for m in found.mistakes}


def test_it_stops_where_the_engine_does_and_shows_no_fall():
    shown = final(4, 1, [32768, 16384, 16384, 4, *DEAD[4:]], "LL")
    assert "stops at move 1" in shown["note"]
    assert shown["stages"][-1]["curve"][-1] == [1, 1]


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        ((5, 1, None, "L"), "knows only"),
        (("4x4@25", 1, None, "L"), "usual odds"),
        ((4, None, list(TRAP), "L"), "new tiles"),
        ((4, 1, None, ""), "nothing to review"),
        ((4, 1, [32768, 32768, *DEAD[2:]], "L"), "32768"),
    ],
)
def test_it_says_when_it_cannot_help(game, cause):
    assert cause in final(*game)["refusal"]


@pytest.mark.parametrize(
    ("moves", "spawns"), [("U", ""), ("X", ""), ("LL", ""), ("L", "A"), ("L", "*")]
)
def test_it_refuses_a_move_that_cannot_be_played(moves, spawns):
    with pytest.raises(JobError, match=f"move {len(moves)} "):
        final(4, 1, list(TRAP), moves, spawns)
