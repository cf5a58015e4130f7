import numpy as np
import pytest

from py2048 import Direction, GridError, slide, solve

GRID = [[2, 2, 2, 0], [0, 4, 4, 4], [8, 8, 16, 0], [2, 2, 2, 2]]


@pytest.mark.parametrize(
    ("direction", "grid", "points"),
    [
        (Direction.LEFT, [[4, 2, 0, 0], [8, 4, 0, 0], [16, 16, 0, 0], [4, 4, 0, 0]], 36),
        (Direction.RIGHT, [[0, 0, 2, 4], [0, 0, 4, 8], [0, 0, 16, 16], [0, 0, 4, 4]], 36),
        (Direction.UP, [[2, 2, 2, 4], [8, 4, 4, 2], [2, 8, 16, 0], [0, 2, 2, 0]], 0),
        (Direction.DOWN, [[0, 2, 2, 0], [2, 4, 4, 0], [8, 8, 16, 4], [2, 2, 2, 2]], 0),
    ],
)
def test_slide_gives_rows_and_points_and_leaves_its_input(direction, grid, points):
    rows = [row[:] for row in GRID]
    result = slide(rows, direction)
    assert (result.grid, result.points) == (grid, points)
    assert rows == GRID


@pytest.mark.parametrize("rows", [tuple(map(tuple, GRID)), np.array(GRID), np.uint8(GRID)])
def test_any_sequence_of_sequences_of_integers_will_do(rows):
    result = slide(rows, Direction.LEFT)
    assert result == slide(GRID, Direction.LEFT)
    assert type(result.grid[0][0]) is int
    assert solve(rows) == solve(GRID)


@pytest.mark.parametrize("direction", [0, Direction.LEFT | Direction.UP, "left", None, True])
def test_slide_takes_exactly_one_direction(direction):
    with pytest.raises(ValueError, match=r"not one of Direction\.LEFT"):
        slide(GRID, direction)


def with_tile(value):
    return [GRID[0], [0, value, 0, 0], *GRID[2:]]


@pytest.mark.parametrize("use", [solve, lambda rows: slide(rows, Direction.LEFT)])
@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (None, "a list of rows"),
        ([2, 2, 0, 0], "a list of rows"),
        ([{2, 4, 8}] * 3, "a list of rows"),
        ("2 2 0 0", "use read_grids"),
        ([], "2 to 6 rows, not 0"),
        ([[0] * 7] * 7, "2 to 6 rows, not 7"),
        ([[2, 2, 0], *GRID[1:]], "Row 1 has 3 cells, not 4"),
        ([[0] * 7] * 3, "2 to 6 columns, not 7"),
        (with_tile(12), "Row 2: 12 is not a tile"),
        (with_tile(1), "Row 2: 1 is not a tile"),
        (with_tile(-2), "Row 2: -2 is not a tile"),
        (with_tile(2.0), "integer, not float"),
        (with_tile(False), "integer, not bool"),
        (with_tile(1 << 31), r"2\^30"),
        (with_tile(1 << 20_000), r"2\^30"),
        (np.zeros((4, 4, 4), int), "not an array"),
    ],
)
def test_what_is_not_a_grid_is_refused_with_its_cause(use, rows, cause):
    with pytest.raises(GridError, match=cause) as refusal:
        use(rows)
    assert refusal.value.line is None
