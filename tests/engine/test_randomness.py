"""The generator, as the engine uses it. Seeds are fixed, so these cannot fail by chance."""

import math
from collections import Counter
from itertools import pairwise

import pytest

from engine_cases import cells_of
from py2048.engine import count_empty, place, spawn
from py2048.game.rng import BOT_STREAM, SPAWN_STREAM, advance, first_state, game_seed, pick

SAMPLES = 20_000


def fits(outcomes, chances):
    """Pearson's test, within four standard deviations either way (by Wilson and Hilferty)."""
    counts = Counter(outcomes)
    total, freedom = counts.total(), len(chances) - 1
    chi_squared = sum((counts[key] - total * p) ** 2 / (total * p) for key, p in chances.items())
    variance = 2 / (9 * freedom)
    z = ((chi_squared / freedom) ** (1 / 3) - 1 + variance) / math.sqrt(variance)
    return counts.keys() <= chances.keys() and abs(z) < 4


def independent(pairs):
    return fits(pairs, {(a, b): 1 / 256 for a in range(16) for b in range(16)})


def states(seed, count=SAMPLES, stream=SPAWN_STREAM):
    state = first_state(seed, stream)
    return [state := advance(state) for _ in range(count)]


def chances_of_spawns(board):
    empty = [cell for cell, tile in enumerate(cells_of(board)) if not tile]
    ranks = {1: 0.9, 2: 0.1}
    return {
        place(board, cell, r): p / count_empty(board) for cell in empty for r, p in ranks.items()
    }


@pytest.mark.parametrize("board", [0, 0x9012_0300_1204_0021, 0x1212_2021_1212_0120])
def test_spawn_cells_are_uniform_and_one_in_ten_is_a_four(board):
    assert fits([spawn(board, state) for state in states(1)], chances_of_spawns(board))


def test_first_spawns_of_consecutive_seeds_are_uniform():
    assert fits([spawn(0, states(seed, 1)[0]) for seed in range(SAMPLES)], chances_of_spawns(0))


def test_successive_draws_are_independent():
    assert independent(pairwise(pick(state, 16) for state in states(2)))
    assert independent(pairwise(state % 16 for state in states(2)))


@pytest.mark.parametrize("draw", [1, 2, 20])
@pytest.mark.parametrize(("start", "step"), [(0, 1), (game_seed(1, 0), 1), (0, 1 << 32)])
def test_neighbouring_seeds_are_independent(start, step, draw):
    seeds = range(start, start + step * SAMPLES // 2, step)
    assert independent(pairwise(pick(states(seed, draw)[-1], 16) for seed in seeds))


def test_the_bot_cannot_foresee_spawns():
    def first_draw(seed, stream):
        return pick(states(seed, 1, stream)[0], 16)

    seeds = range(SAMPLES)
    assert independent((first_draw(s, SPAWN_STREAM), first_draw(s, BOT_STREAM)) for s in seeds)


def test_neighbouring_runs_share_no_games():
    starts = sorted(game_seed(run, 0) for run in range(100))
    assert min(later - earlier for earlier, later in pairwise(starts)) > 100_000_000


def test_these_tests_notice_a_weak_generator():
    unscrambled = (pick(advance(seed), 16) for seed in range(SAMPLES))
    assert not independent(pairwise(unscrambled))
    only_twos = [place(0, pick(state, 16), 1) for state in states(1)]
    assert not fits(only_twos, chances_of_spawns(0))
