"""The solver's kernel as a `strategy.Walker`. This file also runs under MicroPython."""

from py2048.game.rules import Rules
from py2048.kernels.light import TooLargeError
from py2048.solver import kernel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.kernels.runner import Runner

BUDGET = 1_500_000  # A 5x5 or 6x6 grid gets this many positions, which take a second or two.


class CompiledWalker:
    """Walks with a runner of `kernel.KERNEL`. It raises TooLargeError if its tables fill up."""

    def __init__(self, runner: "Runner") -> None:
        self._runner = runner
        self.top = self.count = self._moves = 0

    def begin(
        self, start: bytes, rules: Rules, order: int, goal: int, max_moves: int, width: int
    ) -> None:
        self._runner.write(kernel.START, start)
        self._runner.call(kernel.begin, rules.rows, rules.columns, order, goal, max_moves, width)

    def advance(self, max_count: int) -> "bool | None":
        progress = self._runner.call(kernel.advance, max_count)
        self.top, self.count, self._moves = progress.top, progress.positions, progress.moves
        if progress.status == kernel.FULL:
            raise TooLargeError
        return None if progress.status == kernel.GOING else progress.status == kernel.ENDED_WHOLE

    def route(self) -> list[int]:
        return list(self._runner.read(kernel.ROUTE, self._moves))[::-1]
