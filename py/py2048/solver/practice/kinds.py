"""Search for 4x4 grids of one kind, such as those that take many moves. See `generate --kind`."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random

from py2048.solver.grids import Cells
from py2048.solver.packed import EMPTY, pack
from py2048.solver.practice.bugs import MAX_SHORT_DEPTH
from py2048.solver.practice.imitation import (
    NO_BUG,
    TooManyPositionsError,
    bound_of,
    levels,
)
from py2048.solver.practice.squares import rows_of
from py2048.solver.search import final, search, solve

CELLS = 16
BOUND = 2048  # No tile and no answer is larger than the game's own goal.
MIN_LONG_MOVES = MAX_SHORT_DEPTH + 1
MIN_WIDE_POSITIONS = 10_000
MIN_BELOW_BOUND_POSITIONS = 20  # A grid with fewer is simply stuck.
MIN_CRAMPED_MOVES = 10  # A long grid has only one empty cell for its first so many moves.
MAX_LONG_POSITIONS = 3000  # Grids with more positions are slow to measure, and seldom long.
MAX_STEPS_WITHOUT_GAIN = 60
DEALS = 12  # A climb starts from the best of so many grids.


def generate(kind: str, seed: int) -> Iterator[Cells]:
    """Yield different grids of one kind, without end."""
    dice = Random(seed)
    seen = set()
    while True:
        cells = KINDS[kind](dice)
        if cells not in seen:
            seen.add(cells)
            yield cells


def below_bound_grid(dice: Random) -> Cells:
    """Find a grid that cannot make the tile that its sum allows."""

    def positions(cells: Cells) -> int:
        answer = final(search(rows_of(cells), shorten=False))
        return answer.positions if answer.tile < answer.bound else 0

    return _climb(dice, _crowded, positions, MIN_BELOW_BOUND_POSITIONS)


def long_grid(dice: Random) -> Cells:
    """Find a grid whose largest tile takes at least MIN_LONG_MOVES moves."""
    return _climb(dice, _ladder, _length, MIN_LONG_MOVES)


def wide_grid(dice: Random, positions: int = MIN_WIDE_POSITIONS) -> Cells:
    """Find a grid on which a breadth-first search meets at least so many positions."""
    return _climb(dice, _halved, lambda cells: solve(rows_of(cells)).positions, positions)


def random_grid(dice: Random) -> Cells:
    """Deal tiles up to 128, and leave about a quarter of the cells empty."""
    return tuple(0 if dice.random() < 0.25 else 2 << dice.randrange(7) for _ in range(CELLS))


def sparse_grid(dice: Random) -> Cells:
    """Deal a few small tiles that add up to a power of two, with wide gaps between them."""
    return _split(dice.choice([16, 32]), dice.randrange(5, 8), dice)


KINDS: dict[str, Callable[[Random], Cells]] = {
    "below-bound": below_bound_grid,
    "long": long_grid,
    "wide": wide_grid,
    "random": random_grid,
}


def _length(cells: Cells) -> int:
    """Return the fewest moves to the tile-sum bound, or less for a grid that shows no promise.

    A grid with one empty cell has very few positions, so the moves that it spends that way are
    quick to count. If they are too few, or the bound is not found, that count is the result.
    """
    start = pack(cells)
    goal, cramped = bound_of(start), 0
    with suppress(TooManyPositionsError):
        for moves, level in enumerate(levels(NO_BUG, start, MAX_LONG_POSITIONS), 1):
            joined = b"".join(level)
            if goal in joined:
                return moves
            if not cramped and joined.count(EMPTY) > len(level):
                cramped = moves
                if cramped < MIN_CRAMPED_MOVES:
                    break
    return min(cramped, MIN_CRAMPED_MOVES)


def _climb(
    dice: Random, deal: Callable[[Random], Cells], measure: Callable[[Cells], int], needed: int
) -> Cells:
    """Swap tiles while the measure does not fall, and deal again when it stops rising."""
    while True:
        best, cells = max((measure(cells), cells) for cells in map(deal, [dice] * DEALS))
        steps = 0
        while 0 < best < needed and steps < MAX_STEPS_WITHOUT_GAIN:
            candidate = _swapped(cells, dice)
            reached = measure(candidate)
            steps = 0 if reached > best else steps + 1
            if reached >= best:
                cells, best = candidate, reached
        if best >= needed:
            return cells


def _crowded(dice: Random) -> Cells:
    """Deal a full grid of many different tiles, nearly all of which must merge to reach BOUND."""
    tiles = [2 << exponent for exponent in range(10)]
    while True:
        cells = tuple(dice.choices(tiles, k=CELLS))
        if BOUND <= sum(cells) <= BOUND + BOUND // 32:
            return cells


def _ladder(dice: Random) -> Cells:
    """Deal one of each tile from 2 to 1024, which must merge in turn, and five small tiles."""
    tiles = [2 << exponent for exponent in range(10)] + dice.choices([2, 4, 8, 16], k=5)
    return (*dice.sample(tiles, len(tiles)), 0)


def _halved(dice: Random) -> Cells:
    """Deal a full grid whose tiles add up to a power of two, so that all of them must merge."""
    return _split(BOUND >> dice.randrange(3), CELLS, dice)


def _split(total: int, count: int, dice: Random) -> Cells:
    """Split a tile in halves, and halves again, until there are `count`. Then scatter them."""
    tiles = [total]
    while len(tiles) < count:
        whole = min(dice.choices([tile for tile in tiles if tile > 2], k=2))
        tiles.remove(whole)
        tiles += [whole // 2] * 2
    return tuple(dice.sample(tiles + [0] * (CELLS - count), CELLS))


def _swapped(cells: Cells, dice: Random) -> Cells:
    tiles = list(cells)
    first, second = dice.sample(range(CELLS), 2)
    tiles[first], tiles[second] = tiles[second], tiles[first]
    return tuple(tiles)
