from statistics import fmean

import pytest

from coach_cases import TRAP, expectimax, random_grids, slides
from py2048.coaching import simple
from py2048.game.grid import RIGHT, SIZES, size_of
from py2048.game.position import move, opening


def worth(cells):
    size = size_of(cells)
    return simple.worth(tuple(cells[at : at + size] for at in range(0, len(cells), size)))


def slow_ratings(cells, depth):
    slid = slides(cells).items()
    return {way: expectimax(after, depth, worth, fmean, simple.LOST) for way, after in slid}


@pytest.mark.parametrize("size", SIZES)
def test_the_search_equals_plain_expectimax(monkeypatch, size):
    depth = 2 if size < 5 else 1
    monkeypatch.setattr(simple, "MAX_DEPTH", depth)
    for cells in random_grids(6, size, ranks=20, empty=(0, 1, 2)):
        assert simple.rate(cells, 10**6) == pytest.approx(slow_ratings(cells, depth))


def test_a_pass_that_overruns_the_budget_is_dropped():
    cells = opening(6, 1).cells
    assert simple.rate(cells, 100) == slow_ratings(cells, 0)
    assert simple.rate(cells, 2000) == pytest.approx(slow_ratings(cells, 1))


def test_it_avoids_a_move_that_ends_the_game():
    ratings = simple.rate(TRAP, 100)
    assert max(ratings, key=ratings.get) == RIGHT


def test_it_plays_far_better_than_chance():
    position = opening(4, 1)
    while max(position.cells) < 512:
        ratings = simple.rate(position.cells, 200)
        assert ratings, "the game ended early"
        position = move(position, max(ratings, key=ratings.get)).after
