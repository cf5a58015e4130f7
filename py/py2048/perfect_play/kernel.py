"""The kernel that solves a board of up to nine cells.

A slide keeps the tile sum and a spawn raises it. So the boards that have been slid and await their
spawn fall into layers, numbered by half their sum, and a layer's values depend only on the next
two. `collect` finds the layers in rising order, and `weigh` values them in falling order.

A board's key is the least of its mirror images, scrambled so that it serves as its own hash. A goal
is a tile's exponent, or 0 for the score. A value is a chance times CERTAIN, or points times POINT.
An action is a direction as a number from 0 to 3: left, right, up or down.
"""

from collections.abc import Callable
from typing import Any

from py2048.game.rules import SMALL_CELLS
from py2048.kernels.record import Kernel, zeros
from py2048.perfect_play.layout import KEY_BITS, PART_BITS

LOW_32 = (1 << KEY_BITS) - 1
CERTAIN, POINT = LOW_32, 1 << 16
NOT_POSSIBLE, UNKNOWN = -1, -2
SCRAMBLE = 0x2C1B3C6D  # Multiplying by an odd number can be undone.
UNSCRAMBLE = pow(SCRAMBLE, -1, 1 << KEY_BITS)
LAYERS = 1024  # No game of nine cells gets to a tile sum of twice this.
GOALS = 16
CENTRE = 4  # Keys leave out this cell of 3x3.
PART = 1 << PART_BITS  # A part of a view has this many different contents.

# The caller writes what layout.py gives here, in rows of SMALL_CELLS.
# It writes a grid to GRID, as a byte for each cell's exponent.
KEY_SHIFTS = zeros("B", 8 * SMALL_CELLS)
VIEW_SHIFTS = zeros("B", 3 * SMALL_CELLS + 16)  # With this length, `cell & 15` needs no check.
GRID = zeros("B", SMALL_CELLS)
CELLS, COLUMN_TABLES, SLOT_BITS, NEXT_KEY, NEXT_KEPT, CACHED, LAST_LAYER, GAVE_UP = range(8)
STATE = zeros("I", 8)
CHANCES = zeros("d", 3)  # This has each spawn's chance, by its exponent.

# These say what a slide makes of each part of a view: three parts of rows, then three of columns.
# MADE has a bit for each tile that it makes, and its lowest bit says whether anything moves.
MADE = zeros("H", 6 * PART)
POINTS = zeros("I", 6 * PART)
IMAGES = zeros("Q", 4 * 6 * PART)  # Each item has the slid tiles in two mirror images.

# The layers in hand take turns with four hash tables, in which a slot is a key and then a value.
# The widest layer has 59,985 boards. Smaller boards use only the start of each table.
SLOTS = 1 << 17
IN_HAND = zeros("I", 4 * SLOTS * 2)

# KEYS has the layers that are kept of each solved goal, and then all those of the goal in hand.
# Each layer is sorted. The values of the kept layers are in the same places in VALUES. Both
# have room for all the goals of 3x3, with a fifth of their layers kept.
KEYS = zeros("I", 39_000_000)
VALUES = zeros("I", 14_000_000)
FIRSTS, COUNTS = zeros("I", LAYERS), zeros("I", LAYERS)
KEPT_FIRSTS, KEPT_COUNTS = zeros("I", GOALS * LAYERS), zeros("I", GOALS * LAYERS)
SOLVED = zeros("I", GOALS)  # For each solved goal, this has the place at which its layers end.

# `rate` works out what lies between a grid and the next kept layers, and remembers each board's
# value in CACHE, under a name made of its layer, the goal and its key.
CACHE_BITS = 20
CACHE_SLOTS = 1 << CACHE_BITS
NAMES, CACHE = zeros("q", CACHE_SLOTS), zeros("I", CACHE_SLOTS)
MAX_AHEAD = 200  # It gives up this many layers past the grid, long before the stack is full.

Views = tuple[int, int, int, int]
ValueOf = Callable[[int, int, int], int]  # It takes a key, its layer and the goal.


def kept_values() -> Any:
    """The library keeps every layer, so it replaces this with a larger table."""
    return VALUES


