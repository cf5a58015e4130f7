"""Many games, and statistics about them, for `simulate` and the Lab alike.

`backends` chooses how a bot is run, `schedule` shares out the games, a `plan` plays each batch, and
a `tally` adds them up. Only what carries the batches differs: an executor, or the page's workers.

`simulate` loads on first use: it needs threads, and MicroPython imports this package too.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.simulation.running import simulate as simulate


def __getattr__(name: str) -> object:
    if name != "simulate":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    import py2048  # which finds it by name, so that the page's bundle leaves it out

    return py2048.simulate
