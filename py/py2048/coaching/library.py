"""`hint` and `review`, as the library offers them."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from numbers import Integral
from typing import TYPE_CHECKING, NamedTuple

from py2048.coaching.advice import hints, searches
from py2048.coaching.advice.exact_review import ExactAssessment
from py2048.coaching.advice.goals import MARKS
from py2048.coaching.advice.habit_review import HabitReview
from py2048.coaching.advice.method_hints import exact_method_hint, method_hint
from py2048.coaching.advice.review import (
    Assessment,
    Error,
    Findings,
    accuracy_of,
    nothing_to_review,
    obstacle,
)
from py2048.coaching.advice.weighing import Weighing
from py2048.coaching.runners import exact_search, judge_for, method_runner, runner_for
from py2048.direction import Direction
from py2048.engine import to_grid
from py2048.engine.playing import PlayedGame
from py2048.game.replays import read_replay
from py2048.game.rules import Rules, rules_of
from py2048.game.transcript import Transcript
from py2048.habits.rules import HABITS
from py2048.perfect_play.tables import UnreachableError
from py2048.solver.grids import Grid, GridError, Rows, rules_and_cells

if TYPE_CHECKING:
    from py2048.coaching.advice.weighing import Judge

STYLES = ("coach", "method")
WAY_OUT_SEARCHES = 3000
NO_TABLES = (
    "The moves cannot be marked: either no game from an opening comes near this one's tiles, or "
    "this system forbids machine code."
)


class Choice(NamedTuple):
    """One move of a position. What the coach cannot say is None."""

    chance: float | None
    mark: str | None
    reason: str | None


class Spawn(NamedTuple):
    """A new tile, with its row and column counted from 0, and the chance that it leaves."""

    tile: int
    row: int
    column: int
    chance: float | None


@dataclass(frozen=True)
class Hint:
    """`moves` has each direction that changes the grid, best first, with its chance of `goal`.

    In the method's style, `habit` is the name of the habit that `reason` speaks of, if any.
    """

    best: Direction | None
    goal: int | None
    safe: int | None
    moves: dict[Direction, Choice]
    note: str
    _weighed: Weighing | None = field(repr=False, compare=False)
    habit: str | None = None
    _reason: str | None = field(default=None, repr=False)

    @property
    def exact(self) -> bool:
        """Whether the chances and the order of the moves are proven."""
        return self._weighed is not None and self._weighed.exact

    @property
    def chance(self) -> float | None:
        """The best move's chance of `goal`."""
        return None if self.best is None else self.moves[self.best].chance

    @property
    def reason(self) -> str | None:
        """A sentence for the best move, or else against another."""
        if self._reason is not None:
            return self._reason
        reasons = [
            (direction, each.reason) for direction, each in self.moves.items() if each.reason
        ]
        return _sentence(*reasons[0]) if reasons else None

    def punishing_spawn(self, direction: int) -> Spawn | None:
        """The worst spawn after a move. The simpler search knows only those of a reason."""
        if direction not in self.moves:
            raise ValueError(f"{direction!r} is not a direction that changes this grid")
        if self._weighed is None:
            return None
        if self._weighed.simple and not self._weighed.can_be_punished(direction):
            return None
        rules, cells = self._weighed.rules, self._weighed.cells
        with judge_for(rules, cells, searches=2 * cells.count(0) + 2) as judge:
            cell, tile, chance = self._weighed.punishing_spawn(judge, direction)
        row, column = divmod(cell, rules.columns)
        return Spawn(tile, row, column, chance)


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


def hint(
    grid: Rows | int,
    style: str = "coach",
    size: int | str | None = None,
    fours: float | None = None,
) -> Hint:
    """Advice for rows of tiles, or for a 64-bit board.

    The "coach" style gives the strongest move. The "method" style gives one that a person can
    learn from, with a reason that names the habit. `fours` is the chance that a spawn is a 4. A
    board with a smaller `size` has its grid in the top left.
    """
    if style not in STYLES:
        raise ValueError(f"the style must be 'coach' or 'method', not {style!r}")
    rules, cells = _position(grid, size, fours)
    if style == "method":
        return _method_hint(rules, cells)
    with judge_for(rules, cells, searches=1) as judge:
        return _hint(Weighing(judge, rules, cells))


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


def _position(
    grid: Rows | int, size: int | str | None, fours: float | None
) -> tuple[Rules, tuple[int, ...]]:
    """The rules and the cells that the arguments of `hint` stand for."""
    stated = rules_of(4 if size is None else size, fours)
    if isinstance(grid, Integral | int):
        whole = to_grid(int(grid))
        grid = rows = [row[: stated.columns] for row in whole[: stated.rows]]
        if sum(map(sum, rows)) != sum(map(sum, whole)):
            raise GridError(f"The board has tiles outside its top left {stated.shape}.")
    found, cells = rules_and_cells(grid)
    if size is not None and found.shape != stated.shape:
        raise GridError(f"The grid is {found.shape}, not {stated.shape}.")
    return Rules(found.rows, found.columns, stated.fours), cells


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


def _method_hint(rules: Rules, cells: tuple[int, ...]) -> Hint:
    """The method's advice, with the coach's figures for each move where it has them."""
    with method_runner(searches=1) as method:
        if search := exact_search(rules, cells):
            found = exact_method_hint(method, search, cells)
            figures = _hint(Weighing(search.tables, rules, cells))
        elif searches.fits(rules, cells):
            with runner_for(rules, cells, searches=2) as coach:
                found = method_hint(method, coach, rules, cells)
                figures = _hint(Weighing(coach, rules, cells))
        else:
            moves = {Direction(each): Choice(None, None, None) for each in rules.slides(cells)}
            note = f"{hints.limit(rules)}, so this advice goes by the habits alone."
            found, figures = (
                method_hint(method, None, rules, cells),
                Hint(None, None, None, moves, note, None),
            )
    if found.best is None:
        return replace(figures, note=found.sentence)
    best = Direction(found.best)
    moves = {best: figures.moves[best]} | figures.moves
    habit = found.habit.name if found.habit else None
    return replace(figures, best=best, moves=moves, habit=habit, _reason=found.sentence)


def _hint(weighed: Weighing) -> Hint:
    def standing(direction: int) -> tuple[bool, bool, float]:
        return (
            direction != weighed.best,
            direction not in weighed.winning,
            -weighed.ratings[direction],
        )

    moves = {
        Direction(direction): Choice(
            weighed.chances.get(direction),
            MARKS[weighed.marks[direction]] if direction in weighed.marks else None,
            weighed.reasons[direction].text if direction in weighed.reasons else None,
        )
        for direction in sorted(weighed.ratings, key=standing)
    }
    best, note = next(iter(moves), None), hints.note(weighed)
    return Hint(best, weighed.goal or None, weighed.safe or None, moves, note, weighed)


def _mistake(error: Error, weighed: Weighing) -> Mistake:
    moves, played = _hint(weighed).moves, Direction(error.played)
    best = next(iter(moves))
    reasons = [
        _sentence(direction, text)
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


def _sentence(direction: Direction, reason: str) -> str:
    return f"{str(direction.name).capitalize()} {reason}."
