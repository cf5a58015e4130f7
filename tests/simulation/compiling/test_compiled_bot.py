"""The WebAssembly backend must play the very games that the interpreter plays."""

import pytest

from engine_cases import compiled_player
from py2048 import bots, play
from py2048.engine.bot import Bot
from py2048.engine.setup import Setup
from py2048.game.rng import game_seed
from py2048.simulation.compiling.backends import choose_backend
from py2048.simulation.playing.players import InterpretedPlayer
from py2048.simulation.results.tally import Tally
from wasmtime_machine import use_wasmtime

WITH_EXTRAS = """\
from py2048 import Direction
def policy(board, failed, roll, scratch):
    scratch[0] += roll & 3
    for direction in Direction.without(failed):
        if (scratch[0] + direction) % 3 == 0:
            return direction
    return Direction.sample_without(failed)
"""


@pytest.fixture(autouse=True)
def in_wasmtime(monkeypatch):
    use_wasmtime(monkeypatch)


def results(player, first, games):
    playing = player.play(2**53 - 1, first, games)
    while True:
        try:
            next(playing)
        except StopIteration as end:
            return end.value


@pytest.mark.parametrize("source", [*map(bots.source, ("random", "corner", "greedy")), WITH_EXTRAS])
def test_plays_the_interpreters_games(source):
    bot = Bot.from_source(source, "bot")
    compiled, interpreted = compiled_player(bot, "wasm"), InterpretedPlayer(bot, Setup())
    kernel = compiled.compiled
    for first, games in (0, 12), (7, 3), (2**32, 1):
        expected = results(interpreted, first, games)
        assert results(compiled, first, games) == expected
        assert Tally.of(expected, first, kernel.count) == Tally.of(expected, first)
    game = play(bot.policy, game_seed(2**53 - 1, 2**32))
    assert tuple(kernel.logged_moves(game.moves)) == game.directions


def test_a_bot_that_writes_to_a_table_of_its_own_is_refused():
    source = "SEEN = bytearray(1)\ndef policy(board, failed):\n    SEEN[0] = 1\n    return 1"
    [obstacle] = choose_backend(Bot.from_source(source, "bot"), Setup().layout, "wasm").obstacles
    assert obstacle["line"] == 3 and "is a constant" in obstacle["reason"]
