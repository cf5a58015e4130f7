from functools import partial
from itertools import pairwise
from statistics import fmean

import pytest

from coach_cases import TRAP, expectimax, random_grids
from light_worker import borrowed
from py2048.coaching.advice import searches
from py2048.coaching.kernels import simple
from py2048.game.grid import LEFT, RIGHT, UP, exponent_of
from py2048.game.position import move, opening
from py2048.game.rules import CLASSIC, rules_of
from shapes import SOME_RULES, square


def rate(cells, budget, rules=None):
    with borrowed(simple.KERNEL) as kernel:
        return searches.simple_ratings(kernel, rules or square(cells), cells, budget)


def worth(cells, rules):
    total = 0
    for line in rules.lines(LEFT) + rules.lines(UP):
        tiles = [cells[cell] for cell in line]
        heights = [exponent_of(tile) ** 3 for tile in tiles]
        steps = [second - first for first, second in pairwise(heights)]
        disorder = min(sum(up for up in steps if up > 0), -sum(down for down in steps if down < 0))
        pairs = sum(first == second for first, second in pairwise(filter(None, tiles)))
        total += 12 * tiles.count(0) + 16 * pairs - 4 * disorder - sum(heights)
    return total


def slow_ratings(cells, depth, rules=None):
    rules = rules or square(cells)

    def average(ratings):
        """Of each cell's ten ratings, the first is for a 2 and the last for a 4."""
        return (1 - rules.fours) * fmean(ratings[::10]) + rules.fours * fmean(ratings[9::10])

    return {
        way: expectimax(
            after, depth, partial(worth, rules=rules), average, simple.LOST, rules.slides
        )
        for way, after in rules.slides(cells).items()
    }


@pytest.mark.parametrize("rules", SOME_RULES, ids=str)
def test_the_search_equals_plain_expectimax(rules):
    depths = []
    for cells in random_grids(6, rules, exponents=20, empty=(0, 1, 2)):
        found = pytest.approx(rate(cells, 400, rules))
        depths.append(
            next(depth for depth in range(7) if slow_ratings(cells, depth, rules) == found)
        )
    assert max(depths) >= 1 + (rules.cell_count <= 16)


def test_a_pass_that_overruns_the_budget_is_dropped():
    cells = opening(rules_of(6), 1).cells
    assert rate(cells, 100) == slow_ratings(cells, 0)
    assert rate(cells, 2000) == pytest.approx(slow_ratings(cells, 1))


def test_it_avoids_a_move_that_ends_the_game():
    ratings = rate(TRAP, 100)
    assert max(ratings, key=ratings.get) == RIGHT


def test_it_plays_far_better_than_chance():
    position = opening(CLASSIC, 1)
    while max(position.cells) < 512:
        ratings = rate(position.cells, 200)
        assert ratings, "the game ended early"
        position = move(position, max(ratings, key=ratings.get)).after
