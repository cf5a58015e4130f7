"""The progress bar."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

QUIET_SECONDS = 0.5  # A run that ends within this time shows no bar.


@contextmanager
def progress_bar(
    name: str, total: int, wanted: bool, unit: str = "games"
) -> Iterator[Callable[[int, int], None]]:
    """Give a function `show(done, moves)` that draws on standard error, if that is a terminal."""
    if not wanted or not sys.stderr.isatty():
        yield lambda done, moves: None
        return
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TextColumn(
            "{task.completed:,}/{task.total:,} "
            + ("games, {task.fields[moves]:,} moves" if unit == "games" else unit)
        ),
        progress.TimeElapsedColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        speed_estimate_period=600,
    )
    task = bar.add_task(name, total=total, moves=0)
    due = time.monotonic() + QUIET_SECONDS
    with ExitStack() as stack:

        def show(done: int, moves: int) -> None:
            bar.update(task, completed=done, moves=moves)
            if not bar.live.is_started and time.monotonic() > due:
                stack.enter_context(bar)

        yield show
