"""The switch between the learner's view of hints and reviews, and the expert's."""

from pyscript import document

from py2048.game.rules import CLASSIC
from ui.dom import by_id, on

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ui.app import App

# Making 2048 scores a little more than this. It tells who won before wins were noted in settings.
WINNING_SCORE = 20_000


class ExpertSwitch:
    """One setting, with a checkbox on each card that it changes. `watchers` hear of a change."""

    def __init__(self, app: "App") -> None:
        self._app = app
        self.watchers: list[Callable[[], None]] = []
        for box in document.querySelectorAll(".expert input"):
            on(box, "change", lambda event: self._change(event.target.checked))

    def is_on(self, card: str, by_default: bool = False) -> bool:
        """Read the setting, and have a card's checkbox show it. Unset, it is on after a win."""
        style = self._app.settings["hints"]
        has_won = self._app.saved.best(CLASSIC)["score"] >= WINNING_SCORE
        is_on = bool(style == "coach" if style else has_won or by_default)
        by_id(card).querySelector(".expert input").checked = is_on
        return is_on

    def _change(self, is_on: bool) -> None:
        self._app.change_settings(hints="coach" if is_on else "method")
        for watcher in self.watchers:
            watcher()
