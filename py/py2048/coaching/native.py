"""The kernels outside the page, behind the interface that they have in it."""

import functools
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from py2048.coaching.searches import board_of, fits

if TYPE_CHECKING:
    from py2048.compilers.llvm import NativeCode
    from py2048.compilers.wasm import Module
    from py2048.kernels import Calls

MOST_INTERPRETED = 30  # searches of the coach, which then have taken about as long as compiling

_threads = threading.local()
_interpreting = threading.RLock()  # interpreted, a kernel has one set of tables for all threads
_searches = [0]


def _source(name: str) -> ModuleType:
    return import_module(f"py2048.coaching.{name}")


@functools.cache
def _compile(name: str) -> "tuple[Module, NativeCode]":
    from py2048.compilers.llvm import NativeCode
    from py2048.compilers.wasm import translate

    module = translate(_source(name).ENTRIES, writable=_source(name).TABLES)
    return module, NativeCode(module)


class Compiled:
    """A `kernels.Calls` for a module of this package that has ENTRIES, TABLES and SHARED."""

    def __init__(self, name: str) -> None:
        from py2048.compilers.wasm import Instance

        self._shared = _source(name).SHARED
        self._instance = Instance(*_compile(name))

    def call(self, entry: str, *arguments: int) -> tuple[Any, ...]:
        return tuple(self._instance.call(entry, *arguments))

    def write(self, table: str, content: bytes) -> None:
        self._instance.push(self._shared[table], content)

    def read(self, table: str, length: int) -> bytes:
        self._instance.pull(self._shared[table], into=(copy := self._shared[table][:]))
        return bytes(copy)[:length]


class Interpreted:
    """The same, with nothing to wait for."""

    def __init__(self, name: str) -> None:
        self._source = _source(name)

    def call(self, entry: str, *arguments: int) -> tuple[Any, ...]:
        return tuple(self._source.ENTRIES[entry][0](*arguments))

    def write(self, table: str, content: bytes) -> None:
        self._source.SHARED[table][: len(content)] = content

    def read(self, table: str, length: int) -> bytes:
        return bytes(self._source.SHARED[table])[:length]


def compiled(name: str) -> Compiled:
    """This thread's own."""
    if not hasattr(_threads, name):
        setattr(_threads, name, Compiled(name))
    kernel: Compiled = getattr(_threads, name)
    return kernel


@contextmanager
def borrow(cells: tuple[int, ...], searches: int) -> "Iterator[Calls]":
    """The kernel for about so many searches of such a grid. A process interprets its first few."""
    if not fits(cells):
        yield compiled("simple_kernel")
        return
    from py2048.bots.coach import effort  # reads the tables, which the simpler search does not need

    _searches[0] += searches * effort(board_of(cells))
    if _searches[0] > MOST_INTERPRETED:
        yield compiled("judging_kernel")
    else:
        with _interpreting:
            yield Interpreted("judging_kernel")
