"""Search a few moves ahead, averaging over spawns, and judge the boards by a learned table.

One table judges the early game, by how many more moves it can last. Another judges the endgame, by
how likely the next thousand moves are to be survived. Ratings compare only within one search.
"""

from array import array

from py2048 import Direction
from py2048.engine import as_signed, empty_cells, max_rank, place, rank_at, slide
from py2048.engine.board import tile_sum
from py2048.game.grid import DIRECTIONS, DOWN, LEFT, RIGHT, UP
from py2048.game.rules import Rules
from py2048.ntuple import table
from py2048.ntuple.endgame import network as endgame
from py2048.ntuple.endgame import table as endgame_table
from py2048.ntuple.network import WHOLE, evaluate

BUDGET = 4000  # A move searches about this many positions. More is stronger and slower.

GROWTH = 6  # Searching one move deeper meets about this many times the positions.
MAX_DEPTH = 8
TRAINED_EXPONENT = 14  # The endgame's table knows boards up to the tile 16384.
SMALL_EXPONENT = 5  # Tiles up to 32 come and go within one search.
ENDGAME_SUM = 7168  # The endgame starts when the tiles add up to this.

WEIGHTS = table.load()
MOVE = table.MOVE
ENDGAME_WEIGHTS = endgame_table.load()
ENDGAME_SCALE = 16  # Ratings are scaled up, so that a rounded average keeps small differences.

# The tables learned with no search, and so underrate what one can save. Any board that is not lost
# gets this much more.
ALIVE = 5000 * MOVE
ENDGAME_ALIVE = endgame_table.CERTAIN // 2

# Scratch holds three values, then the transposition table. An entry is a board, and its rating
# under a tag that names the search and the depth, so that no search sees another's entries.
SEARCHES, POSITIONS, IS_ENDGAME, ENTRIES = 0, 1, 2, 4
SLOT_BITS = 15
RATING_BITS = 24
SCRATCH_SIZE = ENTRIES + (2 << SLOT_BITS)


def policy(board: int, failed: Direction, scratch: "array[int]") -> int:
    return choose(board, failed.value, BUDGET, scratch)


def policy_for(rules: Rules) -> object:
    if rules.cell_count != 16:
        raise ValueError(f"the coach plays only 4x4, not {rules.shape}")
    return policy


def choose(board: int, failed: int, budget: int, scratch: "array[int]") -> int:
    """Find the best rated direction that has not failed. Ties go to the first."""
    best = 0
    best_rating = -1
    for index, rating in enumerate(rate_moves(board, budget, scratch)):
        if rating > best_rating and not failed & 1 << index:
            best, best_rating = 1 << index, rating
    return best


def rate_moves(board: int, budget: int, scratch: "array[int]") -> tuple[int, int, int, int]:
    """Rate left, right, up and down. A direction that does nothing gets 0.

    The search goes one move deeper for as long as that looks likely to fit the budget.
    """
    scratch[SEARCHES] += 1
    scratch[POSITIONS] = 0
    scratch[IS_ENDGAME] = tile_sum(board) >= ENDGAME_SUM
    board = downgrade(board)
    symmetry = endgame.known_symmetry(board) if scratch[IS_ENDGAME] else 0
    depth = 0
    while True:
        left = rate_move(board, LEFT, symmetry, depth, scratch)
        right = rate_move(board, RIGHT, symmetry, depth, scratch)
        up = rate_move(board, UP, symmetry, depth, scratch)
        down = rate_move(board, DOWN, symmetry, depth, scratch)
        if scratch[POSITIONS] * GROWTH > budget * effort(board) or depth == MAX_DEPTH:
            return left, right, up, down
        depth += 1


def effort(board: int) -> int:
    """Give the budget's multiplier: 2 with four large tiles, and 4 with more.

    Games are lost when large tiles crowd the board, so that is where search pays.
    """
    return 1 << min(max(endgame.large_cells(board).bit_count() - 3, 0), 2)


def rate_move(board: int, direction: int, symmetry: int, depth: int, scratch: "array[int]") -> int:
    after = slide(board, direction)
    return 0 if after == board else rate_slid(endgame.reflect(after, symmetry), depth, scratch)


def judge(board: int, is_endgame: int) -> int:
    if not is_endgame:
        return ALIVE + max(evaluate(board, WEIGHTS, WHOLE), 0)
    worth = endgame.evaluate(board, ENDGAME_WEIGHTS, 1) - endgame.LOOKUPS * endgame_table.BIAS
    return ENDGAME_SCALE * (ENDGAME_ALIVE + max(worth, 0))


def rate_slid(board: int, depth: int, scratch: "array[int]") -> int:
    """Rate a board that awaits its spawn, looking `depth` moves further.

    A 4 is nine times less likely than a 2, so what follows it is searched one move less deep.
    """
    # The top bits of a product with a large odd number depend on every cell.
    slot = (board + depth) * 0x2545F4914F6CDD1D >> 64 - SLOT_BITS & (1 << SLOT_BITS) - 1
    entry = ENTRIES + 2 * slot
    tag = scratch[SEARCHES] * (MAX_DEPTH + 1) + depth
    if scratch[entry] == as_signed(board) and scratch[entry + 1] >> RATING_BITS == tag:
        return scratch[entry + 1] & (1 << RATING_BITS) - 1

    scratch[POSITIONS] += 1
    if depth == 0:
        rating = judge(board, scratch[IS_ENDGAME])
    else:
        total = chances = 0
        empty = empty_cells(board)
        while empty:
            two = empty & -empty  # The lowest set bit is a 2 in the last empty cell.
            empty ^= two
            for tile, chance, cost in ((two, 9, 1), (two << 1, 1, 2)):
                best = 0
                for direction in DIRECTIONS:
                    after = slide(board | tile, direction)
                    if after != board | tile:
                        best = max(best, rate_slid(after, max(depth - cost, 0), scratch))
                total += chance * best
                chances += chance
        rating = MOVE + total // chances

    scratch[entry] = as_signed(board)
    scratch[entry + 1] = tag << RATING_BITS | rating
    return rating


def downgrade(board: int) -> int:
    """Halve the tiles above a missing one until the board is like those that the table knows.

    The same tiles merge on both boards, so a good move on one is a good move on the other.
    """
    while max_rank(board) > TRAINED_EXPONENT:
        present = 0
        for cell in range(16):
            present |= 1 << rank_at(board, cell)
        missing = max_rank(board)
        while missing > SMALL_EXPONENT and present >> missing & 1:
            missing -= 1
        if missing == SMALL_EXPONENT:
            break
        for cell in range(16):
            if rank_at(board, cell) > missing:
                board = place(board, cell, rank_at(board, cell) - 1)
    return board
