"""`py2048 hint`: the coach's advice for each grid in a file."""

import argparse
import json

from py2048.cli.errors import CommandError
from py2048.cli.inputs import add_exponents_argument, add_size_argument, grids_from, size_field
from py2048.coaching.advice.hints import EQUALLY_SAFE, UNKNOWN
from py2048.coaching.library.hints import STYLES, Hint, hint
from py2048.game.grid import NAMES
from py2048.game.rules import rules_of
from py2048.game.words import percent
from py2048.solver.grids import Grid


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="grids (default: standard input)"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object for each grid")
    parser.add_argument("--spawns", action="store_true", help="add the worst spawn after each move")
    parser.add_argument(
        "--style",
        choices=STYLES,
        default="coach",
        help="the strongest move (coach, the default), or one to learn from (method)",
    )
    add_size_argument(parser)
    parser.add_argument(
        "--fours", type=float, metavar="0.25", help="the chance that a spawn is a 4 (default: 0.1)"
    )
    add_exponents_argument(parser)


def run(args: argparse.Namespace) -> int:
    try:
        fours = rules_of(args.size or 4, args.fours).fours
    except ValueError as error:
        raise CommandError(f"--{error}") from None
    for grid in grids_from(args.file, "hint", args.exponents, size=args.size):
        advice = hint(grid, args.style, fours=fours)
        if args.json:
            print(_as_json(grid, advice, args.spawns), flush=True)
        else:
            print(_as_text(advice, args.style, args.spawns), flush=True)
    return 0


def _figures(advice: Hint) -> str:
    if advice.goal is None:
        return advice.note
    chances = [
        f"{NAMES[move]} {UNKNOWN if each.chance is None else percent(each.chance)}"
        for move, each in advice.moves.items()
    ]
    figures = (
        f"{'Exact chance' if advice.exact else 'Chance'} of {advice.goal}: {', '.join(chances)}."
    )
    if advice.note.startswith(EQUALLY_SAFE):
        return f"{EQUALLY_SAFE} for {advice.safe}. {figures}"
    return figures


def _as_text(advice: Hint, style: str, spawns: bool) -> str:
    """A line that starts with the best move. With `spawns`, one more for each move."""
    if advice.best is None:
        return f"none: {advice.note}"
    if style == "method":
        lines = [f"{NAMES[advice.best]}: {advice.reason}"]
    else:
        lines = [f"{NAMES[advice.best]}: {_figures(advice)} {advice.reason or ''}".rstrip()]
    for move in advice.moves if spawns else ():
        if spawn := advice.punishing_spawn(move):
            place = f"a {spawn.tile} in row {spawn.row + 1}, column {spawn.column + 1}"
            left = "" if spawn.chance is None else f" leaves {percent(spawn.chance)}"
            lines.append(f"  worst after {NAMES[move]}: {place}{left}")
    return "\n".join(lines)


def _as_json(grid: Grid, advice: Hint, spawns: bool) -> str:
    moves = {NAMES[move]: choice._asdict() for move, choice in advice.moves.items()}
    for move in advice.moves if spawns else ():
        spawn = advice.punishing_spawn(move)
        moves[NAMES[move]]["spawn"] = spawn and spawn._asdict()
    fields = {
        name: getattr(advice, name)
        for name in ("goal", "chance", "safe", "reason", "note", "habit", "exact")
    }
    best = None if advice.best is None else NAMES[advice.best]
    return json.dumps({"grid": grid, **size_field(grid), "best": best, **fields, "moves": moves})
