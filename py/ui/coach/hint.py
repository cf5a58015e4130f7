"""The best move for the position on the board, taken down as soon as that position changes."""

from pyscript import document

from ui import messages
from ui.board import ARROWS
from ui.coach.asking import Asker
from ui.coach.punishment import PunishmentFigure
from ui.coach.verdict import capital
from ui.dom import by_id, escape, reveal
from ui.workers import grid_arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.messages import Advice, Option
    from ui.app import App
    from ui.coach.expert import ExpertSwitch


class HintCard:
    def __init__(self, app: "App", expert: "ExpertSwitch") -> None:
        self._app, self._expert = app, expert
        self._about: object = None  # This position is being thought about, or pointed at.
        self._asker = Asker(self._update, lambda: app.do("hint"), self.clear)
        self._scrolls = True  # The page scrolls to the card when the advice comes.
        self._figure = PunishmentFigure("advice-spawn")
        app.play.watchers.append(self._changed)
        expert.watchers.append(self._ask_again)

    def ask_without_scrolling(self) -> None:
        """Give a hint that leaves the board where the player is about to tap it."""
        self.ask()
        self._scrolls = False

    def ask(self) -> None:
        """Ask the method for a learner, the coach for an expert, or with no spawns the solver."""
        game = self._app.play.game
        self.clear()
        self._scrolls = True
        self._about = position = game.position
        if game.seed is None:
            self._asker.ask("solving.next_move", grid_arguments(position, target=game.target))
        elif self._expert.is_on():
            self._asker.ask("coaching.advise", grid_arguments(position))
        else:
            self._asker.ask("teaching.advise", grid_arguments(position))
        by_id("advice-expert").hidden = game.seed is None
        self._fill("Thinking…", None)

    def point(self, letter: str) -> None:
        """Mark a move on the board."""
        self._about = self._app.play.game.position
        by_id("pointer").dataset.move = letter
        by_id("pointer").hidden = False

    def note_help(self) -> None:
        """Mark the games that stand at this position as assisted."""
        game = self._app.play.game
        self._app.play.note_help(game.position.cells, game.seed is not None)
        if not game.mode.played:  # The position may be that of a game with or without spawns.
            self._app.play.note_help(game.position.cells, game.seed is None)

    def punish(self, letter: str) -> None:
        self._figure.show(self._app.play.game.position, letter, 0)

    def clear(self) -> None:
        self._asker.cancel()
        self._figure.clear()
        self._about = None
        by_id("advice").hidden = by_id("pointer").hidden = True

    def _update(self, advice: "Advice") -> None:
        if "status" in advice:
            self._fill(advice["status"], None)
            return
        best, options = advice["best"], advice.get("moves", [])
        title = f"Slide {advice['name']}" if best else "No move helps"
        if advice.get("wins"):
            title += f" to make {self._app.play.game.rules.winning_tile} and win"
        self._fill(title, advice)
        if best:
            self.point(best)
        self.note_help()
        if self._scrolls:
            reveal(by_id("advice-moves" if options else "advice-note"))
        messages.announce(f"{title}." if options else f"{title}. {advice['note']}")

    def _fill(self, title: str, advice: "Advice | None") -> None:
        """Fill the card. If there is no advice yet, show that it is coming."""
        options = advice.get("moves", []) if advice else []
        goal = advice["goal"] if advice and any(each["chance"] for each in options) else 0
        by_id("advice").hidden = False
        by_id("advice-title").textContent = title
        by_id("advice-goal").textContent = f"Chance of {goal}" if goal else ""
        by_id("advice-progress").hidden = advice is not None
        by_id("advice-moves").innerHTML = "".join([_column(option) for option in options])
        by_id("advice-reasons").innerHTML = "".join([_reason(option) for option in options])
        by_id("advice-note").textContent = advice["note"] if advice else ""
        by_id("advice-note").className = "muted" if options else ""

    def _ask_again(self) -> None:
        if not by_id("advice").hidden:
            has_focus = by_id("advice").contains(document.activeElement)
            self.ask()
            if has_focus:
                by_id("advice-expert").firstElementChild.focus()

    def _changed(self) -> None:
        if self._about is not None and self._about is not self._app.play.game.position:
            if not by_id("advice-spawn").hidden:  # Showing it may have scrolled the board away.
                reveal(by_id("board"))
            self.clear()


def _column(option: "Option") -> str:
    kind = "best" if option["best"] else "" if option["legal"] else "impossible"
    return (
        f'<li class="{kind}">'
        f"<span><span aria-hidden=true>{ARROWS[option['move']]}</span> {option['name']}</span> "
        f"<span class=figure>{escape(option['label'])}</span>"
        f'<i class=share style="--share:{100 * option["bar"]:.0f}%"></i></li>'
    )


def _reason(option: "Option") -> str:
    name = option["name"]
    why = f"<span>{capital(name)} {option['reason']}.</span>" if option["reason"] else ""
    if option["punishable"]:
        label = "Show the spawn" + ("" if why else f" that punishes {name}")
        why += (
            f' <button class=quiet data-do="coach.punish_hinted {option["move"]}" '
            f'aria-label="Show the spawn that punishes {name}">{label}</button>'
        )
    return why and f"<li>{why}</li>"
