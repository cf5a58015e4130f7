"""What a worker needs in order to play any batch of a run, here or on another machine."""

import functools
import pickle
import sys
import threading
import time
from array import array
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import nullcontext, suppress
from dataclasses import dataclass

import cloudpickle

from py2048.engine.bot import Bot
from py2048.engine.errors import BotError
from py2048.simulation.files import bot_from_text
from py2048.simulation.players import CompiledPlayer, InterpretedPlayer, Kernel, Player
from py2048.simulation.tally import Tally

# Interpreted games seed `random`, which threads share, and threads would not speed them up.
_interpreter = threading.RLock()


class CannotSend(BotError):
    """The bot cannot be copied into another process."""


@dataclass
class Batch:
    """Games that were played. `results` is empty unless the plan keeps them."""

    first: int
    tally: Tally
    results: "array[int]"
    seconds: float


class Plan:
    """With no kernel, the bot is interpreted. A pickled plan compiles its own on arrival.

    `stop` and `moves_under_way` reach only the batches played in this process.
    """

    def __init__(self, bot: Bot, kernel: Kernel | None, seed: int, keep_results: bool) -> None:
        self.bot = bot
        self.kernel = kernel
        self.seed = seed
        self.keep_results = keep_results
        self.stop = threading.Event()
        self.moves_under_way: dict[int, int] = {}
        self._thread = threading.local()

    def play(self, first: int, games: int) -> Batch:
        if not hasattr(self._thread, "player"):
            self._thread.player = self._new_player()
        with nullcontext() if self.kernel else _interpreter:
            start = time.perf_counter()
            results = self._results(self._thread.player, first, games)
        tally = self._tallier()(results, first)
        kept = results if self.keep_results else array("q")
        return Batch(first, tally, kept, time.perf_counter() - start)

    def _new_player(self) -> Player:
        return CompiledPlayer(self.bot, self.kernel) if self.kernel else InterpretedPlayer(self.bot)

    def _tallier(self) -> Callable[["array[int]", int], Tally]:
        if not self.kernel:
            return Tally.of
        from py2048.simulation.native import quick_tally

        return quick_tally

    def _results(self, player: Player, first: int, games: int) -> "array[int]":
        playing = player.play(self.seed, first, games)
        try:
            while not self.stop.is_set():
                self.moves_under_way[first] = next(playing)
        except StopIteration as finished:
            results: array[int] = finished.value
            return results
        finally:
            playing.close()
            self.moves_under_way.pop(first, None)
        raise CancelledError

    @functools.cached_property
    def parcel(self) -> bytes:
        """The plan as bytes. Raises CannotSend."""
        bot = self.bot
        what = bot if bot.source is None else (bot.source, bot.name, bot.filename)
        contents = (what, self.kernel is not None, self.seed, self.keep_results)
        # Send the policy's own code if possible: the other process may not have its module.
        function = bot.policy.func if isinstance(bot.policy, functools.partial) else bot.policy
        module = sys.modules.get(getattr(function, "__module__", None) or "")
        if module and not bot.is_ours:
            cloudpickle.register_pickle_by_value(module)
            try:
                with suppress(Exception):
                    return bytes(cloudpickle.dumps(contents))
            finally:
                cloudpickle.unregister_pickle_by_value(module)
        try:
            return bytes(cloudpickle.dumps(contents))
        except Exception as error:
            raise CannotSend(f"the policy cannot be sent to other processes: {error}") from error

    def __reduce__(self) -> tuple[object, ...]:
        return _Arrival, (self.parcel,)


@dataclass
class _Arrival:
    """A plan in another process. It is opened in the task, where an error can be sent back."""

    parcel: bytes

    def play(self, first: int, games: int) -> Batch:
        with _opening:
            plan = _open(self.parcel)
        return plan.play(first, games)


_opening = threading.Lock()


@functools.lru_cache(maxsize=2)
def _open(parcel: bytes) -> Plan:
    try:
        what, compiled, seed, keep_results = pickle.loads(parcel)
        bot = what if isinstance(what, Bot) else bot_from_text(*what)
    except Exception as error:
        raise CannotSend(f"the policy cannot be loaded in other processes: {error}") from error
    if not compiled:
        return Plan(bot, None, seed, keep_results)
    from py2048.simulation.native import compile_kernel

    return Plan(bot, compile_kernel(bot), seed, keep_results)


def play_batch(plan: Plan, first: int, games: int) -> Batch:
    """The task that executors are given."""
    return plan.play(first, games)


def check_arrival(parcel: bytes) -> None:
    """A task that raises CannotSend if the plan cannot be opened where it runs."""
    _open(parcel)
