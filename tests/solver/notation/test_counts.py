import pytest

from pasting import FLAT, GRID, LIST, ROWS, assert_refused
from py2048.solver.notation import read
from shapes import rows_of


@pytest.mark.parametrize("number", ["0", "1", "3", "2808", "1000000"])
@pytest.mark.parametrize("text", [ROWS, ROWS + "\n", ROWS * 3, FLAT + "\n", LIST + "\n"])
def test_a_score_or_a_move_after_the_last_grid_is_skipped_and_stated(text, number):
    found = read(text + number)
    assert rows_of(found.grids[-1]) == GRID and found.grids == read(text).grids
    assert f"The {number} on line" in found.assumptions[len(found.grids) - 1]


def test_a_tile_there_is_skipped_only_when_the_grid_stands_under_its_size():
    assert "The 1024 on line 6" in read("4 4\n" + ROWS + "1024").assumptions[0]
    assert_refused(ROWS + "1024", 5, "If it is a score or a move, remove it")
    assert_refused(ROWS + "12 3", 5, "stands alone")
