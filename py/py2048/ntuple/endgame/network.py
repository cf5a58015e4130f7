"""The endgame's n-tuple network. These functions are in the subset.

Late in a game, what matters is how many *large* tiles (256 and up) take up room, and where, and
hardly what they are. So most shapes see them all alike, and one set of weights serves every stage.
The network knows one orientation: the largest tile at the top right, the next ones leftward from
it, and the rest from the left of the second row.

A shape is a mask over the board's cells. A board's weights add up to the log odds of lasting.
"""

import math
from array import array

from py2048.engine.board import (
    ALL_BITS,
    EACH_CELL,
    as_signed,
    empty_cells,
    max_rank,
    place,
    rank_at,
    transpose,
    zero_cells,
)
from py2048.ntuple.curves import HEALTHY
from py2048.ntuple.endgame.table import CERTAIN, LOG_ODDS_UNIT
from py2048.ntuple.network import flip, mirror

# fmt: off
# These have the same weights at every stage, and so learn quickly.
SMALL_SHAPES = (
    0xFFFF_0000_0000_0000, 0x0000_FFFF_0000_0000, 0x0000_0000_FFFF_0000, 0x0000_0000_0000_FFFF,
    0xF000_F000_F000_F000, 0x0F00_0F00_0F00_0F00, 0x00F0_00F0_00F0_00F0, 0x000F_000F_000F_000F,
    0xFF00_FF00_0000_0000, 0x0FF0_0FF0_0000_0000, 0x00FF_00FF_0000_0000,
    0x0000_FF00_FF00_0000, 0x0000_0FF0_0FF0_0000, 0x0000_00FF_00FF_0000,
    0x0000_0000_FF00_FF00, 0x0000_0000_0FF0_0FF0, 0x0000_0000_00FF_00FF,
    0xFFF0_FFF0_0000_0000, 0x0FFF_0FFF_0000_0000, 0xFF00_FF00_FF00_0000,
)
# These have their own weights for each number of large tiles, in all and in the top row.
WIDE_SHAPES = (
    0x0000_FFF0_FFF0_0000, 0x0000_0FFF_0FFF_0000, 0x0000_0000_FFF0_FFF0, 0x0000_0000_0FFF_0FFF,
    0x0000_FF00_FF00_FF00, 0x0000_0FF0_0FF0_0FF0, 0x0000_00FF_00FF_00FF,
    0x0000_0000_FFFF_FF00, 0x0000_0000_FFFF_00FF, 0x0000_0000_FF00_FFFF, 0x0000_0000_00FF_FFFF,
    0xFFFF_FFFF_0000_0000, 0x0000_FFFF_FFFF_0000, 0x0000_0000_FFFF_FFFF,
)
# These judge the order of the tiles from 64 up, which they see as they are, and no others.
ORDER_SHAPES = (
    0xFFFF_0000_0000_0000, 0x0000_FFFF_0000_0000, 0xFF00_FF00_0000_0000,
    0xFFFF_FFFF_0000_0000, 0x0000_FFFF_FFFF_0000,
)
# fmt: on
OUTLINES = 3
LOOKUPS = len(SMALL_SHAPES) + len(WIDE_SHAPES) + len(ORDER_SHAPES) + OUTLINES
# A tag keeps apart the weights of different views. Each outline and each stage has its own.
SMALL_TAG, ORDER_TAG, OUTLINE_TAG, WIDE_TAG = 0, 1, 2, 2 + OUTLINES

CHAIN = (3, 2, 1, 0, 4, 5, 6)  # The large tiles belong in these cells, largest first.
CORNER, BESIDE_CORNER, BELOW_CORNER = 3, 2, 7
# This is how well a large tile suits each cell of the top two rows.
CELL_FIT = (8, 10, 13, 17, 6, 4, 3, 2)
BESIDE_ANOTHER = 0x1110_1110_1110_1110  # These cells have a neighbour on their right.

SLOT_BITS = 23
SLOTS = 1 << SLOT_BITS
ODD = 0x2545F4914F6CDD1D  # The top bits of a product with this depend on every cell.
TAG_STEP = 0x1E3779B97F4A7C15

# This is the logistic function, from log odds of -CERTAIN to CERTAIN.
WORTHS = array(
    "i",
    [round(HEALTHY / (1 + math.exp(-at / LOG_ODDS_UNIT))) for at in range(-CERTAIN, CERTAIN + 1)],
)


