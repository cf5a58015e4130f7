"""The kernel that trains the network, by temporal-difference learning from self-play.

The network learns how many moves remain after a slide, when every later move is the one that it
rates best. Weights count in units of 1 / MOVE of a move.
"""

from array import array
from typing import NamedTuple

from py2048.engine.board import ALL_BITS, as_signed, max_rank, slide, spawn
from py2048.game.grid import DIRECTIONS
from py2048.game.rng import advance, pick
from py2048.kernels.record import Kernel, zeros
from py2048.ntuple.network import (
    LOOKUPS,
    SHAPE_SIZE,
    SHAPES,
    WHOLE,
    evaluate,
    flip,
    indexes,
    reflections,
)

MOVE = 4096
LONGEST_GAME = 1 << 18  # Sixteen 32768s take fewer moves than this.
RETRIES = 20
# A game is not retried once it has a 16384, since the coach halves the large tiles of such boards.
LAST_EXPONENT = 14

WEIGHTS = zeros("i", SHAPES * SHAPE_SIZE)
ERRORS = zeros("f", 2 * len(WEIGHTS))
PATH = zeros("Q", 2 * LONGEST_GAME)


class Learned(NamedTuple):
    """The random state after some learning, and the mean length of its games."""

    state: int
    game_length: int


def play_out(
    board: int, state: int, weights: "array[int]", mask: int, path: "array[int]", length: int
) -> tuple[int, int]:
    """Play to the end, adding (board after the slide, its value) to `path` for each move.

    Returns the moves now in `path` and the random state.
    """
    mask &= WHOLE  # This changes nothing, but lets the compiler leave out its checks of indexes.
    while True:
        best = board
        best_value = 0
        for direction in DIRECTIONS:
            after = slide(board, direction)
            if after != board:
                value = evaluate(after, weights, mask)
                if best == board or value > best_value:
                    best, best_value = after, value
        if best == board:
            return length, state
        path[2 * length] = best
        path[2 * length + 1] = best_value & ALL_BITS
        length += 1
        state = advance(state)
        board = spawn(best, state)


def nudge(
    board: int, target: int, weights: "array[int]", mask: int, errors: "array[float]"
) -> None:
    """Move the board's value toward `target`, by temporal coherence learning.

    `errors` holds each weight's sum of errors and sum of their sizes. Their ratio is its learning
    rate: 1 while the errors all point one way, and near 0 once they cancel.
    """
    mask &= WHOLE  # This changes nothing, but lets the compiler leave out its checks of indexes.
    error = (target - evaluate(board, weights, mask)) / LOOKUPS
    for view in reflections(board):
        for index in indexes(view, mask) + indexes(flip(view), mask):
            drift, size = errors[2 * index], errors[2 * index + 1]
            weights[index] += int(error * (abs(drift) + 1.0) / (size + 1.0))
            errors[2 * index] = drift + error
            errors[2 * index + 1] = size + abs(error)


def learn(moves: int, state: int, mask: int) -> Learned:
    """Learn from whole games until `moves` are played.

    A lost game is taken up again from 8 to 512 moves before its end. So the network practises
    what it finds hard, and meets the late positions that only a deep search would reach.
    """
    played = games = first_tries = 0
    while played < moves:
        state = advance(state)
        board = spawn(0, state)
        start = 0
        for _ in range(1 + RETRIES):
            state = advance(state)
            end, state = play_out(spawn(board, state), state, WEIGHTS, mask, PATH, start)
            played += end - start
            if start == 0:
                games += 1
                first_tries += end
            target = 0
            for move in range(end - 1, max(start - 2, -1), -1):
                nudge(PATH[2 * move], target, WEIGHTS, mask, ERRORS)
                target = MOVE + (target + as_signed(PATH[2 * move + 1])) // 2  # This is TD(0.5).
            state = advance(state)
            start = end - (8 << pick(state, 7))
            if start < 1 or max_rank(PATH[2 * start - 2]) >= LAST_EXPONENT:
                break
            board = PATH[2 * start - 2]
    return Learned(state, first_tries // games)


KERNEL = Kernel("learning", entries=[learn], shared=[WEIGHTS, ERRORS], private=[PATH])
