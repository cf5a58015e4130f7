"""A button in each cell of the Board, for the views in which the player presses cells."""

from py2048.game.grid import DOWN, LEFT, RIGHT, UP
from py2048.game.position import Position
from py2048.game.rules import Rules
from ui.dom import by_id, mark_current

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_STEPS = {LEFT: (0, -1), RIGHT: (0, 1), UP: (-1, 0), DOWN: (1, 0)}


def place_of(cell: int, rules: Rules) -> str:
    """A cell's place in words, such as "row 1, column 2"."""
    row, column = divmod(cell, rules.columns)
    return f"row {row + 1}, column {column + 1}"


def name_of(cell: int, position: Position) -> str:
    """What a screen reader says for a cell, such as "Row 1, column 2: empty"."""
    return "R" + place_of(cell, position.rules)[1:] + f": {position.cells[cell] or 'empty'}"


def next_cell(cell: int, rules: Rules, direction: int) -> int:
    """The cell beside this one. A step off the board comes back on at the other side."""
    row, column = divmod(cell, rules.columns)
    down, across = _STEPS[direction]
    return (row + down) % rules.rows * rules.columns + (column + across) % rules.columns


class CellButtons:
    """Pressing the button of cell N carries out `intent` with the argument N."""

    def __init__(self, intent: str) -> None:
        self._intent = intent
        self._table = by_id("cells")

    def show(self, position: Position, chosen: int, marked: bool = True) -> None:
        """Name the buttons for the position on the board. Tab reaches the chosen one."""
        for cell, square in enumerate(self._table.querySelectorAll("td")):
            if square.querySelector("button") is None:
                html = f'<button data-do="{self._intent} {cell}"></button>'
                square.insertAdjacentHTML("beforeend", html)
            square.setAttribute("aria-label", str(position.cells[cell] or "empty"))
            button = square.lastElementChild
            button.setAttribute("aria-label", name_of(cell, position))
            button.tabIndex = 0 if cell == chosen else -1
        mark_current(self._table, self._button(chosen) if marked else None)

    def focus(self, cell: int) -> None:
        self._button(cell).focus()

    def remove(self) -> None:
        for button in self._table.querySelectorAll("button"):
            button.parentNode.removeAttribute("aria-label")
            button.remove()

    def _button(self, cell: int) -> "Any":
        return self._table.querySelectorAll("button").item(cell)
