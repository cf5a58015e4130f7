"""The release's kernels, run in wasmtime as the light worker runs them in the browser."""

import atexit
import gzip
import json
from pathlib import Path

from py2048 import kernels
from py2048.site.kernels import translated
from wasmtime_machine import WasmtimeMachine

ROOT = Path(__file__).parents[1]

atexit.register(kernels._idle.clear)  # wasmtime cannot free them once Python is shutting down


class HexMachine(WasmtimeMachine):
    def write(self, address, digits):
        super().write(address, bytes.fromhex(digits))

    def put(self, address, content):
        super().write(address, content)

    def read(self, address, length):
        into = bytearray(length)
        super().read(address, into)
        return into.hex()

    def run(self, name, digits, address, length):
        self.write(0, digits)
        return super().run(name) and self.read(address, length)


def fetch(name):
    if name in kernels.TABLE_FILES:
        kernels.fetched_tables[name] = gzip.decompress(
            (ROOT / kernels.TABLE_FILES[name]).read_bytes()
        )
        return
    binary, layout = translated(name)
    kernels.fetched[name] = json.loads(layout), lambda: HexMachine(binary)


def updates_of(job):
    """All that a job reports, as the page would get it."""
    found = []
    for update in job:
        if update and "fetch" in update:
            fetch(update["fetch"])
        elif update is not None:
            found.append(json.loads(json.dumps(update)))
    return found


def result_of(steps):
    """What a generator returns."""
    try:
        while True:
            if (update := next(steps)) and "fetch" in update:
                fetch(update["fetch"])
    except StopIteration as end:
        return end.value


def borrowed(name):
    return result_of(kernels.borrow(name))
