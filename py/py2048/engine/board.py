"""The 64-bit board: one hex digit to a cell, the first top-left, holding its tile's exponent.

These functions are in the subset, and follow the run's `layout`. A sum or a product that the
compiler cannot bound is masked, which spares it a check for overflow.
"""

from py2048.direction import Direction
from py2048.engine.layout import layout
from py2048.engine.tables import SLID, WORTH
from py2048.game.grid import DOWN, LEFT, RIGHT, UP
from py2048.game.rng import LOW_32, pick, spawns_four

Board = int

EACH_CELL = 0x1111111111111111  # This has the lowest bit of every cell.
NOT_LAST_COLUMN = 0x1110111011101110
ALL_BITS = 0xFFFFFFFFFFFFFFFF
LOW_63 = 0x7FFFFFFFFFFFFFFF


def rank_at(board: Board, cell: int) -> int:
    """Read the exponent in a cell, counted 0 to 15 in reading order: 0 for empty, 1 for a 2."""
    return board >> 60 - 4 * cell & 15


def tile_at(board: Board, cell: int) -> int:
    """Read the tile in a cell, or 0 if it is empty."""
    return 1 << rank_at(board, cell) & ~1


def place(board: Board, cell: int, rank: int) -> Board:
    """Make the board that has the exponent `rank` in a cell, unless the cell is not in play."""
    change = (rank_at(board, cell) ^ rank & 15) << 60 - 4 * cell
    return board ^ change & 15 * layout().cells


def row_at(board: Board, row: int) -> int:
    """Read the 16 bits of a row, counted 0 to 3 from the top."""
    return board >> 48 - 16 * row & 0xFFFF


def max_rank(board: Board) -> int:
    """Find the exponent of the largest tile."""
    largest = 0
    for cell in range(16):
        largest = max(largest, rank_at(board, cell))
    return largest


def max_tile(board: Board) -> int:
    """Find the largest tile, or 0 on an empty board."""
    return 1 << (max_rank(board) & 15) & ~1


def as_signed(board: Board) -> int:
    """Turn a board into a signed 64-bit integer, fit to keep in `scratch` and to compare there."""
    return board & LOW_63 | -(board >> 63 & 1) << 63


def mask_if(bits: int) -> int:
    """Give -1 (all ones) for a positive number and 0 for zero, by spreading a sign bit."""
    return -bits >> 63


def transpose_if(board: Board, wanted: int) -> Board:
    """Transpose if `wanted` is -1 and not if it is 0, without a branch to mispredict.

    First the cells across the diagonal of each 2x2 block change places, and then the top-right and
    bottom-left blocks do. XOR with the difference of two fields, in both places, swaps them.
    """
    swap = (board ^ board >> 12) & (0x0000F0F00000F0F0 & wanted)
    board ^= swap ^ swap << 12
    swap = (board ^ board >> 24) & (0x00000000FF00FF00 & wanted)
    return board ^ swap ^ swap << 24


def transpose(board: Board) -> Board:
    """Turn a board's rows into columns."""
    return transpose_if(board, -1)


def turned(board: Board, direction: int) -> Board:
    """Transpose for up and down, so that any slide is along rows. Doing it twice undoes it."""
    return transpose_if(board, mask_if(direction & (UP | DOWN)))


def slide_rows(board: Board, direction: int) -> Board:
    """Slide each row toward its start for left and up, or its end for right and down."""
    table = mask_if(direction & (RIGHT | DOWN)) & 65536
    slid = (
        SLID[table + (board >> 48 & 0xFFFF)] << 48
        | SLID[table + (board >> 32 & 0xFFFF)] << 32
        | SLID[table + (board >> 16 & 0xFFFF)] << 16
        | SLID[table + (board & 0xFFFF)]
    )
    # On a smaller board, tiles that have slid past the last cell in play are moved back.
    too_far = mask_if(direction & RIGHT) & 4 * (4 - layout().columns)
    too_far |= mask_if(direction & DOWN) & 4 * (4 - layout().rows)
    return slid << too_far & ALL_BITS


def slide(board: Board, direction: int) -> Board:
    """Slide a board, with no spawn. The result equals `board` if the direction does nothing."""
    bit = int(direction)
    if not is_direction(bit):
        raise ValueError("not a direction: for actions 0 to 3, use Direction.from_action(action)")
    return slide_unchecked(board, bit)


