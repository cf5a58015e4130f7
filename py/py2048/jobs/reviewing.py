"""The job of the coach's review, which the expert view shows."""

import time

from py2048.coaching.advice import searches
from py2048.coaching.advice.goals import MARKS
from py2048.coaching.advice.review import Assessment, Error, obstacle
from py2048.coaching.advice.weighing import Weighing
from py2048.game import rng
from py2048.game.grid import LETTERS, NAMES
from py2048.game.rules import CLASSIC
from py2048.game.transcript import ReplayError, Transcript
from py2048.game.words import marked, percent
from py2048.jobs import JobError, Updates
from py2048.jobs.coach_runner import add_endgame_if_near, borrow_coach
from py2048.jobs.coaching import checked_grid, checked_rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from py2048.kernels.runner import Runner
    from py2048.messages import Reviewing, ShownMistake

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
    """Progress, then the coach's review of the `Transcript` with these arguments."""
    game = checked_game(transcript)
    if obstacle(game):
        yield {"refusal": obstacle(game)}
        return
    coach = yield from borrow_coach(game.rules, game.opening().cells)
    found, due = Assessment(game), 0.0
    with coach:
        try:
            for share in found.go_through(coach):
                yield from add_endgame_if_near(coach, found.last)
                if time.time() >= due:
                    yield {"progress": share}
                    due = time.time() + REPORT_SECONDS
        except ReplayError as error:
            raise JobError(f"That game cannot be reviewed: {error}.") from None
        yield _shown(coach, found)


def _shown(coach: "Runner", found: Assessment) -> "Reviewing":
    return {
        "accuracy": found.accuracy,
        "goal": found.goal,
        "counts": list(zip(MARKS, found.counts())),
        "curve": [(played, round(chance, 3)) for played, chance in found.curve],
        "worst": [_mistake(coach, error, found.goal) for error in found.worst()],
        "note": f"{found.story()} {found.remark}".strip(),
    }


def _mistake(coach: "Runner", error: Error, goal: int) -> "ShownMistake":
    weighed = Weighing(coach, CLASSIC, searches.cells_of_board(error.board), goal)
    chances = [weighed.chances.get(each or 0) for each in (weighed.best, error.played)]
    return {
        "index": error.index,
        "played": LETTERS[error.played],
        "mark": MARKS[error.mark],
        "label": f"Move {error.index + 1:,}: {NAMES[error.played]} was {marked(MARKS[error.mark])}",
        "fall": " to ".join([percent(chance) for chance in chances if chance is not None]),
    }
