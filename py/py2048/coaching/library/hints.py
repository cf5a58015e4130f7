"""`hint`, and what it returns."""

from dataclasses import dataclass, field, replace
from numbers import Integral
from typing import NamedTuple

from py2048.coaching.advice import hints, searches
from py2048.coaching.advice.goals import MARKS
from py2048.coaching.advice.method_hints import exact_method_hint, method_hint
from py2048.coaching.advice.weighing import Weighing
from py2048.coaching.runners import exact_search, judge_for, method_runner, runner_for
from py2048.direction import Direction
from py2048.engine import to_grid
from py2048.game.rules import Rules, rules_of
from py2048.solver.grids import GridError, Rows, rules_and_cells

STYLES = ("coach", "method")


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
        return sentence(*reasons[0]) if reasons else None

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
        return hint_of(Weighing(judge, rules, cells))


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


def _method_hint(rules: Rules, cells: tuple[int, ...]) -> Hint:
    """The method's advice, with the coach's figures for each move where it has them."""
    with method_runner(searches=1) as method:
        if search := exact_search(rules, cells):
            found = exact_method_hint(method, search, cells)
            figures = hint_of(Weighing(search.tables, rules, cells))
        elif searches.fits(rules, cells):
            with runner_for(rules, cells, searches=2) as coach:
                found = method_hint(method, coach, rules, cells)
                figures = hint_of(Weighing(coach, rules, cells))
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


def hint_of(weighed: Weighing) -> Hint:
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


def sentence(direction: Direction, reason: str) -> str:
    return f"{str(direction.name).capitalize()} {reason}."
