"""The job of the review of moves, which the expert view shows."""

import time

from py2048.coaching.advice.exact_review import ExactAssessment
from py2048.coaching.advice.goals import MARKS
from py2048.coaching.advice.hints import UNKNOWN
from py2048.coaching.advice.review import Assessment, Error, Findings, Stage, accuracy_of, obstacle
from py2048.coaching.advice.weighing import Weighing
from py2048.game import rng
from py2048.game.grid import LETTERS, NAMES
from py2048.game.rules import Rules
from py2048.game.transcript import ReplayError, Transcript
from py2048.game.words import marked, percent
from py2048.jobs import JobError, Updates, perfect
from py2048.jobs.coach_runner import add_endgame_if_near, borrow_coach
from py2048.jobs.coaching import checked_grid, checked_rules
from py2048.perfect_play.tables import UnreachableError, UnsolvedError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from py2048.coaching.advice.weighing import Judge
    from py2048.messages import Reviewing, ShownMistake, ShownStage

REPORT_SECONDS = 0.1


def checked_game(transcript: "dict[str, Any]") -> Transcript:
    """The `Transcript` with these arguments, if a game could start as it does."""
    others = {name: value for name, value in transcript.items() if name != "rules"}
    game = Transcript(checked_rules(transcript["rules"]), **others)
    if game.seed is not None and not 0 <= game.seed <= rng.MAX_SEED:
        raise JobError("That game has a seed that no game can have.")
    if game.cells is not None:
        checked_grid(list(game.cells), transcript["rules"])
    return game


def review(**transcript: "Any") -> Updates:
    """Progress, then the review of the `Transcript` with these arguments."""
    game = checked_game(transcript)
    if obstacle(game):
        yield {"refusal": obstacle(game)}
        return
    due = 0.0
    try:
        for update in _exactly(game) if game.rules.is_small else _by_the_coach(game):
            if "progress" not in (update or {}):
                yield update
            elif time.time() >= due:
                yield update
                due = time.time() + REPORT_SECONDS
    except ReplayError as error:
        raise JobError(f"That game cannot be reviewed: {error}.") from None
    except UnsolvedError as error:
        yield perfect.pending(game.rules, error)
    except UnreachableError:
        yield {"refusal": "No game from an opening comes near these tiles, so there are no marks."}


def _by_the_coach(game: Transcript) -> Updates:
    found = Assessment(game)
    with (yield from borrow_coach(game.rules, game.opening().cells)) as coach:
        for share in found.go_through(coach):
            yield from add_endgame_if_near(coach, found.last)
            yield {"progress": share}
        yield _shown(coach, game.rules, found)


def _exactly(game: Transcript) -> Updates:
    found, tables = ExactAssessment(game), perfect.held_tables(game.rules)
    for share in found.go_through(tables):
        yield {"progress": share}
        if perfect.held_tables(game.rules) is not tables:  # Another board has had the kernel.
            raise UnsolvedError(game.rules.winning_tile)
    yield _shown(tables, game.rules, found)


def _shown(judge: "Judge", rules: Rules, found: Findings) -> "Reviewing":
    return {
        "accuracy": found.accuracy,
        "counts": list(zip(MARKS, found.counts())),
        "length": found.length,
        "stages": [_stage(stage) for stage in found.stages],
        "worst": [_mistake(judge, rules, error, found.goal) for error in found.worst()],
        "note": found.note(),
    }


def _stage(stage: Stage) -> "ShownStage":
    return {
        "tile": stage.tile,
        "first": stage.first,
        "length": stage.length,
        "accuracy": accuracy_of([stage]) if stage.own else None,
        "curve": [(played, chance and round(chance, 3)) for played, chance in stage.curve],
    }


def _mistake(judge: "Judge", rules: Rules, error: Error, last_goal: int) -> "ShownMistake":
    weighed = Weighing(judge, rules, error.cells, error.goal)
    chances = [weighed.chances.get(each or 0) for each in (weighed.best, error.played)]
    figures = [UNKNOWN if chance is None else percent(chance) for chance in chances]
    fall = " to ".join(figures) if weighed.chances else ""
    return {
        "index": error.index,
        "played": LETTERS[error.played],
        "mark": MARKS[error.mark],
        "habit": "",
        "label": f"Move {error.index + 1:,}: {NAMES[error.played]} was {marked(MARKS[error.mark])}",
        "fall": f"{error.goal}: {fall}" if fall and error.goal != last_goal else fall,
    }
