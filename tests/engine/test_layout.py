"""Smaller boards and other odds, against the page's own rules."""

from pathlib import Path

import pytest

from engine_cases import results_of
from py2048 import compare, play, simulate
from py2048.engine import BotError, board_size, count_empty, from_grid, legal_moves, place, to_grid
from py2048.engine.layout import laid_out, layout_of
from py2048.game.links import read_address
from py2048.game.position import move, opening
from py2048.game.rules import Rules

SHAPES = [f"{rows}x{columns}" for rows in (2, 3, 4) for columns in (2, 3, 4)]
USERS_BOTS = sorted((Path(__file__).parents[1] / "cases" / "bots").glob("*.py"))


@pytest.mark.parametrize("fours", [0.1, 0.25, 0, 1])
@pytest.mark.parametrize("size", SHAPES)
def test_a_bots_game_is_the_one_that_its_link_replays(size, fours):
    game = play("random", 7, size=size, fours=fours, backend="python")
    link = read_address(game.link())
    position, boards = opening(link.rules, link.seed), game.trajectory.boards.tolist()
    for board, direction in zip(boards, game.directions, strict=False):
        with laid_out(layout_of(link.rules)):
            assert board == from_grid(link.rules.rows_of(position.cells))
            assert list(legal_moves(board)) == list(link.rules.slides(position.cells))
        position = move(position, direction).after
    assert (link.rules.rows_of(position.cells), position.score) == (game.grid, game.score)
    assert not link.rules.can_slide(position.cells)


def test_the_helpers_leave_out_the_cells_that_are_not_in_play():
    with laid_out(layout_of(Rules(2, 3))):
        assert (board_size(), count_empty(0), place(0, 3, 5), place(0, 8, 5)) == ((2, 3), 6, 0, 0)
        assert to_grid(from_grid([[2, 0, 4], [0, 8, 0]]))[:2] == [[2, 0, 4, 0], [0, 8, 0, 0]]
    assert board_size() == (4, 4)


@pytest.mark.compiler
@pytest.mark.parametrize("bot", ["greedy", "expectimax", "method", *USERS_BOTS], ids=str)
def test_bots_run_unchanged_and_compiled(bot):
    rules = {"size": "3x2", "fours": 0.3, "until": 32}
    compiled = simulate(bot, 4, 1, 1, backend="compiled", **rules)
    assert results_of(compiled) == results_of(simulate(bot, 4, 1, 1, backend="python", **rules))


@pytest.mark.compiler
def test_a_game_stops_at_the_move_that_makes_the_tile():
    whole, stopped = play("greedy", 3), play("greedy", 3, until=64, backend="compiled")
    first = next(at for at, each in enumerate(whole.trajectory.observations) if each.max() == 6)
    assert stopped.directions == whole.directions[:first] and stopped.tile == 64
    assert stopped.score == whole.trajectory.points[:first].sum()
    assert max(compare(["greedy", "corner"], 200, 1, until=64).summaries[0].tiles) == 64


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"size": 5}, "at most 4 rows and 4 columns"),
        ({"fours": 2}, "fours must be"),
        ({"until": 100}, "until must be a tile"),
        ({"until": 8, "start": 0x3}, "larger than the start's tile"),
        ({"size": 3, "start": 0x1}, "outside the 3x3 board"),
        ({"size": 3, "start": [[2, 2], [0, 0]]}, "three rows of three cells"),
    ],
)
def test_rules_that_cannot_be_played_are_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        play("random", **arguments)


def test_a_bot_that_cannot_play_the_rules_says_so_at_once():
    with pytest.raises(BotError, match="the coach plays only 4x4, not 3x4"):
        simulate("coach", size="3x4")
