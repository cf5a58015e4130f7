"""The kernel that plays the games which the chances are fitted to and checked against."""

from typing import NamedTuple

from py2048.bots import coach
from py2048.coaching.kernels.chances import SPAWNS_AHEAD, survival
from py2048.compilers.calling import Unsigned
from py2048.engine import max_tile, slide, spawn
from py2048.game.rng import advance
from py2048.kernels.record import Kernel, zeros

SCRATCH = zeros("q", coach.SCRATCH_SIZE)


class Played(NamedTuple):
    board: int
    state: int


def rate(board: Unsigned, budget: int) -> tuple[int, int, int, int]:
    """The coach's ratings of left, right, up and down."""
    return coach.rate_moves(board, budget, SCRATCH)


def survive(slid: Unsigned) -> float:
    """The chance that the game goes on for SPAWNS_AHEAD moves after a slide."""
    return survival(slid, SPAWNS_AHEAD)


def play(board: Unsigned, state: int, budget: int, count: int, goal: int) -> Played:
    """Have the coach make `count` moves, or fewer if the game ends or makes `goal`."""
    for _ in range(count):
        slid = slide(board, coach.choose(board, 0, budget, SCRATCH))
        if slid == board or max_tile(board) >= goal:
            break
        state = advance(state)
        board = spawn(slid, state)
    return Played(board, state)


KERNEL = Kernel("trials", entries=[rate, survive, play], private=[SCRATCH])
