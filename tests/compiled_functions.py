"""Calling a translated module's functions directly, on either machine."""

from py2048.compilers.calling import Export
from py2048.compilers.machine_code import MachineCode, ProcessorMachine
from py2048.compilers.translator.values import Items, Static
from wasmtime_machine import WasmtimeMachine


class Running:
    """A module with a memory of its own, which starts with a copy of each of its tables."""

    def __init__(self, module, as_machine_code=False):
        self.module = module
        if as_machine_code:
            self.machine = ProcessorMachine(MachineCode(module))
        else:
            self.machine = WasmtimeMachine(module.binary)
        self.addresses = {id(table): address for address, table in module.tables}
        for _, table in module.tables:
            self.push(table)

    def push(self, table):
        if len(table):
            self.machine.write(self.addresses[id(table)], memoryview(table).cast("B"))

    def pull(self, table):
        self.machine.read(self.addresses[id(table)], memoryview(table).cast("B"))

    def call(self, name, *arguments):
        entry = self.module.entries[name]
        export = Export(self.machine, name, entry.parameters, entry.results, self.module.faults)
        return _fill(entry.result, iter(export.call(arguments)))


def _fill(result, numbers):
    if isinstance(result, Items):
        return tuple(_fill(item, numbers) for item in result.items)
    return result.thing if isinstance(result, Static) else next(numbers)
