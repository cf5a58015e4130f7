"""The walks of walks.py as a kernel, for any size of grid. The page runs it as WebAssembly.

Positions are numbered in the order they are met. Each takes a few 64-bit words of PACKED, with ten
cells of six bits to a word. All of a walk is in these tables, so it can pause after any batch.
"""

from typing import NamedTuple

from py2048.kernels.record import Kernel, zeros
from py2048.solver.strategy import BATCH, BEAM, EMPTIEST, GREEDY

# A walk ends at its goal, or when no position is left. It has ENDED_SHORT if it is a beam that had
# to drop a hopeful position on the way, and otherwise it has ENDED_WHOLE. FULL means out of room.
GOING, ENDED_WHOLE, ENDED_SHORT, FULL = range(4)

MAX_CELLS = 400
MAX_POSITIONS = 1 << 21
MAX_WORDS = 4 * MAX_POSITIONS
WORD_MASK, PLACE_MASK = MAX_WORDS - 1, 2047  # PLACE_MASK covers the 4 * MAX_CELLS places.
NUMBER_MASK = 2 * MAX_POSITIONS - 1
ODD, LOW_63 = 0x2545F4914F6CDD1D, 0x7FFFFFFFFFFFFFFF
CELLS_PER_WORD = 10
EXPONENTS = 64
SLICE = 150_000  # A call pauses after making this many cells, which takes a few milliseconds.

CELLS, WORDS, ORDER, GOAL, MOVES_LEFT, WIDTH, COUNT, TOP, BEST, SLOT_MASK = range(10)
LEVEL_START, QUEUED, TAKEN, MAX_EMPTY, DROPPED, ROWS, COLUMNS = range(10, 17)
STATE = zeros("q", 17)

START = zeros("B", MAX_CELLS)  # The caller puts the first position's exponents here.
ROUTE = zeros("B", MAX_POSITIONS)  # This holds the best route, with its last move first.
# For each direction, line and step, this says where that cell is packed: word << 6 | shift.
PLACES = zeros("i", PLACE_MASK + 1)
PACKED = zeros("q", MAX_WORDS)
# This says how each position was reached: parent << 3 | whether any tiles merged << 2 | action.
PARENTS = zeros("i", MAX_POSITIONS)
# This holds each position's number of empty cells or, in a beam, the result of `needs`.
KEYS = zeros("i", MAX_POSITIONS)
# This is a hash table. A slot holds 0, or else a hash's top bits | its position plus 1.
SLOTS = zeros("i", 2 * MAX_POSITIONS)
QUEUE = zeros("i", MAX_POSITIONS)  # These positions are the next to slide.
# Positions with as many empty cells form a stack. BELOW has the next one down, plus 1.
BELOW = zeros("i", MAX_POSITIONS)
STACKS = zeros("i", MAX_CELLS + 1)  # This has the top position of each stack, plus 1.
TALLY = zeros("i", EXPONENTS * (MAX_CELLS + 1))
TILES = zeros("i", EXPONENTS)
POINTS = zeros("q", BATCH)


def place_of(cell: int) -> int:
    return cell // CELLS_PER_WORD << 6 | cell % CELLS_PER_WORD * 6


def lay_out(rows: int, columns: int) -> None:
    cells = rows * columns
    STATE[ROWS], STATE[COLUMNS], STATE[CELLS] = rows, columns, cells
    STATE[WORDS] = (cells + CELLS_PER_WORD - 1) // CELLS_PER_WORD
    for row in range(rows):
        for column in range(columns):
            place = place_of(row * columns + column)
            PLACES[row * columns + column] = place
            PLACES[cells + row * columns + columns - 1 - column] = place
            PLACES[2 * cells + column * rows + row] = place
            PLACES[3 * cells + column * rows + rows - 1 - row] = place


def begin(rows: int, columns: int, order: int, goal: int, max_moves: int, width: int) -> None:
    if rows != STATE[ROWS] or columns != STATE[COLUMNS]:
        lay_out(rows, columns)
    for word in range(STATE[WORDS]):
        PACKED[word] = 0
    top = empty = 0
    for cell in range(STATE[CELLS]):
        PACKED[PLACES[cell] >> 6] |= START[cell] << (PLACES[cell] & 63)
        top = max(top, START[cell])
        empty += START[cell] == 0
        STACKS[cell] = 0
    STACKS[STATE[CELLS]] = BELOW[0] = QUEUE[0] = 0
    STACKS[empty], KEYS[0] = 1, empty
    STATE[ORDER], STATE[GOAL], STATE[MOVES_LEFT], STATE[WIDTH] = order, goal, max_moves, width
    STATE[COUNT] = STATE[LEVEL_START] = 1
    STATE[QUEUED] = 1 if max_moves else 0
    STATE[TOP], STATE[MAX_EMPTY] = top, empty
    STATE[BEST] = STATE[TAKEN] = STATE[DROPPED] = 0
    rehash(1024)


