"""`py2048 perfect`: what perfect play achieves on a board of up to nine cells."""

import argparse
import json

from py2048.cli.errors import CommandError
from py2048.perfect_play.library import NoMachineCodeError, perfect
from py2048.simulation.running.progress import progress_bar


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("size", metavar="SIZE", help="rows and columns of up to nine cells, such as 3x3 or 2x4")
    add("--goal", type=int, metavar="512", help="the tile to make (default: play for the score)")
    add("--fours", type=float, metavar="0.25", help="the chance that a spawn is a 4 (default: 0.1)")
    add("--json", action="store_true", help="print one JSON object")
    add("-q", "--quiet", action="store_true", help="show no progress bar")


def run(args: argparse.Namespace) -> int:
    try:
        with progress_bar("perfect", 100, not args.quiet, "done") as show:
            solved = perfect(args.size, args.goal, args.fours, lambda at: show(int(100 * at), 0))
    except (ValueError, NoMachineCodeError) as error:
        raise CommandError(str(error)) from None
    if args.json:
        names = ("size", "fours", "goal", "opening", "afterstates")
        print(json.dumps({name: getattr(solved, name) for name in names}))
        return 0
    if solved.goal is None:
        result = f"scores {solved.opening:,.2f} on average"
    else:
        result = f"makes {solved.goal} with a chance of {solved.opening:.6f}"
    print(f"Perfect play on {solved.size} {result}.")
    print(f"Boards after a slide, with mirror images counted once: {solved.afterstates:,}")
    return 0
