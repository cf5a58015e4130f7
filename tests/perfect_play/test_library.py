import functools
import itertools
import json
import random
from pathlib import Path

import pytest

from py2048 import GridError, perfect, simulate
from py2048.engine import BotError
from py2048.game.rules import rules_of
from py2048.kernels import machine_code
from py2048.perfect_play.library import WaitingTables
from py2048.perfect_play.tables import SPACING, UnreachableError

LINES = (Path(__file__).parents[1] / "cases/perfect.jsonl").read_text().splitlines()
CASES = [case for case in map(json.loads, LINES) if case["afterstates"] < 10**6]


def plain_recursion(rules, goal):
    """A function that gives each move's value, by the rules alone."""

    @functools.cache
    def after_slide(slid):
        if goal and max(slid) >= goal:
            return 1
        empty = [cell for cell, tile in enumerate(slid) if not tile]
        return sum(
            chance * max(moves((*slid[:cell], tile, *slid[cell + 1 :])).values(), default=0)
            for cell in empty
            for tile, chance in ((2, 1 - rules.fours), (4, rules.fours))
            if chance
        ) / len(empty)

    def moves(cells):
        return {
            way: after_slide(slid) + (0 if goal else rules.slide(cells, way)[2])
            for way, slid in rules.slides(cells).items()
        }

    return moves


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['size']}-{case['goal']}")
def test_the_known_values(case):
    solved = perfect(case["size"], case["goal"], case["fours"])
    assert solved.afterstates == case["afterstates"]
    assert solved.opening == pytest.approx(case["opening"], rel=1e-6)
    for position in case["positions"]:
        found = {way.name.lower(): value for way, value in solved.moves(position["grid"]).items()}
        assert found == pytest.approx(position["moves"], rel=1e-5, abs=1e-8)


@pytest.mark.parametrize(
    ("size", "goal"),
    [
        *(("2x2", 0), ("2x2", 32), ("2x2@0", 16), ("2x2@100", 0)),
        *(("3x2@25", 32), ("2x3", 32), ("4x2", 8), ("3x3", 8)),
    ],
)
def test_any_grid_agrees_with_a_plain_recursion_whether_or_not_a_game_reaches_it(size, goal):
    rules, dice = rules_of(size), random.Random(1)
    tables, moves = WaitingTables(rules, SPACING), plain_recursion(rules, goal)
    tiles = [tile for tile in (0, 2, 4, 8, 16) if tile < (goal or 32)]
    for _ in range(60):
        cells = tuple(dice.choices(tiles, k=rules.cell_count))
        assert tables.moves(cells, goal) == pytest.approx(moves(cells), abs=1e-8 if goal else 1e-4)


def test_rounding_makes_no_chance_0():
    rules = rules_of("2x2@0.0000001")
    tables, moves = WaitingTables(rules, SPACING), plain_recursion(rules, 32)
    for cells in itertools.product((0, 2, 4, 8, 16), repeat=4):
        found = tables.moves(cells, 32)
        assert all((found[way] == 0) == (chance == 0) for way, chance in moves(cells).items())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("3x4",), "up to 9 cells"),
        (("2x2", 100), "a tile of 8 or more"),
        (("2x2", 4), "a tile of 8 or more"),
        (("2x2", "32"), "a tile of 8 or more"),
        (("2x2", 32, 2), "from 0 to 1"),
    ],
)
def test_what_cannot_be_solved_is_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        perfect(*arguments)


def test_grids_and_goals_beyond_the_board():
    shares = []
    solved = perfect("2x2", 1 << 20, progress=shares.append)
    assert solved.opening == 0 and shares == sorted(shares) and shares[-1] == 1
    with pytest.raises(GridError, match="2x3, not 2x2"):
        solved.moves([[2, 0, 0], [0, 0, 0]])
    with pytest.raises(UnreachableError):
        perfect("2x2").moves([[65536, 0], [0, 0]])


def test_a_system_that_forbids_machine_code_is_told_so(monkeypatch):
    monkeypatch.setattr(machine_code, "can_run", lambda: False)
    with pytest.raises(RuntimeError, match="machine code"):
        perfect("2x2")


def test_the_bot_scores_what_the_table_says():
    summary = simulate("perfect", games=20_000, seed=1, size="2x3", fours=0.5, backend="compiled")
    assert summary.mean_score == pytest.approx(perfect("2x3", fours=0.5).opening, rel=0.015)
    with pytest.raises(BotError, match="up to 9 cells"):
        simulate("perfect", games=1)
