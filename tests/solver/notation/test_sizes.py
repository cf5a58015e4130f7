import json
import random

import pytest

from elsewhere import read_cases
from py2048 import Direction, GridError, read_grids, slide, solve
from py2048.game.links import grid_address
from py2048.game.rules import Rules
from shapes import EVERY_SHAPE

OTHER_SHAPES = [rules for rules in EVERY_SHAPE if not rules.is_usual_square]


def grids_of(rules, count):
    dice = random.Random(rules.shape)
    tiles = [0, 2, 4, 8, 16, 128, 1024]
    return [rules.rows_of(dice.choices(tiles, k=rules.cell_count)) for _ in range(count)]


def plain(grid):
    return "".join(" ".join(map(str, row)) + "\n" for row in grid)


def drawn(grid):
    rule = "+" + "----+" * len(grid[0]) + "\n"
    rows = ["|" + "".join(f"{tile or '':>4}|" for tile in row) + "\n" for row in grid]
    return rule + rule.join(rows) + rule


def csv(grid):
    return plain(grid).replace(" ", ",")


def literal(grid):
    return f"board = {grid}\n"


def flat(grid):
    return plain(grid).replace("\n", " ") + "\n"


@pytest.mark.parametrize("rules", EVERY_SHAPE, ids=str)
@pytest.mark.parametrize("write", [plain, drawn, csv, literal, flat])
def test_a_size_holds_for_every_grid_below_it(rules, write):
    for count in (1, 2, 12):
        grids = grids_of(rules, count)
        for gap in ("\n", "" if write is not drawn else "\n", "Next\n"):
            text = gap.join(map(write, grids))
            assert read_grids(text, size=rules.shape) == grids
            if not rules.is_usual_square:
                assert read_grids(f"{rules.shape}\n{text}") == grids
                assert read_grids(f"{rules.rows} x {rules.columns}\n\n{text}") == grids


@pytest.mark.parametrize("rules", OTHER_SHAPES, ids=str)
@pytest.mark.parametrize("write", [plain, csv, literal])
def test_two_numbers_state_the_size_of_one_grid(rules, write):
    for count in (1, 2, 3):
        grids = grids_of(rules, count)
        for gap in ("", "\n"):
            pieces = [f"{rules.rows} {rules.columns}\n{write(grid)}" for grid in grids]
            assert read_grids(gap.join(pieces)) == grids
    assert read_grids(f"{rules.rows} {rules.columns}\n\n{write(grids[0])}") == grids[:1]


@pytest.mark.parametrize("rules", [each for each in OTHER_SHAPES if each != Rules(6, 3)], ids=str)
@pytest.mark.parametrize("write", [plain, drawn, literal])
def test_without_a_size_the_refusal_names_one_that_works(rules, write):
    (grid,) = grids_of(rules, 1)
    with pytest.raises(GridError, match=f"use --size {rules.shape}") as refusal:
        read_grids(write(grid))
    assert read_grids(f"{refusal.value.size}\n{write(grid)}") == [grid]


@pytest.mark.parametrize("rules", OTHER_SHAPES, ids=str)
def test_links_and_our_json_state_their_size(rules):
    (grid,) = grids_of(rules, 1)
    cells = tuple(tile for row in grid for tile in row)
    assert read_grids("http://localhost/" + grid_address("edit", rules, cells)) == [grid]
    assert read_grids(json.dumps({"grid": grid, "size": rules.shape, "tile": 8})) == [grid]


def test_a_count_and_a_size_are_still_those_of_squares():
    squares = grids_of(Rules(4, 4), 3)
    assert read_grids("3 4\n" + "".join(map(plain, squares))) == squares
    assert read_grids("2 4\n" + "\n".join(map(plain, squares[:2]))) == squares[:2]
    (wide,) = grids_of(Rules(3, 4), 1)
    assert read_grids(f"3x4\n{plain(wide)}4x4\n{plain(squares[0])}") == [wide, squares[0]]
    assert read_grids("3x4\nhttps://2048verse.com/p/330206055000")[0][0] == [8, 8, 0, 4]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2 2 2 2\n" * 4, "Line 4: The grid that starts here has 1 row, not 3"),
        ("2 2 2 2\n2 2 2\n2 2 2 2\n", "Line 2: This row has 3 cells, not 4"),
        ("2 2 2 2\n" * 2 + "\n" + "2 2 2 2\n" * 4, "Line 1: .* 2 rows, not 3"),
        ("0x1234000000000000", "Grid 1 is 4x4, not 3x4"),
    ],
)
def test_text_of_another_size_is_refused(text, cause):
    with pytest.raises(GridError, match=cause):
        read_grids(text, size="3x4")


def test_rectangles_have_their_known_answers():
    cases = [case for case in read_cases("rectangles") if "tile" in case]
    assert len(cases) >= 18
    for case in cases:
        (grid,) = read_grids(plain(case["grid"]), size=case["size"])
        answer = solve(grid)
        assert (answer.tile, len(answer.moves)) == (case["tile"], case["fewest"])
        for direction in answer.moves:
            grid = slide(grid, direction).grid
        assert max(map(max, grid)) == case["tile"]
    assert slide([[2, 0, 4], [2, 8, 0]], Direction.DOWN) == ([[0, 0, 0], [4, 8, 4]], 4)
