"""A game as plain values: what a link holds, what a worker is sent, and what a review walks."""

from py2048.game.game import Game
from py2048.game.grid import BY_LETTER, NAMES, slide_cells
from py2048.game.links import MAX_MOVES, replay_address
from py2048.game.position import Move, Position, move, opening

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any


class ReplayError(ValueError):
    """The replay cannot be opened. The message says why, and at which move."""


class Transcript:
    """A start, as `Game` takes it, and `moves`, a string of L, R, U and D.

    `spawns` has the recorded spawns of the first moves, a sign each. The rest come from the seed.
    The moves are checked as they are walked.
    """

    def __init__(
        self,
        size: int,
        seed: "int | None",
        cells: "Sequence[int] | None",
        moves: str,
        spawns: str = "",
    ) -> None:
        self.size = size
        self.seed = seed
        self.cells = None if cells is None else tuple(cells)
        self.moves = moves
        self.spawns = spawns

    def arguments(self) -> "dict[str, Any]":
        """For JSON. `Transcript(**arguments)` is this again."""
        return {name: getattr(self, name) for name in ("size", "seed", "cells", "moves", "spawns")}

    def address(self) -> str:
        """Of its replay, with as many moves as a link holds."""
        moves, spawns = self.moves[:MAX_MOVES], self.spawns[:MAX_MOVES]
        return replay_address(self.size, self.seed, self.cells, moves, spawns)

    def opening(self) -> Position:
        return opening(self.size, self.seed, self.cells)

    def walk(self) -> "Iterator[tuple[Position, Move]]":
        """Each move, after the position that it was made from.

        Raises ReplayError on reaching one that cannot be made.
        """
        position, count = self.opening(), len(self.spawns)
        spawns = iter(self.spawns)  # MicroPython indexes a long text slowly
        for number, letter in enumerate(self.moves, 1):
            recorded = next(spawns) if number <= count else ""
            made = move(position, BY_LETTER[letter], recorded) if letter in BY_LETTER else None
            if made is None:
                raise ReplayError(f"move {number:,} {_fault(position, letter)}")
            yield position, made
            position = made.after


def transcript_of(game: Game) -> Transcript:
    """All of a replay, or a game less its undone moves. Raises DamagedError if any are lost."""
    length = game.cursor if game.mode.played else None
    spawns = game.timeline.spawns()[:length] if game.imported else ""
    return Transcript(game.size, game.seed, game.cells, game.timeline.letters()[:length], spawns)


def _fault(position: Position, letter: str) -> str:
    if letter not in BY_LETTER:
        return "is not a direction"
    if slide_cells(position.cells, BY_LETTER[letter])[0] == position.cells:
        return f"in it changes nothing: no tile can slide {NAMES[BY_LETTER[letter]]}"
    return "in it puts a new tile where there is no room for one"
