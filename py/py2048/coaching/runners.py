"""Which back end runs the library's searches."""

import functools
import math
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING

from py2048.coaching.advice.exact import ExactSearch
from py2048.coaching.advice.searches import fits
from py2048.coaching.kernels import judging, simple, teaching
from py2048.game.rules import Rules
from py2048.kernels.interpreted import InterpretedRunner
from py2048.kernels.record import Kernel
from py2048.perfect_play.tables import SPACING, Tables, UnreachableError

if TYPE_CHECKING:
    from py2048.coaching.advice.weighing import Judge
    from py2048.kernels.runner import Runner

# Interpreting this much work takes about as long as compiling a kernel. A unit of work is a search
# of the coach, or 300 of the method's, which are quick to interpret and slow to compile.
MOST_INTERPRETED = 30

_interpreting = threading.RLock()  # Interpreted, a kernel has one set of tables for all threads.
_work_done: defaultdict[Kernel, float] = defaultdict(float)


def compiled(kernel: Kernel) -> "Runner":
    """This thread's runner of a kernel as machine code. The compiler loads on first use."""
    from py2048.kernels.machine_code import this_threads_runner

    return this_threads_runner(kernel)


def _can_compile() -> bool:
    from py2048.kernels.machine_code import can_run

    return can_run()


@contextmanager
def _runner(kernel: Kernel, work: float) -> "Iterator[Runner]":
    """A process interprets a kernel until compiling it would have been quicker."""
    _work_done[kernel] += work
    if _work_done[kernel] > MOST_INTERPRETED and _can_compile():
        yield compiled(kernel)
    else:
        with _interpreting:
            yield InterpretedRunner()


def runner_for(
    rules: Rules, cells: tuple[int, ...], searches: int
) -> "AbstractContextManager[Runner]":
    """A runner of the coach, or else of the simpler search, for about so many searches."""
    if not fits(rules, cells):
        return _runner(simple.KERNEL, math.inf)
    # The coach searches a crowded board for longer.
    return _runner(judging.KERNEL, searches * (1 if cells.count(0) > 3 else 4))


@functools.lru_cache(maxsize=2)
def _tables(rules: Rules) -> Tables:
    from py2048.perfect_play.library import WaitingTables

    return WaitingTables(rules, SPACING)


def exact_search(rules: Rules, cells: tuple[int, ...]) -> ExactSearch | None:
    """The exact search of a grid, if it has one. The first for its rules solves the board."""
    try:
        return ExactSearch(_tables(rules), cells) if rules.is_small and _can_compile() else None
    except UnreachableError:
        return None


def judge_for(
    rules: Rules, cells: tuple[int, ...], searches: int
) -> "AbstractContextManager[Judge]":
    """A small board's tables if they can value this grid, or else what `runner_for` gives."""
    search = exact_search(rules, cells)
    return nullcontext(search.tables) if search else runner_for(rules, cells, searches)


def method_runner(searches: float) -> "AbstractContextManager[Runner]":
    """A runner of the method, for about so many searches."""
    return _runner(teaching.KERNEL, searches / 300)
