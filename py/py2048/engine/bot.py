"""A policy with what the engine must know about it: its name, its parameters and its scratch."""

import copy
import inspect
import linecache
import os
import re
import sys
from array import array
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from numbers import Integral
from threading import current_thread, main_thread
from types import ModuleType

from py2048.direction import SETS, Direction
from py2048.engine import adapters, playout
from py2048.engine.agents import AgentPolicy
from py2048.engine.board import Board, is_over, legal_bits
from py2048.engine.convert import rows_of
from py2048.engine.describing import brief, describe, imported_place, line_in, places_of
from py2048.engine.errors import BotError, PolicyError
from py2048.engine.neighbours import Neighbours
from py2048.engine.seeding import seedable_generators
from py2048.game.grid import NAMES
from py2048.game.rules import Rules

Policy = Callable[..., int | str]

DEFAULT_SCRATCH_SIZE = 1024
MAX_SCRATCH_SIZE = 1 << 26
_EXTRAS = {"roll", "scratch"}
_BY_NAME = {name: direction for direction, name in NAMES.items()}


class Bot:
    """A policy that is ready to be asked for moves.

    `filename` names the file with its author's code. `source` is the text of its bot file, if it
    came from one.
    """

    def __init__(self, policy: Policy, name: str | None = None) -> None:
        if not callable(policy):
            raise BotError(f"a policy is a function, not {brief(policy)}")
        if isinstance(policy, type):
            raise BotError(
                f"{policy.__name__} is a class: a policy is an instance or a method of it"
            )
        self._take(policy)
        self.name = name or str(getattr(policy, "__name__", type(policy).__name__))
        self.source: str | None = None
        self.neighbours = Neighbours()
        code = getattr(self.authors_function, "__code__", None)
        self.filename: str | None = code.co_filename if code else None

    def _take(self, policy: Policy) -> None:
        self.policy = policy
        first, self.takes_failed, extras = _parameters(self.policy)
        self.takes_grid = first == "grid" and not self.takes_failed
        self.takes_roll = "roll" in extras
        self.scratch_size = _scratch_size(self.policy) if "scratch" in extras else 0

    @staticmethod
    def from_source(source: str, name: str, filename: str = "<bot>") -> "Bot":
        """Run the text of a bot file. `inspect` and tracebacks can then find its lines.

        What the file draws from `random` or `numpy.random` is the same each time that it is run.
        """
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        module = sys.modules["__bot__"] = ModuleType("__bot__")  # `dataclass` looks it up there.
        module.__file__ = filename
        namespace = vars(module)
        neighbours = Neighbours(os.path.dirname(filename))
        with suppress(ImportError):  # It can be seeded only once it is imported. The Lab lacks it.
            import numpy.random  # noqa: F401
        try:
            with neighbours.importable(), seedable_generators() as reseed:
                reseed(0)
                exec(compile(source, filename, "exec", dont_inherit=True), namespace)
        except (Exception, SystemExit) as error:
            if isinstance(error, SyntaxError) and error.filename == filename:
                raise BotError(
                    f"{type(error).__name__}: {error.msg}", _first_line_of(error)
                ) from error
            raise BotError(*_text_and_line(error, filename)) from error
        if "policy" not in namespace:
            raise BotError("a bot file must define a function policy(board)")
        bot = Bot(namespace["policy"], name)
        bot.source, bot.filename, bot.neighbours = source, filename, neighbours
        return bot

    def for_rules(self, rules: Rules) -> "Bot":
        """Give the bot that plays these rules, which its file may choose in `policy_for(rules)`."""
        names = getattr(self.policy, "__globals__", {})
        if names.get("policy") is not self.policy or "policy_for" not in names:
            return self
        chosen = copy.copy(self)
        try:
            with self.neighbours.importable():
                chosen._take(names["policy_for"](rules))
        except ValueError as error:
            raise BotError(str(error)) from error
        return chosen

    @property
    def authors_function(self) -> object:
        """The policy, or the function inside it if `partial` or `as_policy` made it."""
        if isinstance(self.policy, AgentPolicy):
            return self.policy.agent
        return self.policy.func if isinstance(self.policy, partial) else self.policy

    @property
    def is_agent(self) -> bool:
        return isinstance(self.policy, AgentPolicy)

    @property
    def is_built_in(self) -> bool:
        """Whether the policy is one of the package's own."""
        return str(getattr(self.policy, "__module__", "")).startswith("py2048.bots.")

    def new_scratch(self) -> "array[int]":
        return array("q", [0]) * self.scratch_size

    def choose(self, board: Board, failed: int, scratch: "array[int]", seed: int) -> int:
        """Interpret the policy for one turn of game `seed`. Raises PolicyError if it misbehaves."""
        if self.takes_failed:
            return self._ask(board, failed, scratch, seed)
        legal = legal_bits(board)
        if not legal:
            return adapters.until_it_moves(board, failed, scratch)
        for _ in range(adapters.MAX_TRIES):
            if (direction := self._ask(board, 0, scratch, seed)) & legal:
                return direction
        raise PolicyError(
            f"chose a move that does nothing {adapters.MAX_TRIES} times in a row, last"
            f" {NAMES[direction]}; choose among legal_moves(board), or take a second parameter,"
            " `failed`, and avoid the directions in it",
            seed,
            board,
        )

    def _ask(self, board: Board, failed: int, scratch: "array[int]", seed: int) -> int:
        extras: dict[str, object] = {"roll": adapters.roll()} if self.takes_roll else {}
        if self.scratch_size:
            extras["scratch"] = scratch
        try:
            if self.takes_failed:
                choice = self.policy(board, SETS[failed], **extras)
            else:
                choice = self.policy(rows_of(board) if self.takes_grid else board, **extras)
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            if isinstance(error, KeyboardInterrupt) and current_thread() is main_thread():
                raise  # In any other thread it cannot be from Ctrl-C.
            text, line = _text_and_line(error, self.filename)
            fault = f"raised {text}"
            if isinstance(error, OverflowError) and board >> 63:
                fault += "; pass as_signed(board) to what holds only signed 64-bit integers"
            raise PolicyError(fault, seed, board, line) from error
        if isinstance(choice, str):
            choice = _BY_NAME.get(choice.strip().lower(), choice)
        if wrong := fault_in(choice, failed):
            if is_over(board):
                wrong += "; even with no move left, it must return one that has not failed"
            raise PolicyError(wrong, seed, board)
        return int(choice)

    def substitutes(self) -> dict[object, object]:
        """Map each stand-in that `playout.play_turns` reaches to what a compiler puts there."""
        asker = adapters.ASKERS[self.takes_failed, self.takes_roll, self.scratch_size > 0]
        return {
            playout.choose: asker if self.takes_failed else adapters.until_it_moves,
            adapters.ask: asker,
            adapters.view: adapters.as_grid if self.takes_grid else adapters.as_board,
            adapters.policy: self.policy,
        }


