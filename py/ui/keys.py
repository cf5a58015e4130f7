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
_KEEP_THEIR_KEYS = "textarea, select, input:not([type=checkbox], [type=range]), dialog"
_SLIDER_KEYS = ("Arrow", "Page", "Home", "End")


class Keys:
    def __init__(self, app: "App") -> None:
        self._app = app
        on(document, "keydown", self._pressed)

    def _pressed(self, event: "Any") -> None:
        app = self._app
        if app.router.view_name == "lab" or not hasattr(event, "key"):
            return
        focused = document.activeElement
        if focused.closest(_KEEP_THEIR_KEYS):
            return
        if focused.matches("[type=range]") and any(map(event.key.startswith, _SLIDER_KEYS)):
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
            self._command("redo" if event.shiftKey else "undo", event)
            return True
        direction = _ARROWS.get(key)
        if direction is None and self._app.settings["letters"]:
            direction = _PLACES.get(event.code) or _LETTERS.get(letter)
            if direction is None and letter in _COMMANDS:
                self._command(_COMMANDS[letter], event)
                return True
        if direction is not None:
            self._app.steer(direction)
        return direction is not None

    def _command(self, intent: str, event: "Any") -> None:
        """A held key stops at the start of a game. Undoing New game takes a press of its own."""
        if not (intent == "undo" and event.repeat and self._app.play.game.cursor == 0):
            self._app.do(intent)
