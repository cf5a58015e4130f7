"""`play` compiles a long game, and makes the same moves as the interpreter."""

import signal
import subprocess
import sys

import pytest

from py2048 import Direction, play
from py2048.engine import BotError, PolicyError, legal_moves, max_tile
from py2048.simulation.playing import one_game
from py2048.simulation.playing.players import CompiledPlayer

TOP_BIT = [[512, 256, 0, 0], [0] * 4, [0] * 4, [0] * 4]
DEAD = [[2, 4, 2, 4], [4, 2, 4, 2]] * 2


@pytest.fixture
def compiled_games(monkeypatch):
    """Make every game count as long, and list the seeds of those that are played compiled."""
    seeds, moves_of = [], CompiledPlayer.moves_of
    monkeypatch.setattr(one_game, "INTERPRETED_SECONDS", -1)
    monkeypatch.setattr(
        CompiledPlayer,
        "moves_of",
        lambda player, seed: seeds.append(seed) or moves_of(player, seed),
    )
    return seeds


def remembers(board, failed, scratch, roll):
    scratch[0] += roll & 3
    return Direction.sample_without(failed) if scratch[0] % 3 else max(Direction.without(failed))


@pytest.mark.parametrize(
    ("policy", "seed", "start"),
    [("random", 0, None), (remembers, 2**53 - 1, TOP_BIT)],
)
def test_a_long_game_is_compiled_and_has_the_same_moves(policy, seed, start, compiled_games):
    interpreted = play(policy, seed, start=start, backend="python")
    assert compiled_games == []
    assert play(policy, seed, start=start) == interpreted and compiled_games == [seed]


def test_a_dead_start_has_no_moves_when_compiled():
    assert play("corner", 1, start=DEAD, backend="compiled") == play("corner", 1, start=DEAD)


def test_a_short_game_loads_no_compiler():
    script = "import sys, py2048; py2048.play('greedy'); print('py2048.compilers' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_a_bot_that_cannot_be_compiled_plays_on_and_is_told_once(compiled_games, capsys):
    asked = []

    def policy(board):
        asked.append(board)
        return max(legal_moves(board))

    games = [play(policy, 1), play(policy, 1), play(policy, 1, backend="python")]
    assert games == [games[2]] * 3 and len(asked) == 3 * games[0].moves
    assert capsys.readouterr().err.count("policy runs interpreted: line") == 1
    with pytest.raises(BotError, match="cannot be compiled"):
        play(policy, 1, backend="compiled")


def fails_late(board):
    return max(legal_moves(board)) // (max_tile(board) < 64)


def fails_late_when_compiled(board):
    return 0 if max_tile(board) << 58 == 0 else max(legal_moves(board))


def test_a_fault_in_a_compiled_game_gives_what_the_interpreter_gives(compiled_games):
    with pytest.raises(PolicyError) as expected:
        play(fails_late, 1, backend="python")
    with pytest.raises(PolicyError) as found:
        play(fails_late, 1)
    assert (str(found.value), found.value.line) == (str(expected.value), expected.value.line)
    assert play(fails_late_when_compiled, 2) == play(fails_late_when_compiled, 2, backend="python")
    assert compiled_games == [1, 2]


def test_an_unknown_backend_is_refused():
    with pytest.raises(ValueError, match="backend must be"):
        play("corner", backend="wasm")


def test_ctrl_c_ends_an_endless_loop_in_compiled_code(tmp_path):
    (tmp_path / "bot.py").write_text("def policy(board):\n    while True: pass\n")
    script = f"""
import os, signal, threading, py2048
from py2048.simulation.compiling.compiled_bot import CompiledBot
run = CompiledBot.run
def run_then_interrupt(*arguments):
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    return run(*arguments)
CompiledBot.run = run_then_interrupt
py2048.play({str(tmp_path / "bot.py")!r}, backend="compiled")
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert done.returncode == -signal.SIGINT
