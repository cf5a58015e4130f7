"""The keyboard, reduced to intents."""

from pyscript import document

from py2048.game.grid import DOWN, LEFT, RIGHT, UP
from ui.dom import on

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ui.app import App

_ARROWS = {"ArrowLeft": LEFT, "ArrowRight": RIGHT, "ArrowUp": UP, "ArrowDown": DOWN}
_PLACES = {"KeyA": LEFT, "KeyD": RIGHT, "KeyW": UP, "KeyS": DOWN}  # by place, on any layout
_LETTERS = {"h": LEFT, "l": RIGHT, "k": UP, "j": DOWN}
_COMMANDS = {"u": "undo", "r": "redo", "?": "menu.keys"}
_KEEP_THEIR_KEYS = "textarea, select, input:not([type=checkbox]), [contenteditable], dialog"


class Keys:
    def __init__(self, app: "App") -> None:
        self._app = app
        on(document, "keydown", self._pressed)

    def _pressed(self, event: "Any") -> None:
        app = self._app
        if app.router.view_name == "lab" or not hasattr(event, "key"):
            return
        if document.activeElement.closest(_KEEP_THEIR_KEYS):
            return
        if any(grab(event) for grab in app.key_grabbers) or self._act(event):
            event.preventDefault()

    def _act(self, event: "Any") -> bool:
        """Do what the key means. False leaves it to the browser."""
        key = event.key
        letter = key.lower()
        if event.altKey:
            return False
        if event.ctrlKey or event.metaKey:
            if letter != "z":
                return False
            self._app.do("redo" if event.shiftKey else "undo")
            return True
        direction = _ARROWS.get(key)
        if direction is None and self._app.settings["letters"]:
            direction = _PLACES.get(event.code) or _LETTERS.get(letter)
            if direction is None and letter in _COMMANDS:
                self._app.do(_COMMANDS[letter])
                return True
        if direction is not None:
            self._app.steer(direction)
        return direction is not None
