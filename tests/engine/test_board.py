import pytest
from hypothesis import given
from hypothesis import strategies as st

from compiled_functions import Running
from engine_cases import boards, cells_of, seeded
from py2048 import Direction, engine
from py2048.compilers.calling import Unsigned
from py2048.compilers.translator import translate
from py2048.game import position, rng
from py2048.game.rules import CLASSIC
from shapes import can_slide, slide_cells

mergeable_boards = boards(exponents=(0, 0, 1, 1, 2, 3, 8, 8, 14))


@seeded
@given(mergeable_boards, st.sampled_from(list(Direction)))
def test_slides_and_points_match_the_game(board, direction):
    cells, _, points = slide_cells(cells_of(board), direction)
    after = engine.slide(board, direction)
    assert after >= 0
    assert cells_of(after) == cells
    assert engine.score(after) - engine.score(board) == points


@seeded
@given(boards(), st.integers(1, 2**62))
def test_spawns_match_the_game(board, state):
    board = engine.place(board, state % 16, 0)
    cells, _, _ = position.spawn(CLASSIC, cells_of(board), state)
    assert cells_of(engine.spawn(board, rng.advance(state))) == cells


@seeded
@given(boards())
def test_helpers_match_the_grid(board):
    cells, grid = cells_of(board), engine.to_grid(board)
    assert engine.to_grid(engine.transpose(board)) == [list(c) for c in zip(*grid, strict=True)]
    assert engine.count_empty(board) == cells.count(0)
    assert cells_of(engine.empty_cells(board)) == tuple(0 if tile else 2 for tile in cells)
    assert engine.max_tile(board) == max(cells)
    assert "".join(f"{engine.row_at(board, row):04x}" for row in range(4)) == f"{board:016x}"
    assert engine.as_signed(board) == int.from_bytes(board.to_bytes(8), signed=True)
    assert cells_of(engine.place(board, 5, 11)) == (*cells[:5], 2048, *cells[6:])


@seeded
@given(boards(exponents=range(1, 15)))
def test_is_over_matches_the_game(board):
    assert engine.is_over(board) == (not can_slide(cells_of(board)))


def every_helper(board, direction, draw):
    return (
        engine.slide(board, direction),
        engine.spawn(board, draw),
        engine.transpose(board),
        engine.place(board, draw % 16, draw % 13),
        engine.as_signed(board),
        engine.empty_cells(board),
        engine.count_empty(board),
        engine.score(board),
        engine.max_tile(board),
        engine.row_at(board, draw % 4),
        int(engine.is_over(board)),
    )


@pytest.fixture(scope="module")
def compiled():
    return Running(translate({"f": (every_helper, Unsigned, int, int)}), as_machine_code=True)


@pytest.mark.slow
@seeded
@given(boards(), st.sampled_from([1, 2, 4, 8]), st.integers(0, 2**62))
def test_compiled_helpers_give_the_same_bits(compiled, board, direction, draw):
    assert compiled.call("f", board, direction, draw) == every_helper(board, direction, draw)


def test_tiles_have_their_true_values():
    assert cells_of(0x12B0_0000_0000_000F) == (2, 4, 2048, *[0] * 12, 32768)
    assert engine.score(0x1230_0000_0000_0000) == 0 + 4 + 16


def test_two_of_the_largest_tile_stay_two():
    assert engine.slide(0x0F0F_0000_0000_0000, Direction.LEFT) == 0xFF00_0000_0000_0000
    assert engine.slide(0xEE00_0000_0000_0000, Direction.LEFT) == 0xF000_0000_0000_0000


def test_spawning_on_a_full_board_changes_nothing():
    full = 0x9212_2121_1212_2121
    assert {engine.spawn(full, draw) for draw in (0, 12345, 2**32 - 1)} == {full}


def test_an_empty_board_has_sixteen_cells_to_spawn_in():
    assert engine.count_empty(0) == 16
    spawned = [engine.spawn(0, (2 * cell + 1) << 27) for cell in range(16)]
    assert spawned == [engine.place(0, cell, 1) for cell in range(16)]
