"""One model for everything on the board: a start, a seed or no spawns, moves, and a cursor."""

from py2048.game.grid import can_slide, size_of
from py2048.game.position import Move, Position, move, opening
from py2048.game.timeline import DamagedError, Timeline

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.game.store import Store

WINNING_TILE = 2048

# The player's own game, and the kinds that are shown in its place for a while.
OWN, LINK, REPLAY, PUZZLE, EDIT = "own", "link", "replay", "puzzle", "edit"


class Game:
    """A game and its history. Undo, redo and scrubbing all move the cursor."""

    def __init__(
        self,
        store: "Store",
        kind: str,
        size: int,
        seed: "int | None",
        cells: "tuple[int, ...] | None" = None,
    ) -> None:
        self.kind = kind
        self.size = size if cells is None else size_of(cells)
        self.seed = seed
        self.cells = cells  # None when the game opens with two spawns
        self.timeline = Timeline(store, [], [])
        self.cursor = 0
        self.position = opening(size, seed, cells)
        self.end = self.position  # the position after the last move
        self.id = ""  # given when it is first saved
        self.replaced = ""  # the id of the game that New game put away for this one
        self.kept_going = False
        self.undone = False
        self.helped = False
        self.target = 0  # for a puzzle: the tile to make, the fewest moves, the date or the level
        self.par = 0
        self.label = ""

    @property
    def won(self) -> bool:
        """Whether a win is waiting to be acknowledged."""
        if self.kind not in (OWN, LINK) or self.kept_going:
            return False
        return max(self.cells or (0,)) < WINNING_TILE <= max(self.position.cells)

    @property
    def solved(self) -> bool:
        return self.kind == PUZZLE and 0 < self.target <= max(self.position.cells)

    @property
    def over(self) -> bool:
        return not can_slide(self.position.cells)

    @property
    def finished(self) -> bool:
        """Whether its last move ended it, wherever the cursor stands."""
        return not can_slide(self.end.cells)

    @property
    def ranked(self) -> bool:
        """Whether its score counts toward the best: a real opening, played without help."""
        return self.kind in (OWN, LINK) and self.cells is None and not self.helped

    def play(self, direction: int) -> "Move | None":
        """Make a move, dropping any that were undone. None if it changes nothing."""
        made = move(self.position, direction)
        if made is not None:
            self.drop_future()
            self.timeline.append(self.position, direction)
            self.cursor += 1
            self.position = self.end = made.after
        return made

    def drop_future(self) -> None:
        """Forget the moves after the cursor."""
        if self.cursor < len(self.timeline):
            self.timeline.cut(self.cursor)
            self.end = self.position

    def undo(self) -> "Move | None":
        """Step back. Returns the move taken back, or None at the start."""
        if self.cursor == 0:
            return None
        before = self.timeline.position_before(self.cursor - 1)
        made = self._repeat(before, self.cursor - 1)
        self.position = before
        self.cursor -= 1
        self.undone = True
        return made

    def redo(self) -> "Move | None":
        """Step forward. Returns the move made again, or None at the end."""
        if self.cursor == len(self.timeline):
            return None
        made = self._repeat(self.position, self.cursor)
        self.position = made.after
        self.cursor += 1
        return made

    def seek(self, cursor: int) -> None:
        """Jump to the position after this many moves."""
        cursor = max(0, min(cursor, len(self.timeline)))
        at_end = cursor == len(self.timeline)
        self.position = self.end if at_end else self.timeline.position_before(cursor)
        self.cursor = cursor

    def fork(self, store: "Store", kind: str) -> "Game":
        """A separate game of another kind, with the same moves and cursor."""
        game = Game(store, kind, self.size, self.seed, self.cells)
        game.timeline = Timeline(store, list(self.timeline.pages), list(self.timeline.tail))
        game.cursor, game.position, game.end = self.cursor, self.position, self.end
        game.kept_going = max(self.position.cells) >= WINNING_TILE
        return game

    def _repeat(self, before: Position, index: int) -> Move:
        made = move(before, self.timeline.direction(index))
        if made is None:
            raise DamagedError(f"move {index + 1}")
        return made
