"""Where batches are played: threads, processes or a Dask cluster."""

import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from typing import Any

CONNECT_SECONDS = 10
WATCH_SECONDS = 1.0


class ClusterError(Exception):
    """The cluster cannot be used."""


class DaemonThreads(Executor):
    """A thread pool that cannot keep Python from exiting, as one stuck in a bot's loop would."""

    def __init__(self, count: int) -> None:
        self._tasks: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = SimpleQueue()
        self._threads = [threading.Thread(target=self._work, daemon=True) for _ in range(count)]
        for thread in self._threads:
            thread.start()

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        self._tasks.put((future, lambda: fn(*args, **kwargs)))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        for _ in self._threads:
            self._tasks.put(None)
        deadline = time.monotonic() + 1
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))

    def _work(self) -> None:
        while task := self._tasks.get():
            future, function = task
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(function())
                except BaseException as error:
                    future.set_exception(error)


@contextmanager
def processes(count: int) -> Iterator[Executor]:
    """A loky pool: unlike the standard one, it does not run the user's script again in each."""
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(count, initializer=_prepare_process, initargs=(os.getpid(),))
    try:
        yield pool
    finally:
        pool.shutdown(kill_workers=True)


def _prepare_process(parent: int) -> None:
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to deal with
    sys.stdout = sys.stderr  # what a bot prints must not get into the results


def _end_with(parent: int) -> None:
    """A parent that is killed cannot shut its pool down."""
    while os.getppid() == parent:
        time.sleep(WATCH_SECONDS)
    os._exit(1)


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """An executor on the Dask scheduler at `address`, and how many threads its workers have now."""
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise ClusterError("a cluster needs Dask: pip install 'py2048[cluster]'") from error
    for name in ("distributed", "distributed.client", "tornado"):  # they log tracebacks
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ClusterError(f"no Dask scheduler answers at {address}: {error}") from error
    finished = threading.Event()
    try:
        threads = sum(client.nthreads().values())
        threading.Thread(target=_watch_workers, args=(client, finished), daemon=True).start()
        yield client.get_executor(pure=False), threads
    except KilledWorker as error:
        raise ClusterError("the same games killed several workers in turn") from error
    except Exception as error:
        if isinstance(error, CancelledError) or client.status != "running":
            raise ClusterError(f"the Dask scheduler at {address} was lost") from error
        raise
    finally:
        finished.set()
        with suppress(Exception):  # there may be nothing left to say goodbye to
            client.close(timeout=2)


def _watch_workers(client: Any, finished: threading.Event) -> None:
    had_workers = True
    with suppress(Exception):  # a lost scheduler also fails the run, which says so
        while not finished.is_set():
            has_workers = bool(client.nthreads())
            if had_workers and not has_workers:
                print("The cluster has no workers: waiting for one. Ctrl-C stops.", file=sys.stderr)
            had_workers = has_workers
            finished.wait(WATCH_SECONDS)
