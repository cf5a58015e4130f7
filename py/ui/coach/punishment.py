"""A picture of the spawn that punishes a move."""

from py2048.game.position import Position
from py2048.game.rules import CLASSIC
from ui import messages
from ui.board import miniature
from ui.coach.asking import Asker
from ui.dom import by_id, reveal
from ui.workers import grid_arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from py2048.messages import Punishment


class PunishmentFigure:
    def __init__(self, element: str) -> None:
        self._element = by_id(element)
        self._args: dict[str, Any] = {}
        self._rules = CLASSIC
        self._asker = Asker(self._update, self._ask)

    def show(self, position: Position, letter: str, goal: int) -> None:
        self._rules, self._args = position.rules, grid_arguments(position, move=letter, goal=goal)
        self._ask()

    def clear(self) -> None:
        self._asker.cancel()
        self._args = {}
        self._element.hidden = True

    def _ask(self) -> None:
        if self._args:
            self._asker.ask("coaching.punish", self._args)

    def _update(self, found: "Punishment") -> None:
        if "status" in found:
            return
        self._element.innerHTML = f"{miniature(self._rules, found['cells'])}<p>{found['text']}</p>"
        self._element.firstChild.children.item(found["cell"]).classList.add("spawned")
        self._element.hidden = False
        reveal(self._element)
        messages.announce(found["text"])
