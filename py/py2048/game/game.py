"""One model for everything on the board: a start, its spawns, moves, and a cursor."""

from py2048.game.modes import Mode
from py2048.game.position import SPAWN_SIGNS, Move, Position, move, opening
from py2048.game.rules import Rules
from py2048.game.timeline import DamagedError, Timeline


class Notes:
    """What is saved about a game beside its moves. Each line is a saved field, with its default."""

    replaced = ""  # The id of the game that this one took the place of, which Undo brings back.
    kept_going = False  # Whether the player has seen the win, and plays on.
    undone = False  # Whether Undo was used.
    helped = False  # Whether the coach or the solver was used.
    autoplayed = ""  # The runs of moves that Autoplay made, such as "14-90 95-200".
    inherited = 0  # This many of its first moves are those of the game that it was copied from.
    imported = False  # Whether it was played elsewhere, so that its first spawns are recorded.
    accuracy = 0  # The accuracy in tenths, from a review that no move has followed, or else 0.
    milliseconds = 0  # The time spent playing.
    target = 0  # The tile that a puzzle asks for.
    par = 0  # The fewest moves that solve a puzzle.
    label = ""  # The date of a daily game or puzzle, or a puzzle's level.
    beat = 0  # The score to beat, if the game was opened from a challenge link.
    shared = 0  # The score that was shared before the end, by which the player's link is known.
    begun = ""  # The player's date at its first move.
    confirmed = False  # Whether the player has said that a followed game's last tile was a 2.


NOTES = {name: getattr(Notes, name) for name in dir(Notes) if not name.startswith("_")}


class Game(Notes):
    """A game and its history. Undo, redo and scrubbing all move the cursor."""

    def __init__(
        self,
        mode: Mode,
        rules: Rules,
        seed: "int | None",
        cells: "tuple[int, ...] | None" = None,
        position: "Position | None" = None,
    ) -> None:
        self.mode = mode
        self.rules = rules
        self.seed = seed
        self.cells = cells  # The given start, or None if the game opens with two spawns.
        self.timeline = Timeline(rules, [], [])
        self.cursor = 0
        self.position = position or opening(rules, seed, cells)
        self.end = self.position  # The position after the last move, undone or not.
        self.id = ""  # The game gets an id when it is first saved.
        self.saved = 0  # When it was last saved, in milliseconds since 1970.

    @property
    def won(self) -> bool:
        """Whether a win is waiting to be acknowledged. A challenge's score must be beaten too."""
        if not self.mode.ends or self.kept_going or self.position.score <= self.beat:
            return False
        return self.rules.wins(self.cells or (0,), self.position.cells)

    @property
    def solved(self) -> bool:
        return 0 < self.target <= max(self.position.cells)

    @property
    def over(self) -> bool:
        return not self.rules.can_slide(self.position.cells)

    @property
    def awaits_tile(self) -> bool:
        """Whether this is a followed game that has slid, and has not been told the new tile."""
        return self.timeline.awaits_tile and self.cursor == len(self.timeline)

    @property
    def tile_in_doubt(self) -> bool:
        """Whether a followed game has been ended by a 2 that a second tap would make a 4."""
        if not (self.mode.follows and self.cursor and self.over) or self.confirmed:
            return False
        is_two = SPAWN_SIGNS.find(self.timeline.spawn(self.cursor - 1)) % 2 == 0
        return is_two and self.cursor not in self.timeline.corrections

    @property
    def finished(self) -> bool:
        return self.solved if self.target else self.over

    @property
    def competes(self) -> bool:
        """Whether its score compares with those of other games: a real opening and usual odds."""
        return self.mode.best and self.cells is None and self.rules.usual_odds

    @property
    def ranked(self) -> bool:
        """Whether its score counts toward the best."""
        return self.competes and not self.helped

    def play(self, direction: int) -> "Move | None":
        """Make a move, dropping any that were undone. None if it changes nothing."""
        made = move(self.position, direction)
        if made is not None:
            self.add(made)
        return made

    def add(self, made: Move) -> None:
        """Take a move that was made from this position, dropping any that were undone."""
        self.drop_future()
        self.timeline.append(self.position, made)
        self.cursor += 1
        self.accuracy, self.confirmed = 0, False
        self.position = self.end = made.after
        if made.recorded:
            self.imported = True

    def drop_future(self) -> None:
        """Forget the moves after the cursor."""
        if self.cursor < len(self.timeline):
            self.timeline.cut(self.cursor)
            self.end = self.position
            self.inherited = min(self.inherited, self.cursor)
            self._write_autoplayed(self.autoplayed_runs())

    def autoplayed_runs(self) -> list[tuple[int, int]]:
        """For each run of Autoplay's moves, how many moves the game had before it and after it."""
        runs = [run.partition("-") for run in self.autoplayed.split()]
        return [(int(run[0]), int(run[2])) for run in runs if run[0].isdigit() and run[2].isdigit()]

    def note_autoplay(self, first: int) -> None:
        """Record that Autoplay has made the moves from this index up to the cursor."""
        runs = self.autoplayed_runs()
        if runs and runs[-1][1] == first:
            first = runs.pop()[0]
        self._write_autoplayed(runs + [(first, self.cursor)])

    def _write_autoplayed(self, runs: list[tuple[int, int]]) -> None:
        """Keep these runs, as far as the cursor."""
        kept = [f"{first}-{min(end, self.cursor)}" for first, end in runs if first < self.cursor]
        self.autoplayed = " ".join(kept)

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

    def fork(self, mode: Mode) -> "Game":
        """A separate game in another mode, with the same cursor and the same whole moves."""
        game = Game(mode, self.rules, self.seed, self.cells, self.position)
        game.timeline = self.timeline.copy()
        game.cursor, game.end, game.imported = self.cursor, self.end, self.imported
        game.autoplayed = self.autoplayed
        if game.timeline.awaits_tile:
            game.seek(len(self.timeline) - 1)
            game.drop_future()
            game.seek(self.cursor)
        game.kept_going = max(self.position.cells) >= self.rules.winning_tile
        return game

    def at_end(self) -> "Game":
        """A copy of this game and its notes, with every undone move made again."""
        game = self.fork(self.mode)
        game.seek(len(game.timeline))
        for name in list(NOTES) + ["id", "saved"]:
            setattr(game, name, getattr(self, name))
        return game

    def _repeat(self, before: Position, index: int) -> Move:
        """Make the move with this index again, from the position before it."""
        timeline = self.timeline
        correction = timeline.corrections.get(index + 1)
        made = move(before, timeline.direction(index), timeline.spawn(index), correction)
        if made is None:
            raise DamagedError(f"move {index + 1}")
        return made