def slide_part(part: int, length: int) -> tuple[int, int, int]:
    """Slide the lines in a part. Returns the new part, the tiles made and the points."""
    slid = made = points = 0
    for start in range(0, PART_BITS + 1 - 4 * length, 4 * length):
        to, waiting = start, 0
        for at in range(start, start + 4 * length, 4):
            exponent = part >> at & 15
            if exponent and exponent == waiting and exponent < 15:
                slid += 1 << to - 4
                made |= 2 << exponent
                points += 2 << exponent
                waiting = 0
            elif exponent:
                slid |= exponent << to
                to, waiting = to + 4, exponent
    return slid, made, points


def fill_parts(first: int, action: int, length: int) -> None:
    """Work out the slides of rows or columns. Opposite slides are mirror images, and share them."""
    for number in range(3):
        used = 0  # This has the bits of the part that hold cells.
        for cell in range(STATE[CELLS]):
            used |= in_view(15, action, cell) >> PART_BITS * number & PART - 1
        for part in range(used + 1):
            index = first + number * PART + part
            slid, made, points = slide_part(part, length)
            MADE[index], POINTS[index] = made | (slid != part), points
            fill_images(index, slid << PART_BITS * number, action)


def fill_images(index: int, view: int, action: int) -> None:
    for pair in range(4):
        IMAGES[4 * index + pair] = 0
    for cell in range(STATE[CELLS]):
        if exponent := view >> (VIEW_SHIFTS[action * SMALL_CELLS + cell] & 63) & 15:
            for pair in range(4):
                low, high = in_key(exponent, 2 * pair, cell), in_key(exponent, 2 * pair + 1, cell)
                IMAGES[4 * index + pair] |= high << KEY_BITS | low


def in_key(exponent: int, image: int, cell: int) -> int:
    shift: int = KEY_SHIFTS[image * SMALL_CELLS + cell] & 63
    return exponent << shift & LOW_32


def set_rules(rows: int, columns: int, fours: float) -> None:
    """Take new rules, and forget all that was solved."""
    STATE[CELLS], CHANCES[1], CHANCES[2] = rows * columns, 1 - fours, fours
    STATE[SLOT_BITS] = 17 if rows * columns == SMALL_CELLS else 15
    fill_parts(0, 0, columns)
    STATE[COLUMN_TABLES] = 0 if rows == columns else 3 * PART
    if rows != columns:
        fill_parts(3 * PART, 2, rows)
    for goal in range(GOALS):
        SOLVED[goal] = 0
    clear_cache()


def in_view(exponent: int, action: int, cell: int) -> int:
    shift: int = VIEW_SHIFTS[action * SMALL_CELLS + cell] & 63
    return (exponent & 15) << shift & PART**3 - 1


def with_tile(views: Views, cell: int, exponent: int) -> Views:
    return (
        views[0] | in_view(exponent, 0, cell & 15),
        views[1] | in_view(exponent, 1, cell & 15),
        views[2] | in_view(exponent, 2, cell & 15),
        views[3] | in_view(exponent, 3, cell & 15),
    )


def unpack(key: int, layer: int) -> tuple[Views, int]:
    """A board's views, and a bit for each of its empty cells."""
    board = key * UNSCRAMBLE & LOW_32
    views, empty, rest = (0, 0, 0, 0), 0, layer & 0xFFFF
    for cell in range(SMALL_CELLS):
        if cell < STATE[CELLS] and KEY_SHIFTS[cell] < KEY_BITS:
            exponent = board >> (KEY_SHIFTS[cell] & 31) & 15
            views = with_tile(views, cell, exponent)
            empty |= (exponent == 0) << cell
            rest = rest - (1 << exponent >> 1) & 0xFFFF
    if STATE[CELLS] == SMALL_CELLS:
        views = with_tile(views, CENTRE, rest.bit_length())
        empty |= (rest == 0) << CENTRE
    return views, empty


def least_image(first: int, second: int, third: int, pair: int) -> int:
    images: int = IMAGES[4 * first + pair] | IMAGES[4 * second + pair] | IMAGES[4 * third + pair]
    return min(images & LOW_32, images >> KEY_BITS)


def move_value(view: int, action: int, layer: int, goal: int, value_of: ValueOf) -> int:
    """The value of the slide that a view stands for."""
    start = STATE[COLUMN_TABLES] & 3 * PART if action >= 2 else 0
    first = start + (view & PART - 1)
    second = start + PART + (view >> PART_BITS & PART - 1)
    third = start + 2 * PART + (view >> 2 * PART_BITS & PART - 1)
    made = MADE[first] | MADE[second] | MADE[third]
    if not made:
        return NOT_POSSIBLE
    if goal and made >> (goal & 15):
        return CERTAIN
    image = min(
        min(least_image(first, second, third, 0), least_image(first, second, third, 1)),
        min(least_image(first, second, third, 2), least_image(first, second, third, 3)),
    )
    points: int = 0 if goal else POINTS[first] + POINTS[second] + POINTS[third]
    return points * POINT + value_of(image * SCRAMBLE & LOW_32, layer, goal)


