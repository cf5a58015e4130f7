"""A release's kernels, run in wasmtime as the light worker runs them in the browser."""

import atexit
import gzip
import json

from py2048.jobs import perfect
from py2048.kernels import light
from py2048.kernels.record import Download
from py2048.site.kernels import binary_and_layout
from wasmtime_machine import WasmtimeMachine

atexit.register(light._idle.clear)  # wasmtime cannot free them once Python is shutting down.
atexit.register(perfect._held.__init__)
kept = {}  # This stands for the browser's database of tables.


class Instance(WasmtimeMachine):
    """What static/kernel.js makes."""

    def write(self, address, digits):
        super().write(address, bytes.fromhex(digits))

    def put(self, address, content):
        super().write(address, content)

    def read(self, address, length):
        into = bytearray(length)
        super().read(address, into)
        return into.hex()

    def keep(self, name, label, places):
        kept[name] = label, [(at, self.read(at, size)) for at, size in json.loads(places)]

    def recall(self, name, label):
        if name in kept and kept[name][0] == label:
            for address, digits in kept[name][1]:
                self.write(address, digits)


def fetch(wanted):
    if callable(wanted):
        wanted()
    elif isinstance(wanted, Download):
        light.fetched_downloads[wanted] = gzip.decompress(wanted.pack())
    else:
        binary, layout = binary_and_layout(wanted)
        light.fetched_kernels[wanted] = json.loads(layout), lambda: Instance(binary)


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


def borrowed(kernel):
    """A runner with all of the kernel's tables."""
    runner = result_of(light.borrow(kernel))
    for download in kernel.downloads:
        result_of(runner.require(download))
    return runner
