"""What the rules and the coach's past games add to its rating. These functions are in the subset.

A rating is the chance of a goal that is near. For a distant goal it is multiplied by a factor that
depends on the board's *band*, which is its tile sum // 128.
"""

import json
from array import array

from py2048 import data_files
from py2048.coaching.advice.goals import LAST_GOAL, WINNING_TILE
from py2048.engine.board import empty_cells, slide
from py2048.game.grid import DIRECTIONS
from py2048.ntuple.curves import FILE

BAND = 128
BANDS = LAST_GOAL // BAND
GOALS = (LAST_GOAL // WINNING_TILE).bit_length()
SPAWNS_AHEAD = 4  # The risk of losing within this many spawns is worked out exactly.

# This has the factor at the start of each band, for each goal.
REACH: "array[float]" = array(
    "d", [each for band in json.loads(data_files.read(FILE))["reach"] for each in band]
)


def reach(tile_sum: int, goal: int) -> float:
    """Give the factor for a goal. It changes evenly within a band."""
    band, rest = divmod(tile_sum, BAND)
    if (band + 1) * BAND >= goal:
        return 1.0
    at = band * GOALS + (goal // WINNING_TILE).bit_length() - 1
    return REACH[at] + (REACH[at + GOALS] - REACH[at]) * rest / BAND


def survival(slid: int, spawns: int) -> float:
    """The exact chance of having a move after this many spawns, with the safest moves between."""
    empty = empty_cells(slid)
    count = empty.bit_count()
    if count > spawns:  # A slide never fills a cell, so there will be room.
        return 1.0
    total = 0.0
    while empty:
        two = empty & -empty  # The lowest set bit is a 2 in the last empty cell.
        empty ^= two
        for tile, tenths in ((two, 9), (two << 1, 1)):
            best = 0.0
            for direction in DIRECTIONS:
                after = slide(slid | tile, direction)
                if best < 1 and after != slid | tile:
                    best = max(best, survival(after, spawns - 1))
            total += tenths * best
    return total / (10 * count)
