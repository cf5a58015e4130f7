"""A list of answers. Their grids and moves live in the DOM, which keeps Python's heap small."""

from py2048.game.rules import Rules
from py2048.game.words import count
from ui.board import ARROWS, miniature
from ui.dom import by_id, escape, mark_current, on, reveal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from py2048.messages import Judgement, ShownAnswer

PICTURED = 12  # Only so many answers in view get a picture, since drawing 10,000 is slow.
MAX_PICTURED_CELLS = 36


class Answers:
    def __init__(self, name: str) -> None:
        self._name = name
        self.list = by_id(name)
        on(self.list, "scroll", lambda _: self._draw_pictures())
        self.clear()

    def clear(self) -> None:
        self.list.innerHTML = ""
        self.tiles: list[int] = []  # Each finished answer has its tile here.
        self.unproven = self.right = 0
        self.wrong: list[int] = []  # These are indexes of answers, as are the unsettled.
        self.unsettled: list[int] = []
        self._improving: ShownAnswer | None = None  # This is the last item, until it is final.

    def add(self, answers: "list[ShownAnswer]") -> None:
        """Append answers. The first may be a better one for the grid last shown."""
        new = answers
        if answers and self._improving is not None:
            # The item is changed and not replaced, so that a click on it is not lost.
            item, new = self._at(answers[0]["index"]), answers[1:]
            item.dataset.tile, item.dataset.moves = str(answers[0]["tile"]), answers[0]["moves"]
            item.querySelector(".verdict").innerHTML = _verdict(answers[0])
        for answer in answers:
            self._improving = None if answer["final"] else answer
            if answer["final"]:
                self._count(answer)
        if not new:
            return
        # The browser skips a group that is out of sight far faster than it skips each of its items.
        items = "".join([self._item(answer) for answer in new])
        group = f'<ol role=none style="--items:{len(new)}">{items}</ol>'
        self.list.insertAdjacentHTML("beforeend", group)
        if new[0]["index"] < PICTURED:
            self._draw_pictures()

    def _count(self, answer: "ShownAnswer") -> None:
        self.tiles.append(answer["tile"])
        if not answer["exact"]:
            self.unproven += 1
        if "judgement" in answer:
            verdict = answer["judgement"]["verdict"]
            if verdict == "right":
                self.right += 1
            elif verdict == "wrong":
                self.wrong.append(answer["index"])
            else:
                self.unsettled.append(answer["index"])

    def end(self) -> "ShownAnswer | None":
        """End the list. An answer under way stays only if its tile is proven, and is returned."""
        last, self._improving = self._improving, None
        if last is None:
            return None
        if not last["exact"]:
            self._at(last["index"]).remove()
            return None
        self._improving, last["final"] = last, True
        self.add([last])
        return last

    def scroll_to(self, index: int) -> None:
        """Scroll the list, but not the page, so that an answer is at its top."""
        item = self._at(index)
        item.parentElement.style.contentVisibility = "visible"  # Or its items have no place yet.
        self.list.scrollTop += item.getBoundingClientRect().y - self.list.getBoundingClientRect().y

    def go_to(self, index: int) -> None:
        """Bring an answer into sight, and give it the keyboard's focus."""
        self.scroll_to(index)
        reveal(self._at(index))
        self._at(index).firstElementChild.focus()

    def choose(self, index: int) -> tuple[Rules, tuple[int, ...], str]:
        """Mark an answer as the one on the board. Returns its rules, cells and moves."""
        item = self._at(index)
        mark_current(self.list, item.firstElementChild)
        return shape_of(item.dataset.size), cells_from(item.dataset.cells), item.dataset.moves

    def _at(self, index: int) -> "Any":
        return by_id(f"{self._name}-{index}")

    def _item(self, answer: "ShownAnswer") -> str:
        return (
            f"<li role=listitem id={self._name}-{answer['index']} data-tile={answer['tile']} "
            f"data-size={answer['size']} "
            f'data-cells="{answer["cells"]}" data-moves="{answer["moves"]}">'
            f'<button data-do="solver.watch {self._name} {answer["index"]}">'
            f"<span class=picture></span><span class=verdict>{_verdict(answer)}</span></button>"
        )

    def _draw_pictures(self) -> None:
        """Find the first answer in view by bisection, and draw the grids from there on."""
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
                rules = shape_of(self._at(index).dataset.size)
                fits = len(cells) <= MAX_PICTURED_CELLS
                place.innerHTML = miniature(rules, cells) if fits else rules.title


def shape_of(size: str) -> Rules:
    rows, columns = size.split("x")
    return Rules(int(rows), int(columns))


def cells_from(text: str) -> tuple[int, ...]:
    return tuple([int(tile) for tile in text.split(", ")])


def _verdict(answer: "ShownAnswer") -> str:
    """Return the HTML for the words of an answer."""
    route = moves = answer["moves"]
    for letter in "LRUD":
        route = route.replace(letter, ARROWS[letter])
    how = f"in {count(len(moves), 'move')}" if moves else "with no moves"
    html = f"<span><small>Grid {answer['index'] + 1}:</small> <b>{answer['tile']}</b> {how}</span> "
    if answer["final"] and "judgement" in answer:
        html += _judgement(answer["judgement"])
    html += f"<span class=route>{route}</span>"
    note = answer["note"] if answer["final"] else "Still searching…"
    return f"{html} <span class=muted>{escape(note)}</span>" if note else html


def _judgement(judgement: "Judgement") -> str:
    if judgement["verdict"] == "right":
        return '<span class="judgement right">✓ Right</span> '
    style, heading = (
        ("wrong", "✗ Wrong") if judgement["verdict"] == "wrong" else ("", "Not settled")
    )
    said = f"{heading}: the output says {escape(judgement['given'])}"
    html = f'<span class="judgement {style}">{said}</span> '
    if judgement["reason"]:
        html += f'<span class="judgement muted">{escape(judgement["reason"])}</span> '
    return html
