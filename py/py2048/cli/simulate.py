"""`py2048 simulate` plays many games with a bot, and reports on them."""

import argparse
import json
import os
import re
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import ExitStack, contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

from py2048 import bots
from py2048.cli.errors import CommandError
from py2048.engine.convert import Start, from_hex
from py2048.engine.errors import BotError
from py2048.game.rules import Rules, rules_of
from py2048.game.words import count
from py2048.simulation.results.summary import Summary
from py2048.simulation.running.executors import ClusterError, cluster
from py2048.simulation.running.simulate import DEFAULT_GAMES, MAX_THREADS, simulate

BAR_WIDTH = 40
BOT_HELP = f"{', '.join(bots.NAMES)} or a FILE.py"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bot", action="append", help=f"{BOT_HELP} (default: random)")
    parser.add_argument("--csv", metavar="FILE", help="write one row for each game")
    add_run_arguments(parser)


def add_run_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the options that `simulate` and `compare` share."""
    add = parser.add_argument
    add("-c", "--games", type=number, default=DEFAULT_GAMES, metavar="N", help="default: 1,000")
    add("-t", "--threads", type=number, metavar="N", help="default: one for each core")
    add("--seed", type=number, metavar="N", help="repeat a run (default: a new seed)")
    add("--size", default="4", metavar="RxC", help="rows and columns, up to 4x4 (the default)")
    add("--fours", type=float, metavar="CHANCE", help="the chance that a spawn is a 4 (0.1)")
    add("--start", metavar="GRID", help="start each game here: its tiles, or 16 hex digits")
    add("--until", type=number, metavar="TILE", help="end each game when it makes this tile")
    add("--json", action="store_true", help="print the report as one JSON object")
    add("-q", "--quiet", action="store_true", help="show no progress bar")
    add("--cluster", metavar="ADDRESS", help="play on the workers of this Dask scheduler")


def number(text: str) -> int:
    """Read a whole number, which may be written as 1,000,000 or 1_000_000 or 1e6."""
    if re.fullmatch(r"\d{1,3}(,\d{3})+", text):
        return int(text.replace(",", ""))
    if power := re.fullmatch(r"(\d+)[eE](\d\d?)", text):
        return int(power[1] + "0" * int(power[2]))
    return int(text)


def run(args: argparse.Namespace) -> int:
    bot, *others = args.bot or ["random"]
    if others:
        raise CommandError(
            f"--bot takes one bot; to compare, run: py2048 compare {' '.join(args.bot)}"
        )
    check_csv_name(args.csv, [bot])
    has_older = args.csv and os.path.isfile(args.csv)
    try:
        with run_options(args, bot) as options:
            summary = simulate(bot, csv=args.csv, **options)
    except CommandError as error:
        note = f"; {args.csv} is as it was" if has_older else ""
        raise CommandError(f"{error}{note}", error.status) from error
    if summary.interrupted:
        print(f"Stopped after {summary.games:,} of {args.games:,} games.", file=sys.stderr)
    print(json.dumps(summary.to_json()) if args.json else report(summary))
    return 130 if summary.interrupted else 0


def check_csv_name(name: str | None, bot_files: list[str]) -> None:
    """Refuse a --csv that would overwrite a bot, as `--csv *.py` would the first of them."""
    if name is None:
        return
    is_bot = Path(name).resolve() in [Path(bot).resolve() for bot in bot_files]
    if name in ("", "-") or is_bot or (name.lower().endswith(".py") and os.path.exists(name)):
        raise CommandError(f"--csv needs a file of its own, such as results.csv, not {name!r}")


@contextmanager
def run_options(args: argparse.Namespace, bot: str = "") -> Iterator[dict[str, Any]]:
    """Give the keywords for `simulate` or `compare`, and turn their errors into CommandErrors."""
    try:
        with ExitStack() as stack:
            stack.enter_context(redirect_stdout(sys.stderr))  # A bot may print.
            options = {"games": args.games, "seed": args.seed, "threads": args.threads}
            options |= {"size": args.size, "fours": args.fours, "until": args.until}
            options["start"] = _read_start(args.start, rules_of(args.size))
            options["progress"] = not args.quiet
            if args.cluster is not None:
                options["executor"], available = stack.enter_context(cluster(args.cluster))
                if available and args.threads is None:
                    options["threads"] = min(available, MAX_THREADS)
            yield options
    except BotError as error:
        name = bot or error.bot
        place = name if error.line is None else f"{name}, line {error.line}"
        raise CommandError(f"{place}: {error}") from error
    except (ValueError, ClusterError) as error:
        raise CommandError(str(error)) from error
    except (BrokenExecutor, CancelledError) as error:
        raise CommandError("a worker stopped before its games were finished", 1) from error
    except BrokenPipeError:
        raise
    except OSError as error:
        path = error.filename or args.csv
        raise CommandError(f"{path}: {error.strerror}" if path else str(error)) from error


def _read_start(text: str | None, rules: Rules) -> Start:
    if text is None:
        return None
    tiles = re.findall(r"[^\s,;/\[\]()]+", text)
    if len(tiles) != rules.cell_count:
        try:
            return from_hex(text)
        except ValueError:
            raise ValueError(
                f"--start takes {rules.cell_count} tiles, such as 2,2,0,..., or 16 hex digits"
            ) from None
    if not all(tile.isdecimal() and len(tile) < 20 for tile in tiles):
        raise ValueError("--start takes tiles as numbers up to 32768, with 0 for an empty cell")
    return rules.rows_of(tuple(map(int, tiles)))


def report(summary: Summary) -> str:
    title = f"{summary.bot}: {count(summary.games, 'game')}, seed {summary.seed}"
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
