"""`review`, and what it returns."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from py2048.coaching.advice.exact_review import ExactAssessment
from py2048.coaching.advice.goals import MARKS
from py2048.coaching.advice.habit_review import HabitReview
from py2048.coaching.advice.review import (
    Assessment,
    Error,
    Findings,
    accuracy_of,
    nothing_to_review,
    obstacle,
)
from py2048.coaching.advice.weighing import Weighing
from py2048.coaching.library.hints import hint_of, sentence
from py2048.coaching.runners import exact_search, method_runner, runner_for
from py2048.direction import Direction
from py2048.engine.playing import PlayedGame
from py2048.game.replays import read_replay
from py2048.game.rules import Rules
from py2048.game.transcript import Transcript
from py2048.habits.rules import HABITS
from py2048.perfect_play.tables import UnreachableError
from py2048.solver.grids import Grid

if TYPE_CHECKING:
    from py2048.coaching.advice.weighing import Judge

WAY_OUT_SEARCHES = 3000
NO_TABLES = (
    "The moves cannot be marked: either no game from an opening comes near this one's tiles, or "
    "this system forbids machine code."
)


@dataclass(frozen=True)
class Mistake:
    """Move number `move`, counted from 1, which was made on `grid`. Its mark goes by `loss`."""

    move: int
    played: Direction
    best: Direction
    mark: str
    chance: float | None
    best_chance: float | None
    reason: str | None
    grid: Grid = field(repr=False)
    loss: float = 0.0


@dataclass(frozen=True)
class Stage:
    """The `moves` from number `first` on, during which `tile` was the next to make."""

    tile: int
    first: int
    moves: int
    accuracy: float


@dataclass(frozen=True)
class Review:
    """Where the coach cannot judge the game, `accuracy` is None and `note` says why.

    Chances are of `goal`, with the coach playing on, or on a small board `exact`, with perfect
    play. The game's first chance, less `play`, plus `luck`, is its last.

    `habits` has the share of moves that kept each habit, or None if it applied to none, and
    `judged` how many it applied to. `work_on` names the weakest habit, or is "ahead" for a loss
    that none explains. `slips` has the numbers of the moves to look at again, and
    `advice` says what to do about it.
    """

    moves: int
    score: int
    grid: Grid
    note: str
    accuracy: float | None = None
    goal: int | None = None
    play: float | None = None
    luck: float | None = None
    marks: tuple[str, ...] = field(default=(), repr=False)
    mistakes: tuple[Mistake, ...] = field(default=(), repr=False)
    habits: dict[str, float | None] = field(default_factory=dict, hash=False)
    judged: dict[str, int] = field(default_factory=dict, hash=False)
    work_on: str | None = None
    slips: tuple[int, ...] = ()
    advice: str = ""
    stages: tuple[Stage, ...] = field(default=(), repr=False)
    exact: bool = False


def review(
    game: PlayedGame | Transcript | str, progress: Callable[[float], object] | None = None
) -> Review:
    """Review what `play` returns, or the text of a replay link or a 2048verse replay.

    `progress` is called now and then with the share that is done.
    """
    if isinstance(game, PlayedGame):
        game = game.transcript()
    elif isinstance(game, str):
        game = read_replay(game)
    elif not isinstance(game, Transcript):
        raise TypeError(f"review takes a played game or a replay's text, not {type(game).__name__}")
    last = game.opening()
    for _, made in game.walk():
        last = made.after
    found = Review(len(game.moves), last.score, game.rules.rows_of(last.cells), obstacle(game))
    if nothing_to_review(game):
        return replace(found, habits={habit.name: None for habit in HABITS})
    found = _with_habits(found, game, last.cells)
    return found if obstacle(game) else _with_marks(found, game, progress)


def _with_habits(review: Review, game: Transcript, last: tuple[int, ...]) -> Review:
    found = HabitReview(game)
    # Looking for the way out of a lost game is more work than all of its moves.
    work = len(game.moves) + (0 if game.rules.can_slide(last) else WAY_OUT_SEARCHES)
    with method_runner(searches=work) as method:
        for _ in found.go_through(method):
            pass
    focus = found.focus
    return replace(
        review,
        habits=found.shares(fewest=1),
        judged=found.applied,
        work_on=focus.name if focus else None,
        slips=tuple(slip.index + 1 for slip in found.worst),
        advice=f"{found.headline()}. {found.advice()}",
    )


def _with_marks(
    review: Review, game: Transcript, progress: Callable[[float], object] | None
) -> Review:
    def go_through(shares: Iterator[float]) -> None:
        for share in shares:
            if progress is not None:
                progress(share)

    rules, cells = game.rules, game.opening().cells
    if not rules.is_small:
        with runner_for(rules, cells, searches=len(game.moves)) as coach:
            found = Assessment(game)
            go_through(found.go_through(coach))
            return _with_findings(review, rules, found, coach)
    if search := exact_search(rules, cells):
        with suppress(UnreachableError):
            exact = ExactAssessment(game)
            go_through(exact.go_through(search.tables))
            return replace(_with_findings(review, rules, exact, search.tables), exact=True)
    return replace(review, note=NO_TABLES)


def _with_findings(review: Review, rules: Rules, found: Findings, judge: "Judge") -> Review:
    return replace(
        review,
        note=found.note(),
        accuracy=found.accuracy,
        goal=found.goal,
        play=None if found.is_unsure else found.cost,
        luck=None if found.is_unsure else found.luck,
        marks=tuple(MARKS[mark] for mark in found.marks),
        mistakes=tuple(
            _mistake(error, Weighing(judge, rules, error.cells, found.goal))
            for error in found.errors
        ),
        stages=tuple(
            Stage(stage.tile, stage.first + 1, stage.length, accuracy_of([stage]))
            for stage in found.stages
        ),
    )


def _mistake(error: Error, weighed: Weighing) -> Mistake:
    moves, played = hint_of(weighed).moves, Direction(error.played)
    best = next(iter(moves))
    reasons = [
        sentence(direction, text)
        for direction in (played, best)
        if (text := moves[direction].reason)
    ]
    return Mistake(
        move=error.index + 1,
        played=played,
        best=best,
        mark=MARKS[weighed.marks[played]],
        chance=moves[played].chance,
        best_chance=moves[best].chance,
        reason=reasons[0] if reasons else None,
        grid=weighed.rules.rows_of(weighed.cells),
        loss=error.loss,
    )
