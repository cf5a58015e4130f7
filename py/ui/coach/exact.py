"""Having the tables of perfect play worked out, for whatever has had to make do without them."""

from ui import workers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from py2048.messages import Pending, WorkingOut
    from ui.workers import Job


class ExactWork:
    """The one job that works tables out. It goes on when the hint that started it has gone.

    After a `failure`, no job starts until that has been cleared.
    """

    def __init__(self) -> None:
        self.failure = ""
        self.watchers: list[Callable[[], None]] = []  # They hear of a new table, or of a failure.
        self._job: Job | None = None
        self._size = ""

    def start(self, pending: "Pending") -> None:
        if self.failure or (self._job is not None and pending["size"] == self._size):
            return
        if self._job is not None:
            self._job.cancel()
        self._size = pending["size"]
        self._job = workers.light.run("perfect.work_out", dict(pending), self._update, self._ended)

    def status(self) -> str:
        return self.failure or "The exact chances are being worked out."

    def _update(self, update: "WorkingOut") -> None:
        if update["solved"]:
            self._tell()

    def _ended(self, error: "str | None", line: "int | None") -> None:
        self._job, self.failure = None, error or ""
        self._tell()

    def _tell(self) -> None:
        for watcher in self.watchers:
            watcher()


work = ExactWork()
