"""A policy with what the engine must know about it: its name, its parameters and its scratch."""

import inspect
import linecache
import operator
import reprlib
import sys
import traceback
from array import array
from collections.abc import Callable
from numbers import Integral
from types import ModuleType

from py2048.direction import SETS, Direction, draw
from py2048.engine import playout
from py2048.engine.board import is_over
from py2048.engine.errors import BotError, PolicyError
from py2048.game.grid import NAMES
from py2048.game.rng import LOW_32

Policy = Callable[..., int]

DEFAULT_SCRATCH_SIZE = 1024
MAX_SCRATCH_SIZE = 1 << 26


class Bot:
    """`source` and `filename` are set if the policy came from the text of a bot file."""

    def __init__(self, policy: Policy, name: str | None = None) -> None:
        if not callable(policy):
            raise BotError(f"a policy is a function, not {reprlib.repr(policy)}")
        if isinstance(policy, type):
            raise BotError(
                f"{policy.__name__} is a class: a policy is an instance or a method of it"
            )
        self.policy = getattr(policy, "py_func", policy)  # the function inside a Numba dispatcher
        self.name = name or str(getattr(policy, "__name__", type(policy).__name__))
        self.source: str | None = None
        self.filename: str | None = getattr(getattr(policy, "__code__", None), "co_filename", None)
        extras = _extra_parameters(self.policy)
        self.takes_roll = "roll" in extras
        self.scratch_size = _scratch_size(self.policy) if "scratch" in extras else 0

    @staticmethod
    def from_source(source: str, name: str, filename: str = "<bot>") -> "Bot":
        """Run the text of a bot file. `inspect` and tracebacks can then find its lines."""
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        module = sys.modules["__bot__"] = ModuleType("__bot__")  # dataclasses look for it there
        module.__file__ = filename
        namespace = vars(module)
        try:
            exec(compile(source, filename, "exec", dont_inherit=True), namespace)
        except (Exception, SystemExit) as error:
            if isinstance(error, SyntaxError) and error.filename == filename:
                raise BotError(f"{type(error).__name__}: {error.msg}", error.lineno) from error
            raise BotError(describe(error), _last_line(error, filename)) from error
        if "policy" not in namespace:
            raise BotError("a bot file must define a function policy(board, failed)")
        bot = Bot(namespace["policy"], name)
        bot.source, bot.filename = source, filename
        return bot

    @property
    def is_ours(self) -> bool:
        """Whether the policy is a built-in one, which our own tests have checked."""
        return str(getattr(self.policy, "__module__", "")).startswith("py2048.bots.")

    def new_scratch(self) -> "array[int]":
        return array("q", [0]) * self.scratch_size

    def choose(self, board: int, failed: int, scratch: "array[int]", seed: int) -> int:
        """Interpret the policy for one turn of game `seed`. Raises PolicyError if it misbehaves."""
        extras: dict[str, object] = {"roll": draw() & LOW_32} if self.takes_roll else {}
        if self.scratch_size:
            extras["scratch"] = scratch
        try:
            choice = self.policy(board, SETS[failed], **extras)
        except (Exception, SystemExit) as error:
            line = _last_line(error, self.filename)
            raise PolicyError(f"raised {describe(error)}", seed, board, line) from error
        if fault := fault_in(choice, failed):
            if is_over(board):
                fault += "; even with no move left, it must return one that has not failed"
            raise PolicyError(fault, seed, board)
        return operator.index(choice)

    def substitutes(self) -> dict[object, object]:
        """What a compiler of `playout.play_turns` must put in place of what."""
        adapters = [[_plain, _with_scratch], [_with_roll, _with_both]]
        return {
            playout.choose: adapters[self.takes_roll][self.scratch_size > 0],
            _policy: self.policy,
            Direction.without: playout.without,
            Direction.sample_without: playout.sample_without,
        }


def fault_in(choice: object, failed: int) -> str | None:
    """What is wrong with a policy's answer, if anything."""
    if not isinstance(choice, int | Integral) or choice is True or int(choice) not in NAMES:
        return f"returned {reprlib.repr(choice)}, which is not a direction"
    if int(choice) & failed:
        return f"chose {NAMES[int(choice)]} again after it had failed"
    return None


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def _last_line(error: BaseException, filename: str | None) -> int | None:
    steps = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in steps if frame.f_code.co_filename == filename]
    return lines[-1] if lines else None


def _extra_parameters(policy: Policy) -> set[str]:
    try:
        signature = inspect.signature(policy)
        extras = {"roll", "scratch"}.intersection(list(signature.parameters)[2:])
        signature.bind(0, 0, **dict.fromkeys(extras))
    except (TypeError, ValueError) as error:
        raise BotError(
            f"a policy takes (board, failed), then roll or scratch if it wants them: {error}",
            getattr(getattr(policy, "__code__", None), "co_firstlineno", None),
        ) from None
    return extras


def _scratch_size(policy: Policy) -> int:
    size = getattr(policy, "__globals__", {}).get("SCRATCH_SIZE", DEFAULT_SCRATCH_SIZE)
    if not isinstance(size, int) or not 1 <= size <= MAX_SCRATCH_SIZE:
        raise BotError(f"SCRATCH_SIZE must be from 1 to {MAX_SCRATCH_SIZE:,}, not {size!r}")
    return size


# The kernels that stand between `playout.choose` and each kind of policy.


def _policy(*arguments: object, **extras: object) -> int:
    """Stands for the policy itself."""
    raise NotImplementedError


def _plain(board: int, failed: int, scratch: "array[int]") -> int:
    return _policy(board, Direction(failed))


def _with_roll(board: int, failed: int, scratch: "array[int]") -> int:
    return _policy(board, Direction(failed), roll=playout.draw() & LOW_32)


def _with_scratch(board: int, failed: int, scratch: "array[int]") -> int:
    return _policy(board, Direction(failed), scratch=scratch)


def _with_both(board: int, failed: int, scratch: "array[int]") -> int:
    return _policy(board, Direction(failed), roll=playout.draw() & LOW_32, scratch=scratch)
