"""The kernels that stand between `playout.choose` and each kind of policy.

A compiler puts one function in place of another (see `Bot.substitutes`), so each step here calls a
stand-in for the next.
"""

from array import array

from py2048.direction import Direction, draw
from py2048.engine.board import Board, is_direction, legal_bits
from py2048.engine.convert import rows_of
from py2048.game.rng import LOW_32

MAX_TRIES = 100  # at one board, for a policy that is not told what has failed


def policy(*arguments: object, **extras: object) -> int:
    """Stands for the policy itself."""
    raise NotImplementedError


def ask(board: Board, failed: int, scratch: "array[int]") -> int:
    """Stands for the one of ASKERS that passes what the policy takes."""
    raise NotImplementedError


def view(board: Board) -> object:
    """Stands for `as_board` or `as_grid`."""
    raise NotImplementedError


def as_board(board: Board) -> object:
    return board


def as_grid(board: Board) -> object:
    return rows_of(board)


def until_it_moves(board: Board, failed: int, scratch: "array[int]") -> int:
    """`choose`, for a policy without `failed`. On a dead board it fails each direction in turn."""
    legal = legal_bits(board)
    if not legal:
        return ~failed & failed + 1  # the lowest bit that is clear
    for _ in range(MAX_TRIES):
        direction = int(ask(board, failed, scratch))
        if direction & legal or not is_direction(direction):
            return direction
    return 0


def roll() -> int:
    return draw() & LOW_32


# By whether the policy takes `failed`, `roll` and `scratch`.
ASKERS = {
    (True, False, False): lambda b, f, s: policy(b, Direction(f)),
    (True, True, False): lambda b, f, s: policy(b, Direction(f), roll=roll()),
    (True, False, True): lambda b, f, s: policy(b, Direction(f), scratch=s),
    (True, True, True): lambda b, f, s: policy(b, Direction(f), roll=roll(), scratch=s),
    (False, False, False): lambda b, f, s: policy(view(b)),
    (False, True, False): lambda b, f, s: policy(view(b), roll=roll()),
    (False, False, True): lambda b, f, s: policy(view(b), scratch=s),
    (False, True, True): lambda b, f, s: policy(view(b), roll=roll(), scratch=s),
}
