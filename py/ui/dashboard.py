"""What surrounds the board: the scores, the buttons, and the news of a win or a loss."""

from pyscript import document

from py2048.game.game import EDIT, LINK, OWN, PUZZLE, WINNING_TILE, Game
from ui.dom import by_id, enable

_OUTCOME_BUTTONS = ("keep-going", "try-again", "review-game", "next-puzzle")


def outcome(game: Game) -> tuple[str, tuple[str, ...]]:
    """What to say about how the game stands, and the ids of the buttons to offer."""
    if game.won:
        return f"{WINNING_TILE}! You win", ("keep-going",)
    if game.solved and game.helped:
        return "Solved with hints", ("next-puzzle",)
    if game.solved:
        at_par = game.cursor == game.par
        return "Solved in par!" if at_par else f"Solved in {game.cursor}", ("next-puzzle",)
    if game.kind in (OWN, LINK) and game.over and any(game.position.cells):
        if game.seed is None:
            return "Game over", ()
        reviewable = game.size == 4 and game.cursor > 0
        return "Game over", ("try-again", "review-game") if reviewable else ("try-again",)
    return "", ()


class Dashboard:
    def __init__(self) -> None:
        self._outputs, self._scores = [by_id("score"), by_id("best")], [0, 0]
        self._stat = by_id("score").parentNode
        self._buttons = [by_id(name) for name in ("undo", "redo", "hint", "autoplay")]
        self._enabled: list[bool | None] = [None] * len(self._buttons)
        self._outcome: tuple[str, tuple[str, ...]] = ("", ())

    def show(self, game: Game, best: int, can_undo: bool, can_redo: bool) -> None:
        scores = [game.position.score, best]
        for output, shown, points in zip(self._outputs, self._scores, scores):
            if points != shown:
                output.firstChild.data = str(points)
                output.className = "long" if points > 999_999 else ""
        self._scores = scores
        self._stat.classList.toggle("assisted", game.helped)
        open_ended = not (game.over or game.solved)
        spawning = game.seed is not None and game.kind not in (PUZZLE, EDIT)
        enabled: list[bool | None] = [can_undo, can_redo, open_ended, open_ended and spawning]
        for button, was, now in zip(self._buttons, self._enabled, enabled):
            if now != was:
                enable(button, bool(now))
        self._enabled = enabled
        self._show_outcome(outcome(game))

    def _show_outcome(self, news: tuple[str, tuple[str, ...]]) -> None:
        if news == self._outcome:
            return
        self._outcome = text, offered = news
        banner = by_id("outcome")
        if banner.contains(document.activeElement):
            by_id("cells").focus()
        banner.hidden = not text
        by_id("outcome-text").textContent = text
        for name in _OUTCOME_BUTTONS:
            by_id(name).hidden = name not in offered
