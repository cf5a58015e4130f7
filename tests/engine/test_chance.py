from collections import Counter

import pytest
from hypothesis import given

from engine_cases import boards, seeded
from py2048 import Direction, play
from py2048.direction import bot_stream, draw, pick_untried
from py2048.engine import (
    count_empty,
    legal_moves,
    random_below,
    random_spawn,
    rollout,
    score,
    slide,
)


@pytest.fixture
def stream():
    outer = bot_stream.set(2**40 + 1)
    yield
    bot_stream.reset(outer)


@seeded
@given(boards() | boards((1, 2, 3, 4, 5, 15, 15)))
def test_legal_moves_are_those_that_change_the_board(board):
    assert list(legal_moves(board)) == [each for each in Direction if slide(board, each) != board]


@pytest.mark.parametrize("action", [0, 3, 5, 16, -1])
def test_slide_refuses_what_is_no_direction(action):
    with pytest.raises(ValueError, match=r"Direction\.from_action"):
        slide(0x11, action)


def test_actions_are_left_right_up_and_down():
    assert [Direction.from_action(each).name for each in range(4)] == [
        "LEFT",
        "RIGHT",
        "UP",
        "DOWN",
    ]
    with pytest.raises(ValueError, match="an action is"):
        Direction.from_action(4)


def test_random_below_is_even_and_refuses_an_empty_range(stream):
    counts = Counter(random_below(3) for _ in range(6000))
    assert sorted(counts) == [0, 1, 2] and min(counts.values()) > 1850
    with pytest.raises(ValueError, match="from 1"):
        random_below(0)


@pytest.mark.parametrize("board", [0x11, 0xE000000000001200, 0x1212212112122121])
def test_a_rollout_scores_what_its_moves_score_one_by_one(board, stream):
    state, points = bot_stream.get(), rollout(board)
    after = bot_stream.get()
    bot_stream.set(state)
    while legal_moves(board):
        slid = slide(board, pick_untried(~legal_moves(board), draw()))
        points -= score(slid) - score(board)
        board = random_spawn(slid)
        assert count_empty(board) == count_empty(slid) - 1
    assert (points, bot_stream.get()) == (0, after)


def test_draws_leave_the_games_own_spawns_alone():
    def first_legal(board):
        return next(iter(legal_moves(board)))

    assert play(lambda board: first_legal(board + 0 * random_spawn(board)), 1) == play(
        first_legal, 1
    )
