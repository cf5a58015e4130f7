"""What the coach says of a position, against slow and obvious checks of the rules."""

import functools
import random
import re
from fractions import Fraction

import pytest

from coach_cases import DEAD, random_grids, slides
from light_worker import borrowed
from py2048 import play
from py2048.coaching.advice.goals import ALL_BUT_CERTAIN, BEST
from py2048.coaching.advice.reasons import reasons_for
from py2048.coaching.advice.weighing import Weighing
from py2048.coaching.kernels import judging, simple
from py2048.game.words import percent
from shapes import can_slide, square

WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


def weigh(cells, goal=0):
    with borrowed(judging.KERNEL if len(cells) == 16 else simple.KERNEL) as kernel:
        return Weighing(kernel, square(tuple(cells)), tuple(cells), goal)


def outcomes(slid):
    empty = [cell for cell, tile in enumerate(slid) if not tile]
    for cell in empty:
        for tile, tenths in ((2, 9), (4, 1)):
            yield (*slid[:cell], tile, *slid[cell + 1 :]), Fraction(tenths, 10 * len(empty))


@functools.cache
def risk(slid, spawns):
    if slid.count(0) > spawns:
        return 0
    return sum(
        share * min((risk(after, spawns - 1) for after in slides(cells).values()), default=1)
        for cells, share in outcomes(slid)
    )


def share_in(text):
    if "whatever spawns" in text:
        return 1
    words = re.search(r"(\w+) spawns? in (\w+)", text).groups()
    return Fraction(*[int(word) if word.isdigit() else WORDS.index(word) for word in words])


def holds(text, cells, slid):
    """The kind of the reason, once it has been checked."""
    size, largest = square(cells).rows, max(cells)
    corners, home = (0, size - 1, size * size - size, size * size - 1), cells.index(largest)
    if text.startswith("loses at once"):
        assert risk(slid, 1) == share_in(text)
        return "at once"
    if found := re.fullmatch(
        r"(?:loses (\d+)% of the time|is sure to lose) within (\w+) moves", text
    ):
        exact = risk(slid, WORDS.index(found[2]))
        assert abs(100 * exact - int(found[1])) < 1 if found[1] else exact == 1
        return found[2]
    if text == f"pulls the {largest} out of its corner":
        assert home in corners and slid[home] < largest
    elif text.startswith(f"leaves only moves that pull the {largest} out of its corner"):
        assert home in corners and share_in(text) == sum(
            share
            for grid, share in outcomes(slid)
            if can_slide(grid) and all(each[home] < largest for each in slides(grid).values())
        )
    elif found := re.fullmatch(r"makes (?:the |another )?(\d+)( and wins)?", text):
        tile = int(found[1])
        assert sum(each for each in slid if each >= tile) > sum(e for e in cells if e >= tile)
    elif text == f"puts the {max(slid)} in a corner":
        assert slid.index(max(slid)) in corners
    else:
        assert (text, len(slides(cells))) == ("is the only move", 1)
    return text.split()[0]


@functools.cache
def positions():
    games = [play(bot, seed) for bot in ("corner", "greedy") for seed in range(6)]
    met = [at.cells for game in games for at, _ in list(game.transcript().walk())[-15:]]
    made_up = [*random_grids(80, exponents=10), *random_grids(20, 3, 8, empty=(0, 1, 2))]
    made_up.append((2, 4, 8, 16) + (0,) * 12)
    return [weigh(cells) for cells in met + made_up if can_slide(cells)]


@pytest.mark.slow
def test_every_reason_is_true_and_every_kind_comes_up():
    given = [(weighed.cells, weighed.reasons) for weighed in positions()]
    dice = random.Random(1)
    for _ in range(60):  # two full rows and a third that is nearly so, which the coach seldom meets
        row = [*dice.choices((2, 4, 8), k=3), 0]
        dice.shuffle(row)
        cells = (0, 0, 0, 0, *row, 8, 16, 32, 64, 1024, 512, 256, 128)
        given += [(cells, reasons_for(square(cells), cells, best, {})) for best in slides(cells)]
    kinds = {
        holds(reason.text, cells, slides(cells)[way])
        for cells, reasons in given
        for way, reason in reasons.items()
    }
    assert kinds == {"at once", "two", "four", "pulls", "leaves", "makes", "puts", "is"}


@pytest.mark.slow
def test_no_chance_is_above_the_best_moves_or_what_the_rules_allow():
    for weighed in positions():
        for way, chance in weighed.chances.items():
            slid = weighed.slid[way]
            assert 0 <= chance <= weighed.chances[weighed.best]
            assert chance == 1 if max(slid) >= weighed.goal else chance <= 1 - risk(slid, 2) + 1e-9
        assert weighed.simple or weighed.marks[weighed.best] == BEST


@pytest.mark.slow
def test_the_punishing_spawn_leaves_the_least_chance():
    tried = [(w, way) for w in positions() for way in w.chances if w.can_be_punished(way)][:25]
    assert len(tried) == 25
    for weighed, way in tried:
        slid, reason = weighed.slid[way], weighed.reasons.get(way)
        with borrowed(judging.KERNEL) as coach:
            cell, tile, chance = weighed.punishing_spawn(coach, way)
        left = {
            grid: max(weigh(grid, weighed.goal).chances.values(), default=0)
            for grid, _ in outcomes(slid)
        }
        assert chance == left[(*slid[:cell], tile, *slid[cell + 1 :])]
        assert (
            (cell, tile) in reason.spawns
            if reason and reason.spawns
            else chance == min(left.values())
        )


def test_where_every_move_is_safe_the_goal_is_the_next_tile_in_doubt():
    opening = [0] * 5 + [2, 2] + [0] * 9
    weighed = weigh(opening)
    assert weighed.goal == 2 * weighed.safe >= 4096
    assert min(weighed.chances.values()) < ALL_BUT_CERTAIN
    assert min(weigh(opening, weighed.safe).chances.values()) >= ALL_BUT_CERTAIN


def test_a_later_tile_that_is_at_hand_is_not_the_goal():
    assert weigh([2048, 2048] + [0] * 14).goal > 4096
    last = weigh([16384, 16384] + [0] * 14)
    assert (last.goal, last.chances[last.best]) == (32768, 1)


@pytest.mark.parametrize("cells", [[32768, 2] + [0] * 14, [16384, 2] * 2 + [8192] + [0] * 11, DEAD])
def test_there_is_no_chance_where_none_was_measured(cells):
    weighed = weigh(cells)
    assert (weighed.goal, weighed.chances) == (0, {})


def test_only_a_certainty_reads_as_one():
    chances = (0, 0.001, 0.005, 0.874, 0.994, 0.999, 1)
    assert list(map(percent, chances)) == ["0%", "<1%", "1%", "87%", "99%", ">99%", "100%"]
