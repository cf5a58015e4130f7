import json
from itertools import product

import pytest

from pasting import FLAT, GRID, LIST, ROWS, assert_refused
from py2048 import read_grids

FOUR = range(4)
PLACES = list(product(FOUR, FOUR))


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (f"np.array({LIST}, dtype=np.int32).reshape(4, 4)", 1),
        (f"Out[3]: tensor({LIST}, device='cuda:0')", 1),
        ("int board[4][4] = " + LIST.replace("[", "{").replace("]", "}") + ";", 1),
        (LIST.replace("[", "List.of(").replace("]", ")"), 1),
        (LIST.replace("[", "vec!["), 1),
        ("[" + ROWS.strip().replace("\n", "; ") + "]", 1),
        ("[  # the top row first, 2 4\n" + LIST[1:], 1),
        (f'{{"before": {LIST}, "after": {LIST}}}', 2),
        (f'{{"board": {LIST}, "scores": [4, 8, 12]}}', 1),
        (f'"{{\\"grid\\": {LIST}}}"', 1),
        (f"[[{FLAT}], [{FLAT}]]", 2),
        (f"{LIST}, {LIST}", 2),
        (f"{ROWS}board <- {LIST}", 2),
        (json.dumps([{"board": GRID}, {"board": FLAT}, {"board": ROWS}], indent=1), 3),
        (str(ROWS.splitlines()), 1),
        (json.dumps({"saved": "25/12/2026", "by": "A B 2", "start": GRID}), 1),
        (str([{"x": x, "y": y, "value": GRID[y][x]} for y, x in PLACES]), 1),
        (str([[{"row": y, "col": x, "value": GRID[y][x]} for y in FOUR] for x in FOUR]), 1),
    ],
)
def test_literals_of_many_languages(text, count):
    assert read_grids(text) == [GRID] * count


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"[[{LIST}]]", 1, "nested deeper"),
        pytest.param("[" + f"{LIST}," * 10_200, None, "more than 10,000", id="before its end"),
        ("[" * 100_000, 1, "nested deeper"),
        ("\n" + LIST[:-1], 2, "never closed"),
        (str([{"x": x, "y": y, "value": GRID[y][x]} for x, y in PLACES]), 1, "does not match"),
        (LIST[:-1] + "}", 1, "} does not close the [ of line 1"),
        (LIST.replace(", ", ",\n").replace("16", "12"), 6, "12 is not a tile"),
        (LIST.replace("16, ", ""), 1, "3 cells, not 4"),
        (LIST.replace("[0, 0, 0, 0]", "..."), 1, "... is outside any row"),
        (ROWS + "[[2, 4], [2, 2]]", 5, "2 cells"),
        (f'{{"grid": {LIST}, "grid": {LIST}}}', 1, "used twice"),
        (
            '[[{"x": 2, "y": 1, "value": 2}, 0, 0], [0, 0, 0], [0, 0, 0]]',
            1,
            "position does not match",
        ),
    ],
)
def test_refusals_name_the_line_and_the_cause(text, line, cause):
    assert_refused(text, line, cause)
