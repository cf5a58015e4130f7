"""What the tests of the engine and the simulator share."""

from dataclasses import replace

from hypothesis import settings
from hypothesis import strategies as st

from py2048.engine import to_grid
from py2048.engine.setup import Setup
from py2048.simulation.compiling.backends import choose_backend
from py2048.simulation.playing.players import CompiledPlayer

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)


def _board(exponents):
    return int("".join(f"{exponent:x}" for exponent in exponents), 16)


def boards(exponents=(0, 0, 0, 1, 1, 2, 2, 3, 8, 8, 14, 14, 15)):
    """Few kinds of tile, so that they merge; from 8 up, the first cell sets the top bit."""
    return st.lists(st.sampled_from(exponents), min_size=16, max_size=16).map(_board)


def cells_of(board):
    return tuple(tile for row in to_grid(board) for tile in row)


def finish(playing):
    """What a player's generator returns."""
    while True:
        try:
            next(playing)
        except StopIteration as end:
            return end.value


def compiled_player(bot, backend="compiled", setup=Setup()):  # noqa: B008
    chosen = choose_backend(bot, setup.layout, backend)
    assert chosen.obstacles == ()
    return CompiledPlayer(bot, setup, chosen.compiled)


def results_of(summary):
    """A summary without what may differ between runs that played the same games."""
    return replace(summary, bot="", seconds=0, backend="")
