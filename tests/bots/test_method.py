from statistics import fmean

import pytest

from coach_cases import DEAD, random_grids
from py2048 import simulate
from py2048.bots import method
from py2048.game.grid import DIRECTIONS, LEFT, RIGHT
from py2048.game.rules import USUAL_FOURS
from shapes import SOME_RULES


@pytest.mark.parametrize("rules", SOME_RULES, ids=str)
def test_it_slides_and_rates_as_a_plain_version_does(rules):
    shape, fours = (rules.rows, rules.columns), round(20 * rules.fours)
    spawns = [2] * (20 - fours) + [4] * fours
    for cells in random_grids(4, rules):
        weights = method.best_snake(list(cells), *shape)

        def worth(grid, weights=weights):
            return sum(tile * weight for tile, weight in zip(grid, weights, strict=True))

        for direction in DIRECTIONS:
            slid = rules.slide(cells, direction)[0]
            assert tuple(method.slide(list(cells), *shape, direction)) == slid
            empty = [at for at, tile in enumerate(slid) if not tile]
            spawned = [(*slid[:at], tile, *slid[at + 1 :]) for at in empty for tile in spawns]
            later = [max(map(worth, rules.slides(each).values()), default=0) for each in spawned]
            expected = -1 if slid == cells else fmean(later) + method.NOW * worth(slid)
            rating = method.rate(list(cells), *shape, rules.fours, direction, weights)
            assert rating == pytest.approx(expected)


@pytest.mark.parametrize("rules", SOME_RULES, ids=str)
def test_the_eight_snakes_differ_and_each_step_is_to_a_neighbour(rules):
    snakes = {tuple(method.snake(rules.rows, rules.columns, layout)) for layout in range(8)}
    assert len(snakes) == 8
    for weights in snakes:
        path = sorted(range(rules.cell_count), key=lambda cell, weights=weights: -weights[cell])
        places = [complex(*divmod(cell, rules.columns)) for cell in path]
        assert all(abs(places[at] - places[at - 1]) == 1 for at in range(1, len(places)))


def test_it_takes_the_corner_that_the_player_has_chosen():
    assert method.choose([0] * 12 + [8, 8, 16, 128], 4, 4, USUAL_FOURS) == RIGHT
    assert method.choose([128, 16, 8, 8] + [0] * 12, 4, 4, USUAL_FOURS) == LEFT
    assert method.choose(list(DEAD), 4, 4, USUAL_FOURS) == 0


def test_it_wins_most_of_its_games():
    assert simulate("method", 60, seed=1, threads=1, backend="compiled").reached(2048) > 0.5
