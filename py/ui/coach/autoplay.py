"""The coach plays the game on the board, until a key, a touch or Hint takes it back."""

from pyscript import document

from py2048.game.grid import BY_LETTER
from ui import messages
from ui.coach import exact
from ui.coach.asking import Asker
from ui.dashboard import outcome
from ui.dom import Timer, by_id, on, press
from ui.keys import is_slider_key
from ui.workers import grid_arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from py2048.messages import CoachMoves
    from ui.app import App
    from ui.coach.hint import HintCard

# Each speed has a name, the milliseconds between steps, the most moves in a step, and the number
# of moves to ask the coach for at a time.
SPEEDS = (
    ("Slow", 700, 1, 4),
    ("Steady", 250, 1, 8),
    ("Brisk", 100, 1, 16),
    ("Fast", 25, 1, 64),
    ("Flat out", 0, 40, 2000),
)
# While perfect play is being worked out, steps are this far apart, so that the game lasts.
ESTIMATED_PAUSE = 250
_ONLY_GETTING_AROUND = ("Tab", "Shift", "Control", "Alt", "Meta")


class Autoplay:
    def __init__(self, app: "App", hint: "HintCard") -> None:
        self._app, self._hint = app, hint
        self._play = app.play
        self._expected: object = None  # The waiting moves start from this position.
        self._waiting = ""
        self._least_pause = 0
        self._has_helped = False  # It has made a move since it was last started.
        self._asker = Asker(
            self._update, lambda: by_id("autoplay").click(), self._stop, follows_up=False
        )
        self._tabbed = False  # The focus was last moved by the keyboard.
        self._timer = Timer(self._step)
        self._slider = by_id("pace-speed")
        on(self._slider, "input", lambda _: self._set_speed())
        self._set_speed()
        on(self._slider, "keydown", self._slider_key)
        on(self._slider, "pointerdown", lambda _: setattr(self, "_tabbed", False))
        on(by_id("board"), "pointerdown", lambda _: self._interrupt())
        on(by_id("hint"), "click", lambda _: self._interrupt())
        app.steerers.append(lambda _: self._interrupt())
        app.keys.grabbers.append(self._key)
        app.play.watchers.append(self._changed)

    def toggle(self) -> None:
        if self._expected is not None:
            self._stop()
            return
        self._expected, self._tabbed = self._play.game.position, False
        self._has_helped, exact.work.failure = False, ""
        self._hint.clear()
        self._show(True, "Loading the coach…")
        messages.announce("The coach is playing. Any key takes the game back.")
        self._step()

    def _interrupt(self) -> bool:
        """Stop if it is playing. Returns whether it was."""
        was_playing = self._expected is not None
        if was_playing:
            self._stop()
        return was_playing

    def _stop(self) -> None:
        self._asker.cancel()
        self._expected, self._waiting = None, ""
        self._timer.stop()
        if document.activeElement is self._slider:
            by_id("autoplay").focus()
        self._show(False, "")
        game = self._play.game
        messages.announce(f"{outcome(game)[0] or 'Your move'}. Score {game.position.score}.")

    def _step(self) -> None:
        self._play.catch_up()
        if self._expected is None:
            return
        _, pause, most, ask_for = self._speed
        moves, self._waiting = self._waiting[:most], self._waiting[most:]
        if moves:
            self._expected = None  # This change must not be taken for the player's.
            if not self._has_helped:  # Another saved game may stand at the same position.
                self._has_helped = True
                self._play.note_help(self._play.game.position.cells, True)
            self._play.make_coach_moves([BY_LETTER[letter] for letter in moves])
            self._expected = self._play.game.position
        position = self._play.game.position
        if self._play.game.over or document.querySelector("dialog[open]"):
            self._stop()
            return
        if not self._asker.busy and not self._waiting:
            args = grid_arguments(position, state=str(position.state), count=ask_for)
            self._asker.ask("coaching.autoplay", args)
        self._timer.start(max(pause, self._least_pause) if moves else 15)

    def _update(self, update: "CoachMoves") -> None:
        if "moves" in update:
            self._waiting += update["moves"]
            is_coming = "pending" in update and not exact.work.failure
            self._least_pause = ESTIMATED_PAUSE if is_coming else 0
            note = f"{_player(update)} Any key takes the game back. It no longer counts for Best."
            self._show(True, note.strip())

    def _changed(self) -> None:
        moved_on = self._expected is not self._play.game.position
        if self._expected is not None and (moved_on or not self._app.router.layout.board):
            self._stop()

    def _slider_key(self, event: "Any") -> None:
        """A slider's keys set the speed only for someone who came to it with Tab."""
        if is_slider_key(event.key) and not self._tabbed and self._interrupt():
            event.preventDefault()
            event.stopPropagation()

    def _key(self, event: "Any") -> bool:
        self._tabbed = self._tabbed or event.key == "Tab"
        if self._expected is None or event.key in _ONLY_GETTING_AROUND:
            return False
        presses_button = event.key in ("Enter", " ") and event.target.closest("button, a")
        if presses_button and event.target is by_id("autoplay"):
            return False
        self._stop()
        shortcut = event.ctrlKey or event.metaKey or event.altKey or event.key.startswith("F")
        return not (presses_button or shortcut)

    def _set_speed(self) -> None:
        self._speed = SPEEDS[int(self._slider.value)]
        self._slider.setAttribute("aria-valuetext", self._speed[0])
        by_id("pace-name").textContent = self._speed[0]

    def _show(self, playing: bool, note: str) -> None:
        press(by_id("autoplay"), playing)
        by_id("pace").hidden = not playing
        by_id("pace-note").textContent = note


def _player(update: "CoachMoves") -> str:
    """A sentence that says what is playing, unless that is the coach."""
    if "pending" in update:
        return f"These moves are estimates. {exact.work.status()}"
    if update.get("exact"):
        return "This is perfect play."
    return "A simpler search plays this board." if update["simple"] else ""
