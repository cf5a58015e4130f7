"""Which integer operations check their result for overflow.

Compiled code holds only the low 64 bits of an integer. An operation whose result may need more
starts with no check, since a mask may be all that follows. Its result names it as a source. Code
that needs the whole of such a result tightens its sources, and the translation is made again.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

# An operation has no check, or checks that its result fits 64 bits, or that it fits them signed.
UNCHECKED, FITS, FITS_SIGNED = range(3)

TOO_WIDE = "an integer may not fit in 64 bits: mask it with `& 0xFFFFFFFFFFFFFFFF`, or use a float"
MIXED_SIGNS = (
    "an integer may be negative on one path and 2**63 or more on another:"
    " use None for a missing board, and a float for a huge score"
)


@dataclass(eq=False)
class Operation:
    """One operator in the source, as reached by one chain of calls. It outlasts an attempt."""

    request_restart: Callable[[], None]
    check: int = UNCHECKED


class Source(NamedTuple):
    """An operation that lets a value go beyond the signed range, and its check at that time."""

    operation: Operation
    check: int


def tighten(sources: frozenset[Source]) -> None:
    """Give the sources that had the weakest check a stronger one, from the next attempt on."""
    weakest = min(source.check for source in sources)
    for operation, check in sources:
        if check == weakest:
            operation.check = max(operation.check, check + 1)
            operation.request_restart()
