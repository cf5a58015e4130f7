"""The game on the board. Every change to it goes through here: commit, save, then show."""

from pyscript import document

from py2048.game.game import EDIT, OWN, REPLAY, Game
from py2048.game.grid import NAMES
from py2048.game.position import Move, move
from py2048.game.shelf import Shelf
from py2048.game.timeline import DamagedError
from ui import messages
from ui.board import Board
from ui.dashboard import Dashboard, outcome
from ui.dom import by_id

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    T = TypeVar("T")

LOST_MOVES = "Some of this game's saved moves are damaged. You can still play on."


class Play:
    def __init__(self, shelf: Shelf, resume: "Callable[[Game], None]") -> None:
        self.shelf = shelf
        self._resume = resume  # puts a saved game on the board, under its address
        self.board = Board()
        self.dashboard = Dashboard()
        self.game = Game(shelf.store, OWN, 4, None, (0,) * 16)
        self.watchers: list[Callable[[], None]] = []  # called after each change
        self._left_behind: list[str] = []  # the new games that Undo has stepped out of

    def show(self, game: Game, appear: bool = True) -> None:
        """Put a game on the board. One without an id is a stand-in, and is never saved."""
        self.game = game
        self._left_behind = []
        self.board.show(game.position.cells, appear)
        self.refresh()

    def move(self, direction: int) -> None:
        self.catch_up()
        game = self.game
        if not game.id or game.won or game.solved:
            return
        made = self._make(direction)
        if made is None:
            messages.announce(outcome(game)[0] or f"Nothing moves {NAMES[direction]}.")
            return
        self._commit(made)
        if game.won and not document.activeElement.closest("textarea, input, dialog"):
            by_id("keep-going").focus()

    def hurry(self, directions: list[int]) -> None:
        """Make the coach's moves, playing through a win, and show only the last."""
        made = None
        self.game.helped = True
        for direction in directions:
            made = self._make(direction)
        self.game.kept_going = self.game.kept_going or self.game.won
        if made is not None and len(directions) == 1:
            self.board.play(made)
        else:
            self.board.show(self.game.position.cells)
        self.save()

    def undo(self) -> None:
        self.catch_up()
        game = self.game
        made = self.guarded(game.undo)
        if made is not None:
            self.board.take_back(made, game.position.cells)
            self.save()
            messages.announce(f"Undid {NAMES[made.direction]}. Score {game.position.score}.")
        elif game.cursor == 0 and game.replaced:
            self._switch(game.replaced, self._left_behind + [game.id], "Back to your last game.")

    def redo(self) -> None:
        self.catch_up()
        made = self.guarded(self.game.redo)
        if made is not None:
            self._commit(made)
        elif self._left_behind:
            self._switch(self._left_behind[-1], self._left_behind[:-1], "New game.")

    def seek(self, cursor: int) -> None:
        self.guarded(lambda: self.game.seek(cursor))
        self.board.show(self.game.position.cells)
        self.save()

    def keep_going(self) -> None:
        self.catch_up()
        self.game.kept_going = True
        self.save()
        messages.announce(outcome(self.game)[0])

    def note_help(self) -> None:
        """Mark the game as assisted; for a replay or an edit, any game in play that it mirrors."""
        if self.game.kind not in (REPLAY, EDIT):
            self.game.helped = True
            self.save()
            return
        for game_id in self.shelf.in_play():
            mirrored = self.shelf.peek(game_id)
            if mirrored is not None and mirrored.position.cells == self.game.position.cells:
                mirrored.helped = True
                self.shelf.put_away(mirrored)

    def catch_up(self) -> None:
        """Follow what another tab has done with this game, so as never to overwrite it."""
        latest = self.shelf.changed_elsewhere(self.game) if self.game.id else None
        if latest is not None:
            self.show(latest, appear=False)
            messages.toast("This game moved on in another tab.")

    def save(self) -> None:
        if self.game.id:
            self.shelf.save(self.game)
        self.refresh()

    def refresh(self) -> None:
        game = self.game
        can_undo = game.cursor > 0 or bool(game.replaced)
        can_redo = game.cursor < len(game.timeline) or bool(self._left_behind)
        self.dashboard.show(game, self.shelf.best(game.size), can_undo, can_redo)
        for watcher in self.watchers:
            watcher()

    def guarded(self, step: "Callable[[], T]") -> "T | None":
        """Take a step that may need a page of old moves, which is only checked when it is read."""
        try:
            return step()
        except DamagedError:
            messages.alert(LOST_MOVES)
            return None

    def _make(self, direction: int) -> "Move | None":
        game = self.game
        drops_future = game.cursor < len(game.timeline) and move(game.position, direction)
        if drops_future and self.shelf.rescue_future(game):
            messages.toast("The moves you undid are kept in Past games.")
        made = self.guarded(lambda: game.play(direction))
        if made is not None:
            self._left_behind = []
        return made

    def _commit(self, made: Move) -> None:
        self.board.play(made)
        self.save()
        messages.announce(_describe(made, self.game))

    def _switch(self, game_id: str, left_behind: list[str], news: str) -> None:
        game = self.shelf.peek(game_id)
        if game is None:
            messages.toast("That game is no longer kept.")
            return
        self._resume(game)
        self._left_behind = left_behind
        self.refresh()
        messages.toast(news)


def _describe(made: Move, game: Game) -> str:
    """A move in a few words, for a screen reader."""
    cells = made.after.cells
    name = NAMES[made.direction]
    words = name[0].upper() + name[1:] + "."
    if made.points:
        merged = [str(cells[cell]) for cell in made.merged()]
        words += f" Made {', '.join(merged)}. Score {made.after.score}."
    if made.spawned is not None:
        row, column = divmod(made.spawned, game.size)
        words += f" New {cells[made.spawned]} at row {row + 1}, column {column + 1}."
    return f"{words} {outcome(game)[0]}".strip()
