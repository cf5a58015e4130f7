"""Solve: send the box or the board to the worker, and show progress until the answers are in.

The answers to the box's text stay until other text is solved or opened, and are marked as old once
anything that they depend on changes. Meanwhile an answer for the board goes in a list of its own.
"""

from pyscript import document, window

from py2048.game.digest import digest
from py2048.game.game import Game
from py2048.game.grid import BY_LETTER
from py2048.game.links import replay_address
from py2048.game.modes import REPLAY
from py2048.game.replays import is_replay
from py2048.game.rules import SIDES
from py2048.game.words import count
from ui import files, messages, workers
from ui.dom import Timer, by_id, reveal
from ui.solver.answers import Answers, cells_from
from ui.solver.box import GridsBox
from ui.solver.findings import Findings
from ui.solver.kept import KeptRun
from ui.solver.maker import TestMaker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from py2048.messages import ShownAnswer, Solving
    from ui.app import App
    from ui.workers import Job

MAX_CHECKED_FOR_HELP = 10  # A longer paste is not compared with the puzzles under way.
MAX_ANNOUNCED = 5
OLD_TEXT = "These answers are for the text and options as they were. Solve again for new ones."
OLD_BOARD = "This answer is for the board and options as they were. Solve again for a new one."


class SolverPanel:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._box = GridsBox(self.solve, self._edited, self._replaced)
        self._lists = {name: Answers(name) for name in ("answers", "board-answer")}
        self._answers = self._lists["answers"]
        self._findings = Findings()
        self._maker = TestMaker(self._box)
        self._job: Job | None = None
        self._board_job: Job | None = None
        self._board_solved: tuple[int, ...] = ()  # A current answer on show is for these cells.
        self._run = KeptRun()
        self._restored = 0
        self._restorer = Timer(self._restore)
        self._restore()
        app.play.watchers.append(self._board_changed)
        # The page's buttons call these by name.
        self.example = self._box.show_example
        self.choose_file = self._box.choose_file
        self.choose_output = self._box.choose_output
        self.make_tests = self._maker.make
        self.copy_tests = self._maker.copy
        self.save_tests = self._maker.save

    def warm(self) -> None:
        """Have the worker and its kernel ready before they are needed."""
        if self._app.router.layout.board:
            workers.light.run("solving.warm", {}, lambda _: None, lambda *_: None)

    def solve(self) -> None:
        """Solve the box's text, or the board if the box is empty."""
        request = self._request()
        if request is None:
            return
        if is_replay(request.get("text", "")):
            self._app.do("replay.open_text", request["text"])
            return
        asked = _digest_of(request)
        is_finished = len(self._answers.tiles) == self._run.total > 0 and not self._run.cut_short
        was_stopped = self._job is None and not is_finished
        if asked != self._run.asked or was_stopped or "cells" in request:
            self._start(request, asked)
            return
        self._answers.mark_old(False)
        if self._job is None:
            self._finish()

    def stop(self) -> None:
        if self._job is not None:
            self._job.cancel()
            self._finish()

    def copy(self) -> None:
        """Copy the answers as the contest wants them: one tile to a line."""
        unproven = self._answers.unproven
        done = f"Copied, with {unproven:,} not proven largest" if unproven else "Answers copied"
        files.copy("".join([f"{tile}\n" for tile in self._answers.tiles]), done)

    def show_first_wrong(self) -> None:
        self._answers.go_to(self._answers.wrong[0])

    def watch(self, name: str, index: str) -> None:
        """Put an answer's route on the board, as a replay."""
        rules, cells, moves = self._lists[name].choose(int(index))
        if not any(cells):
            messages.toast("That grid has no tiles to show.")
        elif rules.rows not in SIDES:
            messages.toast("The board shows grids of 2 to 6 rows.")
        else:
            game = Game(REPLAY, rules, None, cells)
            for letter in moves:
                game.play(BY_LETTER[letter])
            game.seek(0)
            self._app.router.open_game(game, replay_address(rules, None, cells, moves))

    def solve_board(self) -> None:
        """Solve the board, within Most moves, and leave any answers for the box's text alone."""
        options = self._box.request()
        if options is None:
            return
        cells = self._app.play.game.position.cells
        request = workers.grid_arguments(
            self._app.play.game.position, max_moves=options["max_moves"], output=""
        )
        if not (self._run.for_text and (self._run.total or self._job)):
            self._start(request, _digest_of(request))
            return
        answer = self._lists["board-answer"]

        def updated(update: "Solving") -> None:
            answer.add(update.get("answers", []))
            reveal(answer.list)

        self._drop_board_answer()
        self._board_solved = cells
        self._app.play.note_help(cells, spawns=False)
        self._board_job = workers.light.run(
            "solving.solve_cells",
            request,
            updated,
            lambda error, _: self._box.complain(error or ""),
        )

    def _request(self) -> "dict[str, Any] | None":
        """Return the arguments of the job that Solve would start now, if the fields are valid."""
        request = self._box.request()
        if request is not None and not request["text"].strip():
            del request["text"], request["exponents"]
            request.update(workers.grid_arguments(self._app.play.game.position))
        return request

    def _start(self, request: "dict[str, Any]", asked: str) -> None:
        self._clear()
        self._box.complain("")
        self._run.asked, self._run.for_text = asked, "text" in request
        self._board_solved = request.get("cells", ())
        name = "solving.solve_text" if self._run.for_text else "solving.solve_cells"
        self._job = workers.light.run(name, request, self._update, self._ended)
        by_id("solver-progress").removeAttribute("value")
        self._show_status("Reading…" if workers.light.ready else "Starting the solver…")
        reveal(by_id("solver-bar"))

    def _clear(self) -> None:
        if self._job is not None:
            self._job.cancel()
        self._job = None
        self._restorer.stop()
        self._drop_board_answer()
        self._answers.clear()
        self._findings.clear()
        self._run.forget_answers()
        self._run.asked = ""
        self._show_status("")

    def _drop_board_answer(self) -> None:
        if self._board_job is not None:
            self._board_job.cancel()
        self._board_job, self._board_solved = None, ()
        self._lists["board-answer"].clear()

    def _replaced(self) -> None:
        self._clear()
        self._maker.forget()

    def _edited(self) -> None:
        self._maker.forget()
        self._drop_board_answer()
        self._mark_old()

    def _board_changed(self) -> None:
        """An answer for the board is out of date once the board moves on, except to replay it."""
        if not self._board_solved:
            return
        game = self._app.play.game
        shown = game.cells if game.mode is REPLAY else None
        if self._board_solved not in (shown, game.position.cells):
            self._drop_board_answer()
            if not self._run.for_text:
                self._mark_old()

    def _mark_old(self) -> None:
        if self._run.asked and not self._answers.old:
            self._answers.mark_old(True)
            if self._job is None:
                self._show_result()

    def _update(self, update: "Solving") -> None:
        run = self._run
        if "status" in update:
            self._show_status(update["status"])
            return
        if "total" in update:  # A job that has moved to Pyodide starts again from here.
            old = self._answers.old
            self._answers.clear()
            self._answers.mark_old(old)
            run.forget_answers()
            run.total, run.remarks = update["total"], update.get("remarks")
        answers = update.get("answers", [])
        self._answers.add(answers)
        if answers and answers[0]["index"] == 0 and _in_sight(by_id("solver-bar")):
            reveal(by_id("answers-0"))
        self._keep([answer for answer in answers if answer["final"]])
        done = len(self._answers.tiles)
        if run.total > 1:
            by_id("solver-progress").value = done / run.total
        progress = f"Solving grid {min(done + 1, run.total):,} of {run.total:,}"
        self._show_status(f"{progress}, as it was…" if self._answers.old else f"{progress}…")

    def _keep(self, finished: "list[ShownAnswer]") -> None:
        """Keep answers for a reload, and mark any puzzle that they give away as assisted."""
        if finished:
            self._run.add(finished)
        if self._run.total <= MAX_CHECKED_FOR_HELP:
            for answer in finished:
                self._app.play.note_help(cells_from(answer["cells"]), spawns=False)

    def _restore(self) -> None:
        """Show the answers from before a reload, a batch at a time."""
        if self._restored == 0 and self._run.batches:
            request = self._request()
            self._answers.mark_old(request is None or _digest_of(request) != self._run.asked)
            if request is not None and not self._answers.old:
                self._board_solved = request.get("cells", ())
        if self._restored < self._run.batches:
            self._answers.add(self._run.batch(self._restored))
            self._restored += 1
            self._restorer.start(0)
        elif self._restored:
            self._show_result()

    def _ended(self, error: "str | None", line: "int | None") -> None:
        self._finish()
        if error is not None:
            self._run.asked = ""
            self._show_status("")
            self._box.complain(error, None if self._answers.old else line)

    def _finish(self) -> None:
        self._job = None
        last = self._answers.end()
        if last is not None:
            self._run.cut_short = True
            self._keep([last])
        if document.activeElement is by_id("solver-stop"):
            document.querySelector('[data-do="solver.solve"]').focus()
        self._show_result()
        tiles, wrong = self._answers.tiles, self._answers.wrong
        listed = ", ".join([str(tile) for tile in tiles[:MAX_ANNOUNCED]])
        if wrong and not self._answers.old:
            self._answers.scroll_to(wrong[0])
            listed = by_id("first-wrong").textContent
        elif len(tiles) > MAX_ANNOUNCED:
            listed += " and more"
        messages.announce(f"{self._status()} {listed}")

    def _show_result(self) -> None:
        self._show_status(self._status())
        if self._answers.old:
            self._findings.hide()
        else:
            can_diagnose = self._answers.wrong and len(self._answers.tiles) == self._run.total
            self._findings.show(self._answers, self._request() if can_diagnose else None)

    def _status(self) -> str:
        answers, total, remarks = self._answers, self._run.total, self._run.remarks
        if answers.old and answers.tiles:
            return OLD_TEXT if self._run.for_text else OLD_BOARD
        if len(answers.tiles) < total:
            return f"Stopped after {len(answers.tiles):,} of {count(total, 'grid')}."
        if remarks is None:
            return f"{count(total, 'answer')}. Choose one to watch it." if total else "Stopped."
        tally = f"{answers.right:,} right and {len(answers.wrong):,} wrong"
        if answers.unsettled:
            tally += f", with {len(answers.unsettled):,} not settled"
        return " ".join([f"{count(total, 'grid')}: {tally}."] + remarks)

    def _show_status(self, status: str) -> None:
        busy = self._job is not None
        by_id("solver-bar").hidden = not status
        by_id("solver-status").textContent = status
        by_id("solver-progress").hidden = by_id("solver-stop").hidden = not busy
        by_id("solver-copy").hidden = busy or not self._answers.tiles


def _digest_of(request: "dict[str, Any]") -> str:
    """Return a short fingerprint that changes whenever the answers to a request could."""
    options = str([request.get(name) for name in ("cells", "size", "exponents", "max_moves")])
    return "".join(
        [digest(text, 12) for text in (request.get("text", ""), request["output"], options)]
    )


def _in_sight(element: "Any") -> bool:
    return bool(element.getBoundingClientRect().top < window.innerHeight)
