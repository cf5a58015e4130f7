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
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any

import psutil

from py2048.processes import Descendants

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
    """Start a pool of loky's, which unlike the standard one does not rerun the user's script."""
    from loky import ProcessPoolExecutor

    child_end, parent_end = Pipe(duplex=False)
    with child_end, parent_end:
        descendants = Descendants()
        environment = descendants.environment | {"PYTHONHASHSEED": "0"}
        pool = ProcessPoolExecutor(
            count, initializer=_prepare_process, initargs=(child_end,), env=environment
        )
        try:
            yield pool
        finally:
            pool.shutdown(kill_workers=True)
            descendants.stop()  # A bot may have started processes of its own.


def _prepare_process(from_parent: Connection) -> None:
    threading.Thread(target=_end_with_parent, args=(from_parent,), daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to deal with.
    sys.stdout = sys.stderr  # What a bot prints must not get into the results.


def _end_with_parent(from_parent: Connection) -> None:
    """End this process when the parent does, because a parent that is killed cannot end it.

    The parent never writes to the pipe, and every system closes it when the parent ends. Watching
    `os.getppid` would not do: on Windows it keeps giving the dead parent's number.
    """
    with suppress(EOFError, OSError):
        from_parent.recv_bytes()
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
    os._exit(1)


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """Connect to a Dask scheduler. Gives an executor, and the number of its workers' threads."""
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise ClusterError("a cluster needs Dask: pip install 'py2048[cluster]'") from error
    for name in ("distributed", "distributed.client", "tornado"):  # These log tracebacks.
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
        with suppress(Exception):  # The scheduler may be gone already.
            client.close(timeout=2)


def _watch_workers(client: Any, finished: threading.Event) -> None:
    had_workers = True
    with suppress(Exception):  # A lost scheduler also fails the run, which reports it.
        while not finished.is_set():
            has_workers = bool(client.nthreads())
            if had_workers and not has_workers:
                print("The cluster has no workers: waiting for one. Ctrl-C stops.", file=sys.stderr)
            had_workers = has_workers
            finished.wait(WATCH_SECONDS)
