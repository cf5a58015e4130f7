"""Speed and memory of `simulate`, beside playout.c and perhaps tfe, and `play` beside it."""

import argparse
import json
import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from py2048 import Direction, simulate
from report import check, finish, note, playout_baseline

ROUNDS = 3
USERS_BOTS = Path(__file__).parents[1] / "tests" / "cases" / "bots"
# Interpreted, one game of these takes from a hundredth of a second to many minutes.
ONE_GAME_BOTS = ["greedy", "method", "expectimax", "montecarlo", "coach"]
ONE_GAME_BOTS += [USERS_BOTS / f"{name}.py" for name in ("snake", "lookahead", "playouts")]
ONE_GAME = """
import sys, time
from py2048 import play, simulate
from py2048.game.rng import game_seed

start = time.perf_counter()
if sys.argv[1] == "play":
    score = play(sys.argv[2], game_seed(1, 0)).score
else:
    score = simulate(sys.argv[2], 1, 1, 1, progress=False).mean_score
print(time.perf_counter() - start, score)
"""


def users_random(board, failed):
    return Direction.sample_without(failed)


def users_corner(board, failed):
    if Direction.DOWN not in failed:
        return Direction.DOWN
    if Direction.LEFT not in failed:
        return Direction.LEFT
    return Direction.RIGHT if Direction.RIGHT not in failed else Direction.UP


def ours(policy, games, threads=1, **options):
    return lambda: simulate(policy, games, 1, threads, progress=False, **options).to_json()


def tfe(binary, games):
    start = time.perf_counter()
    subprocess.run([binary, "-q", "-c", str(games), "-t", "1"], check=True, capture_output=True)
    return {"games": games, "seconds": time.perf_counter() - start}


def fastest(contenders):
    """Find each one's best run. They take turns, so that a slow spell hits them all."""
    rounds = [{name: run() for name, run in contenders.items()} for _ in range(ROUNDS)]
    return {
        name: min((each[name] for each in rounds), key=lambda run: run["seconds"])
        for name in contenders
    }


def whole_command(games):
    """Run `py2048 simulate`, and return its report, its wall time and its peak memory in MB."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "py2048", "simulate", "--json", "--seed=1", f"-qc{games}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        report = json.load(process.stdout)
        peak = os.wait4(process.pid, 0)[2].ru_maxrss
    return report, time.perf_counter() - start, peak / (1e6 if sys.platform == "darwin" else 1e3)


def measure_long_run(games):
    """A child's peak memory starts from its parent's, so this goes before any compiling here."""
    _, start_up, small = whole_command(1)
    report, wall, large = whole_command(games)
    note("the command, for one game", f"{start_up:.1f} s, {small:.0f} MB")
    note(
        f"the command, for {games:,} games on all cores",
        f"{report['seconds']:.1f} s of play, {wall:.1f} s in all, {large:.0f} MB,"
        f" mean score {report['mean_score']:.1f}, {report['moves'] / games:.1f} moves a game",
    )
    check("memory beside one game's", large / small, at_most=1.2)


def one_game(function, bot):
    """Time `play` or `simulate` on one game, in a new process so that each has to compile."""
    seconds, score = subprocess.check_output(
        [sys.executable, "-c", ONE_GAME, function, bot]
    ).split()
    return {"seconds": float(seconds), "score": float(score)}


def measure_play():
    for bot in ONE_GAME_BOTS:
        runs = fastest({name: partial(one_game, name, bot) for name in ("play", "simulate")})
        assert runs["play"]["score"] == runs["simulate"]["score"]
        played, simulated = runs["play"]["seconds"], runs["simulate"]["seconds"]
        name = f"a game of {Path(bot).name}: play's {played:.2f} s / simulate's {simulated:.2f} s"
        check(name, played / simulated, at_most=1.5)


def measure_speed(tfe_binary):
    contenders = {
        "playout.c": lambda: playout_baseline(500_000),
        "random": ours("random", 1_000_000),
        "random, two threads": ours("random", 2_000_000, threads=2),
        "random on 3x3": ours("random", 2_000_000, size=3),
        "user's random": ours(users_random, 500_000),
        "corner": ours("corner", 200_000),
        "user's corner": ours(users_corner, 200_000),
        "greedy": ours("greedy", 100_000),
        "random, interpreted": ours("random", 300, backend="python"),
    }
    if tfe_binary:
        contenders["tfe"] = lambda: tfe(tfe_binary, 100_000)
    runs = fastest(contenders)
    games = {name: run["games"] / run["seconds"] for name, run in runs.items()}
    moves = {name: run["moves"] / run["seconds"] for name, run in runs.items() if "moves" in run}
    for name, rate in moves.items():
        note(name, f"{rate / 1e6:,.2f} million moves/s, {games[name]:,.0f} games/s")
    check("random beside playout.c", moves["random"] / moves["playout.c"], at_least=1.0)
    check("3x3 beside 4x4", moves["random on 3x3"] / moves["random"], at_least=0.7)
    check("two threads beside one", moves["random, two threads"] / moves["random"], at_least=1.7)
    for name in ("random", "corner"):
        check(f"{name} beside a user's like it", moves[name] / moves[f"user's {name}"], at_most=2)
    if tfe_binary:
        ratio = games["random"] / games["tfe"]
        note("tfe", f"{games['tfe']:,.0f} games/s; random plays {ratio:.1f} times as many")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000_000, help="the length of the long run")
    parser.add_argument("--tfe", help="a tfe binary whose policy is Direction::sample_without")
    parser.add_argument("--only-play", action="store_true", help="time only `play`")
    args = parser.parse_args()
    if not args.only_play:
        measure_long_run(args.games)
        measure_speed(args.tfe)
    measure_play()
    finish()
