"""`py2048 generate`: seeded tests in the contest's format."""

import argparse
import secrets
import sys
from itertools import islice

from py2048.cli.errors import CommandError
from py2048.solver.generating import KINDS, generate
from py2048.solver.grids import rows_of
from py2048.solver.notation import MAX_GRIDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--kind", choices=KINDS, help="the kind of grid (default: each in turn)")
    add("--count", type=int, default=5, metavar="N", help="how many grids (default: 5)")
    add("--seed", type=int, metavar="N", help="the same seed gives the same grids")


def run(args: argparse.Namespace) -> int:
    if not 1 <= args.count <= MAX_GRIDS:
        raise CommandError(f"--count must be from 1 to {MAX_GRIDS:,}, not {args.count}")
    seed = args.seed
    if seed is None:
        seed = secrets.randbelow(10**9)
        print(f"To get these grids again, add --seed {seed}", file=sys.stderr)
    elif seed < 0:
        raise CommandError(f"--seed must be 0 or more, not {seed}")
    for cells in islice(generate([args.kind] if args.kind else list(KINDS), seed), args.count):
        print("\n".join(" ".join(map(str, row)) for row in rows_of(cells)), flush=True)
    return 0