def is_direction(bits: int) -> bool:
    """Say whether this is 1, 2, 4 or 8. Only a power of two shares no bit with itself less 1."""
    return (bits > 0) & (bits <= DOWN) & (bits - 1 & bits & 15 == 0)


def slide_unchecked(board: Board, direction: int) -> Board:
    return turned(slide_rows(turned(board, direction), direction), direction)


def score(board: Board) -> int:
    """Count the points that a board implies, had every spawn been a 2.

    So a slide earns `score(after) - score(before)`.
    """
    return (
        WORTH[board >> 48 & 0xFFFF]
        + WORTH[board >> 32 & 0xFFFF]
        + WORTH[board >> 16 & 0xFFFF]
        + WORTH[board & 0xFFFF]
    )


def zero_cells(bits: int) -> int:
    """Put a 1 in each of the 16 cells that is zero, by folding each cell's bits onto its lowest."""
    bits |= bits >> 2
    return ~(bits | bits >> 1) & EACH_CELL


def empty_cells(board: Board) -> int:
    """Make a board with a 1 in each empty cell that is in play."""
    return zero_cells(board) & layout().cells


def has_rank(board: Board, rank: int) -> bool:
    """Say whether some cell has this exponent, which XOR turns to zero."""
    return zero_cells(board ^ (rank & 15) * EACH_CELL) != 0


def is_last(board: Board) -> bool:
    """Say whether a board has the tile at which the run's games stop."""
    return (layout().last_rank != 0) & has_rank(board, layout().last_rank)


def count_empty(board: Board) -> int:
    """Count the empty cells."""
    return empty_cells(board).bit_count()


def running_count(marks: int) -> int:
    """Put in each cell how many later cells hold a 1. The product adds up shifted copies."""
    return marks * 0x1111111111111110


def spawn(board: Board, state: int) -> Board:
    """Add the tile that the draw in `state` decides. A full board stays as it is."""
    empty = empty_cells(board)
    count = empty.bit_count()
    later = count - 1 - pick(state, count)
    # The chosen cell is the empty one with that many empty cells after it: XOR leaves it zero.
    chosen = empty & zero_cells(running_count(empty) ^ later * EACH_CELL)
    return board | chosen << spawns_four(state, count, layout().four_threshold)


def legal_bits(board: Board) -> int:
    """Add up the directions that change the board.

    A tile can move if the next cell is empty, or holds an equal tile other than 32768. Shifting by
    4 or 16 bits lays each cell over its neighbour, so that all of them are tested at once.
    """
    cells = layout().cells
    not_last_column, not_last_row = cells & cells << 4 & NOT_LAST_COLUMN, cells & cells << 16
    empty = zero_cells(board)
    filled = empty ^ EACH_CELL
    mergeable = filled & ~zero_cells(~board)
    across = mergeable & zero_cells(board ^ board << 4)
    down = mergeable & zero_cells(board ^ board << 16)
    return (
        LEFT * ((across | empty & filled << 4) & not_last_column != 0)
        | RIGHT * ((across | filled & empty << 4) & not_last_column != 0)
        | UP * ((down | empty & filled << 16) & not_last_row != 0)
        | DOWN * ((down | filled & empty << 16) & not_last_row != 0)
    )


def legal_moves(board: Board) -> Direction:
    """Find the directions that change the board, as flags to loop over."""
    return Direction(legal_bits(board))


def is_over(board: Board) -> bool:
    """Say whether no direction changes the board."""
    return legal_bits(board) == 0


def tile_sum(board: Board) -> int:
    total = 0
    for cell in range(16 if board else 0):  # The usual start is empty, and needs no loop.
        total += tile_at(board, cell)
    return total & LOW_32


def points_between(start: Board, end: Board, moves: int) -> int:
    """Work out the points that were scored in so many moves from one board to another.

    `score` counts 4 points for each 4 that was spawned, so those are taken off. Their number shows
    in the sum of the tiles, to which each added 2 more than a spawned 2 would have.
    """
    added_by_fours = tile_sum(end) - tile_sum(start) - 2 * (moves & LOW_32)
    return score(end) - score(start) - 2 * added_by_fours
