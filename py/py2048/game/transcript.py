"""A game as plain values: what a link holds, what a worker is sent, and what a review walks."""

from py2048.game.game import Game
from py2048.game.grid import BY_LETTER, NAMES
from py2048.game.links import MAX_MOVES, Link, replay_address
from py2048.game.position import NO_TILE_YET, Move, Position, move, opening
from py2048.game.rules import Rules
from py2048.game.timeline import DamagedError, read_corrections, write_corrections

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any


class ReplayError(ValueError):
    """The replay cannot be opened. The message says why, and at which move."""


class Transcript:
    """A start, as `Game` takes it, and `moves`, a string of L, R, U and D.

    `spawns` has the recorded spawns of the first moves, a sign each. The rest come from the seed.
    `corrections` has a followed game's corrections, as a link holds them. `skipped` has the first
    index and the end of each run of moves that a review must not take for the player's. The moves
    are checked as they are walked.
    """

    def __init__(
        self,
        rules: Rules,
        seed: "int | None",
        cells: "Sequence[int] | None",
        moves: str,
        spawns: str = "",
        corrections: str = "",
        skipped: "Sequence[Sequence[int]]" = (),
    ) -> None:
        self.rules = rules
        self.seed = seed
        self.cells = None if cells is None else tuple(cells)
        self.moves = moves
        self.spawns = spawns
        self.corrections = corrections
        self.skipped = list(skipped)

    def arguments(self) -> "dict[str, Any]":
        """The values for JSON, which are the constructor's with the rules as text."""
        names = ["seed", "cells", "moves", "spawns"]
        names += [name for name in ("corrections", "skipped") if getattr(self, name)]
        return dict({name: getattr(self, name) for name in names}, rules=str(self.rules))

    def is_own(self, index: int) -> bool:
        """Whether the move with this index is the player's."""
        return not any(first <= index < end for first, end in self.skipped)

    def corrected(self) -> dict[int, tuple[int, ...]]:
        """The cells that the player put in place of those that a move left, by moves made."""
        try:
            return read_corrections(self.corrections, self.rules)
        except DamagedError:
            raise ReplayError("its corrections are damaged") from None

    def address(self) -> str:
        """The address of the game's replay, with as many moves as a link holds."""
        moves, spawns = self.moves[:MAX_MOVES], self.spawns[:MAX_MOVES]
        return replay_address(self.rules, self.seed, self.cells, moves, spawns, self.corrections)

    def opening(self) -> Position:
        return opening(self.rules, self.seed, self.cells)

    def walk(self) -> "Iterator[tuple[Position, Move]]":
        """Yield each move as a pair: the position that it was made from, and what it did.

        Raises ReplayError on reaching a move that cannot be made.
        """
        position, count, corrected = self.opening(), len(self.spawns), self.corrected()
        spawns = iter(self.spawns)  # MicroPython indexes a long text slowly.
        for number, letter in enumerate(self.moves, 1):
            recorded = next(spawns) if number <= count else ""
            made = None
            if letter in BY_LETTER and recorded != NO_TILE_YET:
                made = move(position, BY_LETTER[letter], recorded, corrected.get(number))
            if made is None:
                raise ReplayError(f"move {number:,} {_fault(position, letter)}")
            yield position, made
            position = made.after


def transcript_of(game: Game) -> Transcript:
    """All of a replay, or a game less its undone moves. Raises DamagedError if any are lost."""
    whole = game.fork(game.mode)
    if game.mode.played:
        whole.drop_future()
    moves, spawns = whole.timeline.letters(), whole.timeline.spawns() if game.imported else ""
    corrections = write_corrections(whole.timeline.corrections)
    skipped = whole.autoplayed_runs()
    return Transcript(game.rules, game.seed, game.cells, moves, spawns, corrections, skipped)


def transcript_in(link: Link) -> Transcript:
    """The game that a replay link holds."""
    return Transcript(
        link.rules, link.seed, link.cells, link.moves, link.recorded, link.corrections
    )


def _fault(position: Position, letter: str) -> str:
    """Why a move cannot be made, in words that follow its number."""
    if letter not in BY_LETTER:
        return "is not a direction"
    if position.rules.slide(position.cells, BY_LETTER[letter])[0] == position.cells:
        return f"in it changes nothing: no tile can slide {NAMES[BY_LETTER[letter]]}"
    return "in it puts a new tile where there is no room for one"
