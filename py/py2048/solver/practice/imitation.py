"""Work out what a wrong solution would answer, by running a search that has its bug.

Positions here are packed, and tiles are exponents, as in solver/packed.py.
"""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import islice

from py2048.game.grid import DIRECTIONS, exponent_of
from py2048.solver.packed import EMPTY, LINE_RULES, MAX_LINES_KEPT, LineRule, unpack
from py2048.solver.practice.bugs import MAX_SHORT_DEPTH, Bug, Move
from py2048.solver.practice.squares import slide_all
from py2048.solver.strategy import MAX_CELLS_EXHAUSTED, UNLIMITED

NO_BUG = Bug("follows the rules")
EMPTIEST_BATCH = 32


class TooManyPositionsError(Exception):
    """The search met more positions than its caller allowed."""


def answer_of(
    bug: Bug,
    start: bytes,
    max_moves: int,
    max_positions: int,
    enough: int = UNLIMITED,
    earlier: int = 0,
) -> int:
    """Return the exponent that a solution with this bug prints, within `max_moves`.

    The search ends once it has made the exponent `enough`. `earlier` is the solution's answer to
    the grid before.
    """
    if bug.prints == "bound":
        return bound_of(start)
    if bug.restores != "right":
        return _largest_without_restoring(bug, start, max_moves)
    if not bug.adds_tiles:
        enough = min(enough, bound_of(start))
    best = 0 if bug.prints in ("moved", "merged") else max(start)
    if bug.prints == "record":
        best = max(best, earlier)
    if best >= enough:
        return best
    for batch in _searched(bug, start, depth_of(bug, max_moves), max_positions):
        if bug.prints == "merged":
            best = max(best, *[_largest_merged(start, position) for position in batch])
        else:
            best = max(best, max(b"".join(batch)))
        if best >= enough:
            break
    return best


def _largest_without_restoring(bug: Bug, start: bytes, max_moves: int) -> int:
    """Search depth-first on one board, which does not go back to where it was before a move."""

    @cache
    def slides(board: bytes) -> dict[int, bytes]:
        return dict(zip(DIRECTIONS, slide_all([board], LINE_RULES)))

    @cache
    def visit(board: bytes, moves: int) -> tuple[bytes, int]:
        """Return the board as the search leaves it, and the largest exponent met."""
        best = max(board)
        for direction in bug.order if moves else ():
            after, largest = visit(slides(board)[direction], moves - 1)
            best = max(best, largest)
            # A shared backup is still right for the last move, as nothing deeper overwrites it.
            if bug.restores == "none" or moves > 1:
                board = after
        return board, best

    return visit(start, max_moves)[1]


def _searched(bug: Bug, start: bytes, depth: int, max_positions: int) -> Iterator[list[bytes]]:
    """Yield the positions within `depth` moves, in batches. Without a limit any order will do."""
    if depth < UNLIMITED or bug.tries:
        return islice(levels(bug, start, max_positions), depth)
    return _at_most(max_positions, _emptiest_first(bug, start))


def _emptiest_first(bug: Bug, start: bytes) -> Iterator[list[bytes]]:
    """Follow merges first, which makes the largest tile far sooner than going level by level."""
    rules = rules_of(bug)
    seen, waiting = {start}, {start.count(EMPTY): [start]}
    while waiting:
        most = max(waiting)
        batch = waiting[most][-EMPTIEST_BATCH:]
        del waiting[most][-EMPTIEST_BATCH:]
        if not waiting[most]:
            del waiting[most]
        new = [each for each in dict.fromkeys(slide_all(batch, rules)) if each not in seen]
        seen.update(new)
        for position in new:
            waiting.setdefault(position.count(EMPTY), []).append(position)
        if new:
            yield new


def max_positions_for(start: bytes) -> int:
    """Return how far to search when checking an output: under a second for each grid."""
    return 200_000 if len(start) <= MAX_CELLS_EXHAUSTED else 1_000_000 // len(start)


def limit_of(max_moves: int | None) -> int:
    """Return a limit on moves as a number. No search comes near UNLIMITED moves."""
    return UNLIMITED if max_moves is None else min(max_moves, UNLIMITED)


def depth_of(bug: Bug, max_moves: int) -> int:
    """Return how many moves the bug makes. Of short depths, this is the hardest to catch."""
    if bug.moves is not None:
        return bug.moves
    if bug.depth == "short":
        return max(min(max_moves - 1, MAX_SHORT_DEPTH), 0)
    return max_moves + {"limit": 0, "past": 1, "deep": 2}[bug.depth]


def levels(bug: Bug, start: bytes, max_positions: int) -> Iterator[list[bytes]]:
    """Yield the new positions that the bug's search meets after one move, after two, and so on."""
    if bug.tries:  # Such a search is several times slower for each position.
        return _at_most(max_positions // 4, _chosen_levels(bug, start))
    return _at_most(max_positions, _whole_levels(bug, start))


def _at_most(max_positions: int, batches: Iterator[list[bytes]]) -> Iterator[list[bytes]]:
    met = 0
    for batch in batches:
        yield batch
        met += len(batch)
        if met > max_positions:
            raise TooManyPositionsError


def _whole_levels(bug: Bug, start: bytes) -> Iterator[list[bytes]]:
    rules = rules_of(bug)
    seen, level = {start}, [start]
    while level := list(set(slide_all(level, rules)) - seen):
        seen.update(level)
        yield level


def _chosen_levels(bug: Bug, start: bytes) -> Iterator[list[bytes]]:
    """A search that skips moves may look at the last direction, so that is part of its state."""
    seen = level = {(start, 0)}
    while True:
        slid = iter(slide_all([position for position, _ in level], rules_of(bug)))
        following = {
            (after, direction)
            for direction in DIRECTIONS
            for (before, previous), after in zip(level, slid)
            if after != before and is_tried(bug, direction, previous, merges(before, after))
        }
        level = following - seen
        if not level:
            return
        seen |= level
        yield [position for position, _ in level]


@cache
def is_tried(bug: Bug, direction: int, previous: int, merging: bool) -> bool:
    """Say whether the bug's search follows such a move."""
    return bug.tries is None or bug.tries(Move(direction, previous, merging))


def merges(before: bytes, after: bytes) -> bool:
    return after.count(EMPTY) > before.count(EMPTY)


@cache
def rules_of(bug: Bug) -> tuple[LineRule, ...]:
    """Return how the bug slides a packed line in each direction, for `slide_all`."""
    return tuple(
        _packed_rule(bug.slide) if bug.slide and direction in bug.directions else rule
        for direction, rule in zip(DIRECTIONS, LINE_RULES)
    )


@cache
def _packed_rule(slide: Callable[[list[int]], list[int]]) -> LineRule:
    @lru_cache(maxsize=MAX_LINES_KEPT)
    def rule(line: bytes) -> bytes:
        return bytes(slide(list(line))).ljust(len(line), EMPTY)

    return rule


def bound_of(position: bytes) -> int:
    """Return the exponent of the largest power of two within the sum of the tiles."""
    return exponent_of(sum(unpack(position)))


def _largest_merged(start: bytes, position: bytes) -> int:
    """The largest tile made on the way is the largest of which there are now more than at first."""
    made = [tile for tile in set(position) if position.count(tile) > start.count(tile)]
    return max(made, default=0)
