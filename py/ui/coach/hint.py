"""The best move for the position on the board.

A learner's hint is taken down as soon as that position changes. An expert's chances stay on from
move to move, until they are put away or another game comes.
"""

from pyscript import document, window

from ui import messages
from ui.board import ARROWS
from ui.coach import exact
from ui.coach.asking import Asker
from ui.coach.punishment import PunishmentFigure
from ui.coach.verdict import capital
from ui.dom import by_id, escape, reveal
from ui.storage import OPEN_CHANCES
from ui.workers import grid_arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.messages import Advice, Option
    from ui.app import App
    from ui.coach.expert import ExpertSwitch


class HintState:
    def __init__(self) -> None:
        self.position: object = None  # The card and the arrow are about this position.
        self.stays_for: str | None = None  # The chances stay on for the game with this id.
        self.title = ""  # The card is hidden while it has no title.
        self.advice: Advice | None = None
        # Until the next advice comes, the last is dimmed, so that the page does not jump.
        self.is_stale = False
        self.arrow = ""  # This is the letter of the move that is marked on the board.


class HintCard:
    def __init__(self, app: "App", expert: "ExpertSwitch") -> None:
        self._app, self._expert = app, expert
        self._state = HintState()
        self._asker = Asker(self._update, lambda: app.do("hint"), self.clear)
        self._scrolls = self._speaks = False  # These say what to do when the advice comes.
        self._figure = PunishmentFigure("advice-spawn")
        self._drawn: tuple[Advice | None, str | None] = (None, None)
        app.play.watchers.append(self._changed)
        expert.watchers.append(self._switched)

    def ask(self) -> None:
        """Ask the method for a learner, the coach for an expert, or with no spawns the solver."""
        exact.work.failure = ""
        self._open(stays=self._expert.is_on("advice") or self._state.stays_for is not None)
        self._scrolls = self._speaks = True

    def ask_without_scrolling(self) -> None:
        """Give a hint that leaves the board where the player is about to tap it."""
        self.ask()
        self._scrolls = False

    def keep_chances(self, game_id: str) -> None:
        """Turn the chances on, in either view, if this game is on the board."""
        if game_id == self._app.play.game.id:
            self._expert.is_on("advice")  # This has the switch show its setting.
            self._open(stays=True)

    def point(self, letter: str) -> None:
        """Mark a move on the board."""
        self._state.position, self._state.arrow = self._app.play.game.position, letter
        self._render()

    def note_help(self) -> None:
        """Mark the games that stand at this position as assisted."""
        game = self._app.play.game
        self._app.play.note_help(game.position.cells, game.seed is not None)
        if not game.mode.played:  # The position may be that of a game with or without spawns.
            self._app.play.note_help(game.position.cells, game.seed is None)

    def punish(self, letter: str) -> None:
        if not self._state.is_stale:
            self._figure.show(self._app.play.game.position, letter, 0)

    def put_away(self) -> None:
        self.clear()
        self._app.play.board.focus()

    def clear(self) -> None:
        self._asker.cancel()
        self._figure.clear()
        self._state = HintState()
        self._render()

    def _open(self, stays: bool) -> None:
        game = self._app.play.game
        self._state = HintState()
        self._state.stays_for = game.id if stays and game.seed is not None else None
        self._ask()

    def _ask(self) -> None:
        game, state = self._app.play.game, self._state
        self._asker.cancel()
        self._figure.clear()
        self._scrolls = self._speaks = False
        state.position, state.arrow, state.is_stale = game.position, "", True
        state.title = state.title or "Thinking…"
        if game.seed is None:
            self._asker.ask("solving.next_move", grid_arguments(game.position, target=game.target))
        elif state.stays_for is None:
            self._asker.ask("teaching.advise", grid_arguments(game.position))
        elif game.over:
            state.title, state.advice = "", None
        elif not game.awaits_tile:
            self._asker.ask("coaching.advise", grid_arguments(game.position))
        self._render()

    def _update(self, advice: "Advice") -> None:
        state = self._state
        if "status" in advice:
            state.title = advice["status"]
            self._render()
            return
        state.advice, state.is_stale, state.arrow = advice, False, advice["best"] or ""
        state.title = f"Slide {advice['name']}" if advice["best"] else "No move helps"
        if advice.get("wins"):
            state.title += f" to make {self._app.play.game.rules.winning_tile} and win"
        self._render()
        self.note_help()
        has_moves = "moves" in advice
        if self._scrolls:
            self._scrolls = False
            reveal(by_id("advice-moves" if has_moves else "advice-note"))
        if self._speaks:
            messages.announce(f"{state.title}. {'' if has_moves else _note(advice)}".strip())

    def _switched(self) -> None:
        if self._state.title:
            self._open(stays=self._expert.is_on("advice"))
            self._scrolls = self._speaks = True

    def _changed(self) -> None:
        game, state = self._app.play.game, self._state
        if state.position is None or state.position is game.position:
            return
        if not by_id("advice-spawn").hidden:  # Showing it may have scrolled the board away.
            reveal(by_id("board"))
        if state.stays_for == game.id and game.seed is not None and game.mode.hint:
            self._ask()
        else:
            self.clear()

    def _render(self) -> None:
        state, card = self._state, by_id("advice")
        advice, options = state.advice, state.advice.get("moves", []) if state.advice else []
        if not state.title and card.contains(document.activeElement):
            by_id("cells").focus()
        by_id("pointer").hidden = not state.arrow
        by_id("pointer").dataset.move = state.arrow
        card.hidden = not state.title
        card.setAttribute("aria-busy", "true" if state.is_stale and advice else "false")
        by_id("advice-title").textContent = state.title
        by_id("advice-progress").hidden = advice is not None
        by_id("advice-expert").hidden = self._app.play.game.seed is None
        by_id("advice-away").hidden = state.stays_for is None
        by_id("advice-note").textContent = _note(advice) if advice else ""
        by_id("advice-note").className = "muted" if options else ""
        if advice is not self._drawn[0]:
            by_id("advice-goal").textContent = _heading(advice) if advice else ""
            by_id("advice-moves").innerHTML = "".join([_column(option) for option in options])
            by_id("advice-reasons").innerHTML = "".join([_reason(option) for option in options])
        if state.stays_for != self._drawn[1]:
            window.py2048.attempt("sessionStorage.setItem", OPEN_CHANCES, state.stays_for or "")
        self._drawn = advice, state.stays_for


def _heading(advice: "Advice") -> str:
    if "pending" in advice:
        return "Estimate"
    if not any(option["chance"] for option in advice.get("moves", [])):
        return ""
    return f"{'Exact chance' if advice['exact'] else 'Chance'} of {advice['goal']}"


def _note(advice: "Advice") -> str:
    return f"{advice['note']} {exact.work.status()}" if "pending" in advice else advice["note"]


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
