"""The tables of perfect play in the light worker. It holds those of one small board at a time."""

import time

from py2048.coaching.advice.exact import ExactSearch, tiles_to_make
from py2048.game.rules import Rules, read_rules
from py2048.jobs import JobError, Updates
from py2048.kernels import light
from py2048.perfect_play import kernel
from py2048.perfect_play.tables import SCORE, SPACING, Tables, UnreachableError, UnsolvedError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.messages import Pending

REPORT_SECONDS = 0.01  # Other jobs get a turn this often.
NO_MEMORY = "There is not enough memory to work out the exact chances."


class _Held:
    def __init__(self) -> None:
        self.runner: light.LightRunner | None = None
        self.tables: Tables | None = None
        self.jobs = 0  # Only the last `work_out` to start may change the tables.


_held = _Held()


def held_tables(rules: Rules) -> Tables:
    """Raises UnsolvedError unless `work_out` has started on these rules."""
    if _held.tables is None or _held.tables.rules != rules:
        raise UnsolvedError(rules.winning_tile)
    return _held.tables


def pending(rules: Rules, error: UnsolvedError) -> "dict[str, Pending]":
    """The part of an update that has the page ask for `work_out`."""
    return {"pending": {"size": str(rules), "goal": error.goal}}


def exact_search(
    rules: Rules, cells: tuple[int, ...]
) -> "tuple[ExactSearch | None, dict[str, Pending]]":
    """The exact search of a grid if it can be had now, and else what is `pending`, if anything."""
    try:
        return ExactSearch(held_tables(rules), cells) if rules.is_small else None, {}
    except UnsolvedError as error:
        return None, pending(rules, error)
    except UnreachableError:
        return None, {}


def work_out(size: str, goal: int) -> Updates:
    """Solve a board for the score, or else for each tile from its winning one up.

    An update's `solved` says whether there may be a new table to ask.
    """
    _held.jobs += 1
    job = _held.jobs
    for update in _steps(read_rules(size), goal):
        yield update
        if job != _held.jobs:
            return


def _steps(rules: Rules, wanted: int) -> Updates:
    try:
        runner = _held.runner = _held.runner or (yield from light.borrow(kernel.KERNEL))
    except MemoryError:
        raise JobError(NO_MEMORY) from None
    if _held.tables is None or _held.tables.rules != rules:
        _held.tables, tables = None, Tables(runner, rules, SPACING)
        yield from runner.recall(rules.shape, str(rules))
        _held.tables = tables
    tables = _held.tables
    yield {"solved": tables.has(rules.winning_tile)}
    for goal in [SCORE] if wanted == SCORE else tiles_to_make(rules, (0,)):
        if tables.has(goal):
            continue
        due = 0.0
        for _ in tables.work_out(goal):
            if time.time() >= due:
                yield {"solved": False}
                due = time.time() + REPORT_SECONDS
        yield {"solved": True}
        runner.keep(rules.shape, str(rules), tables.extents())
