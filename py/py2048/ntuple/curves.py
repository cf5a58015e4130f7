"""From what a network says that a board is worth, to the coach's chance from there.

The networks learned with no search, so they underrate what one can save. A curve for each part of
the game corrects that. `coaching.calibrating` fits the curves. The functions are in the subset.
"""

import json
from array import array

from py2048 import data_files

FILE = "coaching/calibration.json"
HEALTHY = 1 << 16  # A board with room and order has about this worth.
CERTAIN = 1 << 30  # A chance is a share of this.

# Each part of the game begins at this sum of the tiles.
PART_STARTS = (0, 512, 2048, 4096, 6400)
ENDGAME = 4  # In this part, the endgame's network is asked.
# A curve is straight between these worths, and level beyond the first and the last.
KNOTS = tuple(
    round(share * HEALTHY)
    for share in (0, 0.06, 0.125, 0.25, 0.375, 0.5, 0.625, 0.7, 0.775, 0.85, 0.9, 0.95, 0.98, 1, 2)
)
_FITTED = json.loads(data_files.read(FILE))["curves"]
CURVES: "array[int]" = array(
    "i", [round(chance * CERTAIN) for curve in _FITTED for chance in curve]
)


def part_of(tile_sum: int) -> int:
    part = 0
    for at, start in enumerate(PART_STARTS):
        if tile_sum >= start:
            part = at
    return part


def chance_of(part: int, worth: int) -> int:
    """Read a part's curve. The result is above 0 and below CERTAIN."""
    worth = min(max(worth, KNOTS[0]), KNOTS[-1])
    knot = len(KNOTS) - 2
    while worth < KNOTS[knot]:
        knot -= 1
    low, high = CURVES[part * len(KNOTS) + knot], CURVES[part * len(KNOTS) + knot + 1]
    return low + (high - low) * (worth - KNOTS[knot]) // (KNOTS[knot + 1] - KNOTS[knot])


def worth_of(part: int, chance: int) -> int:
    """Read a part's curve backward."""
    first = part * len(KNOTS)
    chance = min(max(chance, CURVES[first]), CURVES[first + len(KNOTS) - 1])
    knot = len(KNOTS) - 2
    while chance < CURVES[first + knot]:
        knot -= 1
    low, high = CURVES[first + knot], CURVES[first + knot + 1]
    return KNOTS[knot] + (KNOTS[knot + 1] - KNOTS[knot]) * (chance - low) // (high - low)
