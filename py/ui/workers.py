"""The page's side of the workers: starting one, sending it jobs, and replacing it if it dies.

py/worker.py is the other side, and the jobs are in py2048/jobs.
"""

import asyncio
import json

from pyscript import PyWorker, config, window
from pyscript.ffi import to_js

from ui.dom import RELEASE, Timer, on

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from py2048.game.position import Position
    from py2048.messages import Outcome, Report, Request

    OnUpdate = Callable[[Any], None]
    OnEnd = Callable[[str | None, int | None], None]

# A worker counts as dead after this many seconds of silence while it starts, before it takes up a
# job, and during a job.
TO_START, TO_ACCEPT, TO_REPORT = 120, 4, 30

_ENTRY = f"py/worker.txt{RELEASE}"  # A release publishes py/worker.py under this name.
# Each runtime has a key in pyscript.toml for its address, a bundle of our Python, and some files
# without which it would wait for ever.
_RUNTIMES = {
    "micropython": ("interpreter", "light", ("micropython.wasm",)),
    "pyodide": (
        "pyodide",
        "py2048",
        ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"),
    ),
}

STOPPED = "The background Python stopped unexpectedly. Try again: a new one will be started."


class Job:
    """A request to a worker, with the functions that hear of its updates and of its end."""

    def __init__(self, request: "Request", on_update: "OnUpdate", on_end: "OnEnd") -> None:
        self.request = request
        self.on_update = on_update
        self.on_end = on_end
        self.wanted = True
        self.started = False
        self.retried = False
        self.update: object = None  # The latest update waits here until it is passed on.

    def pass_on(self) -> None:
        update, self.update = self.update, None
        if self.wanted and update is not None:
            self.on_update(update)

    def cancel(self) -> None:
        """Stop at the job's next yield. Neither callback is called again."""
        self.wanted = False


