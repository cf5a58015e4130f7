"""The kernel that trains the endgame's network, by temporal-difference learning from self-play.

The network learns the worth of a board after a slide: CERTAIN if the game goes on for ever, 0 if
it is lost, and between those by how likely and how near the loss is.
"""

from array import array

from py2048.engine.board import (
    ALL_BITS,
    as_signed,
    place,
    rank_at,
    slide_unchecked,
    spawn,
    tile_sum,
)
from py2048.game.grid import DIRECTIONS, DOWN
from py2048.game.rng import advance, pick
from py2048.kernels.record import Kernel, zeros
from py2048.ntuple.endgame.network import (
    LOOKUPS,
    ORDER_SHAPES,
    SLOTS,
    SMALL_SHAPES,
    WIDE_SHAPES,
    evaluate,
    known_symmetry,
    reflect,
    slot,
    views,
)

CERTAIN = 1 << 22
HORIZON = 1024  # A loss this many moves away counts about a third as much as one now.

# A board's lap is its tile sum // 256, whose set bits are the large tiles that it will have.
LAPS = 130  # The last lap is just past 32768.
# A lap with 0 to 7 large tiles gets this share of the practice.
SHARES = (0, 2, 2, 2, 4, 7, 21, 100)
DRAWS = array("B", [lap for lap in range(LAPS) for _ in range(SHARES[lap.bit_count()])])
SAVED_BOARDS = 512  # Each lap keeps this many boards to start from.
TIDY_STARTS = 8  # One stretch in this many starts from a tidy board.
# Guided play keeps the chain. Play as searched turns each start as the search would, and spoils one
# in SPOILED_STARTS with up to MOST_SLIPS random moves.
GUIDED, FREE, AS_SEARCHED = range(3)
SPOILED_STARTS, MOST_SLIPS = 8, 6
STRETCH = 120  # A stretch has this many moves, which add about 256 to the tile sum.
CHAIN = (3, 2, 1, 0, 4, 5, 6)  # The large tiles belong in these cells, largest first.

WEIGHTS = zeros("i", SLOTS)
ERRORS = zeros("i", 2 * SLOTS)  # Each weight has the sum of its errors, and the sum of their sizes.
SAVED = zeros("Q", LAPS * SAVED_BOARDS)
PATH = zeros("Q", 2 * STRETCH + 1)
LOSSES = zeros("q", 2 * len(SHARES))


def tidy_board(lap: int) -> int:
    """A board with nothing but the lap's large tiles, in order."""
    board = placed = 0
    for exponent in range(15, 7, -1):
        if lap >> exponent - 8 & 1:
            board = place(board, CHAIN[placed], exponent)
            placed += 1
    return board


def keeps_chain(before: int, after: int, direction: int) -> bool:
    """Whether a slide leaves the top row up, and the chain's two ends where they are."""
    has_second_row = rank_at(before, 0) >= 8
    return (
        direction != DOWN
        and rank_at(after, 3) >= rank_at(before, 3)
        and (
            not has_second_row
            or rank_at(after, 4) >= rank_at(before, 4)
            or rank_at(after, 0) != rank_at(before, 0)
        )
    )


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


def one_move_before(worth: int) -> int:
    return worth + (CERTAIN - worth) // HORIZON


def play_stretch(board: int, state: int, is_guided: bool) -> tuple[int, int]:
    """Play from a board that awaits its spawn. Returns the moves made and the random state.

    PATH gets that board, then for each move its worth and the board after its slide. Guided play
    takes only moves that keep the chain.
    """
    PATH[0] = board
    for made in range(STRETCH):
        state = advance(state)
        before = spawn(board, state)
        board, best = before, 0
        for direction in DIRECTIONS:
            after = slide_unchecked(before, direction)
            if after != before and (not is_guided or keeps_chain(before, after, direction)):
                worth = evaluate(after, WEIGHTS, 1)
                if board == before or worth > best:
                    board, best = after, worth
        if board == before:
            return made, state
        PATH[2 * made + 1] = best & ALL_BITS
        PATH[2 * made + 2] = board
    return STRETCH, state


def nudge_weight(at: int, error: int, rate: float) -> None:
    """Temporal coherence learning: the step shrinks as a weight's errors come to cancel."""
    drift, size = ERRORS[2 * at], ERRORS[2 * at + 1]
    WEIGHTS[at] += round(rate * error * (abs(drift) + 1.0) / (size + 1.0))
    halve = size >> 30  # Both sums are halved before they outgrow 32 bits.
    coarse = error + 128 >> 8
    ERRORS[2 * at] = (drift >> halve) + coarse
    ERRORS[2 * at + 1] = (size >> halve) + abs(coarse)


def nudge(board: int, target: int, rate: float) -> None:
    error = target - evaluate(board, WEIGHTS, 1)
    masked, ordered, count, counts = views(board)
    for shape in SMALL_SHAPES:
        nudge_weight(slot(masked, shape, count), error, rate / LOOKUPS)
    for shape in WIDE_SHAPES:
        nudge_weight(slot(masked, shape, counts), error, rate / LOOKUPS)
    for shape in ORDER_SHAPES:
        nudge_weight(slot(ordered, shape, 0), error, rate / LOOKUPS)


def learn(moves: int, state: int, rate: float, style: int) -> int:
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
        is_spoiled = False
        if style == AS_SEARCHED:
            state = advance(state)
            is_spoiled = pick(state, SPOILED_STARTS) == 0
            if is_spoiled:
                start, state = spoiled(start, state)
            start = reflect(start, known_symmetry(start))
        made, state = play_stretch(start, state, style == GUIDED)
        moves -= made + 1
        LOSSES[2 * lap.bit_count()] += not is_spoiled
        if made < STRETCH:
            LOSSES[2 * lap.bit_count() + 1] += not is_spoiled
            nudge(PATH[2 * made], 0, rate)
        elif not is_spoiled and tile_sum(PATH[2 * made]) >> 8 < LAPS:
            state = advance(state)
            lap = tile_sum(PATH[2 * made]) >> 8
            SAVED[lap * SAVED_BOARDS + pick(state, SAVED_BOARDS)] = PATH[2 * made]
        target = 0 if made < STRETCH else as_signed(PATH[2 * made - 1])
        for move in range(made - 1, -1, -1):
            target = one_move_before(
                (target + as_signed(PATH[2 * move + 1])) // 2
            )  # This is TD(0.5).
            nudge(PATH[2 * move], target, rate)
    return state


KERNEL = Kernel("endgame", entries=[learn], shared=[WEIGHTS, ERRORS, LOSSES], private=[SAVED, PATH])
