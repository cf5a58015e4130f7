"""From the coach's rating of a move to a chance. These functions are in the subset.

A board's *stage* is its tile sum // 512. A move's *safety* is its chance of any goal, as a share of
the chance that a healthy board of that stage has. `calibrating` fits the tables, and
docs/training.md has the method.
"""

import json
from array import array

from py2048 import data_files
from py2048.bots.coach import ENDGAME_SUM
from py2048.coaching.advice.goals import LAST_GOAL, WINNING_TILE
from py2048.engine.board import empty_cells, slide, tile_sum
from py2048.game.grid import DIRECTIONS

FILE = "coaching/calibration.json"
STAGE = 512
STAGES = LAST_GOAL // STAGE + 1
GOALS = (LAST_GOAL // WINNING_TILE).bit_length()
# The stages from which each curve applies. A low rating costs more as the next large tile nears.
GROUP_STARTS = (0, 2, 8, 12, ENDGAME_SUM // STAGE, 16, 24, 32, 48)
GROUPS = len(GROUP_STARTS)
STEPS = 256  # A curve is stored as this many straight pieces.
SPAWNS_AHEAD = 4  # The risk of losing within this many spawns is worked out exactly.
LEAST_DOUBT = 0.001  # An estimate stays at least this far from 0 and from 1.


def curve(health: float, shape: list[float]) -> float:
    """Rises from 0 to 1 as `health` does (Kumaraswamy's distribution). It is not compiled."""
    return float(1 - (1 - health ** shape[0]) ** shape[1])


_FITTED = json.loads(data_files.read(FILE))
# For each stage, this is the coach's rating of a healthy board.
HEALTHY = array("d", _FITTED["healthy"])
# For each stage and goal, this is the chance that a healthy board gets there.
REACH = array("d", [chance for stage in _FITTED["reach"] for chance in stage])
# Each group of stages has a discount for a risk that is near, and a curve from health to safety.
DISCOUNTS: "array[float]" = array("d", [shape[2] for shape in _FITTED["shapes"]])
CURVES = array(
    "d",
    [curve(min(at / STEPS, 1), shape) for shape in _FITTED["shapes"] for at in range(STEPS + 2)],
)


def stage_of(board: int) -> int:
    return tile_sum(board) // STAGE


def group_of(stage: int) -> int:
    group = -1
    for start in GROUP_STARTS:
        if stage >= start:
            group += 1
    return group


def goal_index(goal: int) -> int:
    return (goal // WINNING_TILE).bit_length() - 1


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


def safety_of(stage: int, alive: float, rating: int, best_rating: int) -> float:
    """A move's safety, from its rating and from `alive`, which is its `survival`.

    Past the last stage, the best move counts as healthy.
    """
    if alive == 0:
        return 0.0
    healthy = HEALTHY[stage] if stage < STAGES else float(best_rating)
    place = min(rating / healthy / alive, 1.0) * STEPS
    group = group_of(stage)
    at = group * (STEPS + 2) + int(place)
    lasting = CURVES[at] + (place - int(place)) * (CURVES[at + 1] - CURVES[at])
    # A risk within a few moves is a sign of more soon after.
    return alive * (1 - DISCOUNTS[group] * (1 - alive)) * lasting


def chance_of(stage: int, alive: float, safety: float, goal: int) -> float:
    """The chance of a goal that the move does not make itself."""
    reach = REACH[stage * GOALS + goal_index(goal)] if stage < STAGES else 1.0
    return min(max(reach * safety, LEAST_DOUBT), alive, 1 - LEAST_DOUBT)
