"""What surrounds the board: the scores, the buttons, and the card for a win or an ending."""

from pyscript import document

from py2048.game.game import WINNING_TILE, Game
from ui.dom import by_id, enable, reveal, scroll_to_top

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.saves.records import Record

TIP_MOVES = 5  # how to play stays by the board until a first game has had this many


def outcome(game: Game) -> tuple[str, str]:
    """What to say about how the game stands, and the `data-for` names of the buttons to offer."""
    if game.won:
        return f"{WINNING_TILE}! You win", "win share"
    if game.solved and game.helped:
        return "Solved with hints", "puzzle share"
    if game.solved:
        at_par = game.cursor == game.par
        return "Solved in par!" if at_par else f"Solved in {game.cursor}", "puzzle share"
    if game.mode.ends and game.over and any(game.position.cells):
        reviewable = game.size == 4 and game.cursor > 0 and game.seed is not None
        return "Game over", "loss share" + " review" * reviewable + " retry" * game.mode.retry
    return "", ""


class Dashboard:
    def __init__(self) -> None:
        self._outputs = [by_id(name).firstChild for name in ("score", "best", "moves")]
        self._numbers = [0] * len(self._outputs)
        self._enabled: dict[str, bool] = {}
        self._marks = (False, True)  # assisted, and the tip
        self._outcome = ("", "", "")

    def show(self, game: Game, best: "Record", move: int) -> None:
        """Only what has changed is touched: each call into the DOM is slow beside Python's work."""
        numbers = [game.position.score, best["score"], move]
        for output, shown, number in zip(self._outputs, self._numbers, numbers):
            if number != shown:
                output.data = str(number)
            if (number > 999_999) != (shown > 999_999):
                output.parentNode.classList.toggle("long")
        self._numbers = numbers
        going, mode = not (game.over or game.solved), game.mode
        is_first = best["game"] == game.id or not best["score"]
        marks = game.helped, going and mode.ends and is_first and game.cursor < TIP_MOVES
        if marks != self._marks:
            self._marks = marks
            by_id("score").parentNode.classList.toggle("assisted", marks[0])
            by_id("tip").hidden = not marks[1]
        self._enable("hint", going and mode.hint)
        self._enable("autoplay", going and mode.autoplay and game.seed is not None)
        title, offered = outcome(game)
        news = title, offered, _facts(game, best) if title and mode.ends else ""
        if news != self._outcome:
            self._show_outcome(*news)
            self._outcome = news

    def allow_undo(self, can_undo: bool, can_redo: bool) -> None:
        self._enable("undo", can_undo)
        self._enable("redo", can_redo)

    def _enable(self, button: str, enabled: bool) -> None:
        if self._enabled.get(button) != enabled:
            self._enabled[button] = enabled
            enable(by_id(button), enabled)

    def _show_outcome(self, title: str, offered: str, facts: str) -> None:
        card = by_id("outcome")
        if card.contains(document.activeElement):
            by_id("cells").focus()
        card.hidden = not title
        by_id("outcome-text").textContent = title
        by_id("outcome-facts").innerHTML = facts
        for button in card.querySelectorAll("[data-for]"):
            button.hidden = button.getAttribute("data-for") not in offered.split()
        by_id("new-game").hidden = "loss" in offered  # the card has its own
        reveal(card) if title else scroll_to_top()


def _facts(game: Game, best: "Record") -> str:
    score, seconds = game.position.score, game.milliseconds // 1000
    is_best = game.ranked and best["game"] == game.id and best["score"] == score
    facts = [
        ("<mark>New best</mark>" if is_best else "Points", score),
        ("Largest tile", max(game.position.cells)),
        ("Moves made", game.cursor),
    ]
    html = "".join([f"<div><dt>{name}</dt><dd>{number}</dd></div>" for name, number in facts])
    if game.milliseconds:  # games from before it was kept have none
        hours = f"{seconds // 3600}:" if seconds >= 3600 else ""
        minutes = f"{seconds // 60 % 60:02d}" if hours else seconds // 60
        html += f"<div><dt>Time played</dt><dd>{hours}{minutes}:{seconds % 60:02d}</dd></div>"
    return html
