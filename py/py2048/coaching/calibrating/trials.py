"""Games of the coach and positions of weak players, to fit the chances to or to check them on.

Each is made from a `random.Random` of its own, so threads change nothing.
"""

import os
import random
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import TypeVar

from py2048.bots.coach import ENDGAME_SUM
from py2048.coaching.calibrating import kernel
from py2048.coaching.kernels.chances import STAGE, STAGES, stage_of
from py2048.coaching.runners import compiled
from py2048.engine import is_over, legal_moves, slide, spawn
from py2048.engine.playout import opening
from py2048.game.rng import SPAWN_STREAM, advance, first_state
from py2048.simulation.playing.one_game import play

T = TypeVar("T")
Case = TypeVar("Case")

NO_GOAL = 1 << 16
APART = 32  # The positions that are kept of a game are this many moves apart.
WEAK_BOTS = ("random", "corner", "greedy")
SLIP_RATES = (0.03, 0.1, 0.3)  # A careless player makes this share of moves at random.
LAST_MOVES = 25  # Dangers are taken from this many moves at the end of a lost game.
PARTS = (0, 2, ENDGAME_SUM // STAGE, 32, STAGES)  # These stages divide a game into parts.


def each(trial: Callable[[random.Random, Case], T], name: str, cases: Sequence[Case]) -> list[T]:
    """Run a trial of each case, on every core. Different names share no random numbers."""
    dice = (random.Random(f"{name} {number}") for number in range(len(cases)))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(trial, dice, cases))


def ratings_of(board: int, budget: int) -> tuple[int, ...]:
    return compiled(kernel.KERNEL).call(kernel.rate, board, budget)


def survival_of(slid: int) -> float:
    return compiled(kernel.KERNEL).call(kernel.survive, slid)


def play_on(board: int, dice: random.Random, budget: int, count: int, goal: int = NO_GOAL) -> int:
    """The board after `count` moves of the coach, or once the game is over or has made `goal`."""
    played = compiled(kernel.KERNEL).call(kernel.play, board, _state(dice), budget, count, goal)
    return played.board


def moved(board: int, direction: int, dice: random.Random) -> int:
    return spawn(slide(board, direction), advance(_state(dice)))


def new_board(dice: random.Random) -> int:
    return opening(dice.getrandbits(50), 0)[0]


def coach_game(board: int, dice: random.Random, budget: int) -> list[int]:
    """Boards from this one to the end of the game, or to the end of the last stage."""
    boards = [board]
    while not is_over(boards[-1]) and stage_of(boards[-1]) < STAGES:
        boards.append(play_on(boards[-1], dice, budget, APART))
    return boards


def weak_game(dice: random.Random) -> list[int]:
    """Every position of a game by one of the weak bots."""
    game = play(dice.choice(WEAK_BOTS), dice.getrandbits(50))
    return [int(board) for board in game.trajectory.boards[:-1]]


def careless_game(board: int, dice: random.Random) -> list[int]:
    """Every position from this one on, of a player who has no search and now and then slips."""
    boards, slip_rate = [], dice.choice(SLIP_RATES)
    while not is_over(board) and stage_of(board) < STAGES:
        boards.append(board)
        if dice.random() < slip_rate:
            board = moved(board, dice.choice(list(legal_moves(board))), dice)
        else:
            board = play_on(board, dice, 0, 1)
    return boards


def by_part(boards: list[int]) -> list[list[int]]:
    """The boards of each part of a game, so that the short early parts can be drawn as often."""
    return [
        [board for board in boards if first <= stage_of(board) < end]
        for first, end in pairwise(PARTS)
    ]


def dangers(boards: list[int], dice: random.Random, count: int) -> Iterator[tuple[int, int]]:
    """Some of a lost game's last positions, each with any direction that moves."""
    last = boards[-LAST_MOVES:]
    for board in dice.sample(last, min(count, len(last))):
        yield board, int(dice.choice(list(legal_moves(board))))


def _state(dice: random.Random) -> int:
    return first_state(dice.getrandbits(50), SPAWN_STREAM)
