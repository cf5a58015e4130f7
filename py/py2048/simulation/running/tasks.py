"""A plan's batches as tasks for an executor, in this process or another."""

import functools
import io
import linecache
import marshal
import pickle
import secrets
import sys
import threading
import time
from array import array
from concurrent.futures import CancelledError
from contextlib import closing, nullcontext, suppress
from dataclasses import dataclass
from types import CodeType
from typing import Any, NamedTuple

import cloudpickle

from py2048 import bots
from py2048.compilers.translator.sources import source_text
from py2048.engine.board import Board
from py2048.engine.bot import Bot
from py2048.engine.convert import to_hex
from py2048.engine.errors import BotError
from py2048.simulation.compiling.backends import choose_backend
from py2048.simulation.playing.plan import Batch, Plan
from py2048.simulation.playing.players import Player
from py2048.simulation.playing.repeating import is_set_of_strings

STALL_SECONDS = 5.0  # After this long without a move, a warning names the game.

# Interpreted games seed `random`, which threads share, and threads would not speed them up.
_interpreter = threading.RLock()


class CannotSend(BotError):
    """The bot cannot be copied into another process."""


class Turn(NamedTuple):
    """A game that is waiting for its policy, and for how many seconds it has made no progress."""

    seconds: float
    seed: int
    board: Board


class _Progress(NamedTuple):
    """How many moves a batch's unfinished games had made when it last reported, and when."""

    player: Player
    moves: int
    time: float


class Tasks:
    """Plays the batches of one run, for any number of threads.

    A copy that is sent to another process compiles the bot again there. Setting `stop` ends only
    the batches of this process.
    """

    def __init__(self, plan: Plan, keeps_results: bool) -> None:
        self.plan = plan
        self.keeps_results = keeps_results
        self.stop = threading.Event()
        self._under_way: dict[int, _Progress] = {}  # The key is a batch's first game.
        self._thread = threading.local()
        self._watching = threading.Lock()

    def moves_under_way(self) -> int:
        return sum(each.moves for each in self._under_way.copy().values())

    def play(self, first: int, games: int) -> Batch:
        if not hasattr(self._thread, "player"):
            self._thread.player = self.plan.new_player()
        player, moves = self._thread.player, 0
        turn_taking = nullcontext() if self.plan.backend.compiled else _interpreter
        with turn_taking, closing(self.plan.play(player, first, games)) as playing:
            try:
                while not self.stop.is_set():
                    self._under_way[first] = _Progress(player, moves, time.monotonic())
                    if self._watching.acquire(blocking=False):
                        threading.Thread(target=self._watch, daemon=True).start()
                    moves = next(playing)
            except StopIteration as finished:
                batch: Batch = finished.value
                batch.results = batch.results if self.keeps_results else array("q")
                return batch
            finally:
                self._under_way.pop(first, None)
        raise CancelledError

    def longest_turn(self) -> Turn | None:
        """Return the turn that has gone on for longest in this process, if any is under way."""
        oldest = min(self._under_way.copy().values(), key=lambda each: each.time, default=None)
        if oldest is None:
            return None
        return Turn(time.monotonic() - oldest.time, *oldest.player.current_turn())

    def _watch(self) -> None:
        """Warn of the first game that makes no progress. Keeping the lock prevents a second one."""
        while not self.stop.wait(STALL_SECONDS / 10) and (turn := self.longest_turn()):
            if turn.seconds > STALL_SECONDS:
                print(
                    f"py2048: {self.plan.bot.name} has made no move for {STALL_SECONDS:g} s"
                    f" (seed {turn.seed}, board 0x{to_hex(turn.board)}), and may be in an endless"
                    " loop. Ctrl-C stops the run.",
                    file=sys.stderr,
                )
                return
        self._watching.release()

    @functools.cached_property
    def pickled(self) -> bytes:
        """What another process needs to play these batches. Raises CannotSend."""
        plan = self.plan
        run = plan.backend.name, plan.seed, plan.setup, plan.in_order, self.keeps_results
        # The mark keeps a worker from taking this for an earlier run, whose bot may have changed.
        return _pickle((pickle_bot(plan.bot), *run, secrets.token_bytes(8)))

    def __reduce__(self) -> tuple[object, ...]:
        return _PickledTasks, (self.pickled,)


def pickle_bot(bot: Bot) -> bytes:
    """Write a bot for another process: a bot file's text, or else the policy. Raises CannotSend."""
    if bot.is_built_in and bot.name in bots.NAMES:
        return _pickle(bot.name)
    contents = bot if bot.source is None else (bot.source, bot.name, bot.filename)
    # Send the policy's own code if possible: the other process may not have its module.
    module = sys.modules.get(getattr(bot.authors_function, "__module__", None) or "")
    if module and not bot.is_built_in:
        cloudpickle.register_pickle_by_value(module)
        try:
            with suppress(Exception):
                return _pickle(contents)
        finally:
            cloudpickle.unregister_pickle_by_value(module)
    try:
        return _pickle(contents)
    except Exception as error:
        raise CannotSend(f"the policy cannot be sent to other processes: {error}") from error


def unpickle_bot(pickled: bytes) -> Bot:
    contents = _Unpickler(io.BytesIO(pickled)).load()
    if isinstance(contents, str):
        return bots.load(contents)
    return contents if isinstance(contents, Bot) else Bot.from_source(*contents)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Sends code with its file's name and text, which the translator and error messages need."""

    def reducer_override(self, thing: object) -> object:
        if isinstance(thing, CodeType):
            return _load_code, (marshal.dumps(thing), sys.intern(source_text(thing)))
        return super().reducer_override(thing)

    def persistent_id(self, thing: Any) -> object:
        """Send a set of strings sorted, since the order of filling one can change its own."""
        return (type(thing), sorted(thing)) if is_set_of_strings(thing) else None


class _Unpickler(pickle.Unpickler):
    def persistent_load(self, sent: Any) -> object:
        kind, strings = sent
        return kind(strings)


def _load_code(marshalled: bytes, text: str) -> CodeType:
    code: CodeType = marshal.loads(marshalled)
    if text:
        linecache.cache[code.co_filename] = len(text), None, text.splitlines(True), code.co_filename
    return code


def _pickle(contents: object) -> bytes:
    file = io.BytesIO()
    _Pickler(file).dump(contents)
    return file.getvalue()


@dataclass
class _PickledTasks:
    """`Tasks` in another process. Unpickling waits for a task, which can send an error back."""

    pickled: bytes

    def play(self, first: int, games: int) -> Batch:
        with _unpickling:
            tasks = _unpickle(self.pickled)
        return tasks.play(first, games)


_unpickling = threading.Lock()


@functools.lru_cache(maxsize=2)
def _unpickle(pickled: bytes) -> Tasks:
    try:
        pickled_bot, wanted, seed, setup, in_order, keeps_results, _ = pickle.loads(pickled)
        bot = unpickle_bot(pickled_bot).for_rules(setup.rules)
        backend = choose_backend(bot, setup.layout, wanted)
    except Exception as error:
        raise CannotSend(f"the policy cannot be loaded in other processes: {error}") from error
    return Tasks(Plan(bot, backend, seed, setup, in_order), keeps_results)


def play_batch(tasks: Tasks, first: int, games: int) -> Batch:
    """Play one batch. Executors are given this function, since any process can import it."""
    return tasks.play(first, games)


def check_unpickling(pickled: bytes) -> None:
    """Raise CannotSend if the bot cannot be loaded in the process that runs this task."""
    _unpickle(pickled)
