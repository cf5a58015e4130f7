"""The solved goals of one small board. This file also runs under MicroPython."""

import struct

from py2048.game.grid import DIRECTIONS, exponent_of
from py2048.game.rules import SMALL_CELLS, Rules
from py2048.perfect_play import kernel
from py2048.perfect_play.layout import key_shifts, view_shifts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from py2048.kernels.record import Table
    from py2048.kernels.runner import Runner

SCORE = 0  # This goal stands for the highest expected score. Any other is a tile.
SPACING = 10  # With this spacing, the tables of hints are small and a hint is still quick.


class UnsolvedError(Exception):
    """The table for `goal` is needed, and has not been worked out."""

    def __init__(self, goal: int) -> None:
        super().__init__(goal)
        self.goal = goal


class UnreachableError(ValueError):
    """A grid is so far from any that a game can reach that the tables cannot value it."""


def largest_tile(rules: Rules) -> int:
    """The largest tile that a game can make. It takes every cell, and ends with a spawned 4."""
    return (2 if rules.fours else 1) << rules.cell_count


class Tables:
    """Values under perfect play, for each goal that has been worked out.

    Of every `spacing` layers, only the first two are kept. The kernel works the others out again,
    for just the boards that can follow a grid.
    """

    def __init__(self, runner: "Runner", rules: Rules, spacing: int) -> None:
        self.rules = rules
        self._runner = runner
        self._spacing = spacing
        # These two describe the goal that was worked out last.
        self.opening, self.afterstates = 0.0, 0
        for table, rows in (
            (kernel.KEY_SHIFTS, key_shifts(rules)),
            (kernel.VIEW_SHIFTS, view_shifts(rules)),
        ):
            runner.write(
                table, b"".join([bytes(row + [0] * SMALL_CELLS)[:SMALL_CELLS] for row in rows])
            )
        runner.call(kernel.set_rules, rules.rows, rules.columns, rules.fours)

    def has(self, goal: int) -> bool:
        return bool(self._ends()[exponent_of(goal)])

    def extents(self) -> "list[tuple[Table, int]]":
        """The kernel's tables that hold all that is solved, each with its number of bytes."""
        kept, layers = 4 * max(self._ends()), 4 * kernel.GOALS * kernel.LAYERS
        return [
            (kernel.KEYS, kept),
            (kernel.VALUES, kept),
            (kernel.KEPT_FIRSTS, layers),
            (kernel.KEPT_COUNTS, layers),
            (kernel.SOLVED, 4 * kernel.GOALS),
        ]

    def work_out(self, goal: int) -> "Iterator[float]":
        """Solve a goal, while no other is being solved. Yields roughly the share that is done."""
        call, exponent = self._runner.call, exponent_of(goal)
        call(kernel.begin, exponent)
        counts = [0, 0]  # Two tiles make a layer of 2 or more.
        while len(counts) <= 4 or counts[-1] or counts[-2]:
            layer = len(counts)
            counts.append(call(kernel.collect, layer, exponent, layer % self._spacing < 2))
            yield min(layer / (goal or largest_tile(self.rules)), 1) / 2
        total, done = sum(counts), 0
        for layer in range(len(counts) - 1, 1, -1):
            call(kernel.weigh, layer, exponent)
            done += counts[layer]
            yield (1 + done / total) / 2
        self.opening = call(kernel.finish, exponent) / _unit(goal)
        self.afterstates = total

    def require(self, goal: int) -> None:
        if not self.has(goal):
            raise UnsolvedError(goal)

    def moves(self, cells: tuple[int, ...], goal: int) -> dict[int, float]:
        """For each direction that changes a grid, its chance of the goal or its points to come."""
        if goal and max(cells) >= goal:
            return dict.fromkeys(self.rules.slides(cells), 1.0)
        if max(cells) <= largest_tile(self.rules):
            self.require(goal)
            self._runner.write(kernel.GRID, bytes([exponent_of(tile) for tile in cells]))
            values = {
                direction: self._runner.call(kernel.rate, action, exponent_of(goal))
                for action, direction in enumerate(DIRECTIONS)
            }
            if kernel.UNKNOWN not in values.values():
                return {each: values[each] / _unit(goal) for each in values if values[each] >= 0}
        raise UnreachableError(f"no game of {self.rules.shape} can reach that grid")

    def _ends(self) -> tuple[int, ...]:
        content = self._runner.read(kernel.SOLVED, 4 * kernel.GOALS)
        return struct.unpack(f"<{kernel.GOALS}I", content)


def _unit(goal: int) -> int:
    return kernel.CERTAIN if goal else kernel.POINT