def hash_of(position: int) -> int:
    """Hash a position. The top bits of a product with a large odd number mix all the lower bits."""
    words, mixed = STATE[WORDS] & 63, 0
    first = position * words & WORD_MASK
    for word in range(first, first + words):
        mixed = (mixed ^ mixed >> 31 ^ PACKED[word & WORD_MASK]) * ODD & LOW_63
    return (mixed ^ mixed >> 32) * ODD >> 32 & 0x7FFFFFFF


def is_new(position: int) -> bool:
    """Put a position in the hash table unless an equal one is there, and say whether it was put."""
    words, mask, hashed = STATE[WORDS], STATE[SLOT_MASK], hash_of(position)
    slot, tag = hashed & mask, hashed & ~NUMBER_MASK
    while SLOTS[slot & NUMBER_MASK]:
        # Comparing the hashes' top bits first spares most reads of PACKED.
        if SLOTS[slot & NUMBER_MASK] & ~NUMBER_MASK == tag:
            own, other = position * words, ((SLOTS[slot & NUMBER_MASK] & NUMBER_MASK) - 1) * words
            difference = 0
            for word in range(words):
                difference |= PACKED[other + word & WORD_MASK] ^ PACKED[own + word & WORD_MASK]
            if difference == 0:
                return False
        slot = slot + 1 & mask
    SLOTS[slot & NUMBER_MASK] = tag | position + 1
    return True


def rehash(slots: int) -> None:
    STATE[SLOT_MASK] = slots - 1
    for slot in range(slots):
        SLOTS[slot & NUMBER_MASK] = 0
    for position in range(STATE[COUNT]):
        is_new(position)


def slide(parent: int, action: int) -> tuple[int, int]:
    """Slide the position numbered `parent`. Returns the merges, and half the points they score.

    The result goes after the last position in PACKED, and is kept only if the caller raises COUNT.
    No branch depends on a tile, since the processor would guess half of them wrong. The masks
    change no number, and let the translator leave out its checks.
    """
    words = STATE[WORDS] & 63
    lines, length = STATE[ROWS] & 31, STATE[COLUMNS] & 31
    if action >= 2:
        lines, length = length, lines
    source, target = parent * words, STATE[COUNT] * words & WORD_MASK
    for word in range(target, target + words):
        PACKED[word & WORD_MASK] = 0
    points = merges = 0
    for line in range(lines):
        first = action * STATE[CELLS] + line * length & PLACE_MASK
        filled, waiting = first, -1
        for step in range(first, first + length):
            place = PLACES[step & PLACE_MASK]
            exponent = PACKED[source + (place >> 6) & WORD_MASK] >> (place & 63) & 63
            merged = exponent == waiting
            place = PLACES[filled - merged & PLACE_MASK]
            word = target + (place >> 6) & WORD_MASK
            PACKED[word] = PACKED[word] + ((1 if merged else exponent) << (place & 63)) & LOW_63
            points += merged << exponent
            merges += merged
            filled += (exponent != 0) - merged
            waiting = exponent if exponent else waiting
            waiting |= -merged  # After a merge this is -1, so the tile cannot merge again.
    return merges & PLACE_MASK, points & LOW_63


def has_larger_tile(position: int) -> bool:
    found = 0
    for cell in range(STATE[CELLS]):
        found |= exponent_at(position, cell) > STATE[TOP]
    return found != 0


def exponent_at(position: int, cell: int) -> int:
    place = PLACES[cell & PLACE_MASK]
    return int(PACKED[position * STATE[WORDS] + (place >> 6) & WORD_MASK] >> (place & 63) & 63)


def grow(first: int, count: int) -> None:
    """Slide `count` positions of the queue in every direction, and add those that are new."""
    greedy = STATE[ORDER] == GREEDY
    for at in range(count if greedy else 0):
        POINTS[at] = 0
        for action in range(4):
            POINTS[at] = max(POINTS[at], slide(QUEUE[first + at], action)[1])
    for action in range(4):
        for at in range(count):
            parent, new = QUEUE[first + at], STATE[COUNT]
            if parent and PARENTS[parent] & 7 == action:
                continue  # It last slid this way and nothing merged, so nothing would move.
            merges, points = slide(parent, action)
            if (greedy and points < POINTS[at]) or not is_new(new):
                continue
            STATE[COUNT] = new + 1
            PARENTS[new] = parent << 3 | (merges > 0) << 2 | action
            KEYS[new] = KEYS[parent] + merges
            # Only a slide that scored this much can have made a larger tile.
            if points >> STATE[TOP] and has_larger_tile(new):
                STATE[TOP], STATE[BEST] = STATE[TOP] + 1, new
            if 2 * new >= STATE[SLOT_MASK]:
                rehash(min(8 * (STATE[SLOT_MASK] + 1), len(SLOTS)))


