"""The options that `check` and `generate` share: which judge, and which tests."""

import argparse
import secrets
import sys

from py2048.cli.errors import CommandError
from py2048.solver.notation import MAX_GRIDS
from py2048.solver.practice.judges import ECOO, JUDGES, Judge


def add_test_arguments(parser: argparse.ArgumentParser, default_count: str) -> None:
    add = parser.add_argument
    judges = "ecoo: five 4x4 grids to a run; baekjoon: one grid under its size, and five moves"
    add("--judge", choices=JUDGES, help=f"{judges} (default: ecoo)")
    add("--count", type=int, metavar="N", help=f"how many tests (default: {default_count})")
    add("--seed", type=int, metavar="N", help="the same seed gives the same tests")


def judge_from(args: argparse.Namespace) -> Judge:
    """Check the shared options, and return the judge with the limit on moves that they ask for."""
    if args.count is not None and not 1 <= args.count <= MAX_GRIDS:
        raise CommandError(f"--count must be from 1 to {MAX_GRIDS:,}, not {args.count}")
    for flag, value in ("--seed", args.seed), ("--max-moves", args.max_moves):
        if value is not None and value < 0:
            raise CommandError(f"{flag} must be 0 or more, not {value}")
    judge = JUDGES[args.judge or ECOO.name]
    if judge.max_moves is None:
        return judge._replace(max_moves=args.max_moves)
    if args.max_moves not in (None, judge.max_moves):
        raise CommandError(f"{judge.name} allows {judge.max_moves} moves, so leave out --max-moves")
    return judge


def seed_from(args: argparse.Namespace) -> int:
    """Return the seed that was given, or draw one and tell it."""
    if args.seed is not None:
        return int(args.seed)
    seed = secrets.randbelow(10**9)
    print(f"To get these grids again, add --seed {seed}", file=sys.stderr)
    return seed
