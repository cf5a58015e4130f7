"""No-spawn puzzles: merge every tile into one, in as few moves as the solver needs.

A puzzle is the first deal from its seed that meets its level. That depends on the random
generator and on facts about the grid, never on the order of a search, so that a date gives the
same puzzle in every runtime and release. This file also runs under MicroPython.
"""

from py2048.game import rng
from py2048.game.days import read_day, seed_of
from py2048.game.grid import tile_of
from py2048.game.rules import CLASSIC
from py2048.solver.strategy import GREEDY, NEAREST, UNLIMITED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

    from py2048.solver.strategy import Walker

CELLS = CLASSIC.cell_count
DAILY_LEVEL = "medium"


class Puzzle:
    """`target` is the largest tile that `cells` can make, and `par` the fewest moves to it."""

    def __init__(self, cells: tuple[int, ...], target: int, par: int) -> None:
        self.cells = cells
        self.target = target
        self.par = par


class Level:
    def __init__(self, pars: range, tile_counts: range, goals: range, steepness: int) -> None:
        self.pars = pars
        self.tile_counts = tile_counts
        self.goals = goals  # These are the exponents that the target may have.
        # A steeper level deals more unequal tiles, which take more moves.
        self.steepness = steepness


LEVELS = {
    "easy": Level(range(4, 8), range(6, 9), range(6, 9), 1),
    "medium": Level(range(8, 15), range(9, 11), range(8, 11), 2),
    "hard": Level(range(15, 36), range(12, 13), range(10, 12), 30),
}


def daily(walker: "Walker", day: str) -> "Generator[None, None, Puzzle]":
    """Return the puzzle for a date such as "2026-12-25". Yields while working."""
    return endless(walker, DAILY_LEVEL, seed_of(read_day(day)))


def endless(walker: "Walker", level: str, seed: int) -> "Generator[None, None, Puzzle]":
    """Return the puzzle for a level and a seed. Yields while working."""
    if level not in LEVELS:
        raise ValueError(f"The level is easy, medium or hard, not {level!r}.")
    if not isinstance(seed, int) or not 0 <= seed <= rng.MAX_SEED:
        raise ValueError(f"The seed is a whole number from 0 to {rng.MAX_SEED}, not {seed!r}.")
    return _set_puzzle(walker, LEVELS[level], _Dice(seed))


class _Dice:
    def __init__(self, seed: int) -> None:
        self._state = rng.first_state(seed, rng.PUZZLE_STREAM)

    def below(self, count: int) -> int:
        self._state = rng.advance(self._state)
        return rng.pick(self._state, count)

    def among(self, choices: "Sequence[int]") -> int:
        return choices[self.below(len(choices))]


def _set_puzzle(walker: "Walker", level: Level, dice: _Dice) -> "Generator[None, None, Puzzle]":
    while True:
        goal = dice.among(level.goals)
        start = _deal(goal, level, dice)
        par = yield from _fewest_moves(walker, start, NEAREST, goal, level.pars[-1])
        if par in level.pars and not (yield from _fewest_moves(walker, start, GREEDY, goal, par)):
            return Puzzle(tuple([tile_of(exponent) for exponent in start]), tile_of(goal), par)


def _deal(goal: int, level: Level, dice: _Dice) -> bytes:
    """Split the target in halves, and halves again, and scatter the tiles."""
    tiles, count = [goal], dice.among(level.tile_counts)
    while len(tiles) < count:
        splittable = [exponent for exponent in tiles if exponent > 1]
        whole = min(dice.among(splittable) for _ in range(level.steepness))
        tiles.remove(whole)
        tiles += [whole - 1] * 2
    tiles += [0] * (CELLS - count)
    return bytes([tiles.pop(dice.below(len(tiles))) for _ in range(CELLS)])


def _fewest_moves(
    walker: "Walker", start: bytes, order: int, goal: int, max_moves: int
) -> "Generator[None, None, int]":
    """Return the fewest moves in which this kind of walk makes the goal, or 0 past `max_moves`."""
    walker.begin(start, CLASSIC, order, goal, max_moves, 0)
    yield None
    while walker.advance(UNLIMITED) is None:
        yield None
    return len(walker.route()) if walker.top == goal else 0
