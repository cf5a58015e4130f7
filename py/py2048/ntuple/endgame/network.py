"""The endgame's n-tuple network. These functions are in the subset.

Late in a game, what matters is how many *large* tiles (256 and up) take up room, and where, and
hardly what they are. So most shapes see them all alike, and one set of weights serves every stage.
The network knows one orientation: the largest tile at the top right, the next ones leftward from
it, and the rest from the left of the second row.

A shape is a mask over the board's cells.
"""

from array import array

from py2048.engine.board import EACH_CELL, as_signed, rank_at, transpose
from py2048.ntuple.network import flip, mirror

# fmt: off
# These have their own weights for each number of large tiles.
SMALL_SHAPES = (
    0xFFFF_0000_0000_0000, 0x0000_FFFF_0000_0000, 0x0000_0000_FFFF_0000, 0x0000_0000_0000_FFFF,
    0xFF00_FF00_0000_0000, 0x0FF0_0FF0_0000_0000, 0x00FF_00FF_0000_0000,
    0x0000_FF00_FF00_0000, 0x0000_0FF0_0FF0_0000, 0x0000_00FF_00FF_0000,
    0x0000_0000_FF00_FF00, 0x0000_0000_0FF0_0FF0, 0x0000_0000_00FF_00FF,
    0xFFF0_FFF0_0000_0000, 0x0FFF_0FFF_0000_0000, 0xFF00_FF00_FF00_0000,
)
# These have their own weights for that number, and for how many of them are in the top row.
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
LOOKUPS = len(SMALL_SHAPES) + len(WIDE_SHAPES) + len(ORDER_SHAPES)

# This is how well a large tile suits each cell of the top two rows.
CELL_FIT = (8, 10, 13, 17, 6, 4, 3, 2)

SLOT_BITS = 23
SLOTS = 1 << SLOT_BITS
ODD = 0x2545F4914F6CDD1D  # The top bits of a product with this depend on every cell.
TAG_STEP = 0x1E3779B97F4A7C15


def large_cells(board: int) -> int:
    """A board with a 1 in each cell that has a large tile: the top bit of its exponent."""
    return board >> 3 & EACH_CELL


def from_64_up(board: int) -> int:
    """Leave out the tiles below 64, whose exponents are below 6."""
    return board & 15 * (large_cells(board) | board >> 2 & board >> 1 & EACH_CELL)


def views(board: int) -> tuple[int, int, int, int]:
    """What the shapes see: large tiles as 256s, tiles from 64 up, and two counts as tags."""
    large = large_cells(board)
    count = 1 + large.bit_count()
    in_top_row = 1 + (large >> 48).bit_count()
    return board & ~(7 * large), from_64_up(board), count, count + 32 * in_top_row


def slot(view: int, shape: int, tag: int) -> int:
    """The index of a shape's weight.

    Few of a shape's possible contents ever come up, so all shapes share one table, by a hash.
    """
    return ((view | ~shape) + tag * TAG_STEP) * ODD >> 64 - SLOT_BITS & SLOTS - 1


def evaluate(board: int, weights: "array[int]", stride: int) -> int:
    """The sum of the board's weights, which are `stride` items apart."""
    masked, ordered, count, counts = views(board)
    total = 0
    for shape in SMALL_SHAPES:
        total += weights[stride * slot(masked, shape, count)]
    for shape in WIDE_SHAPES:
        total += weights[stride * slot(masked, shape, counts)]
    for shape in ORDER_SHAPES:
        total += weights[stride * slot(ordered, shape, 0)]
    return as_signed(total)  # This changes nothing, but spares the compiler a check of each sum.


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
