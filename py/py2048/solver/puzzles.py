"""No-spawn puzzles: merge every tile into one, in as few moves as the solver needs.

A puzzle is the first deal from its seed that meets its level. That depends on the random
generator and on facts about the grid, never on the order of a search, so that a date gives the
same puzzle in every runtime and release.
"""

from collections.abc import Generator, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from py2048.game import rng
from py2048.solver.grids import Cells
from py2048.solver.packed import slide_all, tile_of, unpack
from py2048.solver.walks import Tree, next_level

CELLS = 16
DAILY_LEVEL = "medium"


class Puzzle(NamedTuple):
    """`target` is the largest tile that `cells` can make, and `par` the fewest moves to it."""

    cells: Cells
    target: int
    par: int


class Level(NamedTuple):
    pars: range
    tile_counts: range
    goals: range  # exponents of the target
    steepness: int  # higher deals a longer staircase of unequal tiles, which takes more moves


LEVELS = {
    "easy": Level(range(4, 8), range(6, 9), range(6, 9), 1),
    "medium": Level(range(8, 15), range(9, 11), range(8, 11), 2),
    "hard": Level(range(15, 36), range(12, 13), range(10, 12), 30),
}


def daily(day: str) -> Iterator[Puzzle | None]:
    """The puzzle for a date such as "2026-12-25". Yields None while working, then the Puzzle."""
    try:
        when = date.fromisoformat(day)
    except ValueError:
        raise ValueError(f"{day!r} is not a date such as 2026-12-25.") from None
    return endless(DAILY_LEVEL, when.year * 10_000 + when.month * 100 + when.day)


def endless(level: str, seed: int) -> Iterator[Puzzle | None]:
    """The puzzle for a level and a seed. Yields None while working, then the Puzzle."""
    if level not in LEVELS:
        raise ValueError(f"The level is easy, medium or hard, not {level!r}.")
    if not isinstance(seed, int) or not 0 <= seed <= rng.MAX_SEED:
        raise ValueError(f"The seed is a whole number from 0 to {rng.MAX_SEED}, not {seed!r}.")
    return _set_puzzle(LEVELS[level], _Dice(seed))


class _Dice:
    def __init__(self, seed: int) -> None:
        self._state = rng.first_state(seed, rng.PUZZLE_STREAM)

    def below(self, count: int) -> int:
        self._state = rng.advance(self._state)
        return rng.pick(self._state, count)

    def among(self, choices: Sequence[int]) -> int:
        return choices[self.below(len(choices))]


def _set_puzzle(level: Level, dice: _Dice) -> Iterator[Puzzle | None]:
    while True:
        goal = dice.among(level.goals)
        start = _deal(goal, level, dice)
        par = yield from _par(start, goal, level)
        if par in level.pars and not _greed_wins(start, goal, par):
            yield Puzzle(unpack(start), tile_of(goal), par)
            return


def _deal(goal: int, level: Level, dice: _Dice) -> bytes:
    """Split the target in halves, and halves again, and scatter the tiles."""
    tiles, count = [goal], dice.among(level.tile_counts)
    while len(tiles) < count:
        splittable = [exponent for exponent in tiles if exponent > 1]
        whole = min(dice.among(splittable) for _ in range(level.steepness))
        tiles.remove(whole)
        tiles += [whole - 1] * 2
    tiles += [0] * (CELLS - count)
    return bytes(tiles.pop(dice.below(len(tiles))) for _ in range(CELLS))


def _par(start: bytes, goal: int, level: Level) -> Generator[None, None, int]:
    """The fewest moves to the goal, or 0 if that is beyond the level."""
    tree, positions = Tree(start), [start]
    for moves in range(1, level.pars.stop):
        if not positions:
            break
        positions = yield from next_level(tree, positions, goal)
        if tree.top == goal:
            return moves
    return 0


def _greed_wins(start: bytes, goal: int, par: int) -> bool:
    """Whether taking the most points at every move, with ties broken in any way, can make par."""
    positions, seen = [start], {start}
    for _ in range(par):
        slid = slide_all(positions)
        following: set[bytes] = set()
        for place, before in enumerate(positions):
            following.update(_greediest(before, slid[place :: len(positions)]))
        positions = list(following - seen)
        seen |= following
        if not positions:
            return False
    return any(goal in position for position in positions)


def _greediest(before: bytes, slid: list[bytes]) -> list[bytes]:
    merging = [after for after in slid if after.count(0) > before.count(0)]
    if not merging:
        return slid  # every move ties on no points
    most = max(map(_score, merging))
    return [after for after in merging if _score(after) == most]


def _score(position: bytes) -> int:
    """Merging two tiles adds their sum to this total, so it rises by exactly a move's points."""
    return sum([exponent << exponent for exponent in position if exponent])
