"""Games of the coach and positions of weak players, to fit the chances to or to check them on.

Each is made from a `random.Random` or a seed of its own, so threads change nothing.
"""

import os
import random
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from py2048.coaching.calibrating import kernel
from py2048.coaching.kernels.chances import BAND
from py2048.engine import is_over, legal_moves, max_tile, slide, spawn
from py2048.engine.board import tile_sum
from py2048.engine.playout import final_score, opening
from py2048.game.rng import SPAWN_STREAM, advance, first_state
from py2048.kernels.machine_code import this_threads_runner
from py2048.simulation.playing.one_game import play

T = TypeVar("T")
Case = TypeVar("Case")

NO_GOAL = 1 << 16
NEAR = 600  # A goal is near once the tiles add up to within this of it.
WEAK_BOTS = ("random", "corner", "greedy")
SLIP_RATES = (0.03, 0.1, 0.3)  # A careless player makes this share of moves at random.
LAST_MOVES = 25  # A danger is one of this many positions at the end of a lost game.
QUICK_BUDGET = 30  # Games that only supply positions are played with this budget.


class Game(NamedTuple):
    """A whole game of the coach. `ratings` has its rating as it entered each band."""

    score: int
    moves: int
    tile: int
    ratings: list[float]


def each(trial: Callable[[random.Random, Case], T], name: str, cases: Sequence[Case]) -> list[T]:
    """Run a trial of each case, on every core. Different names share no random numbers."""
    dice = (random.Random(f"{name} {number}") for number in range(len(cases)))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(trial, dice, cases))


class Trials:
    """The coach with some budget, and with the curves as they are when it first plays."""

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._kernel = kernel.new_kernel()

    def worth(self, board: int, direction: int = 0) -> int:
        return this_threads_runner(self._kernel).call(kernel.worth, board, direction, 0)

    def play(self, board: int, state: int, count: int, goal: int, budget: int) -> kernel.Played:
        runner = this_threads_runner(self._kernel)
        return runner.call(kernel.play, board, state, budget, count, goal)

    def play_on(self, board: int, dice: random.Random, count: int, goal: int) -> int:
        """The board after `count` moves, or once the game is over or has made `goal`."""
        return self.play(board, _state(dice), count, goal, self._budget).board

    def whole_game(self, seed: int) -> Game:
        """Play the game that `py2048.play("coach", seed)` plays."""
        runner, (board, state) = this_threads_runner(self._kernel), opening(seed, 0)
        moves, ratings = 0, list[float]()
        while not is_over(board):
            if tile_sum(board) >= len(ratings) * BAND:
                ratings.append(runner.call(kernel.rate, board, self._budget))
            count = max((len(ratings) * BAND - tile_sum(board)) // 4, 1)
            board, state, made = self.play(board, state, count, NO_GOAL, self._budget)
            moves += made
        return Game(final_score(0, board, moves), moves, max_tile(board), ratings)

    def board_at(self, total: int, dice: random.Random) -> int:
        """A board of a quick game of the coach's, whose tiles add up to about `total`."""
        boards = [opening(dice.getrandbits(50), 0)[0]]
        while (left := total - tile_sum(boards[-1])) > 2:
            count = max(min(left // 4, 200), 1)
            budget = QUICK_BUDGET if left < 4096 else 0
            board = self.play(boards[-1], _state(dice), count, NO_GOAL, budget).board
            if is_over(board):  # The game is taken up again from well before it was lost.
                del boards[max(len(boards) - dice.randint(1, 12), 1) :]
            else:
                boards.append(board)
        return boards[-1]

    def careless_game(self, board: int, dice: random.Random, most_moves: int) -> list[int]:
        """The positions from this one on, of a player who has no search and now and then slips."""
        boards, slip_rate = list[int](), dice.choice(SLIP_RATES)
        while not is_over(board) and len(boards) < most_moves:
            boards.append(board)
            if dice.random() < slip_rate:
                board = moved(board, any_move(board, dice), dice)
            else:
                board = self.play(board, _state(dice), 1, NO_GOAL, 0).board
        return boards

    def near_goal(self, goal: int, is_spoiled: bool, dice: random.Random, near: int = NEAR) -> int:
        """A board that is near a goal. If it is spoiled, a careless player made the last moves."""
        while True:
            board = self.board_at(goal - dice.randint(20, near), dice)
            if is_spoiled:
                board = self.careless_game(board, dice, dice.randint(5, 60))[-1]
            if max_tile(board) < goal:
                return board

    def danger(self, total: int, dice: random.Random) -> int:
        """One of the last positions of a careless player from this tile sum, or of a weak bot."""
        if total:
            boards = self.careless_game(self.board_at(total, dice), dice, 1000)
        else:
            game = play(dice.choice(WEAK_BOTS), dice.getrandbits(50), backend="python")
            boards = game.trajectory.boards[:-1].tolist()
        return dice.choice(boards[-LAST_MOVES:])


def any_move(board: int, dice: random.Random) -> int:
    return int(dice.choice(list(legal_moves(board))))


def moved(board: int, direction: int, dice: random.Random) -> int:
    return spawn(slide(board, direction), advance(_state(dice)))


def _state(dice: random.Random) -> int:
    return first_state(dice.getrandbits(50), SPAWN_STREAM)
