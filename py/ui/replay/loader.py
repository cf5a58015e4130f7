"""From a transcript to a game to watch, a slice at a time, so that the page stays responsive."""

from py2048.game.game import Game
from py2048.game.modes import REPLAY
from py2048.game.transcript import ReplayError, Transcript
from ui.dom import Timer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from py2048.game.position import Move, Position

MOVES_PER_SLICE = 200  # Between slices the page draws, and MicroPython collects its garbage.


class Loader:
    def __init__(
        self,
        on_progress: "Callable[[float], object]",
        on_game: "Callable[[Game], object]",
        on_fault: "Callable[[str], object]",
    ) -> None:
        self._on_progress, self._on_game, self._on_fault = on_progress, on_game, on_fault
        self._timer = Timer(self._load_more)
        self._loading: tuple[Game, Iterator[tuple[Position, Move]], int] | None = None

    def start(self, transcript: Transcript) -> None:
        self.stop()
        game = Game(REPLAY, transcript.rules, transcript.seed, transcript.cells)
        self._loading = game, transcript.walk(), len(transcript.moves)
        self._load_more()

    def stop(self) -> None:
        self._timer.stop()
        self._loading = None

    def _load_more(self) -> None:
        if self._loading is None:
            return
        game, steps, length = self._loading
        try:
            for _ in range(min(MOVES_PER_SLICE, length - game.cursor)):
                game.add(next(steps)[1])
        except ReplayError as error:
            self.stop()
            self._on_fault(str(error))
            return
        if game.cursor < length:
            self._on_progress(game.cursor / length)
            self._timer.start(0)
        else:
            self.stop()
            game.seek(0)
            self._on_game(game)
