"""The interface to a running kernel, and its form for compiled code.

This file also runs under MicroPython.
"""

from collections import namedtuple

from py2048.compilers.calling import Export

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any, ParamSpec, Protocol, TypedDict, TypeVar

    from py2048.compilers.calling import Machine
    from py2048.compilers.translator.errors import Fault
    from py2048.kernels.record import Kernel, Table

    P = ParamSpec("P")
    R = TypeVar("R")

    class Runner(Protocol):
        """A kernel that is ready to be called, by one thread at a time."""

        def call(self, entry: Callable[P, R], *arguments: P.args, **never: P.kwargs) -> R:
            """Call an entry, with positional arguments."""

        def write(self, table: Table, content: bytes) -> None:
            """Copy bytes to the start of a shared table."""

        def read(self, table: Table, size: int) -> bytearray:
            """Copy so many bytes from the start of a shared table."""

    class Signature(TypedDict):
        """How an entry is called. See `Export` for the letters, and `_builder` for the shape."""

        name: str
        parameters: str
        results: str
        shape: Any

    class Layout(TypedDict):
        """Where a translated kernel has its entries and shared tables, in the record's order."""

        entries: list[Signature]
        addresses: list[int]


class CompiledRunner:
    """A `Runner` for a translated kernel, on any machine.

    With the translator's `faults`, a fault raises what Python would, or `Unsupported` where
    compiled code cannot go on. Without them, every fault is a RuntimeError.
    """

    def __init__(
        self,
        kernel: "Kernel",
        layout: "Layout",
        machine: "Machine",
        faults: "Sequence[Fault] | None" = None,
    ) -> None:
        self._machine = machine
        self._addresses = {id(table): at for table, at in zip(kernel.shared, layout["addresses"])}
        self._entries = {}
        for entry, each in zip(kernel.entries, layout["entries"]):
            export = Export(machine, each["name"], each["parameters"], each["results"], faults)
            self._entries[entry] = export, _builder(each["shape"])

    def call(self, entry: "Callable[P, R]", *arguments: "P.args", **never: "P.kwargs") -> "R":
        export, build = self._entries[entry]
        result: R = build(iter(export.call(arguments)))
        return result

    def write(self, table: "Table", content: bytes) -> None:
        if content:
            self._machine.write(self._addresses[id(table)], memoryview(content))

    def read(self, table: "Table", size: int) -> bytearray:
        content = bytearray(size)
        if size:
            self._machine.read(self._addresses[id(table)], memoryview(content))
        return content


def _builder(shape: "Any") -> "Callable[[Iterator[Any]], Any]":
    """Make the function that builds an entry's result from its numbers.

    A shape is None, "number", or the field names and the items' shapes of a tuple.
    """
    if shape is None:
        return lambda numbers: None
    if shape == "number":
        return next
    fields, items = shape
    builders = [_builder(item) for item in items]
    if not fields:
        return lambda numbers: tuple([build(numbers) for build in builders])
    named = _named_tuple(" ".join(fields))
    return lambda numbers: named(*[build(numbers) for build in builders])


_named_tuples: "dict[str, Any]" = {}


def _named_tuple(fields: str) -> "Any":
    """The light worker lacks the kernel's own class, so results get one with the same fields."""
    if fields not in _named_tuples:
        _named_tuples[fields] = namedtuple("Result", fields)
    return _named_tuples[fields]
