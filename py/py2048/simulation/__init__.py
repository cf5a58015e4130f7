"""Many games, and statistics about them.

`simulate` loads on first use: it needs threads and Numba, and the page imports this package too.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from py2048.simulation.running import simulate as simulate


def __getattr__(name: str) -> object:
    if name != "simulate":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from py2048.simulation.running import simulate

    return simulate
