"""Search a few moves ahead, averaging over spawns, for the move with the best chance.

Making the goal counts as a win, and a board with no move as a loss. Wherever else the search stops,
a learned network estimates the chance that a goal which is near would be made from there.
"""

from array import array
from typing import NamedTuple

from py2048 import Direction
from py2048.engine import as_signed, empty_cells, max_rank, place, rank_at, slide
from py2048.engine.board import EACH_CELL, has_rank, legal_bits, tile_sum
from py2048.game.grid import DIRECTIONS
from py2048.game.rules import Rules
from py2048.ntuple import curves, network, table
from py2048.ntuple.curves import CERTAIN, ENDGAME, HEALTHY
from py2048.ntuple.endgame import network as endgame
from py2048.ntuple.endgame import table as endgame_table

BUDGET = 2400  # A move in no danger searches about this many positions. More is stronger.

GROWTH = 3  # Searching one move deeper meets about this many times the positions.
MAX_DEPTH = 12
MAX_EFFORT = 64  # In danger the budget is multiplied by up to this.
NARROWING = 10  # The margin for later moves is this many times narrower than for the first.
LAST_GOAL = 15  # The coach plays for the tile with this exponent, which is 32768.
SMALL_EXPONENT = 5  # Tiles up to 32 come and go within one search.

WEIGHTS = table.load()
ENDGAME_WEIGHTS = endgame_table.load()

# Scratch holds three values, then two hash tables of boards with their ratings. One has the boards
# that were judged. The other has those that were searched, each under a tag that names the search,
# the goal and the depth.
SEARCHES, POSITIONS, GOAL, JUDGED = 0, 1, 2, 4
SLOT_BITS = 16
SEARCHED = JUDGED + (2 << SLOT_BITS)
SCRATCH_SIZE = SEARCHED + (2 << SLOT_BITS)
RATING_BITS = 31


class Found(NamedTuple):
    """The best direction, with its rating.

    `depths` says how deep left, right, up and down were searched.
    """

    direction: int
    rating: int
    depths: tuple[int, int, int, int]


def policy(board: int, failed: Direction, scratch: "array[int]") -> int:
    return choose(board, BUDGET, scratch) or ~failed.value & failed.value + 1


def policy_for(rules: Rules) -> object:
    if rules.cell_count != 16:
        raise ValueError(f"the coach plays only 4x4, not {rules.shape}")
    return policy


def choose(board: int, budget: int, scratch: "array[int]") -> int:
    """Find the best direction, or 0 if none moves."""
    return search(board, budget, False, scratch).direction


def search(board: int, budget: int, needs_rating: bool, scratch: "array[int]") -> Found:
    """Go one move deeper for as long as that looks likely to fit the budget. Ties go to the first.

    A move that falls far behind is dropped. With one left, only its rating can still change.
    """
    scratch[SEARCHES] += 1
    scratch[POSITIONS] = 0
    moves = legal_bits(board)
    choice, best = moves & -moves, 0
    ratings, depths = [0, 0, 0, 0], [0, 0, 0, 0]
    for depth in range(MAX_DEPTH + 1):
        if moves == 0 or (moves == choice and not needs_rating):
            break
        for at in range(4):
            ratings[at] = 0
            if moves & 1 << at:
                depths[at] = depth
                ratings[at] = rate_move(board, 1 << at, depth, LAST_GOAL, scratch)
        best = max(ratings)
        choice = moves & 1 << ratings.index(best) or moves & -moves
        for at in range(4):
            if depth and ratings[at] < best - margin(best):
                moves &= ~(1 << at)
        if scratch[POSITIONS] * GROWTH > budget * effort(best):
            break
    return Found(choice, best, (depths[0], depths[1], depths[2], depths[3]))


def margin(best: int) -> int:
    """Say how far behind the best a move may be, and still be likely to catch up."""
    return CERTAIN // 100 + (CERTAIN - best) // 2