def take_emptiest() -> int:
    """Queue the top of the stack with the most empty cells. Returns how many positions that is."""
    for new in range(STATE[LEVEL_START], STATE[COUNT]):
        BELOW[new], STACKS[KEYS[new]] = STACKS[KEYS[new]], new + 1
        STATE[MAX_EMPTY] = max(STATE[MAX_EMPTY], KEYS[new])
    STATE[LEVEL_START] = STATE[COUNT]
    while STATE[MAX_EMPTY] and not STACKS[STATE[MAX_EMPTY]]:
        STATE[MAX_EMPTY] -= 1
    stack, count = STATE[MAX_EMPTY], 0
    while STACKS[stack] and count < min(4 + STATE[COUNT] // 64, BATCH):
        count += 1
        QUEUE[BATCH - count] = STACKS[stack] - 1
        STACKS[stack] = BELOW[STACKS[stack] - 1]
    STATE[TAKEN] = BATCH - count
    return count


def needs(position: int) -> int:
    """Return the pair that `walks.needs` gives, as one number that sorts in the same order."""
    cells, goal = STATE[CELLS], STATE[GOAL]
    for exponent in range(goal):
        TILES[exponent] = 0
    for cell in range(cells):
        TILES[exponent_at(position, cell)] += 1
    missing, taken, exponent = 2, 0, goal - 1  # `missing` counts tiles of this exponent.
    while TILES[exponent] < missing:
        taken += TILES[exponent]
        missing = 2 * (missing - TILES[exponent])
        exponent -= 1
    return int((goal - exponent) * (cells + 1) + taken + missing)


def queue_hopeful() -> int:
    """Queue the level's positions that need least, by a counting sort. Returns how many."""
    keys = (min(STATE[MOVES_LEFT], STATE[GOAL]) + 1) * (STATE[CELLS] + 1)
    for key in range(keys):
        TALLY[key] = 0
    for new in range(STATE[LEVEL_START], STATE[COUNT]):
        # Without a merge, a position has its parent's tiles, and so its parent's key.
        if PARENTS[new] & 4 or STATE[LEVEL_START] == 1:
            KEYS[new] = needs(new)
        if KEYS[new] < keys:
            TALLY[KEYS[new]] += 1
    hopeful = 0
    for key in range(keys):
        TALLY[key], hopeful = hopeful, hopeful + TALLY[key]
    for new in range(STATE[LEVEL_START], STATE[COUNT]):
        if KEYS[new] < keys:
            QUEUE[TALLY[KEYS[new]]] = new
            TALLY[KEYS[new]] += 1
    STATE[DROPPED] |= hopeful > STATE[WIDTH]
    return min(hopeful, STATE[WIDTH])


def take_nearest() -> int:
    """Return the size of the next batch. If the queue is used up, first queue the next level."""
    if STATE[TAKEN] == STATE[QUEUED] and STATE[MOVES_LEFT] > 1:
        STATE[MOVES_LEFT] -= 1
        STATE[TAKEN], STATE[QUEUED] = 0, STATE[COUNT] - STATE[LEVEL_START]
        if STATE[ORDER] == BEAM:
            STATE[QUEUED] = queue_hopeful()
        else:
            for at in range(STATE[QUEUED]):
                QUEUE[at] = STATE[LEVEL_START] + at
        STATE[LEVEL_START] = STATE[COUNT]
    return min(STATE[QUEUED] - STATE[TAKEN], BATCH)


def walk(max_count: int) -> int:
    pause = min(max_count, STATE[COUNT] + SLICE // (STATE[CELLS]))
    room = min(MAX_POSITIONS, MAX_WORDS // STATE[WORDS]) - 4 * BATCH - 1
    while STATE[TOP] < STATE[GOAL]:
        if STATE[COUNT] > room:
            return FULL
        count = take_emptiest() if STATE[ORDER] == EMPTIEST else take_nearest()
        if count == 0:
            break
        grow(STATE[TAKEN], count)
        STATE[TAKEN] += count
        if STATE[COUNT] >= pause and STATE[TOP] < STATE[GOAL]:
            return GOING
    return ENDED_SHORT if STATE[DROPPED] else ENDED_WHOLE


class Progress(NamedTuple):
    """How a walk stands. `top` is the largest exponent met, and ROUTE has the `moves` to it."""

    status: int
    top: int
    positions: int
    moves: int


def advance(max_count: int) -> Progress:
    """Walk on for a few milliseconds, or to the end of the batch that reaches `max_count`."""
    status = walk(max_count)
    position, moves = STATE[BEST], 0
    while position:
        ROUTE[moves] = 1 << (PARENTS[position] & 3)
        position = PARENTS[position] >> 3
        moves += 1
    return Progress(status, STATE[TOP], STATE[COUNT], moves)


KERNEL = Kernel(
    "solver",
    entries=[begin, advance],
    shared=[START, ROUTE],
    private=[
        STATE,
        PLACES,
        PACKED,
        PARENTS,
        KEYS,
        SLOTS,
        QUEUE,
        BELOW,
        STACKS,
        TALLY,
        TILES,
        POINTS,
    ],
)
