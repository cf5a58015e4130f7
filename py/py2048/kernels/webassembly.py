"""The back end that translates a kernel in Pyodide, and runs it in the browser's WebAssembly."""

from py2048.compilers import browser
from py2048.kernels.record import Kernel
from py2048.kernels.runner import CompiledRunner
from py2048.kernels.translating import translated


class WebAssemblyRunner(CompiledRunner):
    """A runner with a memory of its own. The first one for a kernel translates it."""

    def __init__(self, kernel: Kernel) -> None:
        found = translated(kernel)
        machine = browser.BrowserMachine(found.module.binary)
        found.copy_constants_to(machine)
        super().__init__(kernel, found.layout, machine, found.module.faults)
