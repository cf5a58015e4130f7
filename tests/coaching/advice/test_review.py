from statistics import fmean

import pytest

from coach_cases import TRAP
from light_worker import borrowed
from py2048 import play
from py2048.coaching.advice import searches
from py2048.coaching.advice.goals import BEST, BLUNDER, INACCURATE
from py2048.coaching.advice.review import MAX_POINTS, Assessment, Error
from py2048.coaching.advice.weighing import Weighing
from py2048.coaching.kernels import judging
from py2048.game.grid import LETTERS, UP
from py2048.game.position import opening
from py2048.game.rules import CLASSIC
from py2048.game.transcript import Transcript
from shapes import square


def reviewed(game):
    found = Assessment(game)
    with borrowed(judging.KERNEL) as coach:
        list(found.go_through(coach))
    return found


def coach_game(seed, length):
    start = opening(CLASSIC, seed)
    cells, state, directions = start.cells, start.state, []
    with borrowed(judging.KERNEL) as coach:
        while len(directions) < length:
            cells, state, more = searches.coach_moves(coach, cells, state, length - len(directions))
            directions += more
    return Transcript(CLASSIC, seed, None, "".join(LETTERS[way] for way in directions))


@pytest.mark.slow
@pytest.mark.parametrize(("bot", "seed"), [("random", 1), ("corner", 2), ("greedy", 3)])
def test_the_kernel_finds_what_weighing_each_position_finds(bot, seed):
    game = play(bot, seed).transcript()
    found = reviewed(game)
    with borrowed(judging.KERNEL) as coach:
        turns = [
            (Weighing(coach, square(at.cells), at.cells, 2048), made.direction)
            for at, made in game.walk()
        ]
    assert list(found.marks) == [weighed.marks[way] for weighed, way in turns]
    assert [(e.index, e.cells, e.played) for e in found.errors] == [
        (index, weighed.cells, way)
        for index, (weighed, way) in enumerate(turns)
        if weighed.marks[way] >= INACCURATE
    ]
    before = [weighed.chances[weighed.best] for weighed, _ in turns] + [0]
    after = [weighed.chances[way] for weighed, way in turns]
    assert found.cost == pytest.approx(sum(before) - sum(after))
    assert found.luck == pytest.approx(sum(before[1:]) - sum(after))
    assert (found.stages[0].curve[0], found.stages[0].curve[-1]) == (
        (0, before[0]),
        (len(turns), 0),
    )
    assert all(after[int(at)] == chance for at, chance in found.stages[0].curve[1:-1])
    assert min(chance for _, chance in found.stages[0].curve[1:-1]) == min(after)


@pytest.mark.slow
def test_accuracy_puts_random_greedy_and_the_coach_in_order_well_apart():
    random, greedy = (
        fmean(reviewed(play(bot, seed).transcript()).accuracy for seed in range(12))
        for bot in ("random", "greedy")
    )
    assert 0 < random < greedy - 15 < reviewed(coach_game(1, 300)).accuracy - 30


@pytest.mark.slow
@pytest.mark.parametrize("length", [1, 2, 199, 200, 201, 700])
def test_the_coach_is_faultless_and_the_curve_spans_its_game(length):
    found = reviewed(coach_game(2, length))
    assert (found.accuracy, found.cost, set(found.marks)) == (100, 0, {BEST})
    places = [at for at, _ in found.stages[0].curve]
    assert places == sorted(set(places)) and (places[0], places[-1]) == (0, length)
    assert len(places) <= MAX_POINTS + 2


def test_a_fatal_move_is_all_play_and_no_luck():
    found = reviewed(Transcript(CLASSIC, 1, TRAP, "L"))
    assert (found.cost, found.luck) == (found.start, 0)
    assert "luck" not in found.note()


def test_a_chance_that_ends_as_it_began_is_not_said_to_have_moved():
    assert reviewed(coach_game(2, 2)).note() == (
        "With the coach playing on, the chance of 2048 began and ended at >99%. "
        "Play cost nothing, and luck changed nothing."
    )


def test_a_winning_move_is_best_and_the_goal_moves_on():
    found = reviewed(Transcript(CLASSIC, 1, [0] * 10 + [2, 4, 1024, 1024, 8, 4], "R"))
    assert (list(found.marks), found.accuracy, found.goal) == ([BEST], 100, 4096)


def test_the_worst_moves_are_the_costliest_one_to_a_stretch_in_the_order_played():
    found = Assessment(Transcript(CLASSIC, 1, None, ""))
    losses = {10: 0.2, 11: 0.3, 12: 0.25, 30: 0.5, 40: 0.06, 50: 0.07, 60: 0.08, 70: 0.09}
    found.errors = [Error(index, (), UP, BLUNDER, loss, 2048) for index, loss in losses.items()]
    assert [error.index for error in found.worst()] == [11, 30, 50, 60, 70]
    found.errors = found.errors[:3]
    assert [error.index for error in found.worst()] == [10, 11, 12]


@pytest.mark.slow
def test_a_game_is_split_where_each_tile_is_made():
    start = opening(CLASSIC, 3, (1024, 512, 256, 128, 8, 16, 32, 64) + (0,) * 7 + (2,))
    cells, state, directions = start.cells, start.state, []
    with borrowed(judging.KERNEL) as coach:
        while len(directions) < 150:
            cells, state, more = searches.coach_moves(coach, cells, state, 15)
            directions += more
    game = Transcript(CLASSIC, 3, start.cells, "".join(LETTERS[way] for way in directions))
    before = sum(max(position.cells) < 2048 for position, _ in game.walk())
    first, second = reviewed(game).stages
    assert (first.tile, first.first, first.length) == (2048, 0, before)
    assert (second.tile, second.first, second.length) == (4096, before, len(directions) - before)
    assert first.curve[-1] == (before, 1) and second.curve[0][0] == before
