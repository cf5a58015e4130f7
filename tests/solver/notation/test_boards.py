import pytest

from pasting import FLAT, GRID, ROWS, assert_refused
from py2048 import read_grids


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("board = 0x120004030000701aULL;", 1),
        ("Board: 0x1200_0403_0000_701A", 1),
        ('["0x120004030000701a", "120004030000701a"]', 2),
        (f"http://localhost:8000/#play?seed=1&grid={FLAT.replace(' ', ',')}&spawn=off", 1),
        (f"See [this](https://example.org/#puzzle?grid={FLAT.replace(' ', '%2C')}).", 1),
    ],
)
def test_hex_boards_and_links(text, count):
    assert read_grids(text) == [GRID] * count


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("\n0x1234", 2, "has 4 digits, not 16"),
        ("2200000000000000", 1, "a hex board or 16 tiles"),
        (ROWS + "120004030000701z", 5, "120004030000701z is not the position code"),
        ("0x120004030000701a 2 4", 1, "2 is not a hex board"),
        ("#play?grid=2,2,0", 1, "its grid has 3 cells"),
    ],
)
def test_refusals_name_the_line_and_the_cause(text, line, cause):
    assert_refused(text, line, cause)
