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
from ui.dom import Timer, by_id, enable, on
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
        self._playing = False
        self._player = Timer(self._play_next)
        self._loader = Loader(self._show_progress, app.router.replace_game, app.router.refuse)
        opener = Opener(app.router)
        self.ask, self.choose_file = opener.ask, opener.choose_file
        self.open_file, self.open_text = opener.open_file, opener.open_text
        self.open_pasted = opener.open_pasted
        on(self._slider, "input", lambda _: self.scrub(self._slider.value))
        app.play.watchers.append(self._refresh)

    def open(self, link: Link) -> None:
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
        self.app.resume(game)

    def play_with_spawns(self) -> None:
        self.app.router.open_position(self._play.game.position, True)

    def copy_link(self) -> None:
        sharing.copy_replay_link(self._play.game)

    def _show_progress(self, share: float) -> None:
        by_id("replay-place").textContent = f"{int(100 * share)}%"

    def _at_end(self) -> bool:
        return self._play.game.cursor == len(self._play.game.timeline)

    def _set_playing(self, playing: bool) -> None:
        self._playing = playing
        by_id("replay-play").textContent = "Pause" if playing else "Play"
        if playing:
            self._player.start(450 if self._play.game.seed is None else 180)
        else:
            self._player.stop()

    def _play_next(self) -> None:
        before = self._play.game.cursor
        self._play.redo()
        self._set_playing(before < self._play.game.cursor and not self._at_end())

    def _refresh(self) -> None:
        game = self._play.game
        if self.app.router.view is not self or game.mode.played:
            return
        length = len(game.timeline)
        self._slider.max = length
        self._slider.value = game.cursor
        number = game.cursor + self._play.is_ahead
        named = "Before move" if self._play.is_ahead else "Move"
        by_id("replay-place").textContent = f"{named} {number:,} of {length:,}"
        by_id("replay-moves").innerHTML = _moves_near(game, number)
        by_id("replay-actions").hidden = not game.id
        by_id("replay-spawns").hidden = game.seed is not None
        by_id("replay-review").hidden = game.seed is None or not length
        enable(by_id("replay-on"), not game.over)
        enable(by_id("replay-back"), game.cursor > 0)
        enable(by_id("replay-forward"), game.cursor < length)
        enable(by_id("replay-play"), length > 0)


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
