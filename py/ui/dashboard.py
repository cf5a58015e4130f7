"""What surrounds the board: the scores, the buttons, and the card for a win or an ending."""

from pyscript import document

from py2048.game.game import Game
from ui.dom import by_id, enable, reveal, scroll_to_top

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.saves.records import Record

TIP_MOVES = 5  # The line on how to play goes once a first game has had this many moves.


def outcome(game: Game) -> tuple[str, str]:
    """What to say about how the game stands, and the `data-for` names of the buttons to offer."""
    if game.won:
        return f"{game.rules.winning_tile}! You win", "win share"
    if game.solved and game.helped:
        return "Solved with hints", "puzzle share"
    if game.solved:
        at_par = game.cursor == game.par
        return "Solved in par!" if at_par else f"Solved in {game.cursor}", "puzzle share"
    if game.mode.ends and game.over and any(game.position.cells) and not game.tile_in_doubt:
        offered = "loss share"
        if game.cursor > 0 and game.seed is not None:
            offered += " review"
        if game.mode.retry:
            offered += " retry"
        return "Game over", offered
    return "", ""


def challenge_result(game: Game) -> str:
    """Who won, once a game with a score to beat is over. Otherwise it is ""."""
    if not (game.beat and game.over):
        return ""
    score = game.position.score
    if score < game.beat:
        return f"The challenger won, by {game.beat:,} to your {score:,}."
    result = (
        f"You won, by {score:,} to {game.beat:,}" if score > game.beat else f"A tie, at {score:,}"
    )
    if game.helped or game.undone:
        result += ", with help" if game.helped else ", with undo"
    return result + "."


class Dashboard:
    def __init__(self) -> None:
        self._outputs = [by_id(name).firstChild for name in ("score", "best", "moves")]
        self._numbers = [0] * len(self._outputs)
        self._enabled: dict[str, bool] = {}
        self._marks = (False, True)  # Whether the assisted mark and the tip are shown.
        self._outcome = ("", "", "", "")
        self._winning_tile = 0

    def show(self, game: Game, best: "Record", move: int) -> None:
        """Show how the game stands. Calls into the DOM are slow, so only changes are written."""
        numbers = [game.position.score, best["score"], move]
        for output, shown, number in zip(self._outputs, self._numbers, numbers):
            if number != shown:
                output.data = str(number)
            if (number > 999_999) != (shown > 999_999):
                output.parentNode.classList.toggle("long")
        self._numbers = numbers
        if game.rules.winning_tile != self._winning_tile:
            self._winning_tile = game.rules.winning_tile
            by_id("tip-tile").textContent = str(self._winning_tile)
        going, mode = not (game.over or game.solved), game.mode
        is_first = best["game"] == game.id or not best["score"]
        marks = game.helped, going and mode.ends and is_first and game.cursor < TIP_MOVES
        if marks != self._marks:
            self._marks = marks
            by_id("score").parentNode.classList.toggle("assisted", marks[0])
            by_id("tip").hidden = not marks[1]
        self._enable("hint", going and mode.hint and not game.awaits_tile)
        self._enable("autoplay", going and mode.autoplay and game.seed is not None)
        title, offered = outcome(game)
        facts = _facts(game, best) if title and mode.ends else ""
        news = title, offered, facts, challenge_result(game)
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

    def _show_outcome(self, title: str, offered: str, facts: str, result: str) -> None:
        card = by_id("outcome")
        if card.contains(document.activeElement):
            by_id("cells").focus()
        card.hidden = not title
        by_id("outcome-text").textContent = title
        by_id("outcome-facts").innerHTML = facts
        by_id("outcome-result").textContent = result
        for button in card.querySelectorAll("[data-for]"):
            button.hidden = button.getAttribute("data-for") not in offered.split()
        by_id("new-game").hidden = "loss" in offered  # The card has its own.
        if title:
            reveal(card)
        else:
            scroll_to_top()


def _facts(game: Game, best: "Record") -> str:
    """HTML for the figures on the card at a win or an ending."""
    score, seconds = game.position.score, game.milliseconds // 1000
    is_best = game.ranked and best["game"] == game.id and best["score"] == score
    facts = [
        ("<mark>New best</mark>" if is_best else "Points", score),
        ("Largest tile", max(game.position.cells)),
        ("Moves made", game.cursor),
    ]
    html = "".join([f"<div><dt>{name}</dt><dd>{number}</dd></div>" for name, number in facts])
    if game.milliseconds:  # Followed games, and those of the first release, have no time.
        hours = f"{seconds // 3600}:" if seconds >= 3600 else ""
        minutes = f"{seconds // 60 % 60:02d}" if hours else seconds // 60
        html += f"<div><dt>Time played</dt><dd>{hours}{minutes}:{seconds % 60:02d}</dd></div>"
    return html
