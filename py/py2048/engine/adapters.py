"""The functions that stand between `playout.choose` and each kind of policy, when compiled.

A compiler puts one function in place of another (see `Bot.substitutes`), so each step here calls a
stand-in for the next.
"""

import operator
from array import array

from py2048.direction import Direction, draw
from py2048.engine.board import Board, is_direction, legal_bits
from py2048.engine.convert import rows_of
from py2048.game.rng import LOW_32

MAX_TRIES = 100  # A policy that is not told what has failed is asked this often about one board.


def policy(*arguments: object, **extras: object) -> int:
    """Stand in for the bot's policy."""
    raise NotImplementedError


def ask(board: Board, failed: int, scratch: "array[int]") -> int:
    """Stand in for the function in ASKERS that passes the arguments which the policy takes."""
    raise NotImplementedError


def view(board: Board) -> object:
    """Stand in for `as_board` or `as_grid`, whichever the policy wants."""
    raise NotImplementedError


def as_board(board: Board) -> object:
    return board


def as_grid(board: Board) -> object:
    return rows_of(board)


def until_it_moves(board: Board, failed: int, scratch: "array[int]") -> int:
    """Ask a policy that takes no `failed` until it gives a direction that moves.

    Such a policy never sees a dead board. There, this gives each direction in turn to end the game.
    """
    legal = legal_bits(board)
    if not legal:
        return ~failed & failed + 1  # Adding 1 carries into the lowest bit that is clear.
    for _ in range(MAX_TRIES):
        direction = operator.index(ask(board, failed, scratch))
        if direction & legal or not is_direction(direction):
            return direction
    return 0


def roll() -> int:
    return draw() & LOW_32


# The key says whether the policy takes `failed`, `roll` and `scratch`. Each function is given the
# board (b), the failed directions (f) and the scratch (s).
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
