"""What can make a bot's games depend on more than their seeds."""

import ast
import inspect
import linecache
import pickle
import textwrap
import zlib
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType, GeneratorType, ModuleType
from typing import Any

from py2048.batches.messages import Obstacle
from py2048.engine.bot import Bot
from py2048.engine.describing import is_authors_file

REMEMBERS = (
    "it remembers things from one game to the next, so its games are played in order on one core:"
    " keep them in `scratch`, or use `functools.cache`, to use every core"
)
# A call to one of these with no arguments gives something else on every run.
_UNSEEDED = {"Random", "RandomState", "default_rng", "seed", "SystemRandom", "uuid4"}
_UNSEEDED |= {"time", "time_ns", "perf_counter", "perf_counter_ns", "monotonic", "now"}
_NEVER_SEEDED = ("os.urandom", "secrets.", "torch.rand", "torch.multinomial")


class RemembersError(Exception):
    """A batch of games changed the bot, so the next would depend on which worker plays it."""


def fingerprint(bot: Bot) -> int:
    """Make a checksum of all that a policy can reach, and so could remember things in."""
    checksum = _Checksum()
    _Reader(checksum, protocol=5).dump(bot.policy)
    return checksum.value


class _Checksum:
    value = 0

    def write(self, data: Any) -> None:
        self.value = zlib.crc32(pickle.PickleBuffer(data).raw(), self.value)


class _Reader(pickle.Pickler):
    """Writes out the variables of an author's code, and only the names of any other code.

    Nothing loads what it writes. Contents go in as an object's state, so they may lead back to it.
    """

    def reducer_override(self, thing: Any) -> Any:
        if thing is str:
            return NotImplemented
        if isinstance(thing, FunctionType | ModuleType | type):
            return str, (thing.__name__,), _variables_of(thing) if _is_authors(thing) else None
        if isinstance(thing, GeneratorType):
            frame = thing.gi_frame
            return str, (), frame and (frame.f_lasti, dict(frame.f_locals))
        try:
            reduced = thing.__reduce_ex__(5)
        except Exception:  # Such an object, a lock or a file for instance, has no state to read.
            reduced = ""
        return (str, ()) if isinstance(reduced, str) else (str, (), _parts_of(reduced))


def _parts_of(reduced: tuple[Any, ...]) -> list[Any]:
    """List what `__reduce_ex__` gave. Its fourth and fifth parts are iterators over items."""
    return [*reduced[1:3], *(list(items) for items in reduced[3:5] if items is not None)]


def _is_authors(thing: Any) -> bool:
    if isinstance(thing, type):  # A class of a bot file has no module to look its file up in.
        return any(_is_authors(getattr(each, "__func__", each)) for each in _methods_of(thing))
    file = thing.__code__.co_filename if hasattr(thing, "__code__") else vars(thing).get("__file__")
    return isinstance(file, str) and is_authors_file(file)


def _methods_of(kind: type) -> list[Any]:
    return [each for each in vars(kind).values() if isinstance(each, FunctionType | classmethod)]


def _variables_of(thing: Any) -> list[Any]:
    found: list[Any] = [each for name, each in vars(thing).items() if name[:2] != "__"]
    if isinstance(thing, type):
        found += [getattr(each, "__func__", each) for each in _methods_of(thing)]
    if isinstance(thing, FunctionType):
        found += [thing.__defaults__, thing.__kwdefaults__]
        found += [thing.__globals__.get(name) for name in _names_in(thing.__code__)]
        for cell in thing.__closure__ or ():
            with suppress(ValueError):  # The variable has no value yet.
                found.append(cell.cell_contents)
    return found


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield from _names_in(each)


def _reached_from(policy: object) -> list[Any]:
    """List a policy, the variables that it names, and those of any author's functions there."""
    found = [getattr(policy, "__func__", policy)]
    for thing in found:
        if isinstance(thing, FunctionType) and _is_authors(thing):
            known = set(map(id, found))
            found += [each for each in _variables_of(thing) if id(each) not in known]
    return found


def _nodes_of(bot: Bot) -> Iterator[tuple[bool, ast.AST]]:
    """Yield the nodes of a bot's files or functions, each with whether it is in its own file."""
    texts = []
    if bot.source is None:
        for thing in _reached_from(bot.authors_function):
            if isinstance(thing, FunctionType) and _is_authors(thing):
                with suppress(OSError):
                    lines, first = inspect.getsourcelines(thing)
                    text = "\n" * (first - 1) + textwrap.dedent("".join(lines))
                    texts.append((thing.__code__.co_filename == bot.filename, text))
    else:
        files = [vars(module).get("__file__") or "" for module in bot.neighbours.modules.values()]
        texts = [(True, bot.source), *((False, "".join(linecache.getlines(f))) for f in files)]
    for is_own_file, text in texts:
        with suppress(SyntaxError):  # A lambda's lines need not be a whole statement.
            yield from ((is_own_file, node) for node in ast.walk(ast.parse(text)))


def is_set_of_strings(thing: Any) -> bool:
    return type(thing) in (set, frozenset) and set(map(type, thing)) == {str}


def depends_on_hashes(bot: Bot) -> bool:
    """Say whether a bot makes a set or a hash, or names a set of strings.

    Each process hashes strings in its own way, which decides the order of such a set.
    """
    return any(map(is_set_of_strings, _reached_from(bot.authors_function))) or any(
        isinstance(node, ast.Set | ast.SetComp)
        or (isinstance(node, ast.Name) and node.id in ("set", "frozenset", "hash"))
        for _, node in _nodes_of(bot)
    )


def unseeded_call(bot: Bot) -> Obstacle | None:
    """Find a call in a bot's source whose result no seed of ours decides."""
    for is_own_file, node in _nodes_of(bot):
        if isinstance(node, ast.Call):
            name = ast.unparse(node.func)
            is_bare = name.rpartition(".")[2] in _UNSEEDED and not (node.args or node.keywords)
            if is_bare or name.startswith(_NEVER_SEEDED):
                reason = f"no seed decides what `{name}()` gives, so this run may not repeat"
                return {"reason": reason, "line": node.lineno if is_own_file else None}
    return None
