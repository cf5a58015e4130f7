"""Runs the translator's output in wasmtime, as the browser runs it in the page."""

import functools

import wasmtime

from py2048.compilers import browser

_ENGINE = wasmtime.Engine()
_compiled = functools.lru_cache(maxsize=32)(functools.partial(wasmtime.Module, _ENGINE))


class WasmtimeMachine:
    def __init__(self, binary):
        self._store = wasmtime.Store(_ENGINE)
        compiled = _compiled(binary)
        imports = [
            wasmtime.Func(
                self._store,
                each.type,
                browser.host_function(each.name),
            )
            for each in compiled.imports
        ]
        self._exports = wasmtime.Instance(self._store, compiled, imports).exports(self._store)

    def write(self, address, data):
        self._exports["memory"].write(self._store, bytearray(data), address)

    def read(self, address, into):
        into[:] = self._exports["memory"].read(self._store, address, address + len(into))

    def run(self, name):
        try:
            self._exports[name](self._store)
        except wasmtime.Trap as trap:
            expected = wasmtime.TrapCode.UNREACHABLE, wasmtime.TrapCode.STACK_OVERFLOW
            assert trap.trap_code in expected, trap
            return False
        return True


def use_wasmtime(monkeypatch):
    """Make the Lab's kernels run in wasmtime."""
    monkeypatch.setattr(browser, "BrowserMachine", WasmtimeMachine)
