import random

import pytest

from py2048.bots import method
from py2048.game.grid import BY_LETTER, DOWN, LEFT, RIGHT, UP
from py2048.game.position import move, opening
from py2048.game.rules import CLASSIC, USUAL_FOURS
from py2048.habits.lessons import BY_NAME, ENDGAMES, LESSONS
from py2048.habits.rules import HABITS
from shapes import slides

A_MINUTE = 30  # A learner makes about this many moves in one.


def moves_to_pass(lesson, seed, choose):
    """None if the player slips or loses."""
    position, moves = opening(CLASSIC, seed, lesson.cells), 0
    while not lesson.is_passed(position.cells):
        if not slides(position.cells):
            return None
        direction = choose(position.cells)
        if lesson.slip(position.cells, direction):
            return None
        position, moves = move(position, direction).after, moves + 1
    return moves


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_the_method_passes_within_a_minute_and_random_play_mostly_fails(lesson):
    for seed in lesson.seeds:
        assert (
            8
            < moves_to_pass(lesson, seed, lambda c: method.choose(list(c), 4, 4, USUAL_FOURS))
            <= A_MINUTE
        )
    dice = random.Random(1)
    tries = [
        moves_to_pass(lesson, seed, lambda cells: dice.choice(list(slides(cells))))
        for seed in lesson.seeds * 10
    ]
    assert tries.count(None) >= 36


def test_a_slip_says_what_happened_and_what_to_do_instead():
    corner, row, never = BY_NAME["corner"], BY_NAME["row"], BY_NAME["never"]
    assert corner.slip(corner.cells, DOWN) == (
        "Down pulls the 64 out of its corner. Slide left, right or up instead."
    )
    assert row.slip(row.cells, LEFT) == "" and LEFT not in slides(row.cells)
    assert row.slip(row.cells, RIGHT).startswith("Right pulls the 128 out")
    assert row.slip(row.cells, UP) == ""
    assert never.slip(never.cells, DOWN).startswith("Down is the move never to make.")


def test_a_lesson_keeps_to_its_own_corner_and_row():
    corner, chain = BY_NAME["corner"], BY_NAME["chain"]
    letters = iter("RLULURDLL")
    assert moves_to_pass(corner, 1, lambda _: BY_LETTER[next(letters)]) is None
    assert not corner.is_passed((0,) * 12 + (64, 32, 0, 0))
    assert chain.slip(chain.cells, DOWN).startswith("Down takes the 128 to another corner.")
    full_column = (128, 64, 32, 8, 2, 0, 0, 0, 4, 0, 0, 0, 2, 0, 0, 0)
    assert chain.slip(full_column, DOWN).startswith("Down pulls tiles out of the top row.")


def test_a_forced_move_is_no_slip():
    forced = BY_NAME["forced"]
    assert list(slides(forced.cells)) == [DOWN]
    assert forced.slip(forced.cells, DOWN) == BY_NAME["never"].slip(forced.cells, DOWN) == ""


def test_each_habit_has_a_lesson_that_watches_it():
    assert all(habit in BY_NAME[habit.lesson].watched for habit in HABITS)


@pytest.mark.parametrize("endgame", ENDGAMES, ids=lambda endgame: endgame.name)
def test_an_endgame_starts_a_thousand_points_short_and_is_passed_anywhere(endgame):
    (tile,) = endgame.wanted
    assert 950 < tile - sum(endgame.cells) < 1050 and not endgame.is_passed(endgame.cells)
    assert endgame.is_passed((0,) * 5 + (tile,) + (0,) * 10)
    assert not any(endgame.slip(endgame.cells, way) for way in (LEFT, RIGHT, UP, DOWN))
