"""Calling the kernels that site/kernels.py translates for a release. Also runs under MicroPython.

Numbers cross through the module's memory, because MicroPython cuts those that it passes to
JavaScript to 32 bits.
"""

import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any, Protocol

    class Machine(Protocol):
        """An instance of a kernel's module, as static/kernel.js makes one. Bytes go as hex."""

        def write(self, address: int, digits: str) -> None: ...
        def put(self, address: int, content: object) -> None: ...
        def read(self, address: int, length: int) -> str: ...
        def run(self, name: str, digits: str, address: int, length: int) -> str | bool:
            """Write at 0, call an entry and read, all in one slow trip. False if the call fails."""

    class Calls(Protocol):
        """What a search is asked through: a `Kernel`, or its like outside the page."""

        def call(self, entry: str, *arguments: int) -> tuple[Any, ...]: ...
        def write(self, table: str, content: bytes) -> None: ...
        def read(self, table: str, length: int) -> bytes: ...


_HEADER = struct.pack("<qqq", 0, 0, (1 << 63) - 1)  # no fault, no depth, no limit on loops

# By kernel's name: its layout and how to make a machine for it. The worker adds each on request.
fetched: "dict[str, tuple[dict[str, Any], Callable[[], Machine]]]" = {}
# Tables that are too large to come with their kernel: their files, and what the worker has fetched.
TABLE_FILES = {"endgame": "py/py2048/bots/endgame.table"}
fetched_tables: "dict[str, object]" = {}
_idle: "dict[str, list[Kernel]]" = {}


def zeros(typecode: "Any", length: int) -> "memoryview[int]":
    """A table for a kernel to work in. It takes no memory until it is written to."""
    import mmap

    return memoryview(mmap.mmap(-1, length * struct.calcsize(typecode))).cast(typecode)


class Kernel:
    """An instance with a memory of its own. Leaving a `with` block frees it for another job."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._layout, make_machine = fetched[name]
        self._machine = machine = make_machine()
        # Looking a function up in JavaScript takes as long as calling it.
        self._run, self._write, self._read = machine.run, machine.write, machine.read
        self._filled: set[str] = set()
        if "prepare" in self._layout["entries"]:
            self.call("prepare")

    def __enter__(self) -> "Kernel":
        return self

    def __exit__(self, *error: object) -> None:
        _idle.setdefault(self._name, []).append(self)

    def call(self, entry: str, *arguments: int) -> "tuple[Any, ...]":
        """Integers go in from 0 to 2**64 - 1, and come out signed."""
        words = _HEADER + struct.pack(f"<{len(arguments)}Q", *arguments) if arguments else _HEADER
        results = self._layout["entries"][entry]
        digits = self._run(entry, words.hex(), len(_HEADER), 8 * len(results))
        if not isinstance(digits, str):
            raise RuntimeError(f"the kernel {self._name} failed in {entry}")
        return struct.unpack("<" + results, bytes.fromhex(digits)) if results else ()

    def fill(self, table: str) -> "Generator[dict[str, Any], None, None]":
        """Put in one of TABLE_FILES, unless it is there already."""
        if table not in self._filled:
            if table not in fetched_tables:
                yield {"fetch": table}
            self._machine.put(self._layout["tables"][table], fetched_tables[table])
            self.call("prepare_" + table)
            self._filled.add(table)

    def write(self, table: str, content: bytes) -> None:
        self._write(self._layout["tables"][table], content.hex())

    def read(self, table: str, length: int) -> bytes:
        return bytes.fromhex(self._read(self._layout["tables"][table], length))


def borrow(name: str) -> "Generator[dict[str, Any], None, Kernel]":
    """A kernel that no other job is using. The first time, the job asks its runner to fetch it."""
    if name not in fetched:
        yield {"fetch": name}
    return _idle[name].pop() if _idle.get(name) else Kernel(name)
