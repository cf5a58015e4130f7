"""`py2048 review`: one game's habits, and the coach's marks for its moves."""

import argparse
import dataclasses
import json
import os

from py2048.cli.errors import CommandError
from py2048.cli.inputs import bytes_of
from py2048.coaching.advice.goals import MARKS
from py2048.coaching.advice.review import costliest
from py2048.coaching.library.hints import hint
from py2048.coaching.library.reviews import Mistake, Review, review
from py2048.game.grid import NAMES
from py2048.game.replays import UNKNOWN_FORMAT, decode_replay, is_replay, read_replay
from py2048.game.rules import EXPERT_TILE, Rules
from py2048.game.transcript import ReplayError
from py2048.game.words import count, marked, percent
from py2048.habits.rules import HABITS
from py2048.simulation.running.progress import progress_bar

MAX_QUOTED = 60  # A message repeats this many characters of the argument.
MAX_PRINTED = 10  # The text has this many mistakes, and the JSON has them all.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    what = "a replay link or a 2048verse replay (default: standard input)"
    add("file", nargs="?", default="-", metavar="FILE", help=what)
    add("--json", action="store_true", help="print the review as one JSON object")
    add("-q", "--quiet", action="store_true", help="show no progress bar")


def run(args: argparse.Namespace) -> int:
    is_file = args.file == "-" or os.path.exists(args.file)
    if not (is_file or "#" in args.file or is_replay(args.file)):
        raise CommandError(f"{_shortened(args.file)} is not a file, and {UNKNOWN_FORMAT}.")
    text = decode_replay(bytes_of(args.file, "a replay")) if is_file else args.file
    try:
        game = read_replay(text)
    except ReplayError as error:
        raise CommandError(f"That replay cannot be opened: {error}.") from None
    length = len(game.moves)
    with progress_bar("review", length, not args.quiet, "moves") as show:
        found = review(game, lambda share: show(round(share * length), 0))
    print(_as_json(found) if args.json else _as_text(found, game.rules))
    return 0


def _shortened(text: str) -> str:
    return text if len(text) <= MAX_QUOTED else text[:MAX_QUOTED] + "..."


def _as_text(found: Review, rules: Rules) -> str:
    largest = max(max(row) for row in found.grid)
    heading = f"{count(found.moves, 'move')}, {found.score:,} points, largest tile {largest}"
    habits = ["", found.advice, *_habit_lines(found, rules)] if found.advice else []
    marks = ["", *_mark_lines(found, rules)]
    is_expert = largest >= EXPERT_TILE and found.accuracy is not None
    return "\n".join([heading, *(marks + habits if is_expert else habits + marks)])


def _mark_lines(found: Review, rules: Rules) -> list[str]:
    lines = []
    if found.accuracy is not None:
        marks = ", ".join(f"{mark} {found.marks.count(mark):,}" for mark in MARKS)
        lines.append(f"Accuracy {found.accuracy:.1f}: {marks}")
    for stage in found.stages if len(found.stages) > 1 else ():
        moves = f"moves {stage.first:,} to {stage.first + stage.moves - 1:,}"
        lines.append(f"  Building {stage.tile}, {moves}: {stage.accuracy:.1f}")
    return [*lines, found.note, *_mistake_lines(found, rules)]


def _mistake_lines(found: Review, rules: Rules) -> list[str]:
    """The mistakes that cost the most, from the costliest down."""
    by_move = {mistake.move: mistake for mistake in found.mistakes}
    chosen = costliest({move: each.loss for move, each in by_move.items()}, MAX_PRINTED)
    lines = [
        _line(by_move[move], rules) for move in sorted(chosen, key=lambda move: -by_move[move].loss)
    ]
    if len(by_move) > MAX_PRINTED:
        heading = f"The {MAX_PRINTED} costliest of {len(by_move):,} errors (--json has them all):"
        return ["", heading, *lines]
    return lines


def _habit_lines(found: Review, rules: Rules) -> list[str]:
    lines = []
    for habit in HABITS:
        if (share := found.habits[habit.name]) is not None:
            moves = count(found.judged[habit.name], "move")
            usual = f"a good player {percent(habit.share_of_method(rules))}"
            lines.append(f"  {habit.title}: you {percent(share)} of {moves}, {usual}")
    if found.slips:
        lines.append(f"  Moves to look at again: {', '.join(map(str, found.slips))}")
    return lines


def _line(mistake: Mistake, rules: Rules) -> str:
    played, best = NAMES[mistake.played], NAMES[mistake.best]
    if mistake.chance is not None and mistake.best_chance is not None:
        played += f" ({percent(mistake.chance)})"
        best += f" ({percent(mistake.best_chance)})"
    verdict = f"Move {mistake.move:,}: {played} was {marked(mistake.mark)}; {best} was best."
    if mistake.reason is not None:
        return f"{verdict} {mistake.reason}"
    spawn = hint(mistake.grid, fours=rules.fours).punishing_spawn(mistake.played)
    assert spawn is not None  # Only the simpler search knows no spawn, and it marks no moves.
    place = f"row {spawn.row + 1}, column {spawn.column + 1}"
    return f"{verdict} After {NAMES[mistake.played]}, a {spawn.tile} in {place} punishes it."


def _as_json(found: Review) -> str:
    fields = dataclasses.asdict(found)
    for mistake in fields["mistakes"]:
        mistake.update(played=NAMES[mistake["played"]], best=NAMES[mistake["best"]])
    return json.dumps(fields)
