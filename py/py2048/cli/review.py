"""`py2048 review`: one game's habits, and the coach's marks for its moves."""

import argparse
import dataclasses
import json
import os

from py2048.cli.errors import CommandError
from py2048.cli.inputs import bytes_of
from py2048.coaching.advice.goals import MARKS
from py2048.coaching.library import Mistake, Review, review
from py2048.game.grid import NAMES
from py2048.game.replays import decode_replay, is_replay, read_replay
from py2048.game.rules import Rules
from py2048.game.transcript import ReplayError
from py2048.game.words import count, marked, percent
from py2048.habits.rules import HABITS
from py2048.simulation.running.progress import progress_bar


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    what = "a replay link or a 2048verse replay (default: standard input)"
    add("file", nargs="?", default="-", metavar="FILE", help=what)
    add("--json", action="store_true", help="print the review as one JSON object")
    add("-q", "--quiet", action="store_true", help="show no progress bar")


def run(args: argparse.Namespace) -> int:
    is_text = "#replay?" in args.file or (is_replay(args.file) and not os.path.exists(args.file))
    text = args.file if is_text else decode_replay(bytes_of(args.file, "a replay"))
    try:
        game = read_replay(text)
    except ReplayError as error:
        raise CommandError(f"That replay cannot be opened: {error}.") from None
    length = len(game.moves)
    with progress_bar("review", length, not args.quiet, "moves") as show:
        found = review(game, lambda share: show(round(share * length), 0))
    print(_as_json(found) if args.json else _as_text(found))
    return 0


def _as_text(found: Review) -> str:
    largest = max(max(row) for row in found.grid)
    lines = [f"{count(found.moves, 'move')}, {found.score:,} points, largest tile {largest}"]
    if found.advice:
        lines += ["", found.advice, *_habit_lines(found), ""]
    if found.accuracy is not None:
        marks = ", ".join(f"{mark} {found.marks.count(mark):,}" for mark in MARKS)
        lines.append(f"Accuracy {found.accuracy:.1f}: {marks}")
    return "\n".join([*lines, found.note, *map(_line, found.mistakes)])


def _habit_lines(found: Review) -> list[str]:
    lines = []
    for habit in HABITS:
        if (share := found.habits[habit.name]) is not None:
            moves = count(found.judged[habit.name], "move")
            method = percent(habit.share_of_method(Rules(len(found.grid), len(found.grid[0]))))
            lines.append(f"  {habit.title}: you {percent(share)} of {moves}, the method {method}")
    if found.slips:
        lines.append(f"  Moves to look at again: {', '.join(map(str, found.slips))}")
    return lines


def _line(mistake: Mistake) -> str:
    played, best = NAMES[mistake.played], NAMES[mistake.best]
    if mistake.chance is not None and mistake.best_chance is not None:
        played += f" ({percent(mistake.chance)})"
        best += f" ({percent(mistake.best_chance)})"
    verdict = f"Move {mistake.move:,}: {played} was {marked(mistake.mark)}; {best} was best."
    return f"{verdict} {mistake.reason or ''}".rstrip()


def _as_json(found: Review) -> str:
    fields = dataclasses.asdict(found)
    for mistake in fields["mistakes"]:
        mistake.update(played=NAMES[mistake["played"]], best=NAMES[mistake["best"]])
    return json.dumps(fields)
