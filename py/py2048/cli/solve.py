"""`py2048 solve`: the largest tile that each grid in a file can make."""

import argparse
import sys

from py2048.cli.errors import CommandError
from py2048.game.grid import NAMES
from py2048.solver.grids import Grid, GridError
from py2048.solver.notation import MAX_BYTES, TOO_MUCH_TEXT, read_grids
from py2048.solver.search import BUDGET, Answer, final, search

MOST_GRIDS_NAMED = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="grids (default: standard input)"
    )
    parser.add_argument("--moves", action="store_true", help="add the fewest moves to each tile")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each grid")
    parser.add_argument(
        "--exponents", action="store_true", help="read 1 as the tile 2, 2 as 4, 3 as 8, and so on"
    )


def run(args: argparse.Namespace) -> int:
    try:
        grids = read_grids(_read_text(args.file), exponents=args.exponents)
    except GridError as error:
        raise CommandError(str(error)) from None
    inexact, roundabout = [], []
    for number, grid in enumerate(grids, 1):
        answer = final(search(grid, shorten=args.moves or args.json))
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


def _read_text(file: str) -> str:
    name = "Standard input" if file == "-" else file
    try:
        if file == "-":
            if sys.stdin.isatty():
                print(
                    "Type or paste grids, then press Ctrl+D (Ctrl+Z on Windows).", file=sys.stderr
                )
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with open(file, "rb") as stream:
                data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise CommandError(TOO_MUCH_TEXT)
        return data.decode()
    except OSError as error:
        raise CommandError(f"{name} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise CommandError(f"{name} is not UTF-8 text. Save it as UTF-8 and try again.") from None


def _as_json(grid: Grid, answer: Answer) -> str:
    import json  # plain `solve` starts sooner without it

    return json.dumps(
        {
            "grid": grid,
            "tile": answer.tile,
            "moves": [NAMES[move] for move in answer.moves],
            "exact": answer.exact,
            "shortest": answer.shortest,
        }
    )


def _unproven(what: str, claim: str, numbers: list[int]) -> str:
    named = ", ".join(f"grid {number}" for number in numbers[:MOST_GRIDS_NAMED])
    if len(numbers) > MOST_GRIDS_NAMED:
        named += f" and {len(numbers) - MOST_GRIDS_NAMED:,} more"
    return f"The {what} for {named} could not be proven {claim} within {BUDGET:,} positions."
