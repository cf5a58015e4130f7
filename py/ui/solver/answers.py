"""The list of answers. Their grids and moves live in the DOM, which keeps Python's heap small."""

from ui.board import ARROWS, miniature
from ui.dom import by_id, count, mark_current

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Answers:
    def __init__(self) -> None:
        self._list = by_id("answers")
        self.clear()

    def clear(self) -> None:
        self._list.innerHTML = ""
        self.tiles: list[int] = []
        self.finished = 0
        self.unproven: set[int] = set()

    def add(self, answers: "list[dict[str, Any]]") -> None:
        """Append answers. The first may be a better one for the grid last shown."""
        if answers and answers[0]["index"] < len(self.tiles):
            self._list.lastElementChild.remove()
            self.unproven.discard(answers[0]["index"])
            self.tiles.pop()
        for answer in answers:
            self.tiles.append(answer["tile"])
            self.finished += answer["final"]
            if not answer["exact"]:
                self.unproven.add(answer["index"])
        self._list.insertAdjacentHTML("beforeend", "".join([_item(a) for a in answers]))

    def choose(self, index: int) -> tuple[tuple[int, ...], str]:
        """Mark an answer as the one on the board. Returns its cells and moves."""
        item = self._list.children.item(index)
        mark_current(self._list, item.firstElementChild)
        return tuple([int(tile) for tile in item.dataset.cells.split(",")]), item.dataset.moves


def _item(answer: "dict[str, Any]") -> str:
    moves, tile, index = answer["moves"], answer["tile"], answer["index"]
    route = "".join([ARROWS[letter] for letter in moves])
    how = f"in {count(len(moves), 'move')}" if moves else "with no moves"
    note = f"<span class=muted>{answer['note']}</span>" if answer["note"] else ""
    cells = ",".join([str(cell) for cell in answer["cells"]])
    return (
        f'<li data-tile={tile} data-cells={cells} data-moves="{moves}">'
        f'<button data-do="solver.watch {index}">{miniature(answer["cells"])}<span class=verdict>'
        f"<span><span class=unseen>Grid {index + 1}: </span><b>{tile}</b> {how}</span> "
        f"<span class=route>{route}</span> {note}</span></button></li>"
    )
