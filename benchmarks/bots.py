"""Bots in everyday Python, compiled beside interpreted, and `rollout` beside playout.c."""

import statistics
import time
from array import array
from dataclasses import replace
from pathlib import Path

from py2048 import direction, simulate
from py2048.engine import random_spawn, rollout
from py2048.kernels.machine_code import MachineCodeRunner
from py2048.kernels.record import Kernel
from report import check, finish, note, playout_baseline

FOLDER = Path(__file__).parents[1] / "tests" / "cases" / "bots"
# Each bot plays this many games interpreted and this many compiled, in a second or two.
GAMES = {
    "lookahead": (2, 100),
    "most_empty": (100, 50_000),
    "playouts": (1, 30),
    "snake": (50, 20_000),
}
ROUNDS, ROLLOUTS = 5, 200_000
STREAM = array("Q", [1 << 40])


def speed(summary):
    return summary.moves / summary.seconds


def measure_bot(name, few, many):
    def run(games, backend):
        return simulate(FOLDER / f"{name}.py", games, 1, 1, backend=backend, progress=False)

    start = time.perf_counter()
    compiled = run(few, "compiled")
    preparing = time.perf_counter() - start - compiled.seconds
    interpreted, fast = run(few, "python"), run(many, "compiled")
    assert replace(compiled, seconds=0, backend="") == replace(interpreted, seconds=0, backend="")
    rates = f"{speed(fast):,.0f} moves/s compiled, {speed(interpreted):,.0f} interpreted"
    note(name, f"{rates}, the same games; {preparing:.1f} s to compile")
    check(f"{name}, compiled / interpreted", speed(fast) / speed(interpreted), at_least=50)


def load_stream():
    return STREAM[0]


def store_stream(state):
    STREAM[0] = state


def whole_games(count: int):
    """Play rollouts from the opening, which are the games that playout.c plays."""
    return sum(rollout(random_spawn(random_spawn(0))) for _ in range(count))


def measure_rollout():
    own_stream = {direction.load_stream: load_stream, direction.store_stream: store_stream}
    runner = MachineCodeRunner(Kernel("rollouts", [whole_games], [STREAM], replace=own_stream))
    runner.write(STREAM, STREAM.tobytes())
    ratios = []
    for _ in range(ROUNDS):
        baseline, start = playout_baseline(ROLLOUTS), time.process_time()
        mean = runner.call(whole_games, ROLLOUTS) / ROLLOUTS
        seconds = time.process_time() - start
        assert abs(mean - baseline["mean_score"]) < 10
        ratios.append(baseline["seconds"] / seconds)
    note("rollout", f"{ROLLOUTS / seconds:,.0f} whole games a second")
    check("rollout / playout.c", statistics.median(ratios), at_least=0.7)


if __name__ == "__main__":
    for name, games in GAMES.items():
        measure_bot(name, *games)
    measure_rollout()
    finish()
