"""The game on the board. Every change to it goes through here: commit, save, then show."""

import time

from pyscript import document

from py2048.game.game import Game
from py2048.game.grid import NAMES
from py2048.game.modes import EDIT
from py2048.game.position import Move, Position
from py2048.game.rules import CLASSIC
from py2048.game.timeline import DamagedError, signs_of
from py2048.saves.games import SavedGames
from ui import messages
from ui.board import BoardDisplay
from ui.dashboard import Dashboard, State, outcome
from ui.dom import by_id, today

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    T = TypeVar("T")
    Found = Callable[[Game | None], object]

MAX_PAUSE = 30  # At most this many seconds between two moves count as time played.
LARGE_TILE = 512  # A game's first tile of each size from this one up is celebrated.
NOT_KEPT = "That game's moves are no longer kept."
LOST_MOVES = "Some of this game's saved moves are damaged. You can still play on."


class Play:
    def __init__(
        self,
        saved: SavedGames,
        resume: "Callable[[Game], None]",
        restore: "Callable[[str, Found], None]",
    ) -> None:
        self.saved = saved
        self._resume = resume  # This puts a saved game on the board, under its address.
        self._restore = restore  # This brings a game back from the archive.
        self.board = BoardDisplay()
        self._dashboard, self._state = Dashboard(), State()
        self.game = Game(EDIT, CLASSIC, None, (0,) * 16)
        self._last_move = 0.0
        self.watchers: list[Callable[[], None]] = []  # Each is called after every change.
        # If blunders are to be flagged, this is given each move that the coach can judge: the
        # game's id, the moves before it, the position and the direction.
        self.check: Callable[[str, int, Position, int], object] | None = None
        self.on_win: Callable[[], object] = lambda: None  # It hears of the player's winning move.
        self._undone_games: list[str] = []  # The ids of the new games that Undo has left.

    @property
    def is_ahead(self) -> bool:
        """Whether the page numbers the move that is to come."""
        return self._state.is_ahead

    def show(
        self, game: Game, appear: bool = True, can_undo: bool = False, can_redo: bool = False
    ) -> None:
        """Put a game on the board. One without an id is never saved, and its view undoes."""
        self._state.can_undo, self._state.can_redo = can_undo, can_redo
        if game.id != self.game.id:
            messages.clear("game")
            messages.clear("coach")  # Its Try again was for the game that is leaving.
        self.game = game
        self._undone_games, self._last_move = [], 0
        self.board.show(game.position, appear)
        self.refresh()

    def move(self, direction: int) -> None:
        self.catch_up()
        game = self.game
        if not game.id or game.won or game.solved:
            return
        before = game.position
        made = self._make(direction)
        if made is None:
            messages.announce(outcome(game)[0] or f"No tile can slide {NAMES[direction]}.")
            return
        check = (
            self.check if game.mode.autoplay and game.rules == CLASSIC and before.state else None
        )
        game.helped = game.helped or check is not None
        self._commit(made)
        if check is not None:
            check(game.id, game.cursor - 1, before, direction)
        if game.won:
            self.on_win()
        elif made.points and game.mode.ends and not game.over:
            self._celebrate(before, made)
        if game.won and not document.activeElement.closest("textarea, input, dialog"):
            by_id("keep-going").focus()

    def make_coach_moves(self, directions: list[int]) -> None:
        """Make the coach's moves, playing through a win, and show only the last."""
        made, first = None, self.game.cursor
        self.game.helped = True
        for direction in directions:
            made = self._make(direction)
        if self.game.cursor > first:
            self.game.note_autoplay(first)
        self.game.kept_going = self.game.kept_going or self.game.won
        if made is not None and len(directions) == 1:
            self.board.play(made)
        else:
            self.board.show(self.game.position)
        self.save()

    def undo(self, new_game_too: bool = True) -> None:
        self.catch_up()
        game = self.game
        made = self.guarded(game.undo) if game.mode.undo else None
        if made is not None:
            self.board.take_back(made, game.position.cells)
            self.save()
            messages.announce(f"Undid {NAMES[made.direction]}. Score {game.position.score}.")
        elif new_game_too and game.cursor == 0 and game.replaced:
            self._switch(game.replaced, self._undone_games + [game.id], "Back to your last game.")

    def redo(self) -> None:
        self.catch_up()
        made = self.guarded(self.game.redo)
        if made is not None:
            self._commit(made)
        elif self._undone_games:
            self._switch(self._undone_games[-1], self._undone_games[:-1], "New game.")

    def seek(self, cursor: int) -> None:
        self.guarded(lambda: self.game.seek(cursor))
        self.board.show(self.game.position)
        self.save()

    def keep_going(self) -> None:
        self.catch_up()
        self.game.kept_going = True
        self.save()
        messages.announce(outcome(self.game)[0])

    def name_next_move(self, wanted: bool) -> None:
        """Number the move that is to come, which a review speaks of, and not the last one made."""
        if wanted != self.is_ahead:
            self._state.is_ahead = wanted
            self.refresh()

    def note_help(self, cells: tuple[int, ...], spawns: bool) -> None:
        """Mark as assisted each game that advice on this position helps, however it was asked for.

        Those are the unfinished games that stand there, and the puzzles that start there.
        """
        listed = ",".join([str(tile) for tile in cells])
        for game in self.saved.mentioning(signs_of(cells), listed):
            if game.helped or game.finished or not game.mode.played:
                continue
            here = game.position.cells == cells or (game.target and game.cells == cells)
            if here and spawns == (game.seed is not None):
                if game.id == self.game.id:
                    self.game.helped = True
                    self.save()
                else:
                    game.helped = True
                    self.saved.amend(game)

    def note_accuracy(self, reviewed: Game, accuracy: float) -> None:
        """Keep a review's accuracy with each game that stands where the reviewed one ends."""
        self.catch_up()
        for saved in self.saved.mentioning(signs_of(reviewed.end.cells)):
            game = self.game if saved.id == self.game.id else saved
            if game.mode.played and game.position == reviewed.end:
                game.accuracy = max(1, round(10 * accuracy))
                self.saved.amend(game)

    def find(self, game_id: str, then: "Found") -> None:
        """Call `then` with a saved game: at once if it is a recent one."""
        game = self.saved.read(game_id)
        if game is None:
            self._restore(game_id, then)
        else:
            then(game)

    def catch_up(self) -> None:
        """Follow what another tab has done with this game, so as never to overwrite it."""
        latest = self.saved.changed_elsewhere(self.game) if self.game.id else None
        if latest is not None:
            self.show(latest, appear=False)
            messages.toast("This game moved on in another tab.")

    def save(self) -> None:
        game = self.game
        if game.id:
            self.saved.save(game)
        if game.helped and game.competes and not self.saved.store.settings()["warned_of_help"]:
            self.saved.store.change_settings({"warned_of_help": True})
            self._state.first_help = game.id, game.cursor
        self.refresh()

    def refresh(self) -> None:
        """Write the page from the game on the board."""
        game, state = self.game, self._state
        if game.id:
            state.can_undo = (game.cursor > 0 and game.mode.undo) or bool(game.replaced)
            state.can_redo = game.cursor < len(game.timeline) or bool(self._undone_games)
        self._dashboard.render(state, game, self.saved.best(game.rules))
        for watcher in self.watchers:
            watcher()

    def change(self, step: "Callable[[Game], T]") -> "T | None":
        """Take a step that adds, alters or drops moves. The caller then shows it and saves it."""
        result, kept = self.guarded(lambda: self.saved.change(self.game, step)) or (None, False)
        if kept:
            messages.toast("The moves you undid are kept in Past games.")
        return result

    def guarded(self, step: "Callable[[], T]") -> "T | None":
        """Take a step that may need a page of old moves, which is only checked when it is read."""
        try:
            return step()
        except DamagedError:
            messages.alert(LOST_MOVES, "game")
            return None

    def _make(self, direction: int) -> "Move | None":
        """Make a move in the game, and count its time, without saving or showing it."""
        made = self.change(lambda game: game.play(direction))
        if made is not None:
            game, now = self.game, time.time()
            game.begun = game.begun or today()
            if self._last_move:
                game.milliseconds += max(1, int(1000 * min(now - self._last_move, MAX_PAUSE)))
            self._last_move, self._undone_games = now, []
        return made

    def _celebrate(self, before: Position, made: Move) -> None:
        """Mark the game's first tile of each large size, and the move that beats a challenge."""
        cells = made.after.cells
        cell = max(made.merged(), key=lambda cell: cells[cell])
        if before.score <= self.game.beat < made.after.score and self.game.beat:
            self.board.celebrate(f"You beat {self.game.beat:,}!", cell)
        elif cells[cell] >= LARGE_TILE and cells[cell] > max(before.cells):
            self.board.celebrate(f"{cells[cell]}!", cell)

    def _commit(self, made: Move) -> None:
        self.board.play(made)
        self.save()
        messages.announce(_describe(made, self.game))

    def _switch(self, game_id: str, undone_games: list[str], news: str) -> None:
        """Go to the game before or after this one, for Undo or Redo."""

        def found(game: "Game | None") -> None:
            if game is not None:
                self._resume(game)
                self._undone_games = undone_games
                self.refresh()
            messages.toast(NOT_KEPT if game is None else news)

        self.find(game_id, found)


def _describe(made: Move, game: Game) -> str:
    """A move in a few words, for a screen reader."""
    cells = made.after.cells
    name = NAMES[made.direction]
    words = name[0].upper() + name[1:] + "."
    if made.corrected:
        return f"{words} The board was then corrected."
    if made.points:
        merged = [str(cells[cell]) for cell in made.merged()]
        words += f" Made {', '.join(merged)}. Score {made.after.score}."
    if made.spawned is not None:
        row, column = divmod(made.spawned, game.rules.columns)
        words += f" New {cells[made.spawned]} at row {row + 1}, column {column + 1}."
    title = outcome(game)[0]
    return f"{words} {title} {by_id('ending-line').textContent}".strip() if title else words
