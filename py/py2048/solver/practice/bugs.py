"""The table of wrong solutions. `generate` catches every row, and `check` names those that fit.

To add one, add a row to BUGS. A row differs from a right solution only in the fields that it sets.
Rows that share a name are ways of making the same mistake.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

from py2048.game.grid import DIRECTIONS, DOWN, LEFT, RIGHT, UP
from py2048.solver.practice import wrong_slides
from py2048.solver.strategy import UNLIMITED

MAX_SHORT_DEPTH = 40  # The tests catch every limit on depth up to this one.
SHORT_GAME = 10  # The most moves in which a wasted move is easy to detect.
MAX_UNRESTORED = 6  # A search that does not restore its board is imitated up to this many moves.


class Move(NamedTuple):
    """A slide that a search is about to try. `previous` is the direction before it, or 0."""

    direction: int
    previous: int
    merges: bool


class Bug(NamedTuple):
    """A solution with one mistake.

    `name` completes the sentence "Your answers are those of a solution that ...".
    `slide` is its wrong way to slide a line, which it uses in `directions`.
    `tries` says which moves its search follows, if that is not all of them.
    `adds_tiles` says that this slide raises the sum of the tiles.
    `depth` is how deep it searches: to the problem's limit, one move past that limit, or to some
    smaller or larger number of moves, which `check` works out from the answers. `moves` fixes it.
    `restores` says which board its depth-first search goes back to before it tries another move:
    the right one, none, or the one that was saved last at any depth. With either mistake, the
    answer depends on the `order` in which it tries the directions.
    `prints` is the number that it gives as its answer:

        largest     the largest tile that it meets, as a right solution does
        moved       the largest tile on a grid that a move has changed, or 0
        merged      the largest tile that a merge has made, or 0
        bound       the largest power of two within the sum of the tiles
        record      the largest tile that it has met in this grid or an earlier one

    `sought_up_to` is for a bug that shows only under a limit on moves. It is the highest limit for
    which `generate` looks for that bug.
    """

    name: str
    slide: Callable[[list[int]], list[int]] | None = None
    directions: tuple[int, ...] = DIRECTIONS
    tries: Callable[[Move], bool] | None = None
    adds_tiles: bool = False
    depth: Literal["limit", "past", "short", "deep"] = "limit"
    moves: int | None = None
    restores: Literal["right", "none", "last"] = "right"
    order: tuple[int, ...] = DIRECTIONS
    prints: Literal["largest", "moved", "merged", "bound", "record"] = "largest"
    sought_up_to: int = UNLIMITED


_OPPOSITE = {LEFT: RIGHT, RIGHT: LEFT, UP: DOWN, DOWN: UP}
_UNCLEARED = "never clears the tile that a merge absorbs"

BUGS = (
    Bug("merges a tile twice in one move", wrong_slides.merging_into_the_next),
    Bug("keeps merging until no neighbours are equal", wrong_slides.merging_into_the_previous),
    Bug(
        "merges from the wrong end on right and down",
        wrong_slides.merging_from_the_far_end,
        (RIGHT, DOWN),
    ),
    Bug(
        "merges from the wrong end on left and up",
        wrong_slides.merging_from_the_far_end,
        (LEFT, UP),
    ),
    Bug("merges from the wrong end in every direction", wrong_slides.merging_from_the_far_end),
    Bug("merges before sliding, so never across a gap", wrong_slides.merging_before_sliding),
    Bug("leaves gaps after a merge", wrong_slides.leaving_gaps),
    Bug("merges only one pair in a line", wrong_slides.merging_one_pair),
    Bug("merges equal tiles past a different one", wrong_slides.merging_past_other_tiles),
    Bug("moves each tile by one cell only", wrong_slides.moving_one_cell),
    Bug(_UNCLEARED, wrong_slides.keeping_the_absorbed_tile, adds_tiles=True),
    Bug(_UNCLEARED, wrong_slides.merging_the_absorbed_tile_again, adds_tiles=True),
    Bug(_UNCLEARED, wrong_slides.leaving_the_absorbed_tile_behind, adds_tiles=True),
    Bug("never slides left", wrong_slides.not_moving, (LEFT,)),
    Bug("never slides right", wrong_slides.not_moving, (RIGHT,)),
    Bug("never slides up", wrong_slides.not_moving, (UP,)),
    Bug("never slides down", wrong_slides.not_moving, (DOWN,)),
    Bug("tries only moves that merge", tries=lambda move: move.merges),
    Bug(
        "tries only first moves that merge",
        tries=lambda move: move.merges or move.previous != 0,
    ),
    Bug(
        "follows each move only with one across it",
        tries=lambda move: move.previous not in (move.direction, _OPPOSITE[move.direction]),
        sought_up_to=SHORT_GAME,
    ),
    Bug(
        "never repeats a direction",
        tries=lambda move: move.direction != move.previous,
        sought_up_to=SHORT_GAME,
    ),
    Bug(
        "never reverses a move",
        tries=lambda move: _OPPOSITE[move.direction] != move.previous,
        sought_up_to=SHORT_GAME,
    ),
    Bug("limits the depth of its search", depth="short"),
    Bug("makes one move too many", depth="past", sought_up_to=MAX_SHORT_DEPTH),
    Bug("searches too deep", depth="deep", sought_up_to=SHORT_GAME),
    Bug("does not restore the board after a move", restores="none", sought_up_to=MAX_UNRESTORED),
    Bug("shares one backup board between all depths", restores="last", sought_up_to=MAX_UNRESTORED),
    Bug("ignores the starting position", prints="moved"),
    Bug("counts only merged tiles, and ignores those of the starting position", prints="merged"),
    Bug("prints the largest power of two within the tile sum", prints="bound"),
    Bug("keeps its best tile from one grid to the next", prints="record"),
)
