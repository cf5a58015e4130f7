"""One run: prepare the bot in every worker, hand out batches, and have the results added up."""

from pyscript import window

from py2048.batches.schedule import Schedule
from ui.dom import Timer
from ui.lab.pool import WorkerPool
from ui.lab.status import Status
from ui.workers import pyodide

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Protocol

    from py2048.batches.messages import About, Obstacle, PlayBatch, Prepare, RunReport, Update
    from ui.workers import Job, Worker

    class Listener(Protocol):
        pool: WorkerPool
        status: Status
        previous: str | None  # This is the total of the last run that finished any game.

        def interpreted(self, obstacles: list[Obstacle]) -> None: ...
        def failed(self, error: str, line: int | None) -> None: ...
        def reported(self, report: RunReport, is_final: bool) -> None: ...


BATCH_SECONDS = 0.4  # Shorter batches lose time, as a worker waits for the page between two.
MAX_BATCH_GAMES = 1 << 17  # The kernel has room for this many results.
MAX_PAIRED_GAMES = 100_000  # Every score is kept in a run of up to this many games.
MAX_SILENT_SECONDS = 5
MAX_PREPARING_SECONDS = 20  # Compiling a large bot can take a while on a phone.
NO_MOVE = (
    f"The bot has made no move for over {MAX_SILENT_SECONDS} seconds. "
    + "It may be in an endless loop: Stop ends it."
)
NOT_READY = (
    "The bot is still being prepared: its file is run, then compiled. "
    + "You can wait, or press Stop."
)
# These are milliseconds. Drawing more often would take time from the workers.
REPORT_EVERY, PROGRESS_EVERY = 2000, 300


