"""The back end that runs a kernel as machine code. A call releases the GIL."""

import threading
from typing import Any

from py2048.compilers.machine_code import MachineCode, ProcessorMachine
from py2048.compilers.machine_code import can_run as can_run
from py2048.kernels.record import Kernel
from py2048.kernels.runner import CompiledRunner
from py2048.kernels.translating import once_for_each_kernel, translated

_threads = threading.local()


@once_for_each_kernel
def _compiled(kernel: Kernel) -> MachineCode:
    return MachineCode(translated(kernel).module, kernel.watched)


class MachineCodeRunner(CompiledRunner):
    """A runner with a memory of its own. The first one for a kernel compiles it."""

    def __init__(self, kernel: Kernel) -> None:
        found = translated(kernel)
        self._processor = ProcessorMachine(_compiled(kernel))
        found.copy_constants_to(self._processor)
        super().__init__(kernel, found.layout, self._processor, found.module.faults)

    def view(self, table: Any) -> memoryview:
        """This runner's version of a shared table, to read and write without copying."""
        original = memoryview(table)
        content = self._processor.view(self._addresses[id(table)], original.nbytes)
        return content.cast(original.format)  # type: ignore[call-overload,no-any-return]


def this_threads_runner(kernel: Kernel) -> MachineCodeRunner:
    """A runner that the calling thread keeps for later calls."""
    runners: dict[Kernel, MachineCodeRunner] = vars(_threads).setdefault("runners", {})
    if kernel not in runners:
        runners[kernel] = MachineCodeRunner(kernel)
    return runners[kernel]
