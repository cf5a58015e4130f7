"""Fitting `ntuple.curves` and the factors of `kernels.chances` to games that the coach plays."""

import functools
import random
from array import array
from typing import Any, NamedTuple

import numpy as np

from py2048.coaching.advice.goals import WINNING_TILE, next_goal
from py2048.coaching.calibrating.trials import Game, Trials, any_move, each, moved
from py2048.coaching.kernels.chances import BAND, BANDS, GOALS
from py2048.engine import is_over, max_tile
from py2048.engine.board import tile_sum
from py2048.game.rng import game_seed
from py2048.ntuple import curves
from py2048.ntuple.curves import ENDGAME, HEALTHY, KNOTS, PART_STARTS, part_of
from py2048.ntuple.endgame import learning

GAMES = 300
SEED = 3102048  # The factors are fitted to the games of this run, which change no move.
PLAYOUTS = 4000  # The curves are fitted to this many, of which half are endgames.
POINTS_AHEAD = 2 * learning.HORIZON  # The endgame's network sees about this far.
# An endgame playout's positions are taken this many moves apart. An earlier one's are taken ever
# further apart, since its danger soon passes.
APART = 8
ENDGAME_GOALS = (8192, 16384, 16384, 32768, 32768)
LEAST_DOUBT, LEAST_CHANCE = 0.0005, 0.01
# A curve always rises, so that the search prefers the better of two safe boards.
LEAST_BENDS = {HEALTHY: 0.04, KNOTS[-1]: 0.002}
ROUNDS, SWEEPS = 4, 1000
FEW = 5  # No factor is fitted to fewer games than this.


class Sample(NamedTuple):
    part: int
    worth: int
    made_goal: bool


def playout(trials: Trials, dice: random.Random, number: int) -> list[Sample]:
    """Have the coach play on to its next goal: from a danger or, in the endgame, from near it."""
    part = min(number % (2 * ENDGAME), ENDGAME)
    if part == ENDGAME:
        board = trials.near_goal(
            dice.choice(ENDGAME_GOALS), dice.random() < 0.7, dice, POINTS_AHEAD
        )
    else:
        board = trials.danger(part and dice.randint(*PART_STARTS[part : part + 2]), dice)
    is_endgame, goal = part == ENDGAME, next_goal(max_tile(board))
    direction = any_move(board, dice)
    met = [(board, trials.worth(board, direction))]
    board = moved(board, direction, dice)
    while not is_over(board) and max_tile(board) < goal:
        met.append((board, trials.worth(board)))
        # Once a game is well past the goal's sum, it can go on for long without making it.
        is_apart = is_endgame and tile_sum(board) < goal + POINTS_AHEAD
        board = trials.play_on(board, dice, APART if is_apart else 2 ** len(met), goal)
    samples = [Sample(part_of(tile_sum(at)), worth, max_tile(board) >= goal) for at, worth in met]
    # An endgame board is worth less for what lies ahead, so only those near a goal will do.
    return [sample for sample in samples if (sample.part == ENDGAME) == is_endgame]


def fit_curve(samples: list[Sample]) -> list[float]:
    """Find the curve with the least squared error, as its chance at each knot.

    The curve rises ever more slowly. The unknowns are how much its slope falls at each knot, and
    each in turn is set to its best value. An error counts for more where the chance is near 0 or 1,
    so each round of the fit weighs the samples by the curve of the round before.
    """
    knots = np.array(KNOTS) / HEALTHY
    worths = np.maximum([sample.worth / HEALTHY for sample in samples], 0)
    failed = np.array([not sample.made_goal for sample in samples], float)
    below = np.maximum(knots - worths[:, None], 0)
    least = np.array([LEAST_BENDS.get(knot, 0) for knot in KNOTS])
    bends, weights = least.copy(), np.ones(len(samples))
    for _ in range(ROUNDS):
        products, wanted = below.T * weights @ below, below.T * weights @ (failed - LEAST_DOUBT)
        for _ in range(SWEEPS):
            for at in np.flatnonzero(products.diagonal()):
                step = (wanted[at] - products[at] @ bends) / products[at, at]
                bends[at] = max(bends[at] + step, least[at])
        doubts = np.clip(below @ bends, LEAST_CHANCE, 1 - LEAST_CHANCE)
        weights = 1 / (doubts * (1 - doubts))
    chances = 1 - LEAST_DOUBT - np.maximum(knots - knots[:, None], 0) @ bends
    # A board that is not yet lost keeps some chance, however poor it looks.
    chances = np.maximum(chances, LEAST_CHANCE * np.arange(1, len(KNOTS) + 1))
    return [round(float(chance), 5) for chance in chances]


def fit_curves(playouts: int, budget: int) -> list[list[float]]:
    """Fit each part's curve, and put them all in use. The playouts are made with straight ones."""
    straight = [min(0.4 + 0.59 * knot / HEALTHY, 0.98 + 0.009 * knot / HEALTHY) for knot in KNOTS]
    _use([straight] * len(PART_STARTS))
    found = each(functools.partial(playout, Trials(budget // 4)), "fit", range(playouts))
    samples = [sample for some in found for sample in some]
    parts = range(len(PART_STARTS))
    fitted = [fit_curve([sample for sample in samples if sample.part == part]) for part in parts]
    _use(fitted)
    return fitted


def _use(fitted: list[list[float]]) -> None:
    chances = [round(chance * curves.CERTAIN) for curve in fitted for chance in curve]
    curves.CURVES[:] = array("i", chances)


def fit_reach(games: list[Game]) -> list[list[float]]:
    """For each band and goal, find the factor that makes the mean chance the share that got there.

    In the last band before a goal the rating is the chance, so the factor is 1.
    """
    reach = [[1.0] * GOALS for _ in range(BANDS)]
    for band in range(BANDS):
        there = [game for game in games if len(game.ratings) > band]
        for index in range(GOALS):
            goal = WINNING_TILE << index
            if (band + 1) * BAND < goal and len(there) >= FEW:
                made = sum(game.tile >= goal for game in there)
                reach[band][index] = round(made / sum(game.ratings[band] for game in there), 4)
    return reach


def whole_games(count: int, budget: int) -> list[Game]:
    trials, seeds = Trials(budget), [game_seed(SEED, game) for game in range(count)]
    return each(lambda _, seed: trials.whole_game(seed), "games", seeds)


def fit(games: int, playouts: int, budget: int) -> dict[str, Any]:
    fitted = fit_curves(playouts, budget)
    reach = fit_reach(whole_games(games, budget))
    return {"games": games, "budget": budget, "curves": fitted, "reach": reach}
