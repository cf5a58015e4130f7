"""The Lab as a whole: its buttons, and what a run's news does to the page."""

import asyncio

from pyscript import window

from py2048.game.words import count
from ui import files, messages
from ui.dom import by_id, enable, on
from ui.lab import results
from ui.lab.bots import Bots
from ui.lab.crew import Crew
from ui.lab.form import Form
from ui.lab.run import Run
from ui.lab.status import Status, duration
from ui.views import View
from ui.workers import pyodide

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from py2048.game.links import Link
    from ui.app import App


class LabView(View):
    has_game = False

    def __init__(self, app: "App") -> None:
        self.app = app
        self.crew = Crew()
        self.status = Status()
        self.previous: str | None = None  # the total of the last run that finished any game
        self._form = Form()
        self._bots = Bots(app.store, self.status.error)
        self._run: Run | None = None
        self._shown: dict[str, Any] | None = None  # that run's view
        self._download = ("", "")  # a file name and its JSON
        self.open_file, self.download_bot = self._bots.open_file, self._bots.download
        self.rename, self.delete = self._bots.rename, self._bots.delete
        on(by_id("lab-form"), "submit", self._submitted)
        self._loading = asyncio.create_task(self._load())

    def open(self, link: "Link") -> None:
        """Nothing in the link is read: code never comes from one."""
        self.app.router.set_title("Lab")
        window.py2048.keep("lab")
        if self._run is None:
            self.crew.hire(1)
            pyodide.warm()

    def run(self) -> None:
        if self._run is not None or not self._bots.ready:
            return
        try:
            games, seed, wanted = self._form.read()
        except ValueError as error:
            self.status.error(str(error))
            return
        workers = self.crew.hire(min(wanted, games))
        pyodide.warm()
        self._bots.mark(None)
        results.show(self._shown, is_earlier=True)
        all_warm = all(worker.ready for worker in workers)
        self.status.begin("Preparing the bot…" if all_warm else "Starting Python…")
        about = {"bot": self._bots.name, "seed": str(seed), "games": games}
        self._set_run(Run(self, workers, self._bots.source(), about))

    def stop(self) -> None:
        if self._run is not None:
            self.status.say("Stopping…", busy=True)
            self._run.stop()

    def download_results(self) -> None:
        files.download(*self._download)

    def interpreted(self, reason: str, line: "int | None") -> None:
        self.status.interpreted(reason, line)
        self._mark(line, "line-slow")

    def failed(self, error: str, line: "int | None") -> None:
        self.status.say("")
        self.status.error(error if line is None else f"Line {line}: {error}")
        self._mark(line, "line-wrong")
        results.show(self._shown, is_earlier=True)
        self._set_run(None)

    def reported(self, report: "dict[str, Any]", is_final: bool) -> None:
        if report["view"]:
            results.show(report["view"])
        run = self._run
        if not is_final or run is None:
            return
        if report["view"]:
            self.previous, self._shown = report["total"], report["view"]
        self._download = report["filename"], report["json"]
        verb = "Played" if run.played == run.games else "Stopped after"
        outcome = f"{verb} {count(run.played, 'game')} in {duration(run.seconds())}."
        outcome = outcome if run.played else "Stopped before any game had finished."
        self.status.say(outcome)
        messages.announce(outcome)
        self._set_run(None)

    async def _load(self) -> None:
        self._bots.on_choice = lambda: self._form.remember(self._bots.name)
        try:
            await self._bots.load(self._form.bot, self.run)
        except Exception:
            self.status.error("The editor did not load. Check your connection and reload.")
        else:
            self._set_run(None)

    def _submitted(self, event: "Any") -> None:
        event.preventDefault()
        self.run()

    def _mark(self, line: "int | None", style: str) -> None:
        if self._run is not None and self._run.source == self._bots.source():
            self._bots.mark(line, style)

    def _set_run(self, run: "Run | None") -> None:
        self._run = run
        enable(by_id("lab-run"), run is None)
        enable(by_id("lab-stop"), run is not None)
        by_id("lab-download").disabled = run is not None or not self._download[1]
