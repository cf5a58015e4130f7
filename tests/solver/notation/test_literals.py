import pytest

from pasting import FLAT, GRID, LIST, ROWS, assert_refused
from py2048 import read_grids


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
    ],
)
def test_literals_of_many_languages(text, count):
    assert read_grids(text) == [GRID] * count


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"[[{LIST}]]", 1, "nested deeper"),
        ("[" * 100_000, 1, "nested deeper"),
        ("\n" + LIST[:-1], 2, "never closed"),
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
