"""Swipes by finger, pen or mouse, reduced to directions."""

from pyscript import window
from pyscript.ffi import to_js

from py2048.game.grid import DOWN, LEFT, RIGHT, UP
from ui.dom import by_id, on

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

DISTANCE = 20  # After this many CSS pixels the move is made, even before the finger lifts.
MARGIN = 24  # A swipe may start this many pixels outside the board.
_EMPTY_SPACE = ".swipe-space, .game, .controls, .tip, .tip *"  # It may also start on any of these.


class Swipes:
    def __init__(self, steer: "Callable[[int], None]") -> None:
        self._steer = steer
        self._start: tuple[float, float] | None = None
        self._board = by_id("board").parentNode  # This is as wide as a square board.
        # The browser gives a touch near a button to that button, so listen around the board too.
        around = by_id("play")
        on(around, "pointerdown", self._down)
        on(around, "pointermove", self._moved)
        self._swiped = False
        around.addEventListener("click", self._clicked, True)
        # Unless this is prevented, the browser takes a quick swipe for a fling of the page, and
        # spends the next tap on stopping it.
        around.addEventListener("touchmove", self._touch_moved, to_js({"passive": False}))
        on(window, "pointerup", self._up)
        on(window, "pointercancel", self._cancel)

    def _down(self, event: "Any") -> None:
        alone = event.isPrimary and event.button == 0  # A second finger means a pinch.
        x, y, box = event.clientX, event.clientY, self._board.getBoundingClientRect()
        near = max(box.left - x, x - box.right, box.top - y, y - box.bottom) <= MARGIN
        under = box.left - MARGIN <= x <= box.right + MARGIN and event.target.matches(_EMPTY_SPACE)
        is_free = not event.target.closest(".card, .palette")
        self._start = (x, y) if alone and is_free and (near or under) else None
        self._swiped = False

    def _clicked(self, event: "Any") -> None:
        """A swipe along a button does not press it. Clicks by keyboard have no `detail`."""
        if self._swiped and event.detail:
            event.stopPropagation()

    def _touch_moved(self, event: "Any") -> None:
        if (self._start or self._swiped) and event.cancelable and event.touches.length == 1:
            event.preventDefault()

    def _moved(self, event: "Any") -> None:
        if self._start is None:
            return
        across, down = event.clientX - self._start[0], event.clientY - self._start[1]
        if max(abs(across), abs(down)) < DISTANCE:
            return
        self._start, self._swiped = None, True
        if abs(across) > abs(down):
            self._steer(RIGHT if across > 0 else LEFT)
        else:
            self._steer(DOWN if down > 0 else UP)

    def _up(self, event: "Any") -> None:
        self._moved(event)
        self._cancel(event)

    def _cancel(self, event: "Any") -> None:
        self._start = None
