import pytest

from pasting import CSV, GRID, ROWS, assert_refused
from py2048 import read_grids


@pytest.mark.parametrize(
    ("text", "count"),
    [
        *((ROWS.replace("1024", tile), 1) for tile in ("1 024", "1.024", "1'024", "1\u202f024")),
        *(
            (ROWS.replace("16", tile), 1)
            for tile in ("016", "+16", "16L", "1.6e+01", "\uff11\uff16", "١٦")
        ),
        *((ROWS.replace(" 0", f" {mark}"), 1) for mark in ("NaN", "n/a", "\u2014", "empty", "__")),
        (CSV.replace("1024", "1,024"), 1),
        (ROWS.replace(" ", ",00;"), 1),
    ],
)
def test_numbers_and_marks_as_people_write_them(text, count):
    assert read_grids(text) == [GRID] * count


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (ROWS.replace("16", "2147483648"), 2, "2147483648 is too large"),
        (ROWS.replace("16", "9" * 5000), 2, "9… is too large"),
        (ROWS.replace("16", "1e999"), 2, "too large"),
        (ROWS.replace("16", "2²"), 2, "2² is not a tile"),
        (ROWS.replace("16", "1"), 2, "1 is not a tile. Tiles are"),
        (ROWS.replace("16", "\x1b"), 2, "\ufffd is not a tile"),
        (CSV.replace("2,4", "#REF!,4"), 1, "#REF! is not a tile"),
    ],
)
def test_refusals_name_the_line_and_the_cause(text, line, cause):
    assert_refused(text, line, cause)


def test_a_comma_between_two_tiles_is_never_a_thousands_mark():
    [grid] = read_grids("2,128,16\n16,256,512\n4,512,128")
    assert grid == [[2, 128, 16], [16, 256, 512], [4, 512, 128]]


def test_tiles_are_refused_as_exponents():
    assert_refused(ROWS, 4, "128 is not an exponent from 0 to 30", exponents=True)


def test_a_typo_among_small_tiles_is_told_what_tiles_are_before_exponents_are_suggested():
    assert_refused("2 4 8\n0 9 0\n0 0 2", 2, "9 is not a tile. Tiles are 2, 4, 8, 16")