def effort(best: int) -> int:
    """Give the budget's multiplier, which grows by one for each half point of danger."""
    return min(1 + 200 * (CERTAIN - best) // CERTAIN, MAX_EFFORT)


def rate_move(board: int, direction: int, depth: int, goal: int, scratch: "array[int]") -> int:
    """Rate a direction that moves, as a share of CERTAIN. `goal` is a tile's exponent."""
    is_near = max_rank(board) < goal and tile_sum(board) + 4 * MAX_DEPTH >= 1 << goal
    scratch[GOAL] = goal if is_near else 0
    board = downgrade(board)
    after = endgame.reflect(slide(board, direction), endgame.known_symmetry(board))
    return rate_slid(after, depth, scratch)


def rate_slid(board: int, depth: int, scratch: "array[int]") -> int:
    """Rate a board that awaits its spawn, looking `depth` moves further.

    A 4 is nine times less likely than a 2, so what follows it is searched two moves less deep.
    """
    goal = scratch[GOAL] & 15
    if goal and is_forced(endgame.from_64_up(board), goal):
        # The game goes on after a win, so a little of the board's own rating tells wins apart.
        return CERTAIN - (CERTAIN - judge(board, scratch)) // 128
    if depth <= 0:
        return judge(board, scratch)
    entry = SEARCHED + 2 * slot_of(board + depth)
    tag = (scratch[SEARCHES] << 8 | goal << 4 | depth) & 0xFFFFFFFF
    if scratch[entry] == as_signed(board) and scratch[entry + 1] >> RATING_BITS == tag:
        return scratch[entry + 1] & (1 << RATING_BITS) - 1

    total = 0
    empty = empty_cells(board)
    tenths = 10 * empty.bit_count()
    while empty:
        two = empty & -empty  # The lowest set bit is a 2 in the last empty cell.
        empty ^= two
        total += 9 * rate_best(board | two, depth - 1, scratch)
        total += rate_best(board | two << 1, depth - 3, scratch)
    scratch[entry] = as_signed(board)
    scratch[entry + 1] = tag << RATING_BITS | total // tenths
    return total // tenths


def rate_best(board: int, depth: int, scratch: "array[int]") -> int:
    """Rate a board's best move. A shallow search picks the moves that are worth a full one."""
    ratings = [-1, -1, -1, -1]
    for at in range(4):
        after = slide(board, 1 << at)
        if after != board:
            ratings[at] = rate_slid(after, max(depth - 1, 0) // 2, scratch)
    first = max(ratings)
    if depth <= 0:
        return max(first, 0)
    best = 0
    while max(ratings) >= 0:
        # If the likeliest move turns out worse than it looked, the next ones get their turn.
        leader = min(first, best)
        if max(ratings) < leader - margin(leader) // NARROWING:
            break
        at = ratings.index(max(ratings))
        ratings[at] = -1
        best = max(best, rate_slid(slide(board, 1 << at), depth, scratch))
    return best


def is_forced(tiles: int, goal: int) -> bool:
    """Say whether a run of merges makes the goal from these tiles, wherever smaller ones fall.

    Each slide of the run must find the tiles packed against its wall, so that nothing gets between.
    """
    if has_rank(tiles, goal):
        return True
    # Two 32768s never merge, so with every tile made into one, only a gap lets a tile move.
    gaps = legal_bits(15 * (empty_cells(tiles) ^ EACH_CELL))
    for direction in DIRECTIONS:
        after = slide(tiles, direction)
        if after != tiles and not gaps & direction and is_forced(after, goal):
            return True
    return False


def judge(board: int, scratch: "array[int]") -> int:
    """Estimate a board's chance with no search."""
    scratch[POSITIONS] += 1
    entry = JUDGED + 2 * slot_of(board)
    if scratch[entry] != as_signed(board):
        part = curves.part_of(tile_sum(board))
        scratch[entry] = as_signed(board)
        scratch[entry + 1] = curves.chance_of(part, worth_of(board, part))
    return scratch[entry + 1] & (1 << RATING_BITS) - 1


def worth_of(board: int, part: int) -> int:
    """Ask the network for this part of the game about a board, as a share of HEALTHY."""
    if part < ENDGAME:
        return network.evaluate(board, WEIGHTS, network.WHOLE) * HEALTHY // table.HEALTHY
    total = endgame.evaluate(endgame.oriented(board), ENDGAME_WEIGHTS, 1)
    return endgame.worth_of(total - endgame.LOOKUPS * endgame_table.BIAS)


def slot_of(key: int) -> int:
    """The top bits of a product with a large odd number depend on every cell."""
    return key * 0x2545F4914F6CDD1D >> 64 - SLOT_BITS & (1 << SLOT_BITS) - 1


def downgrade(board: int) -> int:
    """With a 32768, halve the tiles above a missing one, so that the network knows the board.

    The same tiles merge on both boards, so a good move on one is a good move on the other.
    """
    if not has_rank(board, LAST_GOAL):
        return board
    missing = LAST_GOAL
    while missing > SMALL_EXPONENT and has_rank(board, missing):
        missing -= 1
    for cell in range(16):
        if rank_at(board, cell) > missing > SMALL_EXPONENT:
            board = place(board, cell, rank_at(board, cell) - 1)
    return board
