"""Translating the light worker's kernels when a release is built.

A kernel's file is a gzipped WebAssembly module that carries its constant tables, and in a custom
section the layout that `py2048.kernels.Kernel` needs.
"""

import functools
import gzip
import json
from importlib import import_module

from py2048.compilers.wasm import translate
from py2048.compilers.wasm.binary import signed, unsigned
from py2048.compilers.wasm.values import numbers_in

# Each module has ENTRIES for `translate`, the TABLES that it writes to, and those SHARED by name.
SOURCES = {
    "search": "py2048.solver.kernel",
    "simple": "py2048.coaching.simple_kernel",
    "coach": "py2048.coaching.coach_kernel",
}
_CUSTOM_SECTION, _DATA_SECTION = b"\x00", b"\x0b"


@functools.cache
def translated(name: str) -> tuple[bytes, str]:
    """The module, and its layout as JSON."""
    source = import_module(SOURCES[name])
    module = translate(source.ENTRIES, writable=source.TABLES)
    addresses = {id(table): address for address, table in module.tables}
    layout = {
        "entries": {
            name: "".join("d" if each.kind is float else "q" for each in numbers_in(entry.result))
            for name, entry in module.entries.items()
        },
        "tables": {name: addresses[id(table)] for name, table in source.SHARED.items()},
    }
    segments = [
        b"\x00\x41" + signed(address) + b"\x0b" + _sized(bytes(table))  # at i32.const address
        for address, table in module.tables
        if not any(table is written for written in source.TABLES)
    ]
    data = _DATA_SECTION + _sized(unsigned(len(segments)) + b"".join(segments))
    return module.binary + data, json.dumps(layout)


@functools.cache
def file_of(name: str) -> bytes:
    binary, layout = translated(name)
    custom = _CUSTOM_SECTION + _sized(_sized(b"layout") + layout.encode())
    return gzip.compress(binary + custom, compresslevel=4, mtime=0)


def _sized(content: bytes) -> bytes:
    return unsigned(len(content)) + content
