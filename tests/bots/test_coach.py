import json
import subprocess
import sys
from array import array

import pytest

import py2048
from coach_cases import DEAD, TRAP, board_of, expectimax, random_grids, slides
from compiled_functions import Running
from py2048 import Direction, bots
from py2048.bots import coach
from py2048.compilers.calling import Unsigned
from py2048.compilers.translator import translate
from py2048.engine import from_hex, slide
from py2048.game.grid import DIRECTIONS, RIGHT
from py2048.ntuple.endgame.network import reflect


def new_scratch():
    return array("q", [0]) * coach.SCRATCH_SIZE


def slow_ratings(cells, depth, is_endgame=False):
    def worth(slid):
        return coach.judge(board_of(slid), is_endgame)

    def average(ratings):
        return coach.MOVE + sum(ratings) // len(ratings)

    slid = slides(cells)
    return [
        expectimax(slid[move], depth, worth, average, 0) if move in slid else 0
        for move in DIRECTIONS
    ]


@pytest.mark.parametrize(("depth", "grids"), [(0, 30), (1, 30), (2, 8), (3, 3)])
@pytest.mark.parametrize("slot_bits", [2, coach.SLOT_BITS])
@pytest.mark.parametrize("is_endgame", [False, True])
def test_the_search_equals_plain_expectimax(monkeypatch, is_endgame, slot_bits, depth, grids):
    monkeypatch.setattr(coach, "SLOT_BITS", slot_bits)  # With 2, entries collide all the time.
    scratch = new_scratch()
    scratch[coach.IS_ENDGAME] = is_endgame
    for cells in (TRAP, DEAD, *random_grids(grids, empty=(0, 1, 2) if depth > 1 else (1, 8))):
        ratings = [coach.rate_move(board_of(cells), move, 0, depth, scratch) for move in DIRECTIONS]
        assert ratings == slow_ratings(cells, depth, is_endgame)


def test_a_larger_budget_searches_deeper():
    cells = next(random_grids(1, empty=(3,)))
    by_depth = [slow_ratings(cells, depth) for depth in range(3)]
    found = [coach.rate_moves(board_of(cells), budget, new_scratch()) for budget in (0, 30, 1000)]
    assert [by_depth.index(list(ratings)) for ratings in found] == [0, 1, 2]


def test_earlier_searches_change_nothing():
    used = new_scratch()
    for board in map(board_of, list(random_grids(5)) * 2):
        fresh = new_scratch()
        assert coach.rate_moves(board, 500, used) == coach.rate_moves(board, 500, fresh)
        assert used[coach.POSITIONS] == fresh[coach.POSITIONS]


def test_the_interpreter_machine_code_and_webassembly_agree():
    module = translate({"rate": (coach.rate_moves, Unsigned, int, new_scratch())})
    machines = Running(module), Running(module, as_machine_code=True)
    boards = [board_of(cells) for cells in (DEAD, TRAP, *random_grids(30, exponents=15))]
    boards += [0, from_hex("ff00 0000 0000 0001"), from_hex("fedc 89ab 7654 0123")]
    assert sum(board >> 63 for board in boards) > 2
    for index, board in enumerate(boards):
        budget = coach.BUDGET if index % 8 == 0 else 200
        expected = coach.rate_moves(board, budget, new_scratch())
        assert [each.call("rate", board, budget) for each in machines] == [expected] * 2


def test_an_endgame_is_rated_alike_however_it_is_turned():
    board = from_hex("bcde a953 1230 0100")

    def by_result(symmetry):
        view = reflect(board, symmetry)
        ratings = coach.rate_moves(view, 100, new_scratch())
        return {slide(view, move): rating for move, rating in zip(DIRECTIONS, ratings, strict=True)}

    for symmetry in range(8):
        turned = {reflect(after, symmetry): rating for after, rating in by_result(0).items()}
        assert by_result(symmetry) == turned
    assert max(by_result(0), key=by_result(0).get) >> 48 == 0xBCDE


def test_it_mostly_makes_the_last_1024_before_32768(monkeypatch):
    monkeypatch.setattr(coach, "BUDGET", 100)
    start = from_hex("edcb 100a 0000 0000")
    assert py2048.simulate("coach", 200, 1, 1, start=start, until=32768).reached(32768) > 0.55


def test_it_avoids_a_move_that_ends_the_game():
    assert coach.policy(board_of(TRAP), Direction(0), new_scratch()) == RIGHT


@pytest.mark.parametrize("board", [board_of(DEAD), board_of(TRAP), from_hex("ff12 1221 3443 5665")])
def test_it_never_repeats_a_failed_direction(board):
    for failed in range(15):
        assert coach.choose(board, failed, 50, new_scratch()) in set(DIRECTIONS) - {
            move for move in DIRECTIONS if move & failed
        }


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("ecb0 0000 0000 0012", "ecb0 0000 0000 0012"),
        ("fdb0 0000 0000 0012", "edb0 0000 0000 0012"),
        ("fe70 0000 0000 0012", "ed70 0000 0000 0012"),
        ("fee0 0000 0000 0012", "edd0 0000 0000 0012"),
        ("fedc 89ab 7600 0012", "fedc 89ab 7600 0012"),
    ],
)
def test_downgrading_closes_gaps_between_big_tiles(before, after):
    assert coach.downgrade(from_hex(before)) == from_hex(after)


def test_downgrading_keeps_the_moves_that_are_possible():
    for board in map(board_of, random_grids(200, exponents=14)):
        board |= 15
        low = coach.downgrade(board)
        assert [slide(low, move) == low for move in DIRECTIONS] == [
            slide(board, move) == board for move in DIRECTIONS
        ]


def test_a_copy_with_a_small_budget_plays_well_from_the_command_line(tmp_path, monkeypatch):
    source = bots.source("coach").replace(f"BUDGET = {coach.BUDGET}", "BUDGET = 30")
    (tmp_path / "mine.py").write_text(source)
    command = [sys.executable, "-m", "py2048", "simulate", "--bot", tmp_path / "mine.py"]
    report = json.loads(subprocess.check_output([*command, "-c", "4", "--seed", "1", "--json"]))
    assert report["backend"] == "compiled"
    assert report["mean_score"] > 120_000
    monkeypatch.setattr(coach, "BUDGET", 30)
    built_in = py2048.simulate(coach.policy, games=4, seed=1, threads=1)
    assert built_in.mean_score == report["mean_score"]
