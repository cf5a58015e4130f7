"""Run a translated module as machine code, made by llvmlite."""

import ctypes
import functools
import mmap
import threading
from contextlib import suppress
from typing import Any

from llvmlite import binding

from py2048.compilers.machine_code.lowering import Lowering
from py2048.compilers.translator import Module

_ENTRY = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)  # Such calls release the GIL.
# Tables of these sizes are looked up at random, which is much faster in large pages. A thread's own
# memory has to be larger, since most of the room for its lists is never touched.
_LARGE_CONSTANTS, _LARGE_MEMORY = 8 << 20, 60 << 20
_compiling = threading.Lock()  # Only one thread at a time may use LLVM.


@functools.cache
def can_run() -> bool:
    """Say whether the system lets a process make machine code. Trying anyway would crash it."""
    try:
        binding.check_jit_execution()
    except OSError:
        return False
    return True


@functools.lru_cache(maxsize=32)
def _compile(text: str) -> Any:
    if not can_run():
        raise OSError("this system forbids executable memory")
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    try:
        features = binding.get_host_cpu_features().flatten()
    except RuntimeError:  # Some platforms do not say what their processor can do.
        features = ""
    machine = binding.Target.from_triple(binding.get_process_triple()).create_target_machine(
        binding.get_host_cpu_name(), features, opt=3, jit=True
    )
    module = binding.parse_assembly(text, binding.create_context())
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    builder = binding.create_pass_builder(machine, binding.create_pipeline_tuning_options(3))
    builder.getModulePassManager().run(module, builder)
    engine = binding.create_mcjit_compiler(module, machine)
    engine.finalize_object()
    return engine


class MachineCode:
    """A module compiled once. Each thread runs it on a `ProcessorMachine` of its own.

    While code runs, other threads can read what it stores at constant indexes of `watched`.
    """

    def __init__(self, module: Module, watched: Any = None) -> None:
        addresses = [address for address, table in module.tables if table is watched]
        lowering = Lowering(module, addresses)
        with _compiling:
            self._engine = _compile(lowering.text)
            self.entries = {
                name: _ENTRY(self._engine.get_function_address(f"f{index}"))
                for name, index in module.exports.items()
            }
        # Tables that are only read are kept once, unless code picks its table while running.
        constants = {at: table for at, table in module.tables if not module.regions[at]}
        size = sum(memoryview(table).nbytes for table in constants.values())
        self.shared = _Memory(module.memory_size, size >= _LARGE_CONSTANTS)
        for address, table in constants.items():
            self.shared.write(address, memoryview(table).cast("B") if len(table) else b"")
        self.shared_addresses = () if lowering.picks_tables else constants.keys()


class _Memory:
    """A block of memory that starts as zeros, and takes no room until it is touched."""

    def __init__(self, size: int, has_large_pages: bool) -> None:
        self.bytes = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
        if has_large_pages:
            with suppress(AttributeError, OSError):  # Only Linux takes this advice.
                self.bytes.madvise(mmap.MADV_HUGEPAGE)
        self.address = ctypes.addressof(ctypes.c_char.from_buffer(self.bytes))

    def write(self, address: int, data: memoryview | bytes) -> None:
        self.bytes[address : address + len(data)] = data


class ProcessorMachine:
    """A `Machine` that runs machine code, in a memory of its own."""

    def __init__(self, code: MachineCode) -> None:
        self._code = code
        size = len(code.shared.bytes)
        self._memory = _Memory(size, size >= _LARGE_MEMORY)

    def write(self, address: int, data: memoryview) -> None:
        if address not in self._code.shared_addresses:
            self._memory.write(address, data)

    def read(self, address: int, into: memoryview) -> None:
        memory = self._code.shared if address in self._code.shared_addresses else self._memory
        into[:] = memoryview(memory.bytes)[address : address + len(into)]

    def view(self, address: int, size: int) -> memoryview:
        return memoryview(self._memory.bytes)[address : address + size]

    def run(self, name: str) -> bool:
        self._code.entries[name](self._memory.address, self._code.shared.address)
        return not any(self._memory.bytes[:8])  # Memory starts with the number of the fault.
