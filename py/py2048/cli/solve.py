"""`py2048 solve`: print the largest tile that each grid in a file can make."""

import argparse
import json
import sys

from py2048.cli.errors import CommandError
from py2048.cli.inputs import (
    add_reading_arguments,
    add_size_argument,
    grids_from,
    named,
    size_field,
)
from py2048.game.grid import NAMES
from py2048.solver.grids import Grid
from py2048.solver.search import BUDGET, Answer, final, search


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="grids (default: standard input)"
    )
    parser.add_argument("--moves", action="store_true", help="add the fewest moves to each tile")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each grid")
    add_size_argument(parser)
    add_reading_arguments(parser)


def run(args: argparse.Namespace) -> int:
    grids = grids_from(args.file, "solve", args.exponents, args.max_moves, args.size)
    inexact, roundabout = [], []
    for number, grid in enumerate(grids, 1):
        answer = final(search(grid, shorten=args.moves or args.json, max_moves=args.max_moves))
        if args.json:
            print(_as_json(grid, answer), flush=True)
            continue
        names = [NAMES[move] for move in answer.moves] if args.moves else []
        print(answer.tile, *names, flush=True)
        if not answer.exact:
            inexact.append(number)
        elif args.moves and not answer.shortest:
            roundabout.append(number)
    if roundabout:
        print(f"py2048 solve: {_unproven('moves', 'fewest', roundabout)}", file=sys.stderr)
    if inexact:
        raise CommandError(_unproven("tile", "largest", inexact), status=1)
    return 0


def _as_json(grid: Grid, answer: Answer) -> str:
    return json.dumps(
        {
            "grid": grid,
            **size_field(grid),
            "tile": answer.tile,
            "moves": [NAMES[move] for move in answer.moves],
            "exact": answer.exact,
            "shortest": answer.shortest,
            "bound": answer.bound,
            "positions": answer.positions,
        }
    )


def _unproven(what: str, claim: str, numbers: list[int]) -> str:
    budget = f"the budget of at most {BUDGET:,} positions"
    return f"The {what} for {named(numbers)} could not be proven {claim} within {budget}."