def large_cells(board: int) -> int:
    """A board with a 1 in each cell that has a large tile: the top bit of its exponent."""
    return board >> 3 & EACH_CELL


def from_64_up(board: int) -> int:
    """Leave out the tiles below 64, whose exponents are below 6."""
    return board & 15 * (large_cells(board) | board >> 2 & board >> 1 & EACH_CELL)


def views(board: int) -> tuple[int, int, int]:
    """What the shapes see: large tiles as 256s, tiles from 64 up, and the tag of the stage."""
    large = large_cells(board)
    stage = WIDE_TAG + large.bit_count() + 32 * (large >> 48).bit_count()
    return board & ~(7 * large), from_64_up(board), stage


def outlines(board: int) -> tuple[int, int, int]:
    """Three views of the whole board, which tell what slides will be possible and little else.

    A board that can be forced into a bad slide is hard to tell by a few of its cells. All three
    show the empty cells and the large tiles. The first adds whether any row, and any column, has
    two equal tiles side by side. The second shows where those are, and the third the 2s as well.
    """
    empty, large, twos = empty_cells(board), large_cells(board), zero_cells(board ^ EACH_CELL)
    in_rows = zero_cells((board ^ board << 4) & ALL_BITS) & ~empty & BESIDE_ANOTHER
    in_columns = zero_cells((board ^ board << 16) & ALL_BITS) & ~empty
    pairs = in_rows << 2 | in_columns << 3
    return (
        empty | large << 1 | (in_rows != 0) << 2 | (in_columns != 0) << 3,
        empty | large << 1 | pairs,
        empty | large | (twos | large) << 1 | pairs,
    )


def slot(view: int, shape: int, tag: int) -> int:
    """The index of a shape's weight.

    Few of a shape's possible contents ever come up, so all shapes share one table, by a hash.
    """
    return ((view | ~shape) + tag * TAG_STEP) * ODD >> 64 - SLOT_BITS & SLOTS - 1


def evaluate(board: int, weights: "array[int]", stride: int) -> int:
    """The sum of the board's weights, which are `stride` items apart."""
    masked, ordered, stage = views(board)
    total = 0
    for shape in SMALL_SHAPES:
        total += weights[stride * slot(masked, shape, SMALL_TAG)]
    for shape in WIDE_SHAPES:
        total += weights[stride * slot(masked, shape, stage)]
    for shape in ORDER_SHAPES:
        total += weights[stride * slot(ordered, shape, ORDER_TAG)]
    for at, outline in enumerate(outlines(board)):
        total += weights[stride * slot(outline, ALL_BITS, OUTLINE_TAG + at)]
    return as_signed(total)  # This changes nothing, but spares the compiler a check of each sum.


def worth_of(log_odds: int) -> int:
    """Turn a sum of stored weights, less their bias, into a share of HEALTHY."""
    return WORTHS[CERTAIN + min(max(log_odds, -CERTAIN), CERTAIN)]


def reflect(board: int, symmetry: int) -> int:
    """One of the board's eight symmetries, numbered from 0."""
    board = transpose(board) if symmetry & 1 else board
    board = mirror(board) if symmetry & 2 else board
    return flip(board) if symmetry & 4 else board


def known_symmetry(board: int) -> int:
    """The symmetry that is most like the network's orientation.

    The network cannot choose: it overrates boards that are turned as it never saw them.
    """
    best = best_fit = 0
    for symmetry in range(8):
        view, fit = reflect(board, symmetry), 0
        for cell, weight in enumerate(CELL_FIT):
            fit += weight << rank_at(view, cell)
        if fit > best_fit:
            best, best_fit = symmetry, fit
    return best


def oriented(board: int) -> int:
    """Turn a board as the network knows it. Most need no turning, which is quick to see."""
    is_cornered = rank_at(board, CORNER) == max_rank(board)
    if is_cornered and rank_at(board, BESIDE_CORNER) >= rank_at(board, BELOW_CORNER):
        return board
    return reflect(board, known_symmetry(board))


def disorder(board: int) -> int:
    """Measure how far an oriented board is from having its tiles along CHAIN, largest first.

    From the first tile that is out of place on, a 512 counts 1, a 1024 counts 2, and so on.
    """
    for cell in CHAIN:
        if rank_at(board, cell) < max_rank(board):
            break
        board = place(board, cell, 0)
    return sum(max(rank_at(board, cell) - 8, 0) for cell in range(16))
