"""One grid in a few plain forms, for the reader's tests to vary."""

import pytest

from py2048 import GridError, read_grids

GRID = [[2, 4, 0, 0], [0, 16, 0, 8], [0, 0, 0, 0], [128, 0, 2, 1024]]
ROWS = "2 4 0 0\n0 16 0 8\n0 0 0 0\n128 0 2 1024\n"
CSV = ROWS.replace(" ", ",")
BLANKS = "2,4,,\n,16,,8\n,,,\n128,,2,1024\n"
FLAT = " ".join(ROWS.split())
LIST = str(GRID)


def each_line(text, template):
    """Rewrite each line by a template of `{row}`, `{index}` from 0 and `{number}` from 1."""
    lines = enumerate(text.splitlines())
    return "".join(template.format(row=row, index=n, number=n + 1) + "\n" for n, row in lines)


def assert_refused(text, line, cause, **options):
    with pytest.raises(GridError) as refusal:
        read_grids(text, **options)
    assert cause in str(refusal.value)
    assert refusal.value.line == line