class LabRun:
    def __init__(
        self,
        listener: "Listener",
        workers: "list[Worker]",
        source: str,
        name: str,
        games: int,
        seed: int,
    ) -> None:
        self.source = source
        self.playing = True  # It stays true until the last batch is in, or the run is stopped.
        self._listener = listener
        self._workers = workers
        self._games = games
        self._about: About = {
            "bot": name,
            "seed": str(seed),
            "seconds": 0.0,
            "backend": "wasm",
            "interrupted": False,
        }
        self._jobs: dict[Worker, Job] = {}
        self._report: Job | None = None
        self._report_timer = Timer(self._send_report)
        self._watch = Timer(self._tick)
        self._begin()

    def seconds(self) -> float:
        """Return the time spent playing, which leaves out preparing the bot."""
        if self.playing and self._started:
            self._about["seconds"] = (window.performance.now() - self._started) / 1000
        return self._about["seconds"]

    def stop(self) -> None:
        """End the run, and report the games that have finished."""
        if self.playing:
            self._halt()
            self._about["interrupted"] = not self.schedule.is_done()
            self._send_report()

    def _begin(self) -> None:
        self._cancel_jobs()
        self._cancel_report()
        self.schedule = Schedule(self._games, len(self._workers), BATCH_SECONDS, MAX_BATCH_GAMES)
        self._parts: list[str] = []
        self._moves: dict[Worker, int] = {}  # These count the moves in the games under way.
        # For each worker that has a job, this is the seconds since it last said anything.
        self._silence: dict[Worker, int] = {}
        self._prepared = 0
        self._started = self._progress_due = 0.0
        prepare: Prepare = {
            "source": self.source,
            "name": self._about["bot"],
            "seed": self._about["seed"],
            "compiles": self._about["backend"] == "wasm",
            "in_order": len(self._workers) == 1,
            "keeps_scores": self._games <= MAX_PAIRED_GAMES,
        }
        for worker in self._workers:
            self._ask(worker, "lab.prepare", prepare)
        self._show_preparing()
        self._watch.start(1000)

    def _cancel_jobs(self) -> None:
        self._report_timer.stop()
        for job in self._jobs.values():
            job.cancel()

    def _cancel_report(self) -> None:
        if self._report is not None:
            self._report.cancel()
            self._report = None

    def _halt(self) -> None:
        self.seconds()
        self.playing = False
        self._watch.stop()
        self._cancel_jobs()
        self._listener.status.stalled("")
        self._listener.pool.release(self._workers)

    def _ask(self, worker: "Worker", name: str, args: "Mapping[str, object]") -> None:
        """Start a job. Its last update is acted on only when it ends, as that frees the worker."""
        last: list[Update] = []

        def updated(update: "Update") -> None:
            self._silence[worker] = 0
            if update["kind"] == "printed":
                if name == "lab.play" or worker is self._workers[0]:
                    self._listener.status.print(self._workers.index(worker), update["text"])
            elif update["kind"] == "progress":
                self._moves[worker] = update["moves"]
                if update["moves"]:
                    self._note_a_move()
                self._show_progress()
            else:
                last.append(update)

        def ended(error: "str | None", line: "int | None") -> None:
            del self._silence[worker]
            if error is None:
                self._job_done(worker, last[0])
                return
            self._fail(error, line)
            if "MemoryError" in error:
                worker.kill()  # WebAssembly never gives memory back while the worker lives.

        self._silence[worker] = 0
        self._jobs[worker] = worker.run(name, dict(args), updated, ended)

    def _job_done(self, worker: "Worker", update: "Update") -> None:
        if update["kind"] == "played":
            self._note_a_move()
            self.schedule.note_played(update["games"], update["seconds"])
            self._hand_out(worker)
            self._parts.append(update["part"])
            self._moves[worker] = 0
            self._show_progress()
            if self.schedule.is_done():
                self.stop()
        elif update["kind"] == "start again":
            self._interpret(update["obstacles"])
            self._begin()
        elif update["kind"] == "play in order":
            self._listener.status.caution(update["caution"])
            self._cancel_jobs()
            self._listener.pool.release(self._workers[1:])
            self._workers = self._workers[:1]
            self._begin()
        elif update["kind"] == "prepared":
            if update["caution"]:
                self._listener.status.caution(update["caution"])
            if update["backend"] == "python" and self._about["backend"] == "wasm":
                self._interpret(update["obstacles"])
            self._prepared += 1
            if self._prepared == len(self._workers):
                self._start_playing()

    def _note_a_move(self) -> None:
        if self._about["backend"] == "wasm":
            self._listener.status.compiled()

    def _interpret(self, obstacles: "list[Obstacle]") -> None:
        self._about["backend"] = "python"
        self._listener.interpreted(obstacles)

    def _start_playing(self) -> None:
        self._listener.status.stalled("")
        self._started = window.performance.now()
        self._report_timer.start(PROGRESS_EVERY)
        for worker in self._workers:
            self._hand_out(worker)
        self._show_progress()

    def _hand_out(self, worker: "Worker") -> None:
        batch = self.schedule.next_batch()
        if batch:
            play: PlayBatch = {"first": batch[0], "games": batch[1]}
            self._ask(worker, "lab.play", play)

    def _show_preparing(self) -> None:
        all_warm = all(worker.ready for worker in self._workers)
        text = "Preparing the bot…" if all_warm else "Starting Python…"
        self._listener.status.say(text, busy=True)

    def _show_progress(self) -> None:
        now = window.performance.now()
        if now >= self._progress_due:
            self._progress_due = now + PROGRESS_EVERY
            moves = sum(self._moves.values())
            self._listener.status.progress(self.schedule.played, self._games, self.seconds(), moves)

    def _tick(self) -> None:
        """Count a second of silence for each busy worker, and warn of one that may be stuck."""
        if not self._started:
            self._show_preparing()
        for worker in self._silence:
            if worker.ready:
                self._silence[worker] += 1
        longest = max([0] + list(self._silence.values()))
        if self._started:
            self._listener.status.stalled(NO_MOVE if longest >= MAX_SILENT_SECONDS else "")
        else:
            self._listener.status.stalled(NOT_READY if longest >= MAX_PREPARING_SECONDS else "")
        self._watch.start(1000)

    def _fail(self, error: str, line: "int | None") -> None:
        if self.playing:
            self._halt()
        self._cancel_report()
        self._listener.failed(error, line)

    def _send_report(self) -> None:
        if self._report is not None:
            return  # The report under way sends another when it ends.
        is_final, count = not self.playing, len(self._parts)

        def reported(report: "RunReport") -> None:
            self._parts = [report["total"]] + self._parts[count:]
            self._listener.reported(report, is_final)

        def ended(error: "str | None", line: "int | None") -> None:
            self._report = None
            if error is not None:
                self._fail(error, None)
            elif self.playing:
                self._report_timer.start(REPORT_EVERY)
            elif not is_final:
                self._send_report()

        self.seconds()
        args = {
            "about": dict(self._about),
            "parts": self._parts[:],
            "previous": self._listener.previous,
        }
        self._report = pyodide.run("lab_report.report", args, reported, ended)
