"""What the coach's tests share: positions to ask about, and a slow, obvious expectimax."""

import random

from py2048.engine import from_grid
from py2048.game.grid import DIRECTIONS
from py2048.game.rules import rules_of
from shapes import slide_cells

DEAD = (2, 4, 2, 4, 4, 2, 4, 2) * 2
# Right lines up two 16s. After left no spawn can merge, and up and down do nothing.
TRAP = (8, 8, 32, 128, 256, 16, 512, 1024, *DEAD[:8])


def board_of(cells):
    return from_grid(cells[start : start + 4] for start in range(0, 16, 4))


def random_grids(count, size=4, exponents=13, empty=(0, 1, 2, 3, 8)):
    rules = rules_of(size)
    chance = random.Random(rules.rows * 100 + exponents)
    for _ in range(count):
        cells = [
            1 << chance.randint(1, chance.choice((3, exponents))) for _ in range(rules.cell_count)
        ]
        for cell in chance.sample(
            range(rules.cell_count), min(chance.choice(empty), len(cells) - 1)
        ):
            cells[cell] = 0
        yield tuple(cells)


def slides(cells):
    slid = {direction: slide_cells(cells, direction)[0] for direction in DIRECTIONS}
    return {direction: after for direction, after in slid.items() if after != cells}


def expectimax(slid, depth, worth, average, lost, slides=slides, four_costs=2):
    """`average` takes a list of ratings, in which each 2 stands nine times and each 4 once."""
    if depth <= 0:
        return worth(slid)
    outcomes = []
    for cell, tile in enumerate(slid):
        for spawned, times, cost in ((2, 9, 1), (4, 1, four_costs)) if not tile else ():
            afters = slides((*slid[:cell], spawned, *slid[cell + 1 :])).values()
            ratings = [
                expectimax(after, depth - cost, worth, average, lost, slides, four_costs)
                for after in afters
            ]
            outcomes += [max(ratings, default=lost)] * times
    return average(outcomes)


def as_expert(tab):
    """Have a fresh profile start with the expert view turned on."""
    settings = '{"version":1,"hints":"coach"}'
    tab.page.context.add_init_script(
        f"if (location.hostname) localStorage['py2048:settings'] ??= '{settings}'"
    )
    return tab