def mean_over_spawns(key: int, layer: int, goal: int, value_of: ValueOf) -> int:
    """A board's value: the mean, over its spawns, of the best move's."""
    views, empty = unpack(key, layer)
    mean, is_certain = 0.0, True
    for exponent in range(1, 3):
        total, left, following = 0, empty if CHANCES[exponent] else 0, layer + exponent
        while left:
            cell = (left ^ left - 1).bit_count() - 1  # This is the lowest bit that is set.
            left &= left - 1
            spawned = with_tile(views, cell, exponent)
            best = max(0, move_value(spawned[0], 0, following, goal, value_of))
            best = max(best, move_value(spawned[1], 1, following, goal, value_of))
            best = max(best, move_value(spawned[2], 2, following, goal, value_of))
            best = max(best, move_value(spawned[3], 3, following, goal, value_of))
            total += best
            is_certain &= best == CERTAIN
        mean += CHANCES[exponent] * total
    # Rounding must make no chance certain, and none impossible.
    rounded = max(int(mean / empty.bit_count() + 0.5), int(mean > 0))
    return CERTAIN if is_certain else min(rounded, CERTAIN - 1)


def slot_of(key: int, layer: int) -> int:
    """The place in IN_HAND that has this key, or else is free for it."""
    bits: int = STATE[SLOT_BITS] & 31
    slot = (key & LOW_32) >> KEY_BITS - bits
    while True:
        place = 2 * ((layer & 3) * SLOTS + (slot & SLOTS - 1))
        if IN_HAND[place] == key or not IN_HAND[place]:
            return place
        slot = slot + 1 & (1 << bits) - 1


def note(key: int, layer: int, goal: int) -> int:
    """Put a board in its layer. It has no value yet."""
    IN_HAND[slot_of(key, layer)] = key
    return 0


def value_in_hand(key: int, layer: int, goal: int) -> int:
    value: int = IN_HAND[slot_of(key, layer) + 1]
    return value


def clear_table(layer: int) -> None:
    for slot in range(1 << (STATE[SLOT_BITS] & 31)):
        IN_HAND[2 * ((layer & 3) * SLOTS + (slot & SLOTS - 1))] = 0


def begin(goal: int) -> None:
    """Start on a goal, from every opening. Then `collect` takes each layer from 2 up."""
    end = 0
    for other in range(GOALS):
        end = max(end, SOLVED[other])
    STATE[NEXT_KEY] = STATE[NEXT_KEPT] = end
    for layer in range(LAYERS):
        KEPT_COUNTS[goal * LAYERS + layer] = 0
    for layer in range(4):
        clear_table(layer)
    # A spawn is a number: twice its cell, plus 1 if it is a 4.
    for one in range(2 * STATE[CELLS]):
        for other in range(one & ~1):
            first, second = 1 + (one & 1), 1 + (other & 1)
            for action in range(4 if CHANCES[first] and CHANCES[second] else 0):
                view = in_view(first, action, one >> 1) | in_view(second, action, other >> 1)
                move_value(view, action, first + second, goal, note)


def collect(layer: int, goal: int, keep: int) -> int:
    """List a layer's boards, and note those that follow them. Returns how many it has."""
    first = end = STATE[NEXT_KEY]
    for slot in range(1 << (STATE[SLOT_BITS] & 31)):
        key = IN_HAND[2 * ((layer & 3) * SLOTS + (slot & SLOTS - 1))]
        if key:  # The slots are nearly in order, so sorting by insertion is quick.
            at, end = end, end + 1
            while at > first and KEYS[at - 1] > key:
                KEYS[at] = KEYS[at - 1]
                at -= 1
            KEYS[at] = key
    clear_table(layer)
    FIRSTS[layer], COUNTS[layer], STATE[NEXT_KEY] = first, end - first, end
    if keep:
        KEPT_FIRSTS[goal * LAYERS + layer] = STATE[NEXT_KEPT]
        KEPT_COUNTS[goal * LAYERS + layer] = end - first
        STATE[NEXT_KEPT] += end - first
    for at in range(first, end):
        mean_over_spawns(KEYS[at], layer, goal, note)
    return int(end - first)


