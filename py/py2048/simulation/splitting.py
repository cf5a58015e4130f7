"""Split a run into batches, keep an executor busy with them, and gather what comes back."""

import math
import time
from array import array
from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future
from queue import Empty, SimpleQueue

from py2048.simulation.plan import Batch, Plan, play_batch
from py2048.simulation.tally import Tally

BATCH_SECONDS = 0.2
MAX_BATCH_GAMES = 1 << 15  # a megabyte of results
TICK_SECONDS = 0.1


class Run:
    """`write(first, results)`, if given, gets every batch in the order of its games."""

    def __init__(
        self, plan: Plan, games: int, write: Callable[[int, "array[int]"], None] | None
    ) -> None:
        self.plan = plan
        self.games = games
        self.tally = Tally()
        self._write = write
        self._submitted = 0
        self._written = 0
        self._early: dict[int, Batch] = {}  # finished before an earlier batch
        self._games_per_second = 0.0  # of one worker
        self._largest_batch = 0
        self._began, self._ended = math.inf, -math.inf

    @property
    def seconds(self) -> float:
        """From the start of the first batch to the end of the last, whatever came before."""
        return max(0.0, self._ended - self._began)

    def steps(self, executor: Executor, workers: int) -> Generator[None, None, None]:
        """Yields at least every tick. Closing it stops the run, and keeps what has finished."""
        pending: set[Future[Batch]] = set()
        arrivals: SimpleQueue[Future[Batch]] = SimpleQueue()
        try:
            while self.tally.games < self.games:
                while len(pending) < 2 * workers and (size := self._next_size(workers)):
                    future = executor.submit(play_batch, self.plan, self._submitted, size)
                    future.add_done_callback(arrivals.put)
                    pending.add(future)
                    self._submitted += size
                try:
                    future = arrivals.get(timeout=TICK_SECONDS)
                except Empty:
                    pass
                else:
                    pending.remove(future)
                    self._gather(future.result())
                yield
        finally:
            self.plan.stop.set()
            for future in pending:
                future.cancel()

    def write_stragglers(self) -> None:
        """After an early stop, write the batches that were waiting for ones that never came."""
        for first in sorted(self._early):
            self._write_in_order(first)

    def _next_size(self, workers: int) -> int:
        """Batches start at one game, grow to last BATCH_SECONDS, and shrink to end together."""
        if self._write and self._submitted - self._written > 4 * workers * MAX_BATCH_GAMES:
            return 0  # memory stays flat while a late batch holds up the file
        left = self.games - self._submitted
        by_time = self._games_per_second * BATCH_SECONDS
        size = min(by_time, max(left / (2 * workers), by_time / 50), 8 * self._largest_batch)
        return min(max(1, int(size)), MAX_BATCH_GAMES, left)

    def _gather(self, batch: Batch) -> None:
        self._ended = time.perf_counter()
        self._began = min(self._began, self._ended - batch.seconds)
        self._games_per_second = batch.tally.games / max(batch.seconds, 1e-6)
        self._largest_batch = max(self._largest_batch, batch.tally.games)
        self.tally.add(batch.tally)
        if self._write:
            self._early[batch.first] = batch
            self._write_in_order(self._written)

    def _write_in_order(self, first: int) -> None:
        while self._write and (batch := self._early.pop(first, None)):
            self._write(first, batch.results)
            first = self._written = first + batch.tally.games
