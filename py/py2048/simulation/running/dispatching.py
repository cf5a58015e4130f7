"""Keep an executor busy with a schedule's batches, and gather what comes back."""

import math
import time
from collections.abc import Generator
from concurrent.futures import Executor, Future
from queue import Empty, Queue

from py2048.batches.schedule import Schedule
from py2048.simulation.playing.plan import Batch
from py2048.simulation.results.csv_file import Writer
from py2048.simulation.results.tally import Tally
from py2048.simulation.running.tasks import Tasks, play_batch

BATCH_SECONDS = 0.2
MAX_BATCH_GAMES = 1 << 15  # The results of this many games take a megabyte.
TICK_SECONDS = 0.1


class Dispatcher:
    """Carries out one run. `write`, if given, gets every batch in the order of its games."""

    def __init__(self, tasks: Tasks, games: int, workers: int, write: Writer | None) -> None:
        self.tasks = tasks
        self.schedule = Schedule(games, workers, BATCH_SECONDS, MAX_BATCH_GAMES)
        self.tally = Tally()
        self._write = write
        self._written = 0
        self._early: dict[int, Batch] = {}  # These batches wait for an earlier one to finish.
        self._began, self._ended = math.inf, -math.inf

    @property
    def seconds(self) -> float:
        """The time from the start of the first batch to the end of the last."""
        return max(0.0, self._ended - self._began)

    def steps(self, executor: Executor) -> Generator[None, None, None]:
        """Play the games, yielding at least every tick. Closing this keeps those that finished."""
        pending: set[Future[Batch]] = set()
        # A SimpleQueue will not do: in Python 3.11 its `get` hangs if a signal's handler, such as
        # Ctrl-C's, returns after the timeout.
        arrivals: Queue[Future[Batch]] = Queue()
        try:
            while not self.schedule.is_done():
                while self._has_room(len(pending)) and (batch := self.schedule.next_batch()):
                    future = executor.submit(play_batch, self.tasks, *batch)
                    future.add_done_callback(arrivals.put)
                    pending.add(future)
                try:
                    future = arrivals.get(timeout=TICK_SECONDS)
                except Empty:
                    pass
                else:
                    pending.remove(future)
                    self._gather(future.result())
                yield
        finally:
            self.tasks.stop.set()
            for future in pending:
                future.cancel()

    def write_remaining(self) -> None:
        """After an early stop, write the batches that were waiting for ones that never came."""
        for first in sorted(self._early):
            self._write_in_order(first)

    def _has_room(self, pending: int) -> bool:
        """Say whether to hand out a batch. Games that wait to be written must not fill memory."""
        workers, unwritten = self.schedule.workers, self.schedule.handed_out - self._written
        is_held_up = self._write and unwritten > 4 * workers * MAX_BATCH_GAMES
        return pending < 2 * workers and not is_held_up

    def _gather(self, batch: Batch) -> None:
        self._ended = time.perf_counter()
        self._began = min(self._began, self._ended - batch.seconds)
        self.schedule.note_played(batch.tally.games, batch.seconds)
        self.tally.add(batch.tally)
        if self._write:
            self._early[batch.first] = batch
            self._write_in_order(self._written)

    def _write_in_order(self, first: int) -> None:
        while self._write and (batch := self._early.pop(first, None)):
            self._write(first, batch.results)
            first = self._written = first + batch.tally.games
