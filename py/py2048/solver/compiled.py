"""The compiled kernel.py as a `strategy.Walker`. This file also runs under MicroPython."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.kernels import Kernel

BUDGET = 1_500_000  # positions to try on a 5x5 or 6x6 grid, which takes a second or two
MAX_CELLS = 400
GOING, ENDED_WHOLE, ENDED_SHORT, FULL = range(4)


class TooLargeError(Exception):
    """More positions than the kernel's memory holds, or more text than MicroPython reads well."""


class CompiledWalker:
    def __init__(self, kernel: "Kernel") -> None:
        self._kernel = kernel
        self.top = self.count = self._moves = 0

    def begin(self, start: bytes, order: int, goal: int, max_moves: int, width: int) -> None:
        self._kernel.write("start", start)
        self._kernel.call("begin", int(len(start) ** 0.5 + 0.5), order, goal, max_moves, width)

    def advance(self, max_count: int) -> "bool | None":
        status, self.top, self.count, self._moves = self._kernel.call("advance", max_count)
        if status == FULL:
            raise TooLargeError
        return None if status == GOING else bool(status == ENDED_WHOLE)

    def route(self) -> list[int]:
        return list(self._kernel.read("route", self._moves))[::-1]
