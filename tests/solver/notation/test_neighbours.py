import pytest

from pasting import GRID, ROWS
from py2048 import read_grids

TOP_LEFT = [[2, 4, 8, 0], [2, 16, 4, 0], [4, 2, 2, 0], [0, 0, 0, 0]]
BOTTOM_RIGHT = [row[::-1] for row in TOP_LEFT[::-1]]
TOP_HALF = [*GRID[:2], [0] * 4, [0] * 4]


def written(grid, between, empty):
    return "".join(between.join(str(tile or empty) for tile in row) + "\n" for row in grid)


@pytest.mark.parametrize("grid", [GRID, TOP_LEFT, BOTTOM_RIGHT, TOP_HALF])
@pytest.mark.parametrize(
    ("between", "empty"), [("|", " "), (" | ", ""), (" ", "--"), ("\t", "---"), (" | ", "--")]
)
def test_empty_rows_are_not_taken_for_borders_or_rules(grid, between, empty):
    assert read_grids(written(grid, between, empty) * 2) == [grid, grid]


def test_dashes_are_a_rule_where_no_cell_is_marked_so():
    assert read_grids(f"Easy -- 2 grids\n{ROWS}-- -- -- --\n{ROWS}") == [GRID, GRID]
