"""`py2048 generate`: write seeded tests in a judge's format."""

import argparse
from itertools import islice

from py2048.cli.errors import CommandError
from py2048.cli.practice import add_test_arguments, judge_from, seed_from
from py2048.solver.practice.kinds import KINDS, generate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_test_arguments(parser, "5, or with --judge the full set that check --run uses")
    add = parser.add_argument
    add("--kind", choices=KINDS, help="one kind of grid (default: grids that catch common bugs)")
    add("--max-moves", type=int, metavar="N", help="test the problem that allows at most N moves")


def run(args: argparse.Namespace) -> int:
    judge = judge_from(args)
    if judge.max_moves is not None and args.kind:
        limit = "--max-moves" if args.max_moves is not None else f"--judge {judge.name}"
        raise CommandError(f"--kind takes no account of a limit on moves, so leave out {limit}")
    seed = seed_from(args)
    tests = generate(args.kind, seed) if args.kind else judge.tests(seed)
    for cells in islice(
        tests, args.count or (judge.set_size if args.judge else judge.grids_per_run)
    ):
        print(judge.text_of(cells), end="", flush=True)
    return 0
