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
from ui import files, messages, workers
from ui.dom import Timer, by_id, on, reveal, scroll_to_top
from ui.solver.answers import Answers, cells_from
from ui.solver.box import GridsBox
from ui.solver.findings import Findings
from ui.solver.maker import TestMaker
from ui.solver.render import render, status_of
from ui.solver.state import State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from py2048.messages import ShownAnswer, Solving
    from ui.app import App
    from ui.workers import Job

MAX_CHECKED_FOR_HELP = 10  # A longer paste is not compared with the puzzles under way.
MAX_ANNOUNCED = 5
NO_GRIDS = (
    "There is an output to check, but the Grids box is empty. Paste the grids that it answers."
)
NO_OUTPUT = "There is no output to check. Paste or open your program's output first."


class SolverPanel:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._state = State()
        self._run = self._state.run
        self._box = GridsBox(self.solve, self._edited, self._replaced, self._failed)
        self._lists = {name: Answers(name) for name in ("answers", "board-answer")}
        self._answers = self._lists["answers"]
        self._findings = Findings(self._state, self._render)
        self._maker = TestMaker(self._box, self._state, self._render)
        self._job: Job | None = None
        self._board_job: Job | None = None
        self._board_solved: tuple[int, ...] = ()  # A current answer on show is for these cells.
        self._restored = 0
        self._restorer = Timer(self._restore)
        by_id("answers").before(by_id("findings"))  # A part's markup arrives at the card's end.
        grids = by_id("grids")
        if grids.textLength or document.activeElement is grids:
            self._state.is_open = True
        on(grids, "focus", lambda _: self._set_open(True))
        on(document, "paste", self._pasted)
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
        self._box.unfold_options()
        if "cells" in request and by_id("output").value.strip():
            self._box.complain(NO_GRIDS)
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
        self._state.is_old, self._state.is_open = False, True
        self._box.complain("")
        if self._job is None:
            self._finish()

    def close(self) -> None:
        self._set_open(False)
        self._app.play.board.focus()
        scroll_to_top()

    def solve_as_offered(self) -> None:
        if self._state.size_offered:
            self._box.state_size(self._state.size_offered)
            document.querySelector('[data-do="solver.solve"]').focus()
            self.solve()

    def check(self) -> None:
        if by_id("output").value.strip():
            self.solve()
        else:
            self._box.complain(NO_OUTPUT)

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
        self._box.unfold_options()
        cells = self._app.play.game.position.cells
        request = workers.grid_arguments(
            self._app.play.game.position, max_moves=options["max_moves"]
        )
        if not (self._run.for_text and (self._run.total or self._job)):
            self._start(request, _digest_of(request))
            return
        answer = self._lists["board-answer"]

        def updated(update: "Solving") -> None:
            answer.add(update.get("answers", []))
            reveal(answer.list)

        self._set_open(True)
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
            del request["text"], request["exponents"], request["output"]
            request.update(workers.grid_arguments(self._app.play.game.position))
        return request

    def _start(self, request: "dict[str, Any]", asked: str) -> None:
        self._clear()
        self._box.complain("")
        self._state.is_open = True
        self._run.asked, self._run.for_text = asked, "text" in request
        self._board_solved = request.get("cells", ())
        name = "solving.solve_text" if self._run.for_text else "solving.solve_cells"
        self._job = workers.light.run(name, request, self._update, self._ended)
        self._state.progress = "Reading" if workers.light.ready else "Starting the solver"
        self._render()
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
        self._run.asked = self._state.progress = self._state.size_offered = ""
        self._state.is_old = False

    def _render(self) -> None:
        render(self._state, self._answers)

    def _set_open(self, is_open: bool) -> None:
        self._state.is_open = is_open
        self._render()

    def _pasted(self, event: "Any") -> None:
        is_taken = document.activeElement.closest("textarea, input, dialog")
        text = event.clipboardData.getData("text")
        if text.strip() and by_id("solver").offsetWidth and not is_taken:
            event.preventDefault()
            self._box.paste(text)

    def _failed(self, error: str, is_text_at_fault: bool) -> None:
        self._state.is_open = self._state.is_open or bool(error)
        self._state.error, self._state.is_text_at_fault = error, is_text_at_fault
        self._render()

    def _drop_board_answer(self) -> None:
        if self._board_job is not None:
            self._board_job.cancel()
        self._board_job, self._board_solved = None, ()
        self._lists["board-answer"].clear()

    def _replaced(self) -> None:
        self._clear()
        self._maker.forget()
        self._set_open(True)

    def _edited(self) -> None:
        self._maker.forget()
        self._drop_board_answer()
        self._mark_old()

    def _board_changed(self) -> None:
        """An answer for the board is out of date once the board moves on, except to replay it."""
        if not self._board_solved:
            return
        game = self._app.play.game
        shown = None if game.mode.played else game.cells
        if self._board_solved not in (shown, game.position.cells):
            self._drop_board_answer()
            if not self._run.for_text:
                self._mark_old()

    def _mark_old(self) -> None:
        self._state.is_old = bool(self._run.asked)
        self._render()

    def _update(self, update: "Solving") -> None:
        run = self._run
        if "status" in update:
            self._state.progress = update["status"].replace("…", "")
            self._render()
            return
        if "size" in update:
            self._state.size_offered = update["size"]
            return
        if "total" in update:  # A job that has moved to Pyodide starts again from here.
            self._answers.clear()
            run.forget_answers()
            run.total, run.remarks = update["total"], update.get("remarks")
        answers = update.get("answers", [])
        self._answers.add(answers)
        if answers and answers[0]["index"] == 0 and _in_sight(by_id("solver-bar")):
            reveal(by_id("answers-0"))
        self._keep([answer for answer in answers if answer["final"]])
        under_way = min(len(self._answers.tiles) + 1, run.total)
        self._state.progress = f"Solving grid {under_way:,} of {run.total:,}"
        self._render()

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
            self._state.is_old = request is None or _digest_of(request) != self._run.asked
            if request is not None and not self._state.is_old:
                self._board_solved = request.get("cells", ())
        if self._restored < self._run.batches:
            self._answers.add(self._run.batch(self._restored))
            self._restored += 1
            self._restorer.start(0)
        else:
            self._show_result()

    def _ended(self, error: "str | None", line: "int | None") -> None:
        self._finish()
        if error is not None:
            self._run.asked = ""
            self._box.complain(error, None if self._state.is_old else line)

    def _finish(self) -> None:
        self._job, self._state.progress = None, ""
        last = self._answers.end()
        if last is not None:
            self._run.cut_short = True
            self._keep([last])
        if document.activeElement is by_id("solver-stop"):
            document.querySelector('[data-do="solver.solve"]').focus()
        self._show_result()
        tiles, wrong = self._answers.tiles, self._answers.wrong
        listed = ", ".join([str(tile) for tile in tiles[:MAX_ANNOUNCED]])
        if wrong and not self._state.is_old:
            self._answers.scroll_to(wrong[0])
            listed = by_id("first-wrong").textContent
        elif len(tiles) > MAX_ANNOUNCED:
            listed += " and more"
        messages.announce(f"{status_of(self._state, self._answers)} {listed}")

    def _show_result(self) -> None:
        """Show a run that has ended. A bug is sought only in a whole set of current answers."""
        answers = self._answers
        if answers.wrong and len(answers.tiles) == self._run.total and not self._state.is_old:
            request = self._request()
            if request is not None:
                self._findings.seek(answers, request)
        self._render()


def _digest_of(request: "dict[str, Any]") -> str:
    """Return a short fingerprint that changes whenever the answers to a request could."""
    options = str([request.get(name) for name in ("cells", "size", "exponents", "max_moves")])
    return "".join(
        [digest(text, 12) for text in (request.get("text", ""), request.get("output", ""), options)]
    )


def _in_sight(element: "Any") -> bool:
    return bool(element.getBoundingClientRect().top < window.innerHeight)
