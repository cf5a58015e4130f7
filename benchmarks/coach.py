"""The coach's cost beside playout.c, its strength, and its chances of distant goals.

    python benchmarks/coach.py                        cost, in about a minute
    python benchmarks/coach.py strength GAMES.jsonl   all three, in over an hour of one core

Times are CPU times. `strength` adds each game to the file as it ends, and so can be resumed.
`py2048 simulate --bot coach --seed 3102048` plays the same games.
"""

import argparse
import json
import math
import statistics
import time
from pathlib import Path

from report import check, finish, note, playout_baseline

# isort: split
from py2048.bots import coach
from py2048.coaching.advice.goals import WINNING_TILE
from py2048.coaching.calibrating import fitting, trials
from py2048.coaching.kernels.chances import BAND
from py2048.game.rng import game_seed
from py2048.simulation.results.tally import Z_95, t_95

COACH = trials.Trials(coach.BUDGET)
# The chance of each goal is checked as games come to these sums of the tiles.
CHECKED_SUMS = {16384: (0, 8192, 12288, 14336), 32768: (0, 16384, 24576, 28672, 30720, 31744)}


def play(number):
    """Play a game of the run, and give its number, its CPU seconds and its fields."""
    COACH.worth(1)  # This compiles the kernel, which is not to be timed.
    start = time.thread_time()
    game = COACH.whole_game(game_seed(fitting.SEED, number))
    return [number, time.thread_time() - start, *game]


def report_cost(rows):
    baseline = playout_baseline(300_000)
    seconds = sum(row[1] for row in rows) / sum(trials.Game(*row[2:]).moves for row in rows)
    name = f"a move ({seconds * 1e3:.3f} ms), in games of playout.c"
    check(name, seconds * baseline["games"] / baseline["seconds"], at_most=500)


def wilson(hits, games):
    """The 95% interval of a share."""
    spread = Z_95 * math.sqrt(hits * (games - hits) / games + Z_95**2 / 4)
    return [(hits + Z_95**2 / 2 + sign * spread) / (games + Z_95**2) for sign in (-1, 1)]


def all_rows(path, count):
    path.touch()
    rows = {row[0]: row for row in map(json.loads, path.read_text().splitlines())}
    with path.open("a", buffering=1) as file:

        def play_and_save(_, number):
            rows[number] = play(number)
            file.write(json.dumps(rows[number]) + "\n")

        trials.each(play_and_save, "", [number for number in range(count) if number not in rows])
    return [rows[number] for number in range(count)]


def report_strength(games):
    count, scores = len(games), [game.score for game in games]
    mean = statistics.fmean(scores)
    margin = t_95(count - 1) * statistics.stdev(scores) / math.sqrt(count)
    check(f"mean score of {count} games (± {margin:,.0f})", mean, at_least=570_000)
    for tile, target in (16384, 95), (32768, 60):
        hits = sum(game.tile >= tile for game in games)
        name = "percent making {} ({:.1%} to {:.1%})".format(tile, *wilson(hits, count))
        check(name, 100 * hits / count, at_least=target)


def report_distant_goals(games):
    """Fit the factors to the even games and check them on the odd ones, and the other way round.

    Each band's games are split at the median chance, to show whether the chance tells them apart.
    """
    halves = games[::2], games[1::2]
    factors = [fitting.fit_reach(half) for half in reversed(halves)]
    for goal, sums in CHECKED_SUMS.items():
        index = (goal // WINNING_TILE).bit_length() - 1
        for band in (total // BAND for total in sums):
            rated = sorted(
                (game.ratings[band], game.ratings[band] * reach[band][index], game.tile >= goal)
                for half, reach in zip(halves, factors, strict=True)
                for game in half
                if len(game.ratings) > band
            )
            for name, some in (
                ("lower", rated[: len(rated) // 2]),
                ("upper", rated[len(rated) // 2 :]),
            ):
                _, said, made = map(statistics.fmean, zip(*some, strict=True))
                low, high = wilson(round(made * len(some)), len(some))
                figures = f"said {said:.0%}, made {made:.0%} ({low:.0%} to {high:.0%})"
                note(f"{goal} from a tile sum of {band * BAND}, {name} half", figures)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="The coach's cost and strength.")
    parser.add_argument("part", nargs="?", choices=("cost", "strength"))
    parser.add_argument("file", nargs="?", type=Path)
    parser.add_argument("--games", type=int, default=fitting.GAMES)
    arguments = parser.parse_args()
    if arguments.part == "strength":
        path = arguments.file or parser.error("strength needs a file for its games")
        rows = all_rows(path, arguments.games)
        games = [trials.Game(*row[2:]) for row in rows]
        report_strength(games)
        report_distant_goals(games)
    else:
        rows = [play(number) for number in range(3)]
    report_cost(rows)
    finish()
