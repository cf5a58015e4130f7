"""`py2048 check`: compare a program's answers with the proven ones."""

import argparse

from py2048.cli.errors import CommandError
from py2048.cli.inputs import add_reading_arguments, grids_from, named, text_of
from py2048.game.grid import NAMES, is_tile
from py2048.game.words import count as counted
from py2048.solver.checking import read_outputs
from py2048.solver.grids import Grid, GridError
from py2048.solver.search import Answer, final, search


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", metavar="INPUT", help="the grids, in any form that solve reads")
    parser.add_argument("output", metavar="OUTPUT", help="the answers, or - for standard input")
    add_reading_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if args.input == args.output == "-":
        raise CommandError("only one of INPUT and OUTPUT can be standard input")
    grids = grids_from(args.input, "check", args.exponents, args.max_moves)
    try:
        outputs = read_outputs(text_of(args.output, "the answers"))
    except GridError as error:
        where = "standard input" if args.output == "-" else args.output
        raise CommandError(f"In {where}: {error}") from None
    right = 0
    for number, (grid, given) in enumerate(zip(grids, outputs, strict=False), 1):
        answer = final(search(grid, shorten=False, max_moves=args.max_moves))
        if answer.exact and given == answer.tile:
            right += 1
            continue
        if answer.exact:  # only a route that is shown needs to be short
            answer = final(search(grid, max_moves=args.max_moves))
        print(_report(number, grid, given, answer, args.max_moves), flush=True)
    if len(outputs) < len(grids):
        print(f"No answer for {named(list(range(len(outputs) + 1, len(grids) + 1)))}.")
    elif len(outputs) > len(grids):
        print(f"The output has {len(outputs):,} answers for {counted(len(grids), 'grid')}.")
    print(f"{right:,} of {len(grids):,} right.")
    return 0 if right == len(grids) == len(outputs) else 1


def _report(number: int, grid: Grid, given: int, answer: Answer, max_moves: int | None) -> str:
    width = max(len(str(tile)) for row in grid for tile in row)
    drawing = ["  " + " ".join(f"{tile:>{width}}" for tile in row) for row in grid]
    possible = is_tile(given) and answer.tile <= given <= answer.bound
    verdict = "not settled" if possible and not answer.exact else "wrong"
    ours = f"{'' if answer.exact else 'at least '}{answer.tile}"
    heading = f"Grid {number} is {verdict}: the output says {given}, and the answer is {ours}."
    return "\n".join([heading, *drawing, *_proof(given, answer, max_moves), ""])


def _proof(given: int, answer: Answer, max_moves: int | None) -> list[str]:
    """How our tile is made and, unless the given one is smaller, why there is no larger."""
    route = " ".join(NAMES[move] for move in answer.moves)
    made = f"{answer.tile} is made by: {route}" if route else f"{answer.tile} needs no moves."
    if given < answer.tile:
        return [made]
    if given > answer.bound and (answer.tile == answer.bound or not answer.exact):
        return [made, f"The tiles add up to too little for any tile above {answer.bound}."]
    if not answer.exact:
        return [made, f"The search ended after {answer.positions:,} positions, with no proof."]
    within = "" if max_moves is None else f" within {counted(max_moves, 'move')}"
    count = f"{answer.positions:,} in all"
    return [made, f"Every position{within} was tried, {count}, and none has a larger tile."]
