"""A bot in the subset, compiled into the kernel that plays batches of games."""

import copy
import functools
from array import array
from collections.abc import Callable

from py2048 import direction
from py2048.engine import compiled_forms, playout
from py2048.engine.bot import Bot
from py2048.engine.errors import PolicyError
from py2048.engine.layout import Layout, layout
from py2048.engine.playout import (
    CHOICE,
    GAMES,
    HEADER_SIZE,
    MOVES,
    PLAYING,
    RESULT_SIZE,
    play_turns,
)
from py2048.kernels.record import Kernel, zeros
from py2048.kernels.runner import CompiledRunner
from py2048.simulation.results.tally import Count, count_games, room_for_counts

MAX_GAMES = 1 << 17  # A batch has at most this many.
MAX_MOVES = 1 << 18  # Each move adds at least 2 to a board that holds at most 16 tiles of 32768.
MAX_SCORE = 16 * 14 * 32768

NewRunner = Callable[[Kernel], CompiledRunner]  # This is the class of a back end's runners.

# Runners have their own copies of these tables, so all kernels can name the same ones.
_STATE = array("Q", [0]) * playout.STATE_SIZE
_STREAM = array("Q", [0])
_RESULTS = zeros("q", MAX_GAMES * RESULT_SIZE)
_LOG = zeros("B", MAX_MOVES)


def _load_stream() -> int:
    return _STREAM[0]


def _store_stream(state: int) -> None:
    _STREAM[0] = state


def play_and_log(
    state: "array[int]", results: "array[int]", scratch: "array[int]", log: bytearray, turns: int
) -> int:
    """Do what `play_turns` does, and log the moves if the batch has only one game."""
    is_logged = state[GAMES] == 1
    for _ in range(turns if is_logged else 1):
        move = state[HEADER_SIZE + MOVES]
        status = play_turns(state, results, scratch, 1 if is_logged else turns)
        log[move] = state[CHOICE] & 15  # The next try writes over one that fails.
        if status != PLAYING:
            return status
    return PLAYING


@functools.cache
def _counting_kernel() -> Kernel:
    counts, found = zeros("i", MAX_SCORE // 4 + 1), room_for_counts(MAX_GAMES)
    count = functools.partial(count_games, _RESULTS, counts, found)
    return Kernel("counting", [count], shared=[_RESULTS, found], private=[counts])


class CompiledCount:
    """A `tally.Count` for one thread. Interpreted, counting would take as long as random play."""

    def __init__(self, new_runner: NewRunner) -> None:
        kernel = _counting_kernel()
        (self._count,), (_, self._found) = kernel.entries, kernel.shared
        self._runner = new_runner(kernel)

    def __call__(self, results: "array[int]") -> "array[int]":
        self._runner.write(_RESULTS, results.tobytes())
        length = self._runner.call(self._count, len(results) // RESULT_SIZE)
        return array("q", self._runner.read(self._found, 8 * length))


class CompiledOnlyError(PolicyError):
    """A fault of the compiled policy that the interpreter did not repeat."""


class CompiledBot:
    """A compiled `playout.play_turns`, with a bot inside it and a scratch. It serves one thread.

    Making one raises `Unsupported` if the bot is outside the subset.
    """

    def __init__(self, bot: Bot, wanted: Layout, new_runner: NewRunner) -> None:
        self._scratch = bot.new_scratch()
        tables = _STATE, _RESULTS, self._scratch, _LOG
        self._play = functools.partial(play_and_log, *tables)
        own: dict[object, object] = {
            direction.load_stream: _load_stream,
            direction.store_stream: _store_stream,
            layout: lambda: wanted,
        }
        # Games are played side by side, so a bot that writes to tables of its own is refused.
        self._kernel = Kernel(
            bot.name,
            entries=[self._play],
            shared=tables,
            private=[_STREAM],
            replace=compiled_forms.FORMS | bot.substitutes() | own,
            watched=_STATE,
        )
        self._new_runner = new_runner
        self._start()

    def _start(self) -> None:
        self._runner = self._new_runner(self._kernel)
        self.count: Count = CompiledCount(self._new_runner)

    def for_another_thread(self) -> "CompiledBot":
        other = copy.copy(self)
        other._start()
        return other

    def run(self, state: "array[int]", results: "array[int]", turns: int) -> int:
        """Do what `play_turns` does."""
        self._runner.write(_STATE, state.tobytes())
        try:
            status = self._runner.call(self._play, turns)
        finally:
            state[:] = self.state_now()
        if status == playout.FINISHED:
            results[:] = self._numbers_in(_RESULTS, len(results))
        return status

    def scratch(self) -> "array[int]":
        return self._numbers_in(self._scratch, len(self._scratch))

    def state_now(self) -> "array[int]":
        """Read the state, which another thread may do in the middle of a call."""
        return array("Q", self._runner.read(_STATE, 8 * len(_STATE)))

    def logged_moves(self, count: int) -> bytearray:
        """Read the first directions of the last game that was played in a batch of its own."""
        return self._runner.read(_LOG, count)

    def _numbers_in(self, table: object, count: int) -> "array[int]":
        return array("q", self._runner.read(table, 8 * count))
