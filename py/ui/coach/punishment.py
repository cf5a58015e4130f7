"""A picture of the spawn that punishes a move."""

from ui import messages
from ui.board import miniature
from ui.coach.asking import Asker
from ui.dom import by_id, reveal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from py2048.messages import Punishment


class PunishmentFigure:
    def __init__(self, element: str) -> None:
        self._element = by_id(element)
        self._args: dict[str, Any] = {}
        self._asker = Asker(self._update, self._ask)

    def show(self, cells: tuple[int, ...], letter: str, goal: int) -> None:
        self._args = {"cells": cells, "move": letter, "goal": goal}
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
        self._element.innerHTML = f"{miniature(found['cells'])}<p>{found['text']}</p>"
        self._element.firstChild.children.item(found["cell"]).classList.add("spawned")
        self._element.hidden = False
        reveal(self._element)
        messages.announce(found["text"])
