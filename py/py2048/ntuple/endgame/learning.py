"""The kernel that trains the endgame's network, by temporal-difference learning from self-play.

The network learns the worth of a board after a slide: 1 if the game goes on for ever in good order,
0 if it is lost, and between those by how likely and how near the loss is.
"""

import math
from array import array

from py2048.engine.board import (
    ALL_BITS,
    place,
    slide_unchecked,
    spawn,
    tile_sum,
)
from py2048.game.grid import DIRECTIONS
from py2048.game.rng import advance, pick
from py2048.kernels.record import Kernel, zeros
from py2048.ntuple.curves import HEALTHY
from py2048.ntuple.endgame import network
from py2048.ntuple.endgame.network import CHAIN, disorder, evaluate, oriented, slot

RATE = 0.1
# A loss this many moves away counts about a third as much as one now. With a longer horizon, the
# dangers of later stages hide the small differences between safe moves.
HORIZON = 128
# Disorder loses games much later than that, so each move costs this share times the `disorder`.
PENALTY = 0.003

UNIT = 1 << 12  # A weight is this many times as large here as when it is stored.
# These scale a weight's use and its step, and keep a new weight's first steps from being huge.
USE_SCALE, STEP_SCALE, FIRST_USE, MOST_USE = 1 << 10, 1 << 25, 1600, 1 << 30
LEAST_VARIANCE = 0.01

# A board's lap is its tile sum // 256, whose set bits are the large tiles that it will have.
FIRST_LAP, LAPS = 24, 130  # The first is just before the endgame, and the last just past 32768.
# A lap with 0 to 7 large tiles gets this share of the practice.
SHARES = (0, 2, 2, 2, 4, 7, 21, 100)
DRAWS = array("B", [lap for lap in range(FIRST_LAP, LAPS) for _ in range(SHARES[lap.bit_count()])])
SAVED_BOARDS = 512  # Each lap keeps this many boards to start from.
TIDY_STARTS = 8  # One stretch in this many starts from a tidy board.
# One start in SPOILED_STARTS is spoiled by up to MOST_SLIPS random moves.
SPOILED_STARTS, MOST_SLIPS = 8, 6
STRETCH = 120  # A stretch has this many moves, which add about 256 to the tile sum.

# Each weight is followed by its use, which is the sum of the squares of its errors.
WEIGHTS = zeros("i", 2 * network.SLOTS)
SAVED = zeros("Q", LAPS * SAVED_BOARDS)
# These hold each board of a stretch after its slide, and the worth that it had when it was chosen.
BOARDS = zeros("Q", STRETCH + 1)
WORTHS = zeros("d", STRETCH + 1)
LOSSES = zeros("q", 2 * len(SHARES))


def tidy_board(lap: int) -> int:
    """A board with nothing but the lap's large tiles, in order."""
    board = placed = 0
    for exponent in range(15, 7, -1):
        if lap >> exponent - 8 & 1:
            board = place(board, CHAIN[placed], exponent)
            placed += 1
    return board


def spoiled(board: int, state: int) -> tuple[int, int]:
    """Make a few random moves from a board that awaits its spawn, as a careless player might."""
    state = advance(state)
    for _ in range(1 + pick(state, MOST_SLIPS)):
        choice = advance(state)
        state = advance(choice)
        before = spawn(board, state)
        after = slide_unchecked(before, DIRECTIONS[pick(choice, 4)])
        board = board if after == before else after
    return board, state


def worth_of(total: int) -> float:
    return network.worth_of(total // UNIT) / HEALTHY


def play_stretch(board: int, state: int) -> tuple[int, int]:
    """Play from a board that awaits its spawn. Returns the moves made and the random state."""
    BOARDS[0] = board
    for made in range(STRETCH):
        state = advance(state)
        before = spawn(board, state)
        board = best = 0
        for direction in DIRECTIONS:
            after = slide_unchecked(before, direction)
            if after != before:
                after = oriented(after)
                total = evaluate(after, WEIGHTS, 2)
                if board == 0 or total > best:
                    board, best = after, total
        if board == 0:
            return made, state
        BOARDS[made + 1], WORTHS[made + 1] = board, worth_of(best)
    return STRETCH, state


def nudge_weight(at: int, use: int, step: float) -> None:
    """This is AdaGrad: the more a weight has been used, the smaller its steps."""
    WEIGHTS[2 * at + 1] = min(WEIGHTS[2 * at + 1] + use, MOST_USE)
    WEIGHTS[2 * at] += int(step / math.sqrt(WEIGHTS[2 * at + 1] + FIRST_USE))


def nudge(board: int, target: float) -> None:
    """Move a board's worth toward `target`. An error counts for more where the worth is surer."""
    worth = worth_of(evaluate(board, WEIGHTS, 2))
    error = (target - worth) / math.sqrt(worth * (1 - worth) + LEAST_VARIANCE)
    use, step = 1 + int(error * error * USE_SCALE), RATE * error * STEP_SCALE
    masked, ordered, stage = network.views(board)
    for shape in network.SMALL_SHAPES:
        nudge_weight(slot(masked, shape, network.SMALL_TAG), use, step)
    for shape in network.WIDE_SHAPES:
        nudge_weight(slot(masked, shape, stage), use, step)
    for shape in network.ORDER_SHAPES:
        nudge_weight(slot(ordered, shape, network.ORDER_TAG), use, step)
    for at, outline in enumerate(network.outlines(board)):
        nudge_weight(slot(outline, ALL_BITS, network.OUTLINE_TAG + at), use, step)


def learn(moves: int, state: int) -> int:
    """Learn from stretches of play until `moves` are made, and return the random state.

    A stretch starts from a board at which an earlier one ended, kept in SAVED, or a tidy one.
    LOSSES counts the stretches and those lost, by the number of large tiles.
    """
    while moves > 0:
        state = advance(state)
        lap = DRAWS[pick(state, len(DRAWS))]
        state = advance(state)
        start = SAVED[lap * SAVED_BOARDS + pick(state, SAVED_BOARDS)]
        state = advance(state)
        if start == 0 or pick(state, TIDY_STARTS) == 0:
            start = tidy_board(lap)
        state = advance(state)
        is_spoiled = pick(state, SPOILED_STARTS) == 0
        if is_spoiled:
            start, state = spoiled(start, state)
        made, state = play_stretch(oriented(start), state)
        moves -= made + 1
        LOSSES[2 * lap.bit_count()] += not is_spoiled
        if made < STRETCH:
            LOSSES[2 * lap.bit_count() + 1] += not is_spoiled
            nudge(BOARDS[made], 0.0)
        elif not is_spoiled and tile_sum(BOARDS[made]) >> 8 < LAPS:
            state = advance(state)
            lap = tile_sum(BOARDS[made]) >> 8
            SAVED[lap * SAVED_BOARDS + pick(state, SAVED_BOARDS)] = BOARDS[made]
        target = 0.0 if made < STRETCH else WORTHS[made]
        for move in range(made, 0, -1):
            target = (target + WORTHS[move]) / 2  # This is TD(0.5).
            target = (target + (1 - target) / HORIZON) * (1 - PENALTY * disorder(BOARDS[move]))
            nudge(BOARDS[move - 1], target)
    return state


KERNEL = Kernel(
    "endgame", entries=[learn], shared=[WEIGHTS, LOSSES], private=[SAVED, BOARDS, WORTHS]
)
