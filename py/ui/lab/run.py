"""One run: prepare the bot in every worker, hand out batches, and have the results added up."""

from pyscript import window

from ui.dom import Timer
from ui.workers import pyodide

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ui.lab.view import LabView
    from ui.workers import Job, Worker

# Milliseconds. Drawing takes time from the workers.
REPORT_EVERY, PROGRESS_EVERY = 1000, 300


class Run:
    def __init__(
        self, view: "LabView", workers: "list[Worker]", source: str, about: "dict[str, Any]"
    ) -> None:
        """`about` has the bot's name, the seed as text, and the number of games."""
        self.workers = workers
        self.source = source
        self.games: int = about.pop("games")
        self.played = 0
        self.playing = True  # until the last batch is in, or the run is stopped
        self._view = view
        self._about = dict(about, backend="wasm", seconds=0.0, interrupted=False)
        self._jobs: dict[Worker, Job] = {}
        self._moves: dict[Worker, int] = {}  # in the games under way
        self._prepared = 0
        self._handed_out = 0
        self._started = self._progress_due = 0.0
        self._parts: list[str] = []
        self._report: Job | None = None
        self._report_timer = Timer(self._send_report)
        for worker in workers:
            self._ask(worker, "lab.prepare", {"source": source, "name": about["bot"]})

    def seconds(self) -> float:
        """Spent playing."""
        if self.playing and self._started:
            self._about["seconds"] = (window.performance.now() - self._started) / 1000
        return float(self._about["seconds"])

    def stop(self) -> None:
        """End the run, and report the games that have finished."""
        if not self.playing:
            return
        self._halt()
        self._about["interrupted"] = self.played < self.games
        self._send_report()

    def _halt(self) -> None:
        self.seconds()
        self.playing = False
        self._report_timer.stop()
        for job in self._jobs.values():
            job.cancel()
        self._view.crew.release(self.workers)

    def _ask(self, worker: "Worker", name: str, args: "dict[str, Any]") -> None:
        """A job's last update says what to do next, but only its end frees the worker."""
        heard: dict[str, Any] = {}

        def updated(update: "dict[str, Any]") -> None:
            heard.update(update)
            self._updated(worker, name, update)

        def ended(error: "str | None", line: "int | None") -> None:
            if error is not None:
                self._fail(error, line)
                if "MemoryError" in error:
                    worker.kill()  # the only way to get its memory back
            elif "part" in heard:
                self._played(worker, args["games"], heard)
            else:
                self._ready()

        self._jobs[worker] = worker.run(name, args, updated, ended)

    def _updated(self, worker: "Worker", job: str, update: "dict[str, Any]") -> None:
        if "printed" in update and (job == "lab.play" or worker is self.workers[0]):
            self._view.status.print(update["printed"])
        if update.get("backend") == "python" and self._about["backend"] == "wasm":
            self._about["backend"] = "python"
            self._view.interpreted(update["reason"], update["line"])
        if "moves" in update:
            self._moves[worker] = update["moves"]
            self._show_progress()

    def _ready(self) -> None:
        self._prepared += 1
        if self._prepared < len(self.workers):
            return
        if self._about["backend"] == "wasm":
            self._view.status.compiled()
        self._started = window.performance.now()
        self._report_timer.start(PROGRESS_EVERY)
        for worker in self.workers:
            self._hand_out(worker, 1)
        self._show_progress()

    def _hand_out(self, worker: "Worker", wanted: int) -> None:
        """Toward the end the batches shrink, so that the workers finish together."""
        left, count = self.games - self._handed_out, len(self.workers)
        games = min(wanted, left, max(left // count, wanted // 8, 1))
        if games:
            batch = {"seed": self._about["seed"], "first": self._handed_out, "games": games}
            self._handed_out += games
            self._ask(worker, "lab.play", batch)

    def _played(self, worker: "Worker", games: int, outcome: "dict[str, Any]") -> None:
        self._hand_out(worker, outcome["next"])
        self._parts.append(outcome["part"])
        self._moves[worker] = 0
        self.played += games
        if self.played == self.games:
            self.stop()
        self._show_progress()

    def _show_progress(self) -> None:
        now = window.performance.now()
        if now < self._progress_due:
            return
        self._progress_due = now + PROGRESS_EVERY
        self._view.status.progress(
            self.played, self.games, self.seconds(), sum(self._moves.values())
        )

    def _fail(self, error: str, line: "int | None") -> None:
        if self.playing:
            self._halt()
        if self._report is not None:
            self._report.cancel()
        self._view.failed(error, line)

    def _send_report(self) -> None:
        if self._report is not None:
            return  # it will be followed by another when it ends
        is_final, count = not self.playing, len(self._parts)

        def reported(report: "dict[str, Any]") -> None:
            self._parts = [report["total"]] + self._parts[count:]
            self._view.reported(report, is_final)

        def ended(error: "str | None", line: "int | None") -> None:
            self._report = None
            if error is not None:
                self._fail(error, None)
            elif self.playing:
                self._report_timer.start(REPORT_EVERY)
            elif not is_final:
                self._send_report()

        self.seconds()
        args = {"about": self._about, "parts": self._parts, "previous": self._view.previous}
        self._report = pyodide.run("lab_report.report", args, reported, ended)
