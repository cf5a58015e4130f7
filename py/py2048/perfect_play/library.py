"""`perfect`, as the library offers it."""

import functools
import threading
from array import array
from collections.abc import Callable
from numbers import Integral

from py2048.direction import Direction
from py2048.game.grid import is_tile
from py2048.game.rules import SMALL_CELLS, Rules, rules_of
from py2048.kernels.record import Kernel, zeros
from py2048.perfect_play import kernel
from py2048.perfect_play.tables import SCORE, Tables, largest_tile
from py2048.solver.grids import GridError, Rows, rules_and_cells

Progress = Callable[[float], object]

ALL_VALUES = zeros("I", len(kernel.KEYS))
WHOLE_KERNEL = Kernel(
    "perfect",
    kernel.KERNEL.entries,
    [table for table in kernel.KERNEL.shared if table is not kernel.VALUES] + [ALL_VALUES],
    kernel.KERNEL.private,
    replace={kernel.kept_values: lambda: ALL_VALUES},
)


class NoMachineCodeError(RuntimeError):
    """The system forbids machine code, and interpreting the kernel would take hours."""


class WaitingTables(Tables):
    """Tables that work a goal out when it is first needed. Threads may share them."""

    def __init__(self, rules: Rules, spacing: int) -> None:
        if not rules.is_small:
            raise ValueError(
                f"{rules.shape} has too many positions to solve: perfect play is for boards of up "
                f"to {SMALL_CELLS} cells, such as 3x3 and 2x4"
            )
        from py2048.kernels.machine_code import MachineCodeRunner, can_run

        if not can_run():
            raise NoMachineCodeError("perfect play needs machine code, which this system forbids")
        self.runner = MachineCodeRunner(WHOLE_KERNEL)
        self._lock = threading.RLock()
        super().__init__(self.runner, rules, spacing)

    def require(self, goal: int, progress: Progress | None = None) -> None:
        with self._lock:
            for share in () if self.has(goal) else self.work_out(goal):
                if progress is not None:
                    progress(share)

    def moves(self, cells: tuple[int, ...], goal: int) -> dict[int, float]:
        with self._lock:
            return super().moves(cells, goal)


class Solved:
    """A small board, solved for the chance of `goal` or, if that is None, for the score.

    `opening` is the mean value of all openings. `afterstates` counts the boards that a game can
    have after a slide and before the goal, with mirror images counted once.
    """

    def __init__(self, rules: Rules, goal: int | None, progress: Progress | None = None) -> None:
        self.size, self.fours, self.goal = rules.shape, rules.fours, goal
        self._tables = WaitingTables(rules, spacing=2)
        # Every tile that cannot be made has the same table.
        self._aim = min(goal or SCORE, 2 * largest_tile(rules))
        self._tables.require(self._aim, progress)
        self.opening, self.afterstates = self._tables.opening, self._tables.afterstates

    def __repr__(self) -> str:
        return f"Solved(size={self.size!r}, goal={self.goal}, opening={self.opening:.6f})"

    def moves(self, grid: Rows) -> dict[Direction, float]:
        """The value of each move that changes a grid: its chance, or the points still to come."""
        rules, cells = rules_and_cells(grid)
        if rules.shape != self.size:
            raise GridError(f"The grid is {rules.shape}, not {self.size}.")
        values = self._tables.moves(cells, self._aim)
        return {Direction(direction): value for direction, value in values.items()}


def perfect(
    size: Rules | int | str,
    goal: int | None = None,
    fours: float | None = None,
    progress: Progress | None = None,
) -> Solved:
    """Solve a board of up to nine cells, for the chance of a tile or else for the score.

    `fours` is the chance that a spawn is a 4. `progress` is called often with the share done.
    """
    rules = rules_of(size, fours)
    # A 2 or a 4 can be spawned, so making one would say nothing of the play.
    if goal is not None and not (isinstance(goal, Integral) and is_tile(int(goal)) and goal >= 8):
        raise ValueError(f"the goal must be a tile of 8 or more, such as 256, not {goal!r}")
    return Solved(rules, None if goal is None else int(goal), progress)


@functools.lru_cache(maxsize=1)
def score_layers(rules: Rules) -> "tuple[array[int], ...]":
    """All the keys of a board, their points to come, and each layer's first place and count."""
    try:
        tables = WaitingTables(rules, spacing=2)
    except NoMachineCodeError as error:
        raise ValueError(str(error)) from None
    tables.require(SCORE)

    def copy(table: object, length: int) -> "array[int]":
        items = array("I")
        items.frombytes(tables.runner.view(table)[:length].cast("B"))
        return items

    return (
        copy(kernel.KEYS, tables.afterstates),
        copy(ALL_VALUES, tables.afterstates),
        copy(kernel.KEPT_FIRSTS, kernel.LAYERS),
        copy(kernel.KEPT_COUNTS, kernel.LAYERS),
    )
