"""`py2048 compare`: play bots on the same seeds and say which is better."""

import argparse
import json

from py2048.cli.simulate import BOT_HELP, add_run_arguments, run_options
from py2048.simulation.comparing import compare


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bots", nargs="+", metavar="BOT", help=f"two or more of {BOT_HELP}")
    add_run_arguments(parser)


def run(args: argparse.Namespace) -> int:
    with run_options(args) as options:
        comparison = compare(args.bots, **options)
    print(json.dumps(comparison.to_json()) if args.json else comparison)
    return 0
