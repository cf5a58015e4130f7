"""A game to watch: forward and back by keys, buttons or the slider, or playing by itself."""

from pyscript import window

from py2048.game.game import Game
from py2048.game.grid import LEFT, LETTERS, RIGHT, UP
from py2048.game.links import Link
from py2048.game.modes import IMPORT, LINK, REPLAY
from py2048.game.timeline import DamagedError
from py2048.game.transcript import transcript_in
from py2048.game.words import count
from ui import messages, sharing
from ui.board import ARROWS
from ui.dom import Panel, Timer, by_id, on
from ui.replay.loader import Loader
from ui.replay.opener import Opener
from ui.views import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App


class ReplayView(View):
    def __init__(self, app: "App") -> None:
        self.app = app
        self._play = app.play
        self._slider = by_id("replay-slider")
        self._panel = Panel()
        self._playing = False
        self._loaded = 0.0  # This share of a replay that is being opened has been checked.
        self._player = Timer(self._play_next)
        self._loader = Loader(self._show_progress, app.router.replace_game, app.router.refuse)
        opener = Opener(app.router)
        self.ask, self.choose_file = opener.ask, opener.choose_file
        self.open_file, self.open_text = opener.open_file, opener.open_text
        self.open_pasted = opener.open_pasted
        on(self._slider, "input", lambda _: self.scrub(self._slider.value))

    def open(self, link: Link) -> None:
        self._loaded = 0
        self.app.router.show_empty_board(REPLAY, link.rules, "Opening the replay…")
        self._loader.start(transcript_in(link))

    def enter(self) -> None:
        game = self._play.game
        # When Undo brings a replay back, the address names only its start.
        is_named_by_start = "&n=" not in window.location.hash
        if is_named_by_start and (transcript := sharing.transcribe(game)):
            self.app.router.replace_address(transcript.address(), game.id)
        reached = f"{max(game.end.cells)} in {count(len(game.timeline), 'move')}"
        if not game.imported:
            self.app.router.set_title(reached if game.seed is None else "Replay")

    def leave(self) -> None:
        self._loader.stop()
        self._set_playing(False)

    def steer(self, direction: int) -> bool:
        if direction == LEFT:
            self.back()
        elif direction == RIGHT:
            self.forward()
        else:
            self.scrub(0 if direction == UP else len(self._play.game.timeline))
            messages.announce(by_id("replay-place").textContent)
        return True

    def back(self) -> None:
        self._set_playing(False)
        self._play.undo()

    def forward(self) -> None:
        self._set_playing(False)
        self._play.redo()

    def scrub(self, cursor: "int | str") -> None:
        self._set_playing(False)
        self._play.seek(int(cursor))

    def toggle(self) -> None:
        if not self._playing and self._at_end():
            self._play.seek(0)
        self._set_playing(not self._playing)

    def play_on(self) -> None:
        """Play a copy from the position shown. Its spawns have been seen, so it is assisted."""
        game = self._play.game.fork(IMPORT if self._play.game.imported else LINK)
        game.helped = True
        self._play.guarded(game.drop_future)
        game.inherited = game.cursor
        self.app.resume(game)

    def play_with_spawns(self) -> None:
        self.app.router.open_position(self._play.game.position, True)

    def copy_link(self) -> None:
        sharing.copy_replay_link(self._play.game)

    def _show_progress(self, share: float) -> None:
        self._loaded = share
        self.render()

    def _at_end(self) -> bool:
        return self._play.game.cursor == len(self._play.game.timeline)

    def _set_playing(self, playing: bool) -> None:
        if playing != self._playing:
            self._playing = playing
            self.render()
        if playing:
            self._player.start(450 if self._play.game.seed is None else 180)
        else:
            self._player.stop()

    def _play_next(self) -> None:
        before = self._play.game.cursor
        self._play.redo()
        self._set_playing(before < self._play.game.cursor and not self._at_end())

    def render(self) -> None:
        game = self._play.game
        length, number = len(game.timeline), game.cursor + self._play.is_ahead
        place = f"{'Before move' if self._play.is_ahead else 'Move'} {number:,} of {length:,}"
        self._slider.max = length
        self._slider.value = game.cursor
        self._panel.render(
            shown={
                "replay-actions": bool(game.id),
                "replay-on": not self._play.is_ahead,  # The verdict on that move offers it.
                "replay-spawns": game.seed is None,
                "replay-review": game.seed is not None and length > 0,
            },
            enabled={
                "replay-on": not game.over,
                "replay-back": game.cursor > 0,
                "replay-forward": game.cursor < length,
                "replay-play": length > 0,
            },
            text={
                "replay-place": place if game.id else f"{int(100 * self._loaded)}%",
                "replay-play": "Pause" if self._playing else "Play",
            },
            html={"replay-moves": _moves_near(game, number)},
        )


def _moves_near(game: Game, number: int) -> str:
    """HTML for the moves around this one, as arrows: all of an answer, or ten of a game."""
    length = len(game.timeline)
    shown = 120 if game.seed is None else 10
    first = max(0, number - 1) // shown * shown
    spans = []
    try:
        for index in range(first, min(first + shown, length)):
            mark = " class=current" if index == number - 1 else ""
            spans.append(f"<span{mark}>{ARROWS[LETTERS[game.timeline.direction(index)]]}</span>")
    except DamagedError:
        return ""
    return "".join(spans)
