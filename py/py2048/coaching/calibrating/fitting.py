"""Fitting the tables of `kernels.chances` to games that the coach plays."""

import functools
import itertools
import random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from py2048.coaching.advice.goals import LAST_GOAL, WINNING_TILE, next_goal
from py2048.coaching.calibrating import trials
from py2048.coaching.kernels.chances import (
    GOALS,
    GROUPS,
    STAGES,
    group_of,
    stage_of,
)
from py2048.engine import max_tile, slide

Floats = NDArray[np.float64]
# A trial is a goal, a move, and the position that the coach reached from that move.
Trial = tuple[int, list[float], list[float]]

GAMES = 200
LOST_GAMES = 8  # Weak players lose this many games for each game of the coach.
DANGERS = 4  # This many moves are tried from the end of a lost game, and one from its middle.
HORIZON = 600  # After this many moves, a danger has passed or has ended the game.
HEALTHY_PERCENTILE = 95
FEW = 5  # Nothing is fitted to fewer positions than this.
ROUNDS = 5
SHAPES = list(itertools.product(np.geomspace(0.5, 16, 49), np.geomspace(0.5, 1024, 89)))
DISCOUNTS = np.linspace(0, 1, 21)


def describe(board: int, budget: int, direction: int = 0) -> list[float]:
    """A move, by default the coach's, as a row of `Moves`."""
    ratings = trials.ratings_of(board, budget)
    direction = direction or 1 << ratings.index(max(ratings))
    slid, rating = slide(board, direction), ratings[direction.bit_length() - 1]
    alive = trials.survival_of(slid) if rating else 0
    return [stage_of(board), group_of(stage_of(board)), max_tile(slid), rating, alive]


class Moves:
    """Many moves, with the formulas of `kernels.chances` for all of them at once."""

    def __init__(self, rows: list[list[float]]) -> None:
        stage, group, self.tile, self.rating, self.alive = np.array(rows, float).T
        self.stage, self.group = stage.astype(int), group.astype(int)

    def safety(self, healthy: Floats, shapes: Floats) -> Floats:
        health = np.minimum(self.rating / healthy[self.stage] / np.maximum(self.alive, 1e-9), 1)
        first, second, discount = shapes[self.group].T
        lasting = 1 - (1 - health**first) ** second
        return np.asarray(self.alive * (1 - discount * (1 - self.alive)) * lasting)

    def chance(self, healthy: Floats, shapes: Floats, reach: Floats, goals: Floats) -> Floats:
        scale = reach[self.stage, np.log2(goals / WINNING_TILE).astype(int)]
        estimate = np.minimum(scale * self.safety(healthy, shapes), self.alive)
        return np.where(self.tile >= goals, 1, estimate)


def fit_healthy(moves: Moves) -> Floats:
    """The healthy rating of each stage. One that few games reached gets the rating before it."""
    healthy = np.ones(STAGES)
    for stage in range(STAGES):
        ratings = moves.rating[(moves.stage == stage) & (moves.rating > 0)]
        known = len(ratings) >= FEW
        healthy[stage] = np.percentile(ratings, HEALTHY_PERCENTILE) if known else healthy[stage - 1]
    return healthy


def fit_reach(moves: Moves, safety: Floats, final_tiles: Floats) -> Floats:
    """For each stage and goal, the factor that makes the mean chance the share that got there."""
    reach = np.ones((STAGES, GOALS))
    for stage, index in np.ndindex(STAGES, GOALS):
        goal = WINNING_TILE << index
        waiting = (moves.stage == stage) & (moves.tile < goal) & (moves.rating > 0)
        if safety[waiting].sum() >= FEW:
            reach[stage, index] = (final_tiles[waiting] >= goal).sum() / safety[waiting].sum()
    return reach


def try_dangers(dice: random.Random, start: int, budget: int) -> list[Trial]:
    """Have the coach play on from some positions of a game that a weak player lost."""
    lost = trials.careless_game(start, dice) if start else trials.weak_game(dice)
    moves = [*trials.dangers(lost, dice, DANGERS), *trials.dangers(lost[: len(lost) // 2], dice, 1)]
    found = []
    for board, direction in moves:
        goal = next_goal(max_tile(board))
        if goal <= LAST_GOAL:
            first = trials.moved(board, direction, dice)
            end = trials.play_on(first, dice, budget, HORIZON, goal)
            if stage_of(end) < STAGES:
                found.append((goal, describe(board, budget, direction), describe(end, budget)))
    return found


def fit(games: int, budget: int) -> dict[str, Any]:
    def play(dice: random.Random, _: int) -> list[int]:
        return trials.coach_game(trials.new_board(dice), dice, budget)

    played = trials.each(play, "fit games", range(games))
    met = [(board, game[-1]) for game in played for board in game if stage_of(board) < STAGES]
    usual = Moves([describe(board, budget) for board, _ in met])
    final_tiles = np.array([max_tile(last) for _, last in met])

    # Weak bots start from nothing, and careless players from each part of the coach's games.
    parts = [[0], *filter(None, trials.by_part([board for board, _ in met]))]
    dice = random.Random("fit starts")
    starts = [dice.choice(dice.choice(parts)) for _ in range(games * LOST_GAMES)]
    found = trials.each(functools.partial(try_dangers, budget=budget), "fit dangers", starts)
    tried = [[each for some in found for each in some if each[1][1] == n] for n in range(GROUPS)]

    healthy, shapes = fit_healthy(usual), np.array([(1.0, 1.0, 0.0)] * GROUPS)
    for _ in range(ROUNDS):
        reach = fit_reach(usual, usual.safety(healthy, shapes), final_tiles)
        shapes = np.array([fit_shape(group, healthy, shapes, reach) for group in tried])
    return {
        "games": games,
        "dangers": sum(map(len, tried)),
        "budget": budget,
        "healthy": healthy.round().tolist(),
        "shapes": shapes.round(3).tolist(),
        "reach": fit_reach(usual, usual.safety(healthy, shapes), final_tiles).round(3).tolist(),
    }


def fit_shape(
    tried: list[Trial], healthy: Floats, shapes: Floats, reach: Floats
) -> tuple[float, ...]:
    """The curve whose chances before the trials are nearest to the chances after them."""
    if not tried:
        return 1, 1, 0
    goals = np.array([goal for goal, _, _ in tried], float)
    before, after = Moves([each[1] for each in tried]), Moves([each[2] for each in tried])
    wanted = after.chance(healthy, shapes, reach, goals)

    def error(shape: tuple[float, ...]) -> float:
        chances = before.chance(healthy, np.full_like(shapes, shape), reach, goals)
        return float(((chances - wanted) ** 2).sum())

    discount = shapes[before.group[0], 2]
    first, second, _ = min([(*shape, discount) for shape in SHAPES], key=error)
    return min([(first, second, discount) for discount in DISCOUNTS], key=error)
