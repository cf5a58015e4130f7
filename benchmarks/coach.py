"""The coach's cost beside playout.c, and its strength.

    python benchmarks/coach.py                      cost, in under a minute
    python benchmarks/coach.py strength ROWS.csv    three budgets, in about 75 minutes

Times are CPU times. `strength` adds each game to ROWS.csv as it ends, and so can be resumed.
"""

import argparse
import csv
import math
import statistics
import time
from array import array
from pathlib import Path

from report import check, finish, note, playout_baseline

# isort: split
from py2048.bots import coach
from py2048.engine import playout
from py2048.engine.bot import Bot
from py2048.simulation.compiling.backends import to_machine_code
from py2048.simulation.playing.players import CompiledPlayer
from py2048.simulation.results.tally import Z_95, t_95

SEED = 4002048  # used for neither training nor tuning
DEFAULT = coach.BUDGET
GAMES = {30: 400, 500: 200, DEFAULT: 400}  # by budget
FIELDS = ("budget", "game", "score", "moves", "tile", "microseconds")


def player_for(budget):
    """A function from a game's number to its row. `py2048 simulate` plays the same games."""
    coach.BUDGET = budget
    bot = Bot(coach.policy)
    player = CompiledPlayer(bot, to_machine_code(bot))
    coach.BUDGET = DEFAULT

    def play(game):
        start = time.process_time()
        results = array("q")

        def playing():
            results.extend((yield from player.play(SEED, game, 1)))

        list(playing())
        ending = [
            results[at] for at in (playout.FINAL_SCORE, playout.FINAL_MOVES, playout.FINAL_TILE)
        ]
        cost = round((time.process_time() - start) * 1e6)
        return dict(zip(FIELDS, (budget, game, *ending, cost), strict=True))

    return play


def report_cost(rows):
    baseline = playout_baseline(300_000)
    seconds = sum(row["microseconds"] for row in rows) / sum(row["moves"] for row in rows) / 1e6
    name = f"a move ({seconds * 1e3:.3f} ms), in games of playout.c"
    check(name, seconds * baseline["games"] / baseline["seconds"], at_most=500)


def wilson(hits, games):
    """The 95% interval of a share."""
    spread = Z_95 * math.sqrt(hits * (games - hits) / games + Z_95**2 / 4)
    return [(hits + Z_95**2 / 2 + sign * spread) / (games + Z_95**2) for sign in (-1, 1)]


def strength(path):
    path.touch()
    with path.open(newline="") as file:
        saved = [dict(zip(FIELDS, map(int, row), strict=True)) for row in csv.reader(file)]
    for budget, games in sorted(GAMES.items(), reverse=True):
        rows = [row for row in saved if row["budget"] == budget]
        play = player_for(budget)
        with path.open("a", newline="", buffering=1) as file:
            while len(rows) < games:
                rows.append(play(len(rows)))
                csv.writer(file).writerow(rows[-1].values())
        report_strength(budget, rows)


def report_strength(budget, rows):
    games, scores = len(rows), [row["score"] for row in rows]
    mean = statistics.fmean(scores)
    margin = t_95(games - 1) * statistics.stdev(scores) / math.sqrt(games)
    note(f"budget {budget:,}", f"{games} games, mean {mean:,.0f} ± {margin:,.0f}")
    hits = {tile: sum(row["tile"] >= tile for row in rows) for tile in (8192, 16384, 32768)}
    for tile, count in hits.items():
        low, high = wilson(count, games)
        note(f"reaching {tile}", f"{count / games:.1%} ({low:.1%} to {high:.1%})")
    report_cost(rows)
    if budget == DEFAULT:
        check("mean score", mean, at_least=480_000)
        check("percent reaching 32768", 100 * hits[32768] / games, at_least=35)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="The coach's cost and strength.")
    parser.add_argument("part", nargs="?", choices=("cost", "strength"))
    parser.add_argument("rows", nargs="?", type=Path)
    arguments = parser.parse_args()
    if arguments.part == "strength":
        strength(arguments.rows or parser.error("strength needs a file for its rows"))
    if arguments.part in (None, "cost"):
        report_cost(list(map(player_for(DEFAULT), range(3))))
    finish()
