"""The playout kernel with a bot inside it, through the translator: for the page, or for LLVM."""

import copy
import functools
from array import array
from collections.abc import Callable
from typing import Any

from py2048 import direction
from py2048.compilers.wasm import Instance, Module, translate
from py2048.engine import playout
from py2048.engine.bot import Bot
from py2048.engine.playout import (
    CHOICE,
    GAMES,
    HEADER_SIZE,
    MOVES,
    PLAYING,
    RESULT_SIZE,
    play_turns,
)
from py2048.simulation.players import ENDLESS
from py2048.simulation.tally import Count, count_games, room_for_counts

MAX_GAMES = 1 << 17  # in a batch
MAX_MOVES = 1 << 18  # each adds at least 2 to a board that holds at most 16 tiles of 32768
MAX_SCORE = 16 * 14 * 32768

# Given a module and its table that other threads watch, gives what makes its machines. None stands
# for the browser's WebAssembly.
Builder = Callable[[Module, Any], Any] | None

_STREAM = array("q", [0])


def _load_stream() -> int:
    return _STREAM[0]


def _store_stream(state: int) -> None:
    _STREAM[0] = state


def play_and_log(
    state: "array[int]", results: "array[int]", scratch: "array[int]", log: bytearray, turns: int
) -> int:
    """`play_turns`, which also logs the moves of a batch of one game. This is a kernel."""
    is_logged = state[GAMES] == 1
    status = PLAYING
    while turns > 0 and status == PLAYING:
        step = 1 if is_logged else turns
        move = state[HEADER_SIZE + MOVES]
        status = play_turns(state, results, scratch, step)
        log[move] = state[CHOICE] & 15  # a try that fails is written over by the next
        turns -= step
    return status


@functools.cache
def _results() -> "array[int]":
    """Stands for the results in each module. Instances have their own, so this stays all zeros."""
    return array("q", [0]) * (MAX_GAMES * RESULT_SIZE)


@functools.cache
def _counting(builder: Builder) -> tuple[Module, Any, "array[int]"]:
    counts, found = array("i", [0]) * (MAX_SCORE // 4 + 1), room_for_counts(MAX_GAMES)
    module = translate({"count": (count_games, _results(), int, counts, found)})
    return module, builder and builder(module, None), found


class CompiledCount:
    """A `tally.Count` for one thread. Interpreted, counting takes as long as random play."""

    def __init__(self, builder: Builder) -> None:
        module, machine, self._found = _counting(builder)
        self._instance = Instance(module, machine)

    def __call__(self, results: "array[int]") -> "array[int]":
        self._instance.push(_results(), results)
        found = array("q", [0]) * int(self._instance.call("count", len(results) // RESULT_SIZE))
        self._instance.pull(self._found, into=found)
        return found


class WasmKernel:
    """A `players.BotKernel`. Making one raises `Unsupported` if the bot is outside the subset."""

    def __init__(self, bot: Bot, builder: Builder = None) -> None:
        self._state = array("q", [0]) * playout.STATE_SIZE
        self._scratch, self._log = bot.new_scratch(), bytearray(MAX_MOVES)
        tables = self._state, _results(), self._scratch, self._log
        own_stream = {direction.load_stream: _load_stream, direction.store_stream: _store_stream}
        # Games are played side by side, so a bot that writes to tables of its own is refused.
        self._module = translate(
            {"play": (play_and_log, *tables, int)},
            bot.substitutes() | own_stream,
            [*tables, _STREAM],
        )
        self._builder, self._machine = builder, builder and builder(self._module, self._state)
        self._start()

    def _start(self) -> None:
        self._instance = Instance(self._module, self._machine)
        self.count: Count = CompiledCount(self._builder)

    def for_another_thread(self) -> "WasmKernel":
        other = copy.copy(self)
        other._start()
        return other

    def run(
        self, state: "array[int]", results: "array[int]", turns: int, fuel: int = ENDLESS
    ) -> int:
        self._instance.push(self._state, state)
        try:
            status: int = self._instance.call("play", turns, fuel=fuel)
        finally:
            self._instance.pull(self._state, into=state)
        if status == playout.FINISHED:
            self._instance.pull(_results(), into=results)
        return status

    def scratch(self) -> "array[int]":
        return self._copy_of(self._scratch)

    def state_now(self) -> "array[int]":
        return self._copy_of(self._state)

    def logged_moves(self, count: int) -> bytearray:
        """The first directions of the last game that was played alone."""
        directions = bytearray(count)
        self._instance.pull(self._log, into=directions)
        return directions

    def _copy_of(self, table: "array[int]") -> "array[int]":
        contents = table[:]
        self._instance.pull(table, into=contents)
        return contents
