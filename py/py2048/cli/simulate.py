"""`py2048 simulate`: play many games with a bot and report on them."""

import argparse
import json
import re
import sys
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import ExitStack, redirect_stdout
from pathlib import Path

from py2048 import bots
from py2048.cli.errors import CommandError
from py2048.engine.errors import BotError
from py2048.simulation.executors import ClusterError, cluster
from py2048.simulation.running import DEFAULT_GAMES, MAX_THREADS, simulate
from py2048.simulation.summary import Summary

BAR_WIDTH = 40


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--bot", default="random", help=f"{', '.join(bots.NAMES)} or a FILE.py (default: random)")
    add("-c", "--games", type=number, default=DEFAULT_GAMES, metavar="N", help="default: 1,000")
    add("-t", "--threads", type=number, metavar="N", help="default: one for each core")
    add("--seed", type=number, metavar="N", help="repeat a run (default: a new seed)")
    add("--json", action="store_true", help="print the report as one JSON object")
    add("--csv", metavar="FILE", help="write one row for each game")
    add("-q", "--quiet", action="store_true", help="show no progress bar")
    add("--cluster", metavar="ADDRESS", help="play on the workers of this Dask scheduler")


def number(text: str) -> int:
    """A whole number, also as 1,000,000 or 1_000_000 or 1e6."""
    if re.fullmatch(r"\d{1,3}(,\d{3})+", text):
        return int(text.replace(",", ""))
    if power := re.fullmatch(r"(\d+)[eE](\d\d?)", text):
        return int(power[1] + "0" * int(power[2]))
    return int(text)


def run(args: argparse.Namespace) -> int:
    if args.csv == "-" or (args.csv and Path(args.csv).resolve() == Path(args.bot).resolve()):
        raise CommandError("--csv needs a file of its own")
    try:
        summary = _simulate(args)
    except BotError as error:
        place = args.bot if error.line is None else f"{args.bot}, line {error.line}"
        raise CommandError(f"{place}: {error}") from error
    except (ValueError, ClusterError) as error:
        raise CommandError(str(error)) from error
    except (BrokenExecutor, CancelledError) as error:
        raise CommandError("a worker stopped before its games were finished", 1) from error
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CommandError(f"{error.filename or args.csv}: {error.strerror}") from error
    if summary.interrupted:
        print(f"Stopped after {summary.games:,} of {args.games:,} games.", file=sys.stderr)
    print(json.dumps(summary.to_json()) if args.json else report(summary))
    return 130 if summary.interrupted else 0


def _simulate(args: argparse.Namespace) -> Summary:
    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(sys.stderr))  # for what a bot prints
        executor, threads = None, args.threads
        if args.cluster is not None:
            executor, available = stack.enter_context(cluster(args.cluster))
            if not available:
                print("The cluster has no workers yet: waiting for one.", file=sys.stderr)
            elif threads is None:
                threads = min(available, MAX_THREADS)
        return simulate(
            args.bot,
            args.games,
            args.seed,
            threads,
            executor=executor,
            csv=args.csv,
            progress=not args.quiet,
        )


def report(summary: Summary) -> str:
    games = f"{summary.games:,} game{'' if summary.games == 1 else 's'}"
    title = f"{summary.bot}: {games}, seed {summary.seed}"
    if summary.best is None or summary.worst is None:
        return title
    mean = f"{summary.mean_score:,.1f}"
    if summary.mean_interval:
        mean += " (95% confidence interval {:,.1f} to {:,.1f})".format(*summary.mean_interval)
    percentiles = [f"{percent}%: {score:,}" for percent, score in summary.percentiles.items()]
    seconds = max(summary.seconds, 1e-6)
    facts = {
        "Mean score": mean,
        "Percentiles": "  ".join(percentiles),
        "Best game": "{score:,} (seed {seed})".format(**summary.best),
        "Worst game": "{score:,} (seed {seed})".format(**summary.worst),
        "Moves": f"{summary.moves:,} ({summary.moves / summary.games:,.1f} a game)",
        "Speed": f"{_rate(summary.games / seconds)} games/s, {_rate(summary.moves / seconds)}"
        f" moves/s ({seconds:,.2f} s, {summary.backend})",
    }
    lines = [f"{name:<13}{fact}" for name, fact in facts.items()]
    return "\n".join([title, "", *lines, "", *_tiles(summary), "", *_histogram(summary)])


def _rate(rate: float) -> str:
    return f"{rate:,.0f}" if rate >= 100 else f"{rate:.3g}"


def _tiles(summary: Summary) -> list[str]:
    lines = [f"{'Tile':>6}  {'Reached':>9}  {'Games ending on it':>18}"]
    tile = min(summary.tiles)
    while tile <= max(summary.tiles):
        lines.append(f"{tile:>6}  {summary.reached(tile):>9.3%}  {summary.tiles.get(tile, 0):>18,}")
        tile *= 2
    return lines


def _histogram(summary: Summary) -> list[str]:
    tallest = max(each["games"] for each in summary.histogram)
    lines = [f"{'Score from':>10}  {'Games':>11}"]
    for each in summary.histogram:
        bar = "#" * round(BAR_WIDTH * each["games"] / tallest)
        lines.append(f"{each['from']:>10,}  {each['games']:>11,}  {bar}".rstrip())
    return lines
