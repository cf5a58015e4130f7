"""The machine that Pyodide runs a translated module on."""

import math
from collections.abc import Callable

from py2048.compilers.translator.binary import HOST_FUNCTIONS


def host_function(name: str) -> Callable[..., float]:
    """Wrap a function of `math` for a module to import. An error gives NaN, as in C."""

    def call(*arguments: float) -> float:
        try:
            return float(getattr(math, name)(*arguments))
        except (ValueError, OverflowError):
            return math.nan

    return call


class BrowserMachine:
    """A `Machine` in the browser's WebAssembly, as Pyodide reaches it."""

    def __init__(self, binary: bytes) -> None:
        import js
        from pyodide.ffi import to_js

        hosts = {"math": {name: host_function(name) for name in HOST_FUNCTIONS}}
        imports = to_js(hosts, dict_converter=js.Object.fromEntries)
        compiled = js.WebAssembly.Module.new(to_js(binary))
        self._exports = js.WebAssembly.Instance.new(compiled, imports).exports
        self._bytes = js.Uint8Array.new(self._exports.memory.buffer)

    def write(self, address: int, data: memoryview) -> None:
        self._bytes.subarray(address, address + len(data)).assign(data)

    def read(self, address: int, into: memoryview) -> None:
        self._bytes.subarray(address, address + len(into)).assign_to(into)

    def run(self, name: str) -> bool:
        from pyodide.ffi import JsException

        try:
            getattr(self._exports, name)()
        except JsException:
            return False
        return True
