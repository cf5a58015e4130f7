"""The two ways to play a batch of games: through the interpreter, or a compiled kernel.

`play` is a generator. It yields every few hundredths of a second, so that its caller can show
progress or stop, and returns the results: `playout.RESULT_SIZE` integers for each game.
"""

import random
import sys
import time
from array import array
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager

from py2048.direction import bot_stream
from py2048.engine import playout
from py2048.engine.board import as_signed, max_tile
from py2048.engine.bot import Bot, describe, fault_in
from py2048.engine.errors import CompiledOnlyError, PolicyError
from py2048.engine.playing import moves_of
from py2048.game.rng import LOW_32, game_seed

# A compiled `playout.play_turns(state, results, scratch, turns)`.
Kernel = Callable[["array[int]", "array[int]", "array[int]", int], int]
# Yields how many moves have been made in the games under way.
Playing = Generator[int, None, "array[int]"]

SLICE_SECONDS = 0.02


class InterpretedPlayer:
    def __init__(self, bot: Bot) -> None:
        self.bot = bot

    def play(self, run_seed: int, first: int, games: int) -> Playing:
        results = array("q")
        pause = time.perf_counter() + SLICE_SECONDS
        with _borrowed_generators() as reseed:
            for game in range(first, first + games):
                seed = game_seed(run_seed, game)
                reseed(seed)
                for moves, (board, _) in enumerate(moves_of(self.bot, seed), 1):  # noqa: B007
                    if time.perf_counter() > pause:
                        yield moves
                        pause = time.perf_counter() + SLICE_SECONDS
                score = playout.true_score(board, moves)
                results.extend((score, moves, max_tile(board), as_signed(board)))
        return results


@contextmanager
def _borrowed_generators() -> Iterator[Callable[[int], None]]:
    """Seed `random` and `numpy.random`, so that policies which use them repeat too."""
    numpy = sys.modules.get("numpy")  # a policy that uses it has imported it

    def reseed(seed: int) -> None:
        random.seed(seed)
        if numpy:
            numpy.random.seed([seed & LOW_32, seed >> 32])

    outer, outer_numpy = random.getstate(), numpy and numpy.random.get_state()
    try:
        yield reseed
    finally:
        random.setstate(outer)
        if numpy:
            numpy.random.set_state(outer_numpy)


class CompiledPlayer:
    """One thread's use of a kernel."""

    def __init__(self, bot: Bot, kernel: Kernel) -> None:
        self.bot = bot
        self.kernel = kernel
        self.scratch = bot.new_scratch()
        self.turns = 1  # in a call of the kernel: adjusted until a call lasts about a slice

    def play(self, run_seed: int, first: int, games: int) -> Playing:
        lanes = 1 if self.scratch else min(games, playout.MAX_LANES)  # games can't share a scratch
        state = new_state(run_seed, first, games, lanes, len(self.scratch))
        results = array("q", [0]) * (games * playout.RESULT_SIZE)
        while True:
            start = time.perf_counter()
            try:
                status = self.kernel(state, results, self.scratch, self.turns)
            except Exception as error:
                raise self._explain(state, f"raised {describe(error)}") from error
            if status == playout.FINISHED:
                return results
            if status == playout.BAD_CHOICE:
                lane = state[state[playout.LANE] :]
                fault = fault_in(lane[playout.DIRECTION], lane[playout.FAILED])
                raise self._explain(state, str(fault))
            quick = time.perf_counter() - start < SLICE_SECONDS
            self.turns = self.turns * 2 if quick else (self.turns + 1) // 2
            yield sum(state[playout.HEADER_SIZE + playout.MOVES :][: state[playout.LANES_BUSY]])

    def _explain(self, state: "array[int]", fault: str) -> PolicyError:
        """Repeat the bad turn in the interpreter, whose error is fuller and knows its line."""
        lane = state[state[playout.LANE] :]
        seed = game_seed(state[playout.RUN_SEED], state[playout.FIRST_GAME] + lane[playout.GAME])
        board = lane[playout.BOARD] % (1 << 64)
        outer = bot_stream.set(lane[playout.BOT_STATE])
        try:
            self.bot.choose(board, lane[playout.FAILED], self.scratch, seed)
        except PolicyError as error:
            return error
        finally:
            bot_stream.reset(outer)
        return CompiledOnlyError(f"{fault} when compiled", seed, board)


Player = InterpretedPlayer | CompiledPlayer


def new_state(run_seed: int, first: int, games: int, lanes: int, scratch: int) -> "array[int]":
    """The `state` that `playout.play_turns` starts a batch from."""
    state = array("q", [0]) * playout.STATE_SIZE
    state[playout.RUN_SEED] = run_seed
    state[playout.FIRST_GAME] = first
    state[playout.GAMES] = games
    state[playout.LANES_BUSY] = lanes
    state[playout.SCRATCH_SIZE] = scratch
    return state
