"""The reader as a whole: known pastes, limits, and what holds for any grid or any text."""

import json
from itertools import chain

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pasting import PASTES, ROWS
from plain_search import as_rows
from py2048 import GridError, read_grids
from py2048.solver.grids import rules_and_cells
from py2048.solver.notation import MAX_BYTES, MAX_GRIDS, read, reading

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
CAUSES = {
    "missing row": "has 3 rows, not 4",
    "stray number after": "outside any grid",
    "exponents": "use --exponents.",
    "empty": "No grid found",
    "a 16x16 grid under its size": "one 16x16 grid, or sixteen 4x4 grids",
    "four 3x4 boards": "put 3x4 on a line above, or use --size 3x4",
    "markup": "No grid found",
}


@pytest.mark.parametrize("paste", [p for p in PASTES if "grids" in p], ids=lambda p: p["name"])
def test_known_pastes(paste):
    assert [list(chain(*grid)) for grid in read_grids(paste["text"])] == paste["grids"]
    if "outputs" in paste:
        assert read(paste["text"]).outputs == paste["outputs"]


@pytest.mark.parametrize("paste", [p for p in PASTES if "refused" in p], ids=lambda p: p["name"])
def test_known_refusals(paste):
    with pytest.raises(GridError) as refusal:
        read_grids(paste["text"])
    assert CAUSES.get(paste["name"], paste["refused"]["cause"]) in str(refusal.value)
    if line := paste["refused"]["line"]:
        assert refusal.value.line == line
        assert str(refusal.value).startswith(f"Line {line}: ")


def table(separator, empty="0", around="{}", tile="{}", rule=""):
    def write(grid):
        rows = [separator.join(tile.format(n) if n else empty for n in row) for row in grid]
        return rule + "".join(around.format(row) + "\n" + rule for row in rows)

    return write


def saved_game(grid):
    def tile(x, y):
        return {"position": {"x": x, "y": y}, "value": grid[y][x]} if grid[y][x] else None

    places = range(len(grid))
    cells = [[tile(x, y) for y in places] for x in places]
    return json.dumps({"grid": {"size": len(grid), "cells": cells}, "score": 8, "won": False})


def with_headers(grid):
    rows = [["", *range(len(grid))], *([number, *row] for number, row in enumerate(grid))]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


FORMS = [
    *(table(mark, empty) for mark in (" ", "   ", ", ", "\xa0") for empty in "0.-_·"),
    *(table(mark, empty) for mark in ",;\t" for empty in ("", "0", "-")),
    table(",", '""', tile='"{:,}"'),
    table("\t", "", tile="{:,}"),
    table(" ", tile="{:,}"),
    table(" ", "0.0", tile="{:.1f}"),
    table(",", around="{},"),
    table(", ", around="[{}]"),
    table(" | ", " ", "| {} |"),
    table(" | ", " ", "| {} |", rule="+---+---+\n"),
    table("│", "  ", "│{}│", rule="├──┼──┤\n"),
    lambda grid: " / ".join(table(" ")(grid).splitlines()),
    str,
    saved_game,
    with_headers,
    lambda grid: json.dumps([[tile or None for tile in row] for row in grid], indent=2),
    lambda grid: json.dumps({"grid": grid, "tile": 4, "moves": ["up"] * 4, "exact": True}),
    lambda grid: "int[][] g = " + str(grid).replace("[", "{").replace("]", "}") + ";",
    lambda grid: str(np.array(grid)),
    lambda grid: repr(np.array(grid, np.uint32)),
    lambda grid: str([list(row) for row in np.array(grid)]),
    lambda grid: "https://example.org/#play?grid=" + ",".join(map(str, rules_and_cells(grid)[1])),
]
TILES = st.sampled_from([0] * 12 + [2, 4, 8] * 3 + [1 << power for power in range(1, 31)])


def grids_of(size):
    return st.lists(TILES, min_size=size * size, max_size=size * size).map(as_rows)


GRIDS = st.integers(3, 6).flatmap(grids_of)


@pytest.mark.slow
@settings(seeded, max_examples=80)
@given(GRIDS)
def test_any_grid_in_any_form_reads_back(grid):
    for write in FORMS:
        assert read_grids(write(grid)) == [grid], write(grid)