def weigh(layer: int, goal: int) -> None:
    """Value a layer's boards. The two layers above it must have been weighed last."""
    clear_table(layer)
    for at in range(COUNTS[layer]):
        key = KEYS[FIRSTS[layer] + at]
        value = mean_over_spawns(key, layer, goal, value_in_hand)
        place = slot_of(key, layer)
        IN_HAND[place], IN_HAND[place + 1] = key, value
        if KEPT_COUNTS[goal * LAYERS + layer]:
            kept_values()[KEPT_FIRSTS[goal * LAYERS + layer] + at] = value


def finish(goal: int) -> float:
    """Drop the layers that are not kept. Returns the value of the opening."""
    for layer in range(LAYERS):
        for at in range(KEPT_COUNTS[goal * LAYERS + layer]):
            KEYS[KEPT_FIRSTS[goal * LAYERS + layer] + at] = KEYS[FIRSTS[layer] + at]
    SOLVED[goal] = max(STATE[NEXT_KEPT], 1)
    look_ahead_from(0)
    total = 0.0
    for cell in range(STATE[CELLS]):
        for exponent in range(1, 3):
            if CHANCES[exponent]:  # An opening is a board with one tile, and a spawn.
                key = in_key(exponent, 0, cell) * SCRAMBLE & LOW_32
                total += CHANCES[exponent] * any_value(key, exponent, goal)
    return float(total / STATE[CELLS])


def place_of(key: int, keys: Any, first: int, count: int) -> int:
    """Where a sorted layer has a key, or UNKNOWN."""
    while count > 1:
        half = count >> 1
        first += half if keys[first + half] <= key else 0
        count -= half
    return first if count and keys[first] == key else UNKNOWN


def clear_cache() -> None:
    STATE[CACHED] = 0
    for slot in range(CACHE_SLOTS):
        NAMES[slot] = 0


def look_ahead_from(layer: int) -> None:
    """Get ready for `any_value`. What it cached after giving up is wrong."""
    if STATE[GAVE_UP] or STATE[CACHED] > CACHE_SLOTS // 2:
        clear_cache()
    STATE[GAVE_UP], STATE[LAST_LAYER] = 0, layer + MAX_AHEAD


def any_value(key: int, layer: int, goal: int) -> int:
    """A board's value, from a kept layer, from the cache, or else from the boards after it."""
    if layer < LAYERS:
        kept = goal * LAYERS + layer
        place = place_of(key, KEYS, KEPT_FIRSTS[kept], KEPT_COUNTS[kept])
        if place != UNKNOWN:
            return int(kept_values()[place])
    name = (layer * GOALS + goal) << KEY_BITS | key
    slot = (name >> KEY_BITS) * SCRAMBLE + (key >> KEY_BITS - CACHE_BITS) & CACHE_SLOTS - 1
    while NAMES[slot] and NAMES[slot] != name:
        slot = slot + 1 & CACHE_SLOTS - 1
    if not NAMES[slot]:
        if STATE[GAVE_UP] or STATE[CACHED] > CACHE_SLOTS * 7 // 8 or layer > STATE[LAST_LAYER]:
            STATE[GAVE_UP] = 1
            return 0
        NAMES[slot] = name
        STATE[CACHED] += 1
        CACHE[slot] = mean_over_spawns(key, layer, goal, any_value)
    return int(CACHE[slot])


def rate(action: int, goal: int) -> int:
    """The value of left, right, up or down on GRID, for a solved goal that it has not made.

    It is UNKNOWN if too many of the boards that follow it are in no game from an opening.
    """
    view = layer = 0
    for cell in range(STATE[CELLS]):
        view |= in_view(GRID[cell], action, cell)
        layer += 1 << (GRID[cell] & 15) >> 1
    look_ahead_from(layer)
    value = move_value(view, action, layer, goal, any_value)
    return UNKNOWN if STATE[GAVE_UP] else value


KERNEL = Kernel(
    "perfect",
    entries=[set_rules, begin, collect, weigh, finish, rate],
    shared=[KEY_SHIFTS, VIEW_SHIFTS, GRID, KEYS, VALUES, KEPT_FIRSTS, KEPT_COUNTS, SOLVED],
    private=[STATE, CHANCES, MADE, POINTS, IMAGES, IN_HAND, FIRSTS, COUNTS, NAMES, CACHE],
)
