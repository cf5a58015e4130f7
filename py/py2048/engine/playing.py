"""Playing one game in the interpreter, and the record of a finished game."""

import operator
import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from py2048.direction import ALL_DIRECTIONS, SETS, Direction, bot_stream
from py2048.engine.board import Board, is_last, max_tile, score, slide_unchecked, spawn
from py2048.engine.bot import Bot
from py2048.engine.convert import rows_in_play
from py2048.engine.describing import brief
from py2048.engine.layout import current, laid_out
from py2048.engine.playout import opening
from py2048.engine.setup import Setup
from py2048.game.grid import LETTERS
from py2048.game.links import replay_address
from py2048.game.notebook import grid_html
from py2048.game.rng import BOT_STREAM, MAX_SEED, advance, first_state
from py2048.game.rules import CLASSIC, Rules
from py2048.game.transcript import Transcript

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class _Moves(NamedTuple):
    boards: "NDArray[np.uint64]"  # There is one more than there are moves: the final board.
    directions: "NDArray[np.uint8]"
    points: "NDArray[np.int64]"


class Trajectory(_Moves):
    """Move number i slides `boards[i]` toward `directions[i]`, and scores `points[i]`."""

    rules = CLASSIC

    @property
    def observations(self) -> "NDArray[np.uint8]":
        """The boards as rows of exponents, as the environment shows them."""
        import numpy as np

        shifts = np.arange(60, -1, -4, dtype=np.uint64).reshape(4, 4)
        shifts = shifts[: self.rules.rows, : self.rules.columns]
        return (self.boards[:, None, None] >> shifts).astype(np.uint8) & np.uint8(15)

    @property
    def actions(self) -> "NDArray[np.uint8]":
        """The directions as the environment's actions, 0 to 3."""
        # This takes 1, 2, 4 and 8 to 0, 1, 2 and 3.
        return (self.directions >> 1) - (self.directions >> 3)


@dataclass(frozen=True)
class PlayedGame:
    """A finished game. `moves` counts the real moves, and `directions` lists them."""

    seed: int
    board: Board
    score: int
    moves: int
    directions: tuple[Direction, ...] = field(repr=False)
    start: Board | None = field(default=None, repr=False)  # None is the usual opening.
    rules: Rules = field(default=CLASSIC, repr=False)

    @property
    def tile(self) -> int:
        """The largest tile."""
        return max_tile(self.board)

    @property
    def grid(self) -> list[list[int]]:
        return rows_in_play(self.board, self.rules)

    @property
    def trajectory(self) -> Trajectory:
        import numpy as np

        with laid_out(Setup(self.rules).layout):
            board, state = opening(self.seed, self.start or 0)
            boards, points = [board], []
            for direction in self.directions:
                slid, state = slide_unchecked(boards[-1], int(direction)), advance(state)
                points.append(score(slid) - score(boards[-1]))
                boards.append(spawn(slid, state))
        directions = np.array(self.directions, np.uint8)
        found = Trajectory(np.array(boards, np.uint64), directions, np.array(points, np.int64))
        found.rules = self.rules
        return found

    def transcript(self) -> Transcript:
        letters = "".join(LETTERS[direction] for direction in self.directions)
        return Transcript(self.rules, self.seed, Setup(self.rules, self.start or 0).cells, letters)

    def link(self, site: str = "") -> str:
        """Make the address that replays this game in the page served at `site`."""
        game = self.transcript()
        return site + replay_address(game.rules, game.seed, game.cells, game.moves)

    def _repr_html_(self) -> str:
        caption = f"{self.score:,} points in {self.moves:,} moves, seed {self.seed}"
        return grid_html(caption, self.grid)


def checked_seed(seed: int | None) -> int:
    """Return the seed if it is in range, or a new one for None."""
    if seed is None:
        return secrets.randbits(32)
    try:
        seed = operator.index(seed)
    except TypeError:
        raise TypeError(f"the seed must be a whole number, not {brief(seed)}") from None
    if not 0 <= seed <= MAX_SEED:
        raise ValueError(f"the seed must be from 0 to {MAX_SEED}, not {brief(seed)}")
    return seed


def moves_of(bot: Bot, seed: int, setup: Setup) -> Iterator[tuple[Board, Direction]]:
    """Play a game. For each real move, yield the board after its spawn, and its direction."""
    layout = setup.layout
    with laid_out(layout):
        board, spawn_state = opening(seed, setup.start)
    bot_state: int | None = first_state(seed, BOT_STREAM)
    scratch = bot.new_scratch()
    failed = 0
    while failed != ALL_DIRECTIONS:
        # The caller may play other games between two moves, so these are set for each turn.
        outer_layout, outer_state = current.set(layout), bot_stream.set(bot_state)
        try:
            direction = bot.choose(board, failed, scratch, seed)
            bot_state = bot_stream.get()
            slid = slide_unchecked(board, direction)
            if slid == board:
                failed |= direction
                continue
            spawn_state = advance(spawn_state)
            board = spawn(slid, spawn_state)
            failed = ALL_DIRECTIONS if layout.last_rank and is_last(slid) else 0
        finally:
            current.reset(outer_layout)
            bot_stream.reset(outer_state)
        yield board, SETS[direction]