@pytest.mark.slow
@seeded
@given(
    st.lists(st.tuples(GRIDS, st.sampled_from(FORMS)), min_size=1, max_size=4),
    st.sampled_from(["", "Case #{}:", "# game {}", "Board {} (score 1024)"]),
    st.sampled_from(["", "Sample Output\n4\n"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_forms_sizes_and_captions_combine(written, caption, ending, newline):
    parts = [f"{caption.format(n)}\n{write(grid)}\n" for n, (grid, write) in enumerate(written, 1)]
    text = "\ufeffSample Input\n" + "".join(parts) + ending
    assert read_grids(text.replace("\n", newline)) == [grid for grid, _ in written]


@seeded
@given(st.lists(grids_of(4), min_size=1, max_size=5), st.sampled_from([" ", ",", "\t", "\n"]))
def test_a_flat_run_is_4x4_grids(grids, separator):
    assert (
        read_grids(separator.join(str(n) for grid in grids for n in rules_and_cells(grid)[1]))
        == grids
    )


@seeded
@given(GRIDS, st.sampled_from([table(" "), table(",", ""), str]))
def test_exponents_read_back(grid, write):
    exponents = [[(tile >> 1).bit_length() for tile in row] for row in grid]
    assert read_grids(write(exponents), exponents=True) == [grid]


@seeded
@given(st.lists(grids_of(4), min_size=1, max_size=5), st.data())
@pytest.mark.slow
def test_one_slip_in_plain_rows_is_never_read_silently(grids, data):
    rows = [list(map(str, row)) for grid in grids for row in grid]
    row = data.draw(st.sampled_from(rows))
    place = data.draw(st.integers(0, 3))
    slip = data.draw(st.sampled_from([[], ["2", "2"], ["O"], ["12"], ["two"], ["2x"], ["?"]]))
    row[place : place + 1] = slip
    with pytest.raises(GridError):
        read_grids("\n".join(map(" ".join, rows)))


PIECES = [
    *"0124 \n\n\t,;/|[](){}:=#\"'.-\\x²٢\ud800",
    *("2 4 0 0\n", "0 1 2 3\n", ",,,\n", "2,,4\n", "[2,4,0]", "[]", "1,024", "0x", "1e999", "None"),
    *('"value":', '"position":', '"grid":', '{"value":2}', "Output", "#play?grid=", "+--+\n", "ab"),
]


@pytest.mark.slow
@settings(seeded, max_examples=1000)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.booleans())
def test_any_text_gives_grids_or_our_own_error(text, exponents):
    try:
        grids = read_grids(text, exponents=exponents)
    except GridError as error:
        assert str(error).isprintable()
        assert error.line is None or 1 <= error.line <= len(text.splitlines()) + 1
    else:
        assert grids and all(map(rules_and_cells, grids))


@pytest.mark.slow
@pytest.mark.parametrize("grid", ["2 2 0\n" * 3, "2 " * 16, "0x1100000000000000\n"])
def test_the_most_grids_are_read_and_one_more_is_refused(grid):
    assert len(read_grids(grid * MAX_GRIDS)) == MAX_GRIDS
    with pytest.raises(GridError, match="more than 10,000 grids"):
        read_grids(grid * (MAX_GRIDS + 1))


def test_the_size_limit_counts_bytes():
    assert read_grids(("2 " * 16).ljust(MAX_BYTES))
    with pytest.raises(GridError, match="more than 2 MB"):
        read_grids("é" * (MAX_BYTES // 2 + 1))


@pytest.mark.parametrize("piece", ["9", "a", "a:", " ", "1. ", "#play?a=1&", "(", "(a) #1 ", '["'])
def test_a_long_line_of_anything_is_refused(piece):
    """A pattern that backtracked would not finish here."""
    with pytest.raises(GridError):
        read_grids(piece * (100_000 // len(piece)))


def test_bytes_are_not_text():
    with pytest.raises(TypeError, match="not bytes"):
        read_grids(b"2 2 0 0")


@pytest.mark.parametrize("size", range(1, 21))
@pytest.mark.parametrize("top", ["{0}\n", "{0} {0}\n", "1\n{0}\n", "Input\n{0}\n\n"])
def test_any_size_stands_under_its_size(size, top):
    cells = tuple(2 << (n % 7) for n in range(size * size))
    text = top.format(size) + table(" ")(as_rows(cells))
    assert read(text, any_size=True).grids == [cells]


@pytest.mark.parametrize(
    ("text", "exponents", "flag", "control"),
    [
        ("1\n2", False, "--max-moves", "Most moves"),
        ("20\n" + ("2 " * 20 + "\n") * 20, False, "--max-moves", "Most moves"),
        ("1 2 3\n" * 3, False, "--exponents", "Read as exponents"),
        (ROWS, True, "--exponents", "Read as exponents"),
    ],
)
def test_a_message_names_the_flag_or_the_control_and_never_both(text, exponents, flag, control):
    with pytest.raises(GridError) as refusal:
        read(text, exponents)
    assert flag in str(refusal.value) and control not in str(refusal.value)
    assert control in refusal.value.for_page and flag not in refusal.value.for_page


@pytest.mark.parametrize(
    ("text", "index", "assumed"),
    [
        (ROWS + "0x120004030000701a", 1, "top left"),
        ("g20004030000701a", 0, "position code"),
        ("# 2 2 0\n" * 3, 0, "from a comment"),
        (ROWS + "Try 0x120004030000701a too", 0, "line 5 was not read as a board"),
        (ROWS + "Tokeo\n1024", 0, "from line 6 were read as answers"),
    ],
)
def test_assumptions_are_stated(text, index, assumed):
    [(grid, sentence)] = read(text).assumptions.items()
    assert grid == index and assumed in sentence


@pytest.mark.parametrize("text", [ROWS * 1000, str([[[2, 0, 0]] * 3] * 1000)], ids=["rows", "JSON"])
def test_a_long_reading_pauses(text):
    assert len(list(reading(text))) >= 10


@pytest.mark.parametrize("form", ["{}", "{}\n", "4\n{}", "Case\n{}"])
def test_pauses_change_nothing(form):
    grids = [[[2 << (n + cell) % 11 for cell in range(4)]] * 4 for n in range(333)]
    text = "333\n" + "".join(form.format(table(" ")(grid)) for grid in grids)
    assert read_grids(text) == read_grids(f"grids = {grids}") == grids
    with pytest.raises(GridError, match="3 rows, not 4"):
        read_grids(text.rstrip().rpartition("\n")[0])
