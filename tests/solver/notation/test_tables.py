import pytest

from pasting import FLAT, GRID, ROWS, assert_refused, each_line
from py2048 import read_grids


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (FLAT[:20] + "\n" + FLAT[20:], 1),
        (ROWS + FLAT + "\n" + ROWS, 3),
        ("3 " + " ".join([FLAT] * 3), 3),
    ],
)
def test_flat_runs_may_wrap_and_mix_with_rows(text, count):
    assert read_grids(text) == [GRID] * count


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (ROWS.replace("2 4", "2 4 4"), 1, "5 cells, not 4"),
        (ROWS.replace("2 4", "2 4 4 4 4"), 1, "7 cells, not 4"),
        (ROWS * 2 + ROWS.replace("0 16 0 8", "0 16"), 10, "2 cells, not 4"),
        (ROWS + "2 2 2 2", 5, "left over after 1 grid"),
        (FLAT[2:] + "\n2 " + FLAT, 1, "15 cells, not 16"),
        (f"2 {FLAT} {FLAT}", 1, "33 numbers do not make whole grids"),
        ("2 " * 9, 1, "9 numbers do not make whole grids"),
        (each_line(ROWS, "{row}   {row}"), 1, "These rows have 8 cells"),
        (("2 " * 8 + "\n") * 8, 1, "These rows have 8 cells"),
    ],
)
def test_refusals_name_the_line_and_the_cause(text, line, cause):
    assert_refused(text, line, cause)
