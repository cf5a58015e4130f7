"""The light worker's back end: WebAssembly that was translated when the release was built.

This file also runs under MicroPython, where site/kernels.py has replaced each kernel's file with
one that has the same names and no code.
"""

import json

from py2048.kernels.runner import CompiledRunner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any, TypeVar

    from py2048.kernels.record import Download, Kernel, Table
    from py2048.kernels.runner import Layout

    T = TypeVar("T")
    # A generator that may yield {"fetch": what it waits for} before it returns its result. That is
    # a Kernel, a Download, or a function that returns a promise.
    Fetching = Generator[dict[str, Any], None, T]

# The worker fills these when a job asks. A kernel has its layout and a function that makes a new
# instance of static/kernel.js. A download has its unzipped bytes.
fetched_kernels: "dict[Kernel, tuple[Layout, Callable[[], Any]]]" = {}
fetched_downloads: "dict[Download, object]" = {}
_idle: "dict[Kernel, list[LightRunner]]" = {}


class TooLargeError(Exception):
    """A job does not fit the light worker, so the page should have Pyodide interpret it."""


class _HexMachine:
    """A `Machine` for an instance of static/kernel.js, to which MicroPython passes text fastest."""

    def __init__(self, instance: "Any") -> None:
        # Looking a function up in JavaScript takes as long as calling it, so they are kept.
        self._write, self._read, self._run = instance.write, instance.read, instance.run

    def write(self, address: int, data: memoryview) -> None:
        self._write(address, data.hex())

    def read(self, address: int, into: memoryview) -> None:
        into[:] = bytes.fromhex(self._read(address, len(into)))

    def run(self, name: str) -> bool:
        return bool(self._run(name))


class LightRunner(CompiledRunner):
    """A runner with a memory of its own. Leaving a `with` block frees it for another job."""

    def __init__(self, kernel: "Kernel") -> None:
        layout, new_instance = fetched_kernels[kernel]
        self._kernel = kernel
        self._instance = new_instance()
        if not self._instance:
            raise MemoryError("there is no room for a kernel's tables")
        self._filled: set[Download] = set()
        super().__init__(kernel.for_light_worker(), layout, _HexMachine(self._instance))

    def __enter__(self) -> "LightRunner":
        return self

    def __exit__(self, *error: object) -> None:
        _idle.setdefault(self._kernel, []).append(self)

    def require(self, download: "Download") -> "Fetching[None]":
        """Fill one of the kernel's large tables, unless this runner has it already."""
        if download not in self._filled:
            if download not in fetched_downloads:
                yield {"fetch": download}
            self._instance.put(self._addresses[id(download.packed)], fetched_downloads[download])
            self.call(download.unpack)
            self._filled.add(download)

    def keep(self, name: str, label: str, extents: "list[tuple[Table, int]]") -> None:
        """Have the browser keep the first bytes of some shared tables, if it will.

        They replace whatever it kept under that name.
        """
        places = [(self._addresses[id(table)], size) for table, size in extents]
        self._instance.keep(name, label, json.dumps(places))

    def recall(self, name: str, label: str) -> "Fetching[None]":
        """Put back what this same kernel kept under a name and a label, if the browser has it."""
        yield {"fetch": lambda: self._instance.recall(name, label)}


def borrow(kernel: "Kernel") -> "Fetching[LightRunner]":
    """Get a runner that no other job is using. The first time, the worker fetches the kernel."""
    if kernel not in fetched_kernels:
        yield {"fetch": kernel}
    return _idle[kernel].pop() if _idle.get(kernel) else LightRunner(kernel)
