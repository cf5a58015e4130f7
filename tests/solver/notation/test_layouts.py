import pytest

from pasting import BLANKS, CSV, GRID, ROWS, assert_refused, each_line
from py2048 import read_grids


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("   0 1 2 3\n" + each_line(ROWS, "{index} {row}"), 1),
        (("0,1,2,3\n" + CSV) * 2, 2),
        (",A,B,C,D\n" + each_line(BLANKS, "{number},{row}"), 1),
        *((each_line(ROWS * 5, form), 5) for form in ("{number} {row}", "- {row}", "\t{row}")),
        *((each_line(CSV * 5, form), 5) for form in ("{row},", ",{row}", "r{number},{row}")),
        (each_line(BLANKS, "{row},"), 1),
        ((CSV + ",,,\n") * 4, 4),
        (BLANKS + ",,,\n" + BLANKS, 2),
        (BLANKS + ",,,\n,,,\n", 1),
        ("2,,,\n" + CSV * 2, 2),
        ("| | | | |\n|-|-|-|-|\n" + each_line(BLANKS.replace(",", " | "), "| {row} |"), 1),
        (each_line(BLANKS.replace(",", "|"), "+--+\n| | | | |\n|{row}|\n| | | | |"), 1),
    ],
)
def test_headers_margins_and_padding_are_not_cells(text, count):
    assert read_grids(text) == [GRID] * count


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ((BLANKS + ",,,\n") * 4, 3, "empty cells or a gap between grids"),
        (each_line(CSV * 4, "{row},")[9:], 13, "3 rows, not 4"),
        ("2,4,,8,2\n4,2,,0,2\n2,2,,2,2\n0,0,,4,2", 1, "Column 3 is blank in every row"),
        ("0 1 2 3\n" + "2 4 0 0\n" * 3, 1, "--exponents"),
        (each_line("2 4 0\n" * 4, "{number} {row}"), 1, "--exponents"),
    ],
)
def test_refusals_name_the_line_and_the_cause(text, line, cause):
    assert_refused(text, line, cause)


def test_exponents_that_count_up_are_cells():
    [grid] = read_grids("0 1 2\n1 0 0\n2 0 0", exponents=True)
    assert grid == [[0, 2, 4], [2, 0, 0], [4, 0, 0]]


def test_exponents_that_could_be_headers_are_refused():
    assert_refused(",1,2,3\n1,,,\n2,,,\n3,,,", 1, "headers or exponents", exponents=True)
