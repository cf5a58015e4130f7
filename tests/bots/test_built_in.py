import pytest
from hypothesis import given

from engine_cases import boards, cells_of, seeded
from py2048 import Direction, bots, play
from py2048.engine import BotError, is_over
from py2048.engine.bot import Bot
from shapes import slide_cells


@pytest.mark.parametrize("name", ["random", "corner", "greedy"])
def test_its_source_is_a_bot_file_that_compiles_faithfully(name):
    bot, copy = bots.load(name), Bot.from_source(bots.source(name), "copy")
    assert play(copy.policy, seed=5) == play(bot.policy, seed=5, backend="compiled")


def test_corner_has_a_fixed_order():
    policy, failed, order = bots.load("corner").policy, Direction(0), []
    while failed != 15:
        order.append(policy(0, failed))
        failed |= order[-1]
    assert order == [Direction.DOWN, Direction.LEFT, Direction.RIGHT, Direction.UP]


@seeded
@given(boards(exponents=(0, 1, 2, 3, 8, 9)).filter(lambda board: not is_over(board)))
def test_greedy_takes_a_real_move_with_the_most_points(board):
    cells = cells_of(board)
    slides = {direction: slide_cells(cells, direction) for direction in Direction}
    after, _, points = slides[bots.load("greedy").policy(board, Direction(0))]
    assert after != cells
    assert points == max(points for _, _, points in slides.values())


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(BotError, match="random, corner, greedy"):
        bots.load("best")
