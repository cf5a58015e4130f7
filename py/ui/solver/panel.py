"""Solve: send the box or the board to the worker, and show progress until the answers are in."""

from pyscript import document, window

from py2048.game.game import REPLAY, Game
from py2048.game.grid import BY_LETTER
from py2048.game.links import replay_address
from ui import files, messages
from ui.dom import by_id, count, reveal
from ui.solver.answers import Answers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ui.app import App
    from ui.workers import Job


class SolverPanel:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._box = app.box
        self._answers = Answers()
        self._job: Job | None = None
        self._total = 0
        self.example = self._box.show_example
        self.choose_file = self._box.choose_file

    def solve(self) -> None:
        text = self._box.text()
        if text is None:
            return
        if text.strip():
            self._start("solve_text", {"text": text, "exponents": by_id("exponents").checked})
        else:
            self.solve_board()

    def solve_board(self) -> None:
        self._start("solve_cells", {"cells": self._app.play.game.position.cells})

    def _start(self, name: str, args: "dict[str, Any]") -> None:
        if self._job is not None:
            self._job.cancel()
        self._box.complain("")
        self._answers.clear()
        self._total = 0
        worker = self._app.worker
        self._job = worker.run(f"solving.{name}", args, self._update, self._ended)
        by_id("solver-progress").removeAttribute("value")
        self._show_status("Reading…" if worker.ready else "Starting the solver…")
        reveal(by_id("solver-bar"))

    def stop(self) -> None:
        if self._job is not None:
            self._job.cancel()
            done = f" after {self._answers.finished:,} of {count(self._total, 'grid')}"
            self._finish(f"Stopped{done if self._total else ''}.")

    def copy(self) -> None:
        """Copy the answers as the contest wants them: one tile to a line."""
        unproven = len(self._answers.unproven)
        done = f"Copied, with {unproven:,} not proven largest" if unproven else "Answers copied"
        files.copy("".join([f"{tile}\n" for tile in self._answers.tiles]), done)

    def watch(self, index: str) -> None:
        cells, moves = self._answers.choose(int(index))
        if not any(cells):
            messages.toast("That grid has no tiles to show.")
            return
        game = Game(self._app.store, REPLAY, 4, None, cells)
        for letter in moves:
            game.play(BY_LETTER[letter])
        game.seek(0)
        self._app.router.visit(game, replay_address(game.size, None, cells, moves))

    def _update(self, update: "dict[str, Any]") -> None:
        self._total = update.get("total", self._total)
        first = not self._answers.tiles
        self._answers.add(update.get("answers", []))
        if first and self._answers.tiles and _in_sight(by_id("solver-bar")):
            reveal(by_id("answers").firstElementChild)
        done = self._answers.finished
        if self._total > 1:
            by_id("solver-progress").value = done / self._total
        self._show_status(f"Solving grid {min(done + 1, self._total):,} of {self._total:,}…")

    def _ended(self, error: "str | None", line: "int | None") -> None:
        if error is not None:
            self._finish("")
            self._box.complain(error, line)
            return
        self._finish(f"{count(self._total, 'answer')}. Choose one to watch it.")
        tiles = [str(tile) for tile in self._answers.tiles[:5]]
        more = " and more" if self._total > len(tiles) else ""
        messages.announce(f"{count(self._total, 'answer')}: {', '.join(tiles)}{more}.")

    def _finish(self, status: str) -> None:
        self._job = None
        if document.activeElement is by_id("solver-stop"):
            document.querySelector('[data-do="solver.solve"]').focus()
        self._show_status(status)
        messages.announce(status)

    def _show_status(self, status: str) -> None:
        busy = self._job is not None
        by_id("solver-bar").hidden = not status
        by_id("solver-status").textContent = status
        by_id("solver-progress").hidden = by_id("solver-stop").hidden = not busy
        by_id("solver-copy").hidden = busy or not self._answers.tiles


def _in_sight(element: "Any") -> bool:
    return bool(element.getBoundingClientRect().top < window.innerHeight)
