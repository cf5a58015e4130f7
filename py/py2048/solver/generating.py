"""Search for 4x4 grids of the kinds that break solutions to the contest problem."""

from collections.abc import Callable, Iterator
from itertools import cycle
from random import Random

from py2048.solver.grids import Cells, rows_of
from py2048.solver.search import final, search, solve

CELLS = 16
BOUND = 2048  # so that no tile and no answer is larger than the game's own goal
MIN_LONG_MOVES = 40
MIN_WIDE_POSITIONS = 10_000
MIN_BELOW_BOUND_POSITIONS = 20  # fewer would be a grid that is simply stuck
MAX_STEPS_WITHOUT_GAIN = 40
DEALS = 12  # a climb starts from the best of so many


def generate(kinds: list[str], seed: int) -> Iterator[Cells]:
    """Different grids without end, of each of `kinds` in turn."""
    dice = Random(seed)
    seen = set()
    for kind in cycle(kinds):
        while (cells := KINDS[kind](dice)) in seen:
            pass
        seen.add(cells)
        yield cells


def _below_bound(dice: Random) -> Cells:
    def positions(cells: Cells) -> int:
        answer = final(search(rows_of(cells), shorten=False))
        return answer.positions if answer.tile < answer.bound else 0

    return _climb(dice, _crowded, positions, MIN_BELOW_BOUND_POSITIONS)


def _long(dice: Random) -> Cells:
    return _climb(dice, _crowded, lambda cells: len(solve(rows_of(cells)).moves), MIN_LONG_MOVES)


def _wide(dice: Random) -> Cells:
    return _climb(dice, _halved, lambda cells: solve(rows_of(cells)).positions, MIN_WIDE_POSITIONS)


def _random(dice: Random) -> Cells:
    return tuple(0 if dice.random() < 0.25 else 2 << dice.randrange(7) for _ in range(CELLS))


KINDS = {"below-bound": _below_bound, "long": _long, "wide": _wide, "random": _random}


def _climb(
    dice: Random, deal: Callable[[Random], Cells], measure: Callable[[Cells], int], needed: int
) -> Cells:
    """Swap tiles while the measure does not fall, and deal again when it stops rising."""
    while True:
        best, cells = max((measure(cells), cells) for cells in map(deal, [dice] * DEALS))
        steps = 0
        while best and steps < MAX_STEPS_WITHOUT_GAIN:
            candidate = _swapped(cells, dice)
            reached = measure(candidate)
            if reached >= needed:
                return candidate
            steps = 0 if reached > best else steps + 1
            if reached >= best:
                cells, best = candidate, reached


def _crowded(dice: Random) -> Cells:
    """A full grid of many different tiles, nearly all of which must merge to reach the bound."""
    while True:
        cells = tuple(2 << dice.randrange(10) for _ in range(CELLS))
        if BOUND <= sum(cells) <= BOUND + BOUND // 32:
            return cells


def _halved(dice: Random) -> Cells:
    """A full grid whose tiles add up to a power of two, so that every one of them must merge."""
    tiles = [BOUND >> dice.randrange(3)]
    while len(tiles) < CELLS:
        whole = min(dice.choices([tile for tile in tiles if tile > 2], k=2))
        tiles.remove(whole)
        tiles += [whole // 2] * 2
    return tuple(dice.sample(tiles, CELLS))


def _swapped(cells: Cells, dice: Random) -> Cells:
    tiles = list(cells)
    first, second = dice.sample(range(CELLS), 2)
    tiles[first], tiles[second] = tiles[second], tiles[first]
    return tuple(tiles)
