"""From a kernel's record to a translated module, which every compiled back end starts from."""

import functools
import inspect
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from py2048.compilers.translator import Module, translate
from py2048.compilers.translator.values import Items, Number, Value
from py2048.kernels.record import Kernel

if TYPE_CHECKING:
    from py2048.compilers.calling import Machine
    from py2048.kernels.runner import Layout

T = TypeVar("T")


class Translated(NamedTuple):
    """`constants` has the tables that do not start as zeros, each with its address."""

    module: Module
    layout: "Layout"
    constants: list[tuple[int, Any]]

    def copy_constants_to(self, machine: "Machine") -> None:
        for address, table in self.constants:
            machine.write(address, memoryview(table).cast("B"))


def once_for_each_kernel(work: Callable[[Kernel], T]) -> Callable[[Kernel], T]:
    """Keep the result for as long as the kernel lives. A second thread waits for the first."""
    results: WeakKeyDictionary[Kernel, T] = WeakKeyDictionary()
    lock = threading.Lock()

    @functools.wraps(work)
    def remembered(kernel: Kernel) -> T:
        with lock:
            if kernel not in results:
                results[kernel] = work(kernel)
            return results[kernel]

    return remembered


@once_for_each_kernel
def translated(kernel: Kernel) -> Translated:
    """Translate a kernel, or raise `Unsupported`."""
    writable = kernel.shared + kernel.private
    entries = {each[0].__name__: each for each in map(_with_parameters, kernel.entries)}
    module = translate(entries, kernel.replace, writable, kernel.inlines)
    addresses = {id(table): address for address, table in module.tables}
    layout: Layout = {
        "entries": [
            {
                "name": name,
                "parameters": entry.parameters,
                "results": entry.results,
                "shape": _shape(entry.result),
            }
            for name, entry in module.entries.items()
        ],
        "addresses": [addresses[id(table)] for table in kernel.shared],
    }
    written = set(map(id, writable))
    constants = [
        (at, table) for at, table in module.tables if len(table) and id(table) not in written
    ]
    return Translated(module, layout, constants)


def _with_parameters(entry: Callable[..., Any]) -> tuple[Any, ...]:
    """An entry as `translate` takes it: the function, its bound tables, and the other types."""
    parameters = inspect.signature(entry).parameters.values()
    types = [each.annotation for each in parameters]
    if isinstance(entry, functools.partial):
        return entry.func, *entry.args, *types
    return entry, *types


def _shape(result: Value) -> Any:
    """The shape of a result, in the form that `runner` builds results from."""
    if isinstance(result, Items):
        return [list(result.fields), [_shape(item) for item in result.items]]
    return "number" if isinstance(result, Number) else None