class Worker:
    """One worker, started when first needed and replaced if it dies.

    `module` is imported as it starts. Unless it is `patient`, a long silence in a job ends it.
    """

    def __init__(self, module: str, patient: bool = False, runtime: str = "pyodide") -> None:
        self._runtime = runtime
        self.ready = False
        self._module = module
        self._patient = patient
        self._worker: Any = None
        self._jobs: dict[int, Job] = {}
        self._last_id = 0
        self._silence = 0
        self._watch = Timer(self._tick)

    def warm(self) -> None:
        """Start the worker now, unless it is running, so that a job need not wait for it."""
        if self._worker is not None:
            return
        site = window.URL.new(".", window.location.href).href
        key, bundle, _ = _RUNTIMES[self._runtime]
        settings = {
            "sync_main_only": True,
            "files": {f"{site}py/{bundle}.json{RELEASE}": "bundle.json"},
            "js_modules": {"worker": {f"{site}static/kernel.js{RELEASE}": "kernel"}},
            "site": site,
            "release": RELEASE,
            "warm": f"py2048.jobs.{self._module}",
        }
        version = window.URL.new(config[key], site).href
        worker = PyWorker(_ENTRY, type=self._runtime, version=version, config=settings)
        worker.sync.report = self._reported
        worker.onerror = lambda _: None  # `ready` and `run` report the same error.
        on(worker, "error", lambda _: self._died(worker, STOPPED))
        self._worker = worker
        asyncio.create_task(self._wait_until_ready(worker))

    def run(self, name: str, args: "dict[str, Any]", on_update: "OnUpdate", on_end: "OnEnd") -> Job:
        """Start a job. `on_end` gets an error message and its line, or None and None."""
        return self._queue(Job({"id": 0, "name": name, "args": args}, on_update, on_end))

    def _queue(self, job: Job) -> Job:
        self._last_id += 1
        job.request["id"], job.started = self._last_id, False
        self._jobs[self._last_id] = job
        if len(self._jobs) == 1:
            self._silence = 0
            self._watch.start(1000)
        self.warm()
        if self.ready:
            self._send(job)
        return job

    def kill(self) -> None:
        """End the worker whatever it is doing. Its jobs are dropped without a word."""
        if self._worker is not None:
            self._worker.terminate()
        self._worker, self.ready, self._jobs, self._silence = None, False, {}, 0

    async def _wait_until_ready(self, worker: "Any") -> None:
        try:
            await worker.ready
        except Exception as error:
            self._died(worker, _not_started(error))
            return
        if worker is self._worker:
            self.ready, self._silence = True, 0
            self._jobs = {job_id: job for job_id, job in self._jobs.items() if job.wanted}
            for job_id in sorted(self._jobs):
                self._send(self._jobs[job_id])

    async def _look_for_files(self, worker: "Any") -> None:
        """Report a missing file of the runtime, which would keep the worker from ever starting."""
        key, _, names = _RUNTIMES[self._runtime]
        folder = config[key].rpartition("/")[0]
        for address in [f"{folder}/{name}" for name in names] + [_ENTRY]:
            try:
                found = (await window.fetch(address, to_js({"method": "HEAD"}))).ok
            except Exception:
                found = False
            if not found and not self.ready:
                self._died(worker, _not_started(f"{address.partition('?')[0]} did not load"))
                return

    def _send(self, job: Job) -> None:
        """Send a job before any task runs, so that the worker is busy while the page is drawn."""
        reply = self._worker.sync.run(_as_json(job.request))
        asyncio.create_task(self._wait_for_outcome(self._worker, job, reply))

    async def _wait_for_outcome(self, worker: "Any", job: Job, reply: "Any") -> None:
        try:
            outcome: Outcome = json.loads(await reply)
        except Exception:
            self._died(worker, STOPPED)
            return
        job.pass_on()
        if worker is self._worker:
            del self._jobs[job.request["id"]]
            if job.wanted and outcome.get("too_large"):
                job.request["args"]["interpreted"] = True
                pyodide._queue(job)
            elif job.wanted:
                job.on_end(outcome.get("error"), outcome.get("line"))

    def _reported(self, text: str) -> bool:
        """Take a job's report, and answer whether the job is still wanted."""
        self._silence = 0
        report: Report = json.loads(text)
        job = self._jobs.get(report["id"])
        if job is None:
            return False
        job.started = True
        job.pass_on()
        if report["update"] is not None:
            # The answer goes first, so that the worker carries on while the update is drawn.
            job.update = report["update"]
            window.setTimeout(job.pass_on, 0)
        return job.wanted

    def _tick(self) -> None:
        """Count ticks, not time, so that a sleeping computer does not look like a dead worker."""
        if not self._jobs:
            return
        self._silence += 1
        self._watch.start(1000)
        if not self.ready:
            if self._silence == 2:
                asyncio.create_task(self._look_for_files(self._worker))
            if self._silence > TO_START:
                self._died(self._worker, _not_started("it took too long to load"))
        elif not any(job.started for job in self._jobs.values()):
            if self._silence > TO_ACCEPT:
                self._died(self._worker, STOPPED)
        elif self._silence > TO_REPORT and not self._patient:
            self._died(self._worker, STOPPED)

    def _died(self, worker: "Any", message: str) -> None:
        """Jobs that the worker never took up go to its replacement, once. The others fail."""
        if worker is not self._worker:
            return
        jobs, was_ready = self._jobs, self.ready
        self.kill()
        for job_id, job in jobs.items():
            job.pass_on()
            if job.wanted and was_ready and not (job.started or job.retried):
                job.retried = True
                self._jobs[job_id] = job
                self.warm()
            elif job.wanted:
                job.on_end(message, None)


def grid_arguments(position: "Position", **others: object) -> "dict[str, Any]":
    """The arguments of a job that is about one grid."""
    return dict(others, cells=position.cells, size=str(position.rules))


def _as_json(request: "Request") -> str:
    """A request as JSON. The browser encodes each text, since MicroPython is slow on long ones."""
    args = []
    for name, value in request["args"].items():
        write = window.JSON.stringify if isinstance(value, str) else json.dumps
        args.append(f'"{name}":' + write(value))
    fields = f'"id":{request["id"]},"name":"{request["name"]}"'
    return "{" + fields + ',"args":{' + ",".join(args) + "}}"


def _not_started(error: object) -> str:
    cause = error.args[-1] if isinstance(error, Exception) and error.args else error
    last_line = str(cause).strip().split("\n")[-1]
    return f"The background Python could not start ({last_line}). Reload the page to try again."


# The light worker solves grids, sets puzzles and gives hints and reviews.
light = Worker("solving", runtime="micropython")
# This one adds up the Lab's results, and runs any job that is too large for the light worker.
pyodide = Worker("lab_report")
