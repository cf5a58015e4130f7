"""The best move for the position on the board, taken down as soon as that position changes."""

from py2048.game.game import WINNING_TILE
from ui import messages
from ui.board import ARROWS
from ui.coach.asking import Asker
from ui.coach.punishment import PunishmentFigure
from ui.dom import by_id, escape, reveal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.messages import Advice, Option
    from ui.app import App


class HintCard:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._about: object = None  # the position that is being thought about, or pointed at
        self._asker = Asker(self._update, lambda: app.do("hint"), self.clear)
        self._figure = PunishmentFigure("advice-spawn")
        app.play.watchers.append(self._changed)

    def ask(self) -> None:
        """With spawns the coach advises. Without them the solver knows."""
        game = self._app.play.game
        self.clear()
        self._about, cells = game.position, game.position.cells
        if game.seed is None:
            self._asker.ask("solving.next_move", {"cells": cells, "target": game.target})
        else:
            self._asker.ask("coaching.advise", {"cells": cells})
        self._fill("Thinking…", "", "", busy=True)

    def point(self, letter: str) -> None:
        """Mark a move on the board."""
        self._about = self._app.play.game.position
        by_id("pointer").dataset.move = letter
        by_id("pointer").hidden = False

    def note_help(self) -> None:
        game = self._app.play.game
        self._app.play.note_help(game.position.cells, game.seed is not None)
        if not game.mode.played:  # the position may be that of a game of either kind
            self._app.play.note_help(game.position.cells, game.seed is None)

    def punish(self, letter: str) -> None:
        self._figure.show(self._app.play.game.position.cells, letter, 0)

    def clear(self) -> None:
        self._asker.cancel()
        self._figure.clear()
        self._about = None
        by_id("advice").hidden = by_id("pointer").hidden = True

    def _update(self, advice: "Advice") -> None:
        if "status" in advice:
            self._fill(advice["status"], "", "", busy=True)
            return
        best, options = advice["best"], advice.get("moves", [])
        title = f"Slide {advice['name']}" if best else "No move helps"
        title += f" to make {WINNING_TILE} and win" * advice.get("wins", False)
        self._fill(title, "".join([_row(option) for option in options]), advice["note"], busy=False)
        if best:
            self.point(best)
        self.note_help()
        reveal(by_id("advice-title" if options else "advice"))
        messages.announce(f"{title}." if options else f"{title}. {advice['note']}")

    def _fill(self, title: str, rows: str, note: str, busy: bool) -> None:
        by_id("advice").hidden = False
        by_id("advice-title").textContent = title
        by_id("advice-progress").hidden = not busy
        by_id("advice-moves").innerHTML = rows
        by_id("advice-note").textContent = note

    def _changed(self) -> None:
        if self._about is not None and self._about is not self._app.play.game.position:
            self.clear()


def _row(option: "Option") -> str:
    name, reason = option["name"], option["reason"]
    why = f"<span>{reason[0].upper()}{reason[1:]}.</span>" if reason else ""
    if option["punishable"]:
        why += (
            f' <button class=quiet data-do="coach.punish_hinted {option["move"]}" '
            f'aria-label="Show the spawn that punishes {name}">Show the spawn</button>'
        )
    return (
        f"<li{' class=best' if option['best'] else ''}>"
        f"<span><span aria-hidden=true>{ARROWS[option['move']]}</span> {name}</span>"
        f'<i style="width:{100 * option["bar"]:.0f}%"></i> '
        f"<span class=figure>{escape(option['label'])}</span>"
        + (f" <p>{why}</p></li>" if why else "</li>")
    )
