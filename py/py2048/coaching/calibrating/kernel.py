"""The kernel that plays the games which the chances are fitted to and checked against."""

from typing import NamedTuple

from py2048.bots import coach
from py2048.compilers.calling import Unsigned
from py2048.engine import max_tile, slide, spawn
from py2048.engine.board import tile_sum
from py2048.game.rng import advance
from py2048.kernels.record import Kernel, zeros
from py2048.ntuple import curves

SCRATCH = zeros("q", coach.SCRATCH_SIZE)


class Played(NamedTuple):
    """The board and the random state after `made` moves."""

    board: int
    state: int
    made: int


def rate(board: Unsigned, budget: int) -> float:
    """The coach's rating of its own move, from 0 to 1."""
    return coach.search(board, budget, True, SCRATCH).rating / curves.CERTAIN


def worth(board: Unsigned, direction: int, budget: int) -> int:
    """What the network says of the board after a slide, which for 0 is the coach's own."""
    slid = slide(board, direction or coach.choose(board, budget, SCRATCH))
    return coach.worth_of(slid, curves.part_of(tile_sum(board)))


def play(board: Unsigned, state: int, budget: int, count: int, goal: int) -> Played:
    """Have the coach make `count` moves, or fewer if the game ends or makes `goal`."""
    for made in range(count):
        direction = coach.choose(board, budget, SCRATCH) if max_tile(board) < goal else 0
        if not direction:
            return Played(board, state, made)
        state = advance(state)
        board = spawn(slide(board, direction), state)
    return Played(board, state, count)


def new_kernel() -> Kernel:
    """Make a kernel that will be compiled with the curves as they are then."""
    return Kernel("trials", entries=[rate, worth, play], private=[SCRATCH])
