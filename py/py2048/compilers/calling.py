"""How Python calls a function of a translated module. This file also runs under MicroPython.

Arguments and results pass through the start of the module's memory, because fewer than 64 bits
survive in JavaScript's numbers, and in MicroPython's calls to JavaScript.
"""

import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, Protocol

    from py2048.compilers.translator.errors import Fault

    class Machine(Protocol):
        """A module that is ready to run, with a memory of its own."""

        def write(self, address: int, data: memoryview) -> None: ...

        def read(self, address: int, into: memoryview) -> None: ...

        def run(self, name: str) -> bool:
            """Run an exported function, and say whether it came to its end without a fault."""

    Unsigned = int
else:

    class Unsigned:
        """The annotation of an entry's integer that is from 0 to 2**64 - 1, such as a board."""


# Memory starts with the number of the fault that stopped a call, and the depth of recursion. The
# arguments follow, and the results replace them.
FAULT_ADDRESS, DEPTH_ADDRESS, EXCHANGE_ADDRESS, TABLES_ADDRESS = 0, 8, 16, 4096
_LOW_64 = (1 << 64) - 1
_RANGES = {"q": (-(1 << 63), (1 << 63) - 1), "Q": (0, _LOW_64)}


class Export:
    """One exported function on one machine.

    `parameters` and `results` have a letter for each number: "q" for a signed integer, "Q" for an
    unsigned one and "d" for a float. `faults` has the module's faults, if they are known.
    """

    def __init__(
        self,
        machine: "Machine",
        name: str,
        parameters: str,
        results: str,
        faults: "Sequence[Fault] | None",
    ) -> None:
        self._machine = machine
        self._name = name
        self._parameters = parameters
        self._request_format = "<qq" + parameters.replace("q", "Q")
        self._reply_format = "<" + results
        self._reply = bytearray(8 * len(results))
        self._faults = faults

    def call(self, arguments: "Sequence[Any]") -> "tuple[Any, ...]":
        """Return the numbers of the result."""
        if len(arguments) != len(self._parameters):
            raise ValueError(f"{self._name} takes {len(self._parameters)} arguments")
        words = []
        for kind, value in zip(self._parameters, arguments):
            if kind != "d" and not _RANGES[kind][0] <= value <= _RANGES[kind][1]:
                raise OverflowError(f"an argument of {self._name} does not fit its 64 bits")
            words.append(value if kind == "d" or value >= 0 else value & _LOW_64)
        self._machine.write(0, memoryview(struct.pack(self._request_format, 0, 0, *words)))
        if not self._machine.run(self._name):
            self._raise_fault()
        if not self._reply:
            return ()
        self._machine.read(EXCHANGE_ADDRESS, memoryview(self._reply))
        return struct.unpack(self._reply_format, self._reply)

    def _raise_fault(self) -> None:
        word = bytearray(8)
        self._machine.read(FAULT_ADDRESS, memoryview(word))
        (fault,) = struct.unpack("<q", word)
        if self._faults is None:
            raise RuntimeError(f"fault {fault} in {self._name}")
        if not fault:  # A full stack is the one fault that the code does not announce.
            raise RecursionError("maximum recursion depth exceeded")
        self._faults[fault - 1].throw()
