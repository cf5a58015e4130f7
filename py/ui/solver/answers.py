"""A list of answers. Their grids and moves live in the DOM, which keeps Python's heap small."""

from py2048.game.words import count
from ui.board import ARROWS, miniature
from ui.dom import by_id, escape, mark_current, on

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from py2048.messages import ShownAnswer

PICTURED = 12  # answers from the top of the list's view; a picture for each of 10,000 is slow
MAX_PICTURED_CELLS = 36


class Answers:
    def __init__(self, name: str) -> None:
        self._name = name
        self.list = by_id(name)
        on(self.list, "scroll", lambda _: self._draw_pictures())
        self.clear()

    def clear(self) -> None:
        self.list.innerHTML = ""
        self.tiles: list[int] = []  # of the finished answers
        self.unproven = self.right = self.wrong = 0
        self._improving: ShownAnswer | None = None  # the last item, while its search goes on

    def add(self, answers: "list[ShownAnswer]") -> None:
        """Append answers. The first may be a better one for the grid last shown."""
        new = answers
        if answers and self._improving is not None:
            item, new = self._at(answers[0]["index"]), answers[1:]  # kept, for a click to land on
            item.dataset.tile, item.dataset.moves = str(answers[0]["tile"]), answers[0]["moves"]
            item.querySelector(".verdict").innerHTML = _verdict(answers[0])
        for answer in answers:
            self._improving = None if answer["final"] else answer
            if answer["final"]:
                self.tiles.append(answer["tile"])
                self.unproven += not answer["exact"]
            if "expected" in answer:
                self.right += _is_right(answer) is True
                self.wrong += _is_right(answer) is False
        if not new:
            return
        # The browser skips a group that is out of sight far faster than it skips each of its items.
        items = "".join([self._item(answer) for answer in new])
        group = f'<ol role=none style="--items:{len(new)}">{items}</ol>'
        self.list.insertAdjacentHTML("beforeend", group)
        if new[0]["index"] < PICTURED:
            self._draw_pictures()

    def end(self) -> None:
        """No more will come. An answer under way stays only if its tile is proven."""
        last = self._improving
        if last is not None and last["exact"]:
            last["final"] = True
            self.add([last])
        elif last is not None:
            self._at(last["index"]).remove()
            self._improving = None

    def choose(self, index: int) -> tuple[tuple[int, ...], str]:
        """Mark an answer as the one on the board. Returns its cells and moves."""
        item = self._at(index)
        mark_current(self.list, item.firstElementChild)
        return cells_from(item.dataset.cells), item.dataset.moves

    def _at(self, index: int) -> "Any":
        return by_id(f"{self._name}-{index}")

    def _item(self, answer: "ShownAnswer") -> str:
        return (
            f"<li role=listitem id={self._name}-{answer['index']} data-tile={answer['tile']} "
            f'data-cells="{answer["cells"]}" data-moves="{answer["moves"]}">'
            f'<button data-do="solver.watch {self._name} {answer["index"]}">'
            f"<span class=picture></span><span class=verdict>{_verdict(answer)}</span></button>"
        )

    def _draw_pictures(self) -> None:
        length = len(self.tiles) + (self._improving is not None)
        first, last = 0, length if self.list.scrollTop else 0
        while last - first > 1:
            middle = (first + last) // 2
            below = self._at(middle).getBoundingClientRect().y > self.list.getBoundingClientRect().y
            first, last = (first, middle) if below else (middle, last)
        for index in range(first, min(first + PICTURED, length)):
            place = self._at(index).querySelector(".picture:empty")
            if place is not None:
                cells = cells_from(self._at(index).dataset.cells)
                size = int(len(cells) ** 0.5)
                fits = len(cells) <= MAX_PICTURED_CELLS
                place.innerHTML = miniature(cells) if fits else f"{size} \u00d7 {size}"


def cells_from(text: str) -> tuple[int, ...]:
    return tuple([int(tile) for tile in text.split(", ")])


def _is_right(answer: "ShownAnswer") -> "bool | None":
    """Whether the output to check agrees. None if there is none, or it cannot be told."""
    if "expected" not in answer or not answer["final"]:
        return None
    if answer["exact"] or answer["expected"] < answer["tile"]:
        return answer["expected"] == answer["tile"]
    return None


def _verdict(answer: "ShownAnswer") -> str:
    route = moves = answer["moves"]
    for letter in "LRUD":
        route = route.replace(letter, ARROWS[letter])
    how = f"in {count(len(moves), 'move')}" if moves else "with no moves"
    note = answer["note"] if answer["final"] else "Still searching…"
    right, mark = _is_right(answer), ""
    if right is not None:
        text = "✓ Right" if right else f"✗ Wrong: the output says {answer['expected']}"
        mark = f"<span class={'right' if right else 'wrong'}>{text}</span> "
    return (
        f"<span><small>Grid {answer['index'] + 1}:</small> <b>{answer['tile']}</b> {how}</span> "
        f"{mark}<span class=route>{route}</span>"
        + (f" <span class=muted>{escape(note)}</span>" if note else "")
    )
