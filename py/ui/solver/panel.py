"""Solve: send the box or the board to the worker, and show progress until the answers are in.

The answers to the box's text stay until other text is solved or opened. Meanwhile an answer for
the board goes in a list of its own.
"""

import json

from pyscript import document, window

from py2048.game.digest import digest
from py2048.game.game import Game
from py2048.game.grid import BY_LETTER, SIZES
from py2048.game.links import replay_address
from py2048.game.modes import REPLAY
from py2048.game.replays import is_replay
from py2048.game.words import count
from ui import files, messages, workers
from ui.dom import Timer, by_id, reveal
from ui.solver import session
from ui.solver.answers import Answers, cells_from
from ui.solver.box import GridsBox

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from py2048.messages import Solving
    from ui.app import App
    from ui.workers import Job

_OPTIONS = ("exponents", "max_moves", "output")
MAX_CHECKED_FOR_HELP = 10  # grids of a paste that are compared with the puzzles under way


class SolverPanel:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._box = GridsBox(self.solve, self._edited, self._clear)
        self._lists = {name: Answers(name) for name in ("answers", "board-answer")}
        self._answers = self._lists["answers"]
        self._job: Job | None = None
        self._board_job: Job | None = None
        # What the list answers: a digest of the request, or "" for the board. `batches` counts
        # those that are kept for a reload.
        self._run: dict[str, Any] = {"asked": "", "total": 0, "outputs": 0, "batches": 0}
        self._run.update(session.kept_json("run") or {})
        self._restored = 0
        self._restorer = Timer(self._restore)
        self._restore()
        self.example = self._box.show_example
        self.choose_file = self._box.choose_file

    def warm(self) -> None:
        """Have the worker and its kernel ready before they are needed."""
        if self._app.router.layout.board:
            workers.light.run("solving.warm", {}, lambda _: None, lambda *_: None)

    def solve(self) -> None:
        args = self._box.request()
        if args is None:
            return
        if is_replay(args["text"]):
            self._app.do("replay.open_text", args["text"])
            return
        if not args["text"].strip():
            del args["text"], args["exponents"]
            self._start("solve_cells", dict(args, cells=self._app.play.game.position.cells), "")
            return
        asked = digest(args["text"], 16) + digest(str([args[name] for name in _OPTIONS]), 8)
        whole = self._job is not None or len(self._answers.tiles) == self._run["total"] > 0
        if asked == self._run["asked"] and whole:
            if self._job is None:
                self._finish()
        else:
            self._start("solve_text", args, asked)

    def stop(self) -> None:
        if self._job is not None:
            self._job.cancel()
            self._finish()

    def copy(self) -> None:
        """Copy the answers as the contest wants them: one tile to a line."""
        unproven = self._answers.unproven
        done = f"Copied, with {unproven:,} not proven largest" if unproven else "Answers copied"
        files.copy("".join([f"{tile}\n" for tile in self._answers.tiles]), done)

    def watch(self, name: str, index: str) -> None:
        cells, moves = self._lists[name].choose(int(index))
        if not any(cells):
            messages.toast("That grid has no tiles to show.")
        elif len(cells) not in [size * size for size in SIZES]:
            messages.toast("The board shows grids of 3 to 6 rows.")
        else:
            game = Game(REPLAY, 4, None, cells)
            for letter in moves:
                game.play(BY_LETTER[letter])
            game.seek(0)
            self._app.router.open_game(game, replay_address(game.size, None, cells, moves))

    def solve_board(self) -> None:
        args = {"cells": self._app.play.game.position.cells}
        if not (self._run["asked"] and self._run["total"]):
            self._start("solve_cells", args, "")
            return
        answer = self._lists["board-answer"]

        def updated(update: "Solving") -> None:
            answer.add(update.get("answers", []))
            reveal(answer.list)

        self._drop_board_answer()
        self._app.play.note_help(args["cells"], spawns=False)
        self._board_job = workers.light.run(
            "solving.solve_cells", args, updated, lambda error, _: self._box.complain(error or "")
        )

    def _drop_board_answer(self) -> None:
        if self._board_job is not None:
            self._board_job.cancel()
        self._lists["board-answer"].clear()

    def _start(self, name: str, args: "dict[str, Any]", asked: str) -> None:
        self._clear()
        self._box.complain("")
        self._run["asked"] = asked
        self._job = workers.light.run(f"solving.{name}", args, self._update, self._ended)
        by_id("solver-progress").removeAttribute("value")
        self._show_status("Reading…" if workers.light.ready else "Starting the solver…")
        reveal(by_id("solver-bar"))

    def _clear(self) -> None:
        if self._job is not None:
            self._job.cancel()
        self._job = None
        self._restorer.stop()
        self._drop_board_answer()
        self._forget_answers()
        self._run["asked"] = ""
        self._show_status("")

    def _forget_answers(self) -> None:
        self._answers.clear()
        for number in range(self._run["batches"]):
            session.forget(f"answers-{number}")
        session.forget("run")
        self._run.update(total=0, outputs=0, batches=0)

    def _edited(self) -> None:
        if self._job is None and self._run["asked"] and self._answers.tiles:
            self._show_status("These answers are for the text as it was. Solve again for new ones.")

    def _update(self, update: "Solving") -> None:
        run = self._run
        if "status" in update:
            self._show_status(str(update.get("status")))
            return
        if "total" in update:
            self._forget_answers()
            run.update(total=update["total"], outputs=update["outputs"])
        answers = update.get("answers", [])
        self._answers.add(answers)
        if answers and answers[0]["index"] == 0 and _in_sight(by_id("solver-bar")):
            reveal(by_id("answers-0"))
        finished = [answer for answer in answers if answer["final"]]
        if finished:
            self._keep(finished)
        for answer in finished if run["total"] <= MAX_CHECKED_FOR_HELP else ():
            self._app.play.note_help(cells_from(answer["cells"]), spawns=False)
        done = len(self._answers.tiles)
        if run["total"] > 1:
            by_id("solver-progress").value = done / run["total"]
        self._show_status(f"Solving grid {min(done + 1, run['total']):,} of {run['total']:,}…")

    def _keep(self, answers: "list[Any]") -> None:
        """Past the storage's limit, a reload shows the run as stopped there."""
        run = self._run
        in_order = answers[0]["index"] == (run.get("kept", 0) if run["batches"] else 0)
        if in_order and session.keep(f"answers-{run['batches']}", json.dumps(answers)):
            run.update(batches=run["batches"] + 1, kept=answers[-1]["index"] + 1)
            session.keep("run", json.dumps(run))

    def _restore(self) -> None:
        """Show the answers from before a reload, a batch at a time."""
        if self._restored < self._run["batches"]:
            self._answers.add(session.kept_json(f"answers-{self._restored}") or [])
            self._restored += 1
            self._restorer.start(0)
        elif self._restored:
            self._show_status(self._status())

    def _ended(self, error: "str | None", line: "int | None") -> None:
        self._finish()
        if error is not None:
            self._run["asked"] = ""
            self._show_status("")
            self._box.complain(error, line)

    def _finish(self) -> None:
        self._job = None
        self._answers.end()
        if document.activeElement is by_id("solver-stop"):
            document.querySelector('[data-do="solver.solve"]').focus()
        self._show_status(self._status())
        tiles = self._answers.tiles
        listed = ", ".join([str(tile) for tile in tiles[:5]]) + " and more" * (len(tiles) > 5)
        messages.announce(f"{self._status()} {listed}")

    def _status(self) -> str:
        answers, total, outputs = self._answers, self._run["total"], self._run["outputs"]
        if len(answers.tiles) < total:
            return f"Stopped after {len(answers.tiles):,} of {count(total, 'grid')}."
        if not outputs:
            return f"{count(total, 'answer')}. Choose one to watch it." if total else "Stopped."
        status = f"{count(total, 'answer')}: {answers.right:,} right and {answers.wrong:,} wrong."
        return status + f" The output has {count(outputs, 'number')}." * bool(outputs != total)

    def _show_status(self, status: str) -> None:
        busy = self._job is not None
        by_id("solver-bar").hidden = not status
        by_id("solver-status").textContent = status
        by_id("solver-progress").hidden = by_id("solver-stop").hidden = not busy
        by_id("solver-copy").hidden = busy or not self._answers.tiles


def _in_sight(element: "Any") -> bool:
    return bool(element.getBoundingClientRect().top < window.innerHeight)
