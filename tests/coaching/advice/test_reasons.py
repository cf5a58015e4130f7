"""These also run under MicroPython, through test_under_micropython.py."""

from py2048.coaching.advice.reasons import reasons_for
from py2048.game.grid import DOWN, LEFT, RIGHT, UP
from py2048.game.rules import Rules
from shapes import square


def texts(cells, best, risks=None):
    return {
        way: each.text for way, each in reasons_for(square(cells), cells, best, risks or {}).items()
    }


def test_a_loss_at_once():
    cells = (4, 8, 2, 2, 64, 32, 16, 4, 16, 64, 32, 8, 32, 128, 64, 16)
    assert texts(cells, RIGHT) == {LEFT: "loses at once to nine spawns in ten"}
    assert reasons_for(square(cells), cells, RIGHT, {})[LEFT].spawns == [(3, 2)]


def test_a_loss_in_two_moves_or_four():
    cells = (2, 16, 4, 4, 4, 32, 16, 2, 8, 2, 32, 8, 64, 32, 64, 16)
    assert texts(cells, RIGHT) == {LEFT: "loses 91% of the time within two moves"}
    cells = (2, 4) + (0,) * 14
    assert texts(cells, DOWN, {RIGHT: 1.0, DOWN: 0.5}) == {
        RIGHT: "is sure to lose within four moves"
    }


def test_the_corner_and_the_merge():
    cells = (0,) * 12 + (1024, 256, 256, 0)
    assert texts(cells, LEFT) == {
        LEFT: "makes the 512",
        RIGHT: "pulls the 1024 out of its corner",
        UP: "pulls the 1024 out of its corner",
    }
    assert texts((0,) * 13 + (64, 2, 0), LEFT) == {LEFT: "puts the 64 in a corner"}


def test_a_move_that_leaves_only_the_move_out_of_the_corner():
    cells = (0, 0, 0, 0, 2, 0, 4, 8, 8, 16, 32, 64, 1024, 512, 256, 128)
    reason = reasons_for(square(cells), cells, RIGHT, {})[LEFT]
    often = "after one spawn in five"
    assert reason.text == "leaves only moves that pull the 1024 out of its corner, " + often
    assert reason.spawns == [(7, 2), (7, 4)]


def test_nothing_is_said_where_nothing_holds():
    assert texts((0,) * 5 + (2, 4) + (0,) * 9, LEFT) == {}
    assert texts((2, 4, 8, 16) + (0,) * 12, DOWN) == {DOWN: "is the only move"}


def test_a_reason_counts_spawns_by_the_odds_of_the_game():
    """After right, a 4 merges and a 2 ends the game."""
    for fours, often in ((0.1, "nine spawns in ten"), (0.25, "three spawns in four")):
        reasons = reasons_for(Rules(2, 3, fours), (4, 4, 16, 4, 32, 2), LEFT, {})
        assert reasons[RIGHT].text == f"loses at once to {often}"
