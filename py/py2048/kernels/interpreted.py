"""The back end that runs a kernel as plain Python. It is slow, but needs no compiling."""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


class InterpretedRunner:
    """A `Runner` for any kernel. It works in the kernel's own tables, which all threads share."""

    def call(self, entry: Callable[P, R], *arguments: P.args, **never: P.kwargs) -> R:
        return entry(*arguments, **never)

    def write(self, table: Any, content: bytes) -> None:
        memoryview(table).cast("B")[: len(content)] = content

    def view(self, table: Any) -> memoryview:
        return memoryview(table)

    def read(self, table: Any, size: int) -> bytearray:
        return bytearray(memoryview(table).cast("B")[:size])
