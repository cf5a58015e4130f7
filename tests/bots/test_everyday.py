"""Bots as people write them compile in both back ends, and play the interpreter's games."""

from pathlib import Path

import pytest

from engine_cases import compiled_player, finish
from py2048 import bots
from py2048.bots import montecarlo
from py2048.engine import count_empty, from_grid, from_hex, legal_moves, slide
from py2048.engine.setup import Setup
from py2048.simulation.playing.players import InterpretedPlayer
from wasmtime_machine import use_wasmtime

FILES = sorted((Path(__file__).parents[1] / "cases" / "bots").glob("*.py"))
CROWDED = from_hex("9876 3454 7612 0010")  # This keeps the interpreter's games short.


def from_rows(grid):
    mirrored = from_grid([row[::-1] for row in grid])
    return max(legal_moves(from_grid(grid)), key=lambda move: count_empty(slide(mirrored, move)))


@pytest.mark.parametrize(
    "name",
    [*FILES, "montecarlo", "expectimax", from_rows],
    ids=lambda name: "from_rows" if callable(name) else Path(name).stem,
)
def test_it_plays_the_same_games_everywhere(name, monkeypatch):
    use_wasmtime(monkeypatch)
    monkeypatch.setattr(montecarlo, "ROLLOUTS", 1)
    bot = bots.find(name)
    setup = Setup(start=CROWDED)
    expected = finish(InterpretedPlayer(bot, setup).play(1, 0, 2))
    assert sum(expected[1::4]) > 10
    for backend in "wasm", "compiled":
        assert finish(compiled_player(bot, backend, setup).play(1, 0, 2)) == expected