def fault_in(choice: object, failed: int) -> str | None:
    """Say what is wrong with a policy's answer, or return None if it is sound."""
    if not isinstance(choice, int | Integral) or int(choice) not in NAMES:
        fault = f"returned {brief(choice)}, which is not a direction"
        is_action = isinstance(choice, Integral) and int(choice) in (0, 3)
        if is_action and not isinstance(choice, bool | Direction):
            fault += "; for actions 0 to 3, return Direction.from_action(action)"
        return fault
    if int(choice) & failed:
        return f"chose {NAMES[int(choice)]} again after it had failed"
    return None


def _first_line_of(error: SyntaxError) -> int | None:
    """Find where a syntax error starts. For an open bracket, only its message has that line."""
    start = re.search(r"on line (\d+)$", error.msg)
    return int(start[1]) if start else error.lineno


def _text_and_line(error: BaseException, filename: str | None) -> tuple[str, int | None]:
    """Describe an error from a bot's code, and find the line of the bot's file that led to it."""
    text, places = describe(error), places_of(error)
    if imported := imported_place(filename, places):
        text += ", in {}, line {}".format(*imported)
    return text, line_in(filename, places)


def _parameters(policy: Policy) -> tuple[str, bool, set[str]]:
    """Find the first parameter's name, whether `failed` follows, and which extras are wanted."""
    try:
        signature = inspect.signature(policy)
        parameters = list(signature.parameters.values())
        takes_failed = any(map(_is_for_failed, parameters[1:2])) or any(
            each.kind is each.VAR_POSITIONAL for each in parameters[:1]
        )
        positional = 2 if takes_failed else 1
        extras = _EXTRAS.intersection(each.name for each in parameters[positional:])
        signature.bind(*range(positional), **dict.fromkeys(extras))
    except (TypeError, ValueError) as error:
        raise BotError(
            "a policy takes (board), (grid) or (board, failed), then roll or scratch if it wants"
            f" them: {error}",
            getattr(getattr(policy, "__code__", None), "co_firstlineno", None),
        ) from None
    return parameters[0].name, takes_failed, extras


def _is_for_failed(second: inspect.Parameter) -> bool:
    """A second parameter gets `failed`, unless it is an extra or a setting such as `depth=2`."""
    if second.name in _EXTRAS or second.kind in (second.KEYWORD_ONLY, second.VAR_KEYWORD):
        return False
    could_be_empty = isinstance(second.default, int | None) and not second.default
    return second.name == "failed" or second.default is second.empty or could_be_empty


def _scratch_size(policy: Policy) -> int:
    size = getattr(policy, "__globals__", {}).get("SCRATCH_SIZE", DEFAULT_SCRATCH_SIZE)
    if not isinstance(size, int) or not 1 <= size <= MAX_SCRATCH_SIZE:
        raise BotError(f"SCRATCH_SIZE must be from 1 to {MAX_SCRATCH_SIZE:,}, not {brief(size)}")
    return size
