"""The kernels that run as machine code. Their libraries load on first use, and may fail to."""

import copy
from array import array
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from py2048 import direction
from py2048.compilers.wasm import Unsupported
from py2048.engine import playout
from py2048.engine.bot import Bot, describe
from py2048.simulation.players import ENDLESS, BotKernel
from py2048.simulation.tally import Count, count_interpreted
from py2048.simulation.wasm import CompiledCount, WasmKernel


class CompilerBroken(Unsupported):
    """The compiler cannot be used at all, whatever the bot."""


@contextmanager
def _using(library: str) -> Iterator[None]:
    """We use internals of both libraries, which a new version may move."""
    try:
        yield
    except Unsupported:
        raise
    except Exception as error:
        cause = describe(error).partition("\n")[0]
        raise CompilerBroken(f"{library} cannot be used ({cause})") from error


def compile_kernel(bot: Bot) -> BotKernel:
    """For a bot in the subset. Raises `Unsupported`."""
    with _using("Numba's llvmlite"):
        from py2048.compilers.llvm import NativeCode

        return WasmKernel(bot, NativeCode)


class NumbaKernel:
    """A `BotKernel` for a bot beyond the subset, or with no source. It may raise `Unsupported`."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        with _using("Numba"):
            from py2048.compilers import native

            own_stream = {
                direction.load_stream: native.load_register,
                direction.store_stream: native.store_register,
            }
            try:
                self._play = native.compile_function(
                    playout.play_turns, bot.substitutes() | own_stream
                )
                self._start()
                self.run(playout.new_state(0, 0, games=0, lanes=0, scratch=0), array("q"), 0)
            except native.NotCompilable as error:
                raise Unsupported(str(error)) from error

    def _start(self) -> None:
        self._scratch, self._state = self._bot.new_scratch(), array("q")
        self.count: Count = count_interpreted
        with suppress(CompilerBroken), _using("llvmlite"):
            from py2048.compilers.llvm import NativeCode

            self.count = CompiledCount(NativeCode)

    def for_another_thread(self) -> "NumbaKernel":
        other = copy.copy(self)
        other._start()
        return other

    def run(
        self, state: "array[int]", results: "array[int]", turns: int, fuel: int = ENDLESS
    ) -> int:
        self._state = state
        return int(self._play(state, results, self._scratch, turns, max_loops=fuel))

    def scratch(self) -> "array[int]":
        return self._scratch[:]

    def state_now(self) -> "array[int]":
        return self._state
