import json
import random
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
from py2048.engine import from_hex, legal_moves, max_tile, place, rank_at, slide
from py2048.game.grid import DIRECTIONS, DOWN, LEFT, RIGHT
from py2048.ntuple.endgame.network import reflect


def new_scratch():
    return array("q", [0]) * coach.SCRATCH_SIZE


def slow_ratings(cells, depth):
    def worth(slid):
        return coach.judge(board_of(slid), scratch)

    def average(ratings):
        return sum(ratings) // len(ratings)

    scratch = new_scratch()
    return {
        move: expectimax(after, depth, worth, average, 0, four_costs=3)
        for move, after in slides(cells).items()
    }


@pytest.mark.parametrize(("depth", "grids"), [(0, 30), (1, 30), (2, 8), (3, 3)])
@pytest.mark.parametrize("slot_bits", [2, coach.SLOT_BITS])
def test_with_no_move_dropped_the_search_is_expectimax(monkeypatch, slot_bits, depth, grids):
    monkeypatch.setattr(coach, "margin", lambda _: coach.NARROWING * coach.CERTAIN)
    scratch = new_scratch()
    for cells in (TRAP, DEAD, *random_grids(grids, empty=(0, 1, 2) if depth > 1 else (1, 8))):
        expected = slow_ratings(cells, depth)
        with monkeypatch.context() as patch:
            patch.setattr(coach, "SLOT_BITS", slot_bits)  # With 2, entries collide all the time.
            board = board_of(cells)
            found = {move: coach.rate_slid(slide(board, move), depth, scratch) for move in expected}
        assert found == expected


def test_dropping_moves_costs_a_rating_little_and_never_raises_it():
    scratch, shortfalls = new_scratch(), []
    for cells in random_grids(12, exponents=9, empty=(0, 1, 2)):
        for move, expected in slow_ratings(cells, 2).items():
            shortfalls.append(expected - coach.rate_slid(slide(board_of(cells), move), 2, scratch))
    assert min(shortfalls) == 0 < max(shortfalls) < coach.CERTAIN // 50


def test_a_larger_budget_searches_deeper():
    board = from_hex("7654 1323 0021 0001")
    depths = [
        max(coach.search(board, budget, True, new_scratch()).depths) for budget in (0, 100, 1000)
    ]
    assert depths == [0, 1, 2]


def test_a_move_that_has_no_rival_is_not_searched():
    scratch = new_scratch()
    assert coach.choose(from_hex("1234 0000 0000 0000"), coach.BUDGET, scratch) == DOWN
    assert scratch[coach.POSITIONS] == 0


def test_earlier_searches_change_nothing():
    used = new_scratch()
    for board in map(board_of, list(random_grids(5)) * 2):
        fresh = new_scratch()
        assert coach.search(board, 100, True, used) == coach.search(board, 100, True, fresh)
        assert used[coach.POSITIONS] == fresh[coach.POSITIONS]
        assert coach.choose(board, 100, used) == coach.search(board, 100, True, used).direction


def test_the_interpreter_machine_code_and_webassembly_agree():
    module = translate({"search": (coach.search, Unsigned, int, int, new_scratch())})
    machines = Running(module), Running(module, as_machine_code=True)
    boards = [board_of(cells) for cells in (DEAD, TRAP, *random_grids(30, exponents=15))]
    boards += [0, from_hex("ff00 0000 0000 0001"), from_hex("fedc 89ab 7654 0123")]
    boards += [from_hex("edcb 789a 7210 1000")]
    assert sum(board >> 63 for board in boards) > 2
    for index, board in enumerate(boards):
        budget = 500 if index % 8 == 0 else 40
        expected = coach.search(board, budget, True, new_scratch())
        assert [each.call("search", board, budget, True) for each in machines] == [expected] * 2


def test_an_endgame_is_rated_alike_however_it_is_turned():
    board = from_hex("bcde a953 1230 0100")
    views = [reflect(board, symmetry) for symmetry in range(8)]
    found = [coach.search(view, 100, True, new_scratch()) for view in views]
    after = slide(board, found[0].direction)
    for symmetry, (view, each) in enumerate(zip(views, found, strict=True)):
        assert (slide(view, each.direction), each.rating) == (
            reflect(after, symmetry),
            found[0].rating,
        )
    assert after >> 48 == 0xBCDE


def test_a_slide_to_the_other_end_of_the_row_is_seen_to_put_the_largest_tile_in_a_corner():
    board = from_hex("00ed 0002 0001 0000")
    assert coach.choose(board, 100, new_scratch()) == LEFT


def always_makes(board, goal, moves):
    """Whether some way of playing makes the goal within so many moves, whatever the spawns."""
    afters = [slide(board, move) for move in legal_moves(board)] if moves else []
    return any(
        max_tile(after) >= goal
        or all(
            always_makes(place(after, cell, rank), goal, moves - 1)
            for cell in range(16)
            for rank in (1, 2)
            if not rank_at(after, cell)
        )
        for after in afters
    )


def test_a_win_is_called_forced_only_if_no_spawn_can_stop_it():
    dice, forced = random.Random(1), 0
    for _ in range(300):
        ranks = [10, 9, 8, 8] + [0] * 4
        dice.shuffle(ranks)
        tiles = int("".join(f"{rank:x}" for rank in ranks), 16) << 32
        if coach.is_forced(tiles, 11):
            forced += 1
            assert always_makes(tiles | 0x2121_1212, 2048, 3), hex(tiles)
    assert forced and coach.is_forced(from_hex("edcb 789a 7000 0000"), 15)
    assert not coach.is_forced(from_hex("a0a0 0000 0000 0000"), 11)


def test_it_mostly_makes_the_last_1024_before_32768(monkeypatch):
    monkeypatch.setattr(coach, "BUDGET", 100)
    start = from_hex("edcb 100a 0000 0000")
    assert py2048.simulate("coach", 200, 1, 1, start=start, until=32768).reached(32768) > 0.55


def test_it_avoids_a_move_that_ends_the_game():
    assert coach.policy(board_of(TRAP), Direction(0), new_scratch()) == RIGHT


def test_on_a_dead_board_it_tries_each_direction_once():
    failed = Direction(0)
    for _ in range(4):
        failed |= coach.policy(board_of(DEAD), failed, new_scratch())
    assert failed == 15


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
