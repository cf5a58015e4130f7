"""The two players of a batch of games: one interprets the bot, and one runs it compiled.

`play` is a generator. It yields every few hundredths of a second, so that its caller can show
progress or stop, and returns the results: `playout.RESULT_SIZE` integers for each game.
"""

import time
from array import array
from collections.abc import Generator, Iterator

from py2048.direction import SETS, Direction, bot_stream
from py2048.engine import playout
from py2048.engine.board import Board, as_signed, max_tile
from py2048.engine.bot import Bot
from py2048.engine.describing import describe
from py2048.engine.errors import PolicyError
from py2048.engine.layout import laid_out
from py2048.engine.playing import moves_of
from py2048.engine.seeding import seedable_generators
from py2048.engine.setup import Setup
from py2048.game.rng import MAX_SEED, game_seed
from py2048.simulation.compiling.compiled_bot import CompiledBot, CompiledOnlyError
from py2048.simulation.results.tally import Count, count_interpreted

# A player's `play` yields how many moves have been made in the unfinished games.
Playing = Generator[int, None, "array[int]"]

SLICE_SECONDS = 0.02


class InterpretedPlayer:
    def __init__(self, bot: Bot, setup: Setup) -> None:
        self.bot = bot
        self.setup = setup
        self.count: Count = count_interpreted
        # The moves of each game in the last batch are kept, because a bot that remembers earlier
        # games might not repeat them.
        self.directions: dict[int, bytearray] = {}
        self._turn = 0, 0

    def play(self, run_seed: int, first: int, games: int) -> Playing:
        results, self.directions = array("q"), {}
        pause = time.perf_counter() + SLICE_SECONDS
        with self.bot.neighbours.importable(), seedable_generators() as reseed:
            for game in range(first, first + games):
                seed = game_seed(run_seed, game)
                reseed(seed)
                with laid_out(self.setup.layout):
                    board, moves = playout.opening(seed, self.setup.start)[0], bytearray()
                self._turn, self.directions[game] = (seed, board), moves
                for board, direction in moves_of(self.bot, seed, self.setup):
                    self._turn = seed, board
                    moves.append(direction)
                    if time.perf_counter() > pause:
                        yield len(moves)
                        pause = time.perf_counter() + SLICE_SECONDS
                score = playout.final_score(self.setup.start, board, len(moves))
                results.extend((score, len(moves), max_tile(board), as_signed(board)))
        return results

    def current_turn(self) -> tuple[int, Board]:
        """Give the seed and the board of the game that the policy is being asked about."""
        return self._turn


class CompiledPlayer:
    def __init__(self, bot: Bot, setup: Setup, compiled: CompiledBot) -> None:
        self.bot = bot
        self.setup = setup
        self.compiled = compiled
        self.count = compiled.count
        self._turns = 1  # The turns in a call are adjusted until it lasts about SLICE_SECONDS.

    def play(self, run_seed: int, first: int, games: int) -> Playing:
        scratch = self.bot.scratch_size
        lanes = 1 if scratch else min(games, playout.MAX_LANES)  # Games cannot share a scratch.
        state = playout.new_state(run_seed, first, games, lanes, scratch, self.setup.start)
        results = array("q", [0]) * (games * playout.RESULT_SIZE)
        while True:
            began = time.perf_counter()
            if self._run(state, results, self._turns) == playout.FINISHED:
                return results
            quick = time.perf_counter() - began < SLICE_SECONDS
            self._turns = self._turns * 2 if quick else (self._turns + 1) // 2
            yield sum(state[playout.HEADER_SIZE + playout.MOVES :][: state[playout.LANES_BUSY]])

    def moves_of(self, seed: int) -> Iterator[tuple[Board, Direction]]:
        """Play one game a turn at a time, and yield what `engine.playing.moves_of` would."""
        state, results = self._one_game(seed)
        status, moves = playout.PLAYING, 0
        while status != playout.FINISHED:
            status = self._run(state, results, 1)
            if state[playout.HEADER_SIZE + playout.MOVES] > moves:
                moves += 1
                yield state[playout.HEADER_SIZE + playout.BOARD], SETS[state[playout.CHOICE]]

    def _one_game(self, seed: int) -> "tuple[array[int], array[int]]":
        """Make the state of a batch with only this game, and room for its result."""
        game = seed - game_seed(0, 0) & MAX_SEED  # Any seed is that of some game of run 0.
        state = playout.new_state(0, game, 1, 1, self.bot.scratch_size, self.setup.start)
        return state, array("q", [0]) * playout.RESULT_SIZE

    def current_turn(self) -> tuple[int, Board]:
        return _turn_in(self.compiled.state_now())

    def _run(self, state: "array[int]", results: "array[int]", turns: int) -> int:
        """Play some turns, and raise PolicyError if the policy misbehaves in one."""
        try:
            status = self.compiled.run(state, results, turns)
        except Exception as error:
            raise self._explain(state, f"raised {describe(error)}") from error
        if status == playout.BAD_CHOICE:
            raise self._explain(state, "chose a direction that it may not")
        return status

    def _explain(self, state: "array[int]", fault: str) -> PolicyError:
        """Repeat the bad turn in the interpreter, whose error is fuller and knows its line."""
        lane, (seed, board) = state[state[playout.LANE] :], _turn_in(state)
        scratch = self._scratch_before(seed, lane[playout.MOVES], lane[playout.FAILED])
        outer = bot_stream.set(lane[playout.BOT_STATE])
        try:
            with laid_out(self.setup.layout):
                self.bot.choose(board, lane[playout.FAILED], scratch, seed)
        except PolicyError as error:
            return error
        finally:
            bot_stream.reset(outer)
        return CompiledOnlyError(f"{fault} when compiled", seed, board)

    def _scratch_before(self, seed: int, moves: int, failed: int) -> "array[int]":
        """Play a game again up to its bad turn, which may have changed the scratch as it failed."""
        if not (self.bot.scratch_size and (moves or failed)):
            return self.bot.new_scratch()
        state, results = self._one_game(seed)
        turn = playout.HEADER_SIZE + playout.MOVES, playout.HEADER_SIZE + playout.FAILED
        while [state[field] for field in turn] != [moves, failed]:
            self.compiled.run(state, results, 1)
        return self.compiled.scratch()


def _turn_in(state: "array[int]") -> tuple[int, Board]:
    lane = state[state[playout.LANE] :]
    seed = game_seed(state[playout.RUN_SEED], state[playout.FIRST_GAME] + lane[playout.GAME])
    return seed, lane[playout.BOARD]


Player = InterpretedPlayer | CompiledPlayer
