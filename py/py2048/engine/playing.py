"""One game, interpreted."""

import operator
import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field

from py2048.direction import ALL_DIRECTIONS, SETS, Direction, bot_stream
from py2048.engine.board import max_tile, slide, spawn
from py2048.engine.bot import Bot, Policy
from py2048.engine.convert import to_grid
from py2048.engine.playout import true_score
from py2048.game.grid import LETTERS
from py2048.game.rng import BOT_STREAM, MAX_SEED, SPAWN_STREAM, advance, first_state


@dataclass(frozen=True)
class Game:
    """A finished game. `moves` counts the real moves, and `directions` lists them."""

    seed: int
    board: int
    score: int
    moves: int
    directions: tuple[Direction, ...] = field(repr=False)

    @property
    def tile(self) -> int:
        """The largest tile."""
        return max_tile(self.board)

    @property
    def grid(self) -> list[list[int]]:
        return to_grid(self.board)

    def link(self, site: str = "") -> str:
        """The address that replays this game in the page served at `site`."""
        from py2048.game.links import replay_address

        letters = "".join(LETTERS[direction] for direction in self.directions)
        return site + replay_address(4, self.seed, None, letters)


def play(policy: Policy, seed: int | None = None) -> Game:
    """Play one game to its end. With no seed, one is chosen; the result has it."""
    seed = checked_seed(seed)
    boards, directions = zip(*moves_of(Bot(policy), seed), strict=True)
    board, moves = boards[-1], len(boards)
    return Game(seed, board, true_score(board, moves), moves, directions)


def checked_seed(seed: int | None) -> int:
    """The seed if it is in range, or a new one for None."""
    if seed is None:
        return secrets.randbits(32)
    if not 0 <= operator.index(seed) <= MAX_SEED:
        raise ValueError(f"the seed must be from 0 to {MAX_SEED}, not {seed}")
    return operator.index(seed)


def moves_of(bot: Bot, seed: int) -> Iterator[tuple[int, Direction]]:
    """Each real move of a game: the board after its spawn, and its direction."""
    first = advance(first_state(seed, SPAWN_STREAM))
    spawn_state = advance(first)
    board = spawn(spawn(0, first), spawn_state)
    bot_state: int | None = first_state(seed, BOT_STREAM)
    scratch = bot.new_scratch()
    failed = 0
    while failed != ALL_DIRECTIONS:
        outer = bot_stream.set(bot_state)
        try:
            direction = bot.choose(board, failed, scratch, seed)
            bot_state = bot_stream.get()
        finally:
            bot_stream.reset(outer)
        slid = slide(board, direction)
        if slid == board:
            failed |= direction
        else:
            spawn_state = advance(spawn_state)
            board, failed = spawn(slid, spawn_state), 0
            yield board, SETS[direction]
