"""Turns key presses into directions, and into intents such as "undo"."""

from pyscript import document

from py2048.game.grid import DOWN, LEFT, RIGHT, UP
from ui.dom import on

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

ARROW_KEYS = {"ArrowLeft": LEFT, "ArrowRight": RIGHT, "ArrowUp": UP, "ArrowDown": DOWN}
# These go by the key's place, so they work on any keyboard layout.
_PLACES = {"KeyA": LEFT, "KeyD": RIGHT, "KeyW": UP, "KeyS": DOWN}
_LETTERS = {"h": LEFT, "l": RIGHT, "k": UP, "j": DOWN}
_COMMANDS = {"u": "undo", "r": "redo", "i": "hint", "?": "menu.keys"}
_KEEP_THEIR_KEYS = "textarea, select, input:not([type=checkbox], [type=range]), dialog"
_SLIDER_KEYS = ("Arrow", "Page", "Home", "End")


def is_slider_key(key: str) -> bool:
    return any(map(key.startswith, _SLIDER_KEYS))


class Keys:
    def __init__(self, steer: "Callable[[int], None]", do: "Callable[[str], None]") -> None:
        self._steer = steer
        self._do = do
        self.enabled = True
        self.letters = True  # Whether letter keys are shortcuts.
        self.was_used = False  # Whether a key has been pressed outside a text box.
        # Each of these is offered a key before the game is, and returns whether it took it.
        self.grabbers: list[Callable[[Any], bool]] = []
        on(document, "keydown", self._pressed)

    def _pressed(self, event: "Any") -> None:
        if not self.enabled or not hasattr(event, "key"):
            return
        focused = document.activeElement
        if focused.closest(_KEEP_THEIR_KEYS):
            return
        self.was_used = True
        if focused.matches("[type=range]") and is_slider_key(event.key):
            return
        if any(grab(event) for grab in self.grabbers) or self._act(event):
            event.preventDefault()

    def _act(self, event: "Any") -> bool:
        """Do what the key means. False leaves it to the browser."""
        key = event.key
        letter = key.lower()
        if key in ("Enter", " "):  # Held down, it must not press a button that has just appeared.
            return bool(event.repeat and event.target.closest("button"))
        if event.altKey:
            return False
        if event.ctrlKey or event.metaKey:
            if letter != "z":
                return False
            self._command("redo" if event.shiftKey else "undo", event)
            return True
        direction = ARROW_KEYS.get(key)
        if direction is None and self.letters:
            direction = _PLACES.get(event.code) or _LETTERS.get(letter)
            if direction is None and letter in _COMMANDS:
                self._command(_COMMANDS[letter], event)
                return True
        if direction is not None:
            self._steer(direction)
        return direction is not None

    def _command(self, intent: str, event: "Any") -> None:
        """Carry out an intent. A held Undo key stops at a game's start, short of the one before."""
        self._do("undo_move" if intent == "undo" and event.repeat else intent)
