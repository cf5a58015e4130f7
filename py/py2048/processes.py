"""Stop a program together with every process that it started.

A process whose parent has exited is nobody's child any more. So the program gets a variable in its
environment, which its descendants inherit and by which they are found on every system.
"""

import os
import secrets
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import psutil

MAX_SWEEPS = 20  # A process may start another just before it is stopped, so we look again.


class Descendants:
    """The processes that come from one program.

    Make this before the program starts, and add `environment` to the program's own.
    """

    def __init__(self) -> None:
        self._variable = f"PY2048_RUN_{secrets.token_hex(8).upper()}"
        self.environment = {self._variable: "1"}
        self._older = set(psutil.process_iter())

    def stop(self) -> None:
        """Kill the program and its descendants. No other process is touched."""
        killed: set[psutil.Process] = set()
        for _ in range(MAX_SWEEPS):
            found = self._found() - killed
            if not found:
                return
            for process in found:
                with suppress(psutil.Error):
                    process.kill()
            killed |= found

    def _found(self) -> set[psutil.Process]:
        found = set()
        for process in set(psutil.process_iter()) - self._older:
            with suppress(psutil.Error, OSError):  # It has ended, or belongs to another user.
                if self._variable in process.environ():
                    # A child may have been given an environment without the variable.
                    found.update([process, *process.children(recursive=True)])
        return found


@contextmanager
def started(command: Sequence[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """Start a program with no shell, and on leaving kill whatever is left of it.

    `options` are those of `subprocess.Popen`. Raises OSError if the program cannot be started.
    """
    descendants = Descendants()
    environment = {**options.pop("env", os.environ), **descendants.environment}
    process = subprocess.Popen(command, env=environment, start_new_session=True, **options)
    try:
        yield process
    finally:
        descendants.stop()
        if sys.platform != "win32":  # The group also holds orphans that lack the variable.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
