"""The best move for the position on the board, taken down as soon as that position changes."""

from pyscript import window

from ui import messages, workers
from ui.board import ARROWS
from ui.dom import by_id, reveal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from py2048.messages import Advice, Option
    from ui.app import App
    from ui.workers import Job


class Hint:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._about: object = None  # the position that is being thought about, or pointed at
        self._job: Job | None = None
        app.play.watchers.append(self._changed)

    def ask(self) -> None:
        """With spawns the coach advises. Without them the solver knows."""
        game = self._app.play.game
        self._clear()
        self._about = game.position
        args: dict[str, Any] = {"cells": game.position.cells}
        if game.seed is None:
            name, args["target"] = "solving.next_move", game.target
        else:
            name = "coaching.advise"
        self._job = workers.light.run(name, args, self._update, self._ended)
        self._fill("Thinking…", "", "", busy=True)

    def point(self, letter: str) -> None:
        """Mark a move on the board."""
        self._about = self._app.play.game.position
        by_id("pointer").dataset.move = letter
        by_id("pointer").hidden = False

    def _update(self, advice: "Advice") -> None:
        if "status" in advice:
            window.py2048.keep("coach")
            self._fill(advice["status"], "", "", busy=True)
            return
        best = advice["best"]
        title = f"Slide {advice['name']}" if best else "No move helps"
        rows = "".join([_row(option) for option in advice.get("moves", [])])
        self._fill(title, rows, advice["note"], busy=False)
        if best:
            self.point(best)
        game = self._app.play.game
        self._app.play.note_help(game.position.cells, game.seed is not None)
        if not game.mode.played:  # the position may be that of a game of either kind
            self._app.play.note_help(game.position.cells, game.seed is None)
        messages.clear("coach")
        reveal(by_id("advice-title" if rows else "advice"))
        messages.announce(f"{title}." if rows else f"{title}. {advice['note']}")

    def _ended(self, error: "str | None", line: "int | None") -> None:
        if error is not None:
            self._clear()
            messages.alert(error, "coach")

    def _fill(self, title: str, rows: str, note: str, busy: bool) -> None:
        by_id("advice").hidden = False
        by_id("advice-title").textContent = title
        by_id("advice-progress").hidden = not busy
        by_id("advice-moves").innerHTML = rows
        by_id("advice-note").textContent = note

    def _changed(self) -> None:
        if self._about is not None and self._about is not self._app.play.game.position:
            self._clear()

    def _clear(self) -> None:
        if self._job is not None:
            self._job.cancel()
        self._about = None
        by_id("advice").hidden = by_id("pointer").hidden = True


def _row(option: "Option") -> str:
    return (
        f"<li{' class=best' if option['best'] else ''}>"
        f"<span><span aria-hidden=true>{ARROWS[option['move']]}</span> {option['name']}</span>"
        f'<i style="width:{100 * option["bar"]:.0f}%"></i> <span>{option["label"]}</span></li>'
    )
