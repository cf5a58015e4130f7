"""The compiled search must give the interpreted one's answers, to the route and the count."""

import json
import random

import pytest

from light_worker import borrowed
from plain_search import CASES, cases, tight_grid
from py2048.kernels import light
from py2048.solver import compiled, kernel
from py2048.solver.compiled import CompiledWalker
from py2048.solver.kernel import KERNEL as SOLVER
from py2048.solver.strategy import Search
from py2048.solver.walks import InterpretedWalker
from shapes import EVERY_SHAPE, square

HARD = json.loads((CASES / "hard-grids.json").read_text())


def outcome(walker, cells, shorten=True, budget=20_000, rules=None, **options):
    found = Search(walker, tuple(cells), rules or square(cells), budget, **options)
    for _ in found.steps(shorten):
        pass
    return found.tile, found.moves, found.exact, found.shortest, found.positions


def assert_agree(cells, **options):
    with borrowed(SOLVER) as search:
        found = outcome(CompiledWalker(search), cells, **options)
    assert found == outcome(InterpretedWalker(), cells, **options), (cells, options)
    return found


def flat(grid):
    return [tile for row in grid for tile in row]


@pytest.mark.slow
def test_every_known_grid():
    for case in cases("grids.jsonl"):
        tile, moves, *_ = assert_agree(case["cells"])
        assert (tile, len(moves)) == (case["tile"], case["fewest_moves"])
        assert_agree(case["cells"], shorten=False)
    for cells in (*map(flat, HARD.values()), [1 << 30] * 36, [0] * 16):
        assert_agree(cells)


@pytest.mark.parametrize("size", [3, 4, 5, 6])
def test_seeded_grids(size):
    dice = random.Random(size)
    for seed in range(12):
        assert_agree(dice.choices([0, 0, 2, 4, 8, 16, 32, 64], k=size * size), budget=4000)
        tight = flat(tight_grid(size, 9, seed))
        assert_agree(tight)
        assert_agree(tight, target=256)


@pytest.mark.parametrize(
    "rules", [each for each in EVERY_SHAPE if each.rows != each.columns], ids=str
)
def test_rectangles(rules):
    dice = random.Random(rules.shape)
    for max_moves in (None, None, 3):
        cells = dice.choices([0, 0, 2, 4, 8, 16, 32], k=rules.cell_count)
        assert_agree(cells, rules=rules, max_moves=max_moves, budget=3000)


@pytest.mark.parametrize("size", [1, 2, 4, 6, 11, 20])
def test_a_limit_on_moves(size):
    dice = random.Random(size)
    for max_moves in (0, 1, 4, 12):
        cells = dice.choices([0, 2, 4, 8, 16, 32], k=size * size)
        assert_agree(cells, max_moves=max_moves, budget=3000)


@pytest.mark.slow
def test_the_pages_budget_fits_and_a_search_past_it_says_so():
    cells = flat(HARD["past the page's budget"])
    with borrowed(SOLVER) as search:
        *_, positions = outcome(CompiledWalker(search), cells, budget=compiled.BUDGET)
        assert compiled.BUDGET <= positions < kernel.MAX_POSITIONS
        with pytest.raises(light.TooLargeError):
            outcome(CompiledWalker(search), cells, budget=10**7, max_moves=1000)
