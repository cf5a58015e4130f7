"""What a run does when it is interrupted, or told to end."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

# These come from `kill`, from closing the terminal and from Ctrl-Break. No system has all three.
ENDING_SIGNALS = [
    getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
]


@contextmanager
def exiting_tidily() -> Iterator[None]:
    """Turn a signal to end into SystemExit, so that workers are shut down and files are tidied."""
    with ExitStack() as stack:
        for number in ENDING_SIGNALS:
            stack.enter_context(_handling(number, signal.SIG_DFL, _exit))
        yield


def _exit(number: int, frame: object) -> None:
    sys.exit(128 + number)


@contextmanager
def noting_ctrl_c() -> Iterator[threading.Event]:
    """Set an event on Ctrl-C instead of raising, which could leave a batch half counted."""
    pressed = threading.Event()

    def note(*arguments: object) -> None:
        pressed.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)  # A second press does not wait.

    with _handling(signal.SIGINT, signal.default_int_handler, note):
        yield pressed


@contextmanager
def _handling(number: signal.Signals, usual: Any, handler: Callable[..., object]) -> Iterator[None]:
    """Handle a signal for a while, unless the program has a handler of its own."""
    is_free = (
        threading.current_thread() is threading.main_thread() and signal.getsignal(number) is usual
    )
    if is_free:
        signal.signal(number, handler)
    try:
        yield
    finally:
        if is_free:
            signal.signal(number, usual)
