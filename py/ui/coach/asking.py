"""Asking the coach something, in the light worker."""

from pyscript import window

from ui import messages, workers
from ui.coach import exact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ui.workers import Job


class Asker:
    """Runs one job at a time. A failure is an alert that offers to `try_again`.

    An update that is `pending` has exact tables worked out. If the asker `follows_up`, the job is
    run again whenever there are more of them, unless it has been cancelled.
    """

    def __init__(
        self,
        on_update: "Callable[[Any], object]",
        try_again: "Callable[[], object]",
        on_failure: "Callable[[], object]" = lambda: None,
        follows_up: bool = True,
    ) -> None:
        self._on_update, self._try_again, self._on_failure = on_update, try_again, on_failure
        self._job: Job | None = None
        self._saw_download = self._is_pending = False
        self._asked: tuple[str, dict[str, Any]] = ("", {})
        if follows_up:
            exact.work.watchers.append(self._follow_up)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def ask(self, name: str, args: "dict[str, Any]") -> None:
        self.cancel()
        self._asked = name, args
        self._job = workers.light.run(name, args, self._update, self._ended)

    def cancel(self) -> None:
        if self._job is not None:
            self._job.cancel()
        self._job, self._is_pending = None, False

    def _follow_up(self) -> None:
        if self._is_pending:
            self.ask(*self._asked)

    def _update(self, update: "Any") -> None:
        if "pending" in update:
            self._is_pending = True
            exact.work.start(update["pending"])
        if "status" in update:
            self._saw_download = True
        else:
            if self._saw_download:
                # Have the service worker keep the coach's other files for use offline. Asking
                # for that any sooner would have delayed this update.
                self._saw_download = False
                window.py2048.keep("coach")
            messages.clear("coach")
        self._on_update(update)

    def _ended(self, error: "str | None", line: "int | None") -> None:
        self._job = None
        if error is not None:
            self._on_failure()
            messages.alert(error, "coach", self._try_again)
