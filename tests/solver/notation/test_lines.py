import pytest

from pasting import BLANKS, CSV, FLAT, GRID, ROWS, assert_refused, each_line
from py2048 import read_grids


@pytest.mark.parametrize(
    ("text", "count"),
    [
        *((each_line(ROWS, form), 1) for form in ("> {row}", "{row};", "{row} # 2 4 8", "|{row}|")),
        *((each_line(BLANKS, form), 1) for form in ("{number}) {row}", "Row {number}: {row}")),
        *((ROWS.strip().replace("\n", mark), 1) for mark in ("; ", " | ", ", ", "\t")),
        (each_line(ROWS * 5, "{number}. {row}"), 5),
        (CSV.strip().replace("\n", ";"), 1),
        (ROWS.replace(" ", "/"), 1),
        ("Case #1: " + FLAT, 1),
        ("4x4 " + FLAT, 1),
        ("Exported 25/12/2026 12:00\n4 x 4\n" + ROWS + "Score 1024 Best 2048", 1),
        ("# 2 2 2 2\n" + ROWS, 1),
        (ROWS.replace("1024", "**1024**"), 1),
        (ROWS + "Can you solve 0x120004030000701a too?\n0x120004030000701a, score: 4", 2),
        ("Seed: 6604486694877319\n<Game object at 0x000001f2a4b3c4d0>\n" + ROWS, 1),
    ],
)
def test_labels_separators_and_captions(text, count):
    assert read_grids(text) == [GRID] * count


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (BLANKS.replace("128", "128 2"), 4, "5 cells, not 4"),
        (ROWS + "2 4 O O", 5, "O is not a tile"),
        (ROWS + FLAT.replace("16", "sixteen"), 5, "sixteen is not a tile"),
        (ROWS + "2 4 blank blank\n" * 4, 5, "blank is not a tile"),
        (ROWS + each_line(ROWS, "INFO root game main {row}"), 5, "rows with words beside them"),
        (ROWS + "2-4-0-0\n" * 4, 5, "2-4-0-0"),
        (each_line(ROWS, "{row} | {row}"), 1, "2 rows, not 4"),
    ],
)
def test_refusals_name_the_line_and_the_cause(text, line, cause):
    assert_refused(text, line, cause)
