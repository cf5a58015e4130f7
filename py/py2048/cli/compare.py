"""`py2048 compare` plays bots on the same seeds, and says which is better."""

import argparse
import json

from py2048.cli.simulate import BOT_HELP, add_run_arguments, check_csv_name, run_options
from py2048.simulation.comparing.compare import compare


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("bots", nargs="+", metavar="BOT", help=f"two or more of {BOT_HELP}, or a folder of them")
    add(
        "--keep-going",
        action="store_true",
        help="rank the bots that finish, list why the others did not, and then exit with 1;"
        " each bot gets a process of its own, which is no sandbox",
    )
    add("--time-limit", type=float, metavar="SECONDS", help="the limit for all of one bot's games")
    add("--csv", metavar="FILE", help="write one row for each bot")
    add_run_arguments(parser)


def run(args: argparse.Namespace) -> int:
    check_csv_name(args.csv, args.bots)
    with run_options(args) as options:
        comparison = compare(
            args.bots,
            keep_going=args.keep_going,
            time_limit=args.time_limit,
            csv=args.csv,
            **options,
        )
    print(json.dumps(comparison.to_json()) if args.json else comparison)
    return 1 if comparison.failures else 0
