import pytest

from pasting import FLAT, GRID, LIST, ROWS, assert_refused, each_line
from py2048 import read_grids


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (f"Sample Input {FLAT} Sample Output 1024", 1),
        (f"```python\nboard = {LIST}\n```", 1),
        (f"Grid 1 (easy)\n{ROWS}[4 rows x 4 columns]", 1),
        (f"Stuck :( it's hard\n{ROWS}(see https://example.org/a?b=1)", 1),
        (f"# was {LIST}\n{ROWS}", 1),
        (each_line(ROWS.replace(" ", "][ "), "[ {row}]"), 1),
        (f"{FLAT} {LIST} {FLAT}", 3),
    ],
)
def test_brackets_may_be_data_or_prose(text, count):
    assert read_grids(text) == [GRID] * count


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (LIST.replace("], ", "],\r\n") + "\r\n" + ROWS.replace("16", "12"), 6, "12 is not a tile"),
        ("A\u2028title\x0c\n" + ROWS.replace("16", "12"), 3, "12 is not a tile"),
        (ROWS + "<tr><td>2</td><td>4</td><td>0</td></tr>\n" * 3, 5, "HTML source"),
        (f"np.array({LIST}).T", 1, "turns a grid"),
        (f"{ROWS}np.array([{FLAT}]).reshape(4, 4, order='F')", 5, "turns a grid"),
    ],
)
def test_refusals_name_the_line_and_the_cause(text, line, cause):
    assert_refused(text, line, cause)
