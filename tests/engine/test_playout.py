from array import array

import pytest

from engine_cases import finish
from py2048 import bots, play
from py2048.engine import as_signed, playout
from py2048.game.rng import game_seed
from py2048.simulation.players import CompiledPlayer


@pytest.mark.parametrize("games", [1, 3, playout.MAX_LANES + 5])
def test_the_interpreted_kernel_plays_the_games_that_play_does(monkeypatch, games):
    """Interpreted, boards are never negative, so this needs games without a 256 top-left."""
    monkeypatch.setattr(playout, "choose", lambda board, failed, _: playout.sample_without(failed))
    bot = bots.load("random")
    expected = array("q")
    for index in range(2, 2 + games):
        game = play(bot.policy, game_seed(1, index))
        expected.extend((game.score, game.moves, game.tile, as_signed(game.board)))
    assert finish(CompiledPlayer(bot, playout.play_turns).play(1, 2, games)) == expected
