import random
from itertools import product

import pytest

from plain_search import DIRECTIONS, frozen, slid
from py2048.game.rules import CLASSIC
from py2048.solver import packed
from py2048.solver.packed import pack, slide_all, unpack
from shapes import EVERY_SHAPE


def assert_slides_plainly(batch, rules=CLASSIC):
    expected = [slid(rules.rows_of(unpack(one)), way)[0] for way in DIRECTIONS for one in batch]
    assert [frozen(rules.rows_of(unpack(after))) for after in slide_all(batch, rules)] == expected


def test_packing_keeps_every_tile_that_a_grid_can_make():
    tiles = (0, *(1 << exponent for exponent in range(1, 36)))
    assert unpack(pack(tiles)) == tiles


@pytest.mark.slow
def test_every_line_of_four_slides_as_the_plain_rule_says():
    cells = bytes(cell for line in product(range(16), repeat=4) for cell in line)
    assert_slides_plainly([cells[first : first + 16] for first in range(0, len(cells), 16)])


@pytest.mark.parametrize("rules", EVERY_SHAPE, ids=str)
@pytest.mark.parametrize("count", [1, 2, 50])
def test_batches_of_any_size_slide_as_the_plain_rule_says(rules, count):
    dice = random.Random(rules.shape)
    exponents = [0, 0, 1, 1, 2, 10, 10, 30]  # 10 is the byte for a line feed
    assert_slides_plainly(
        [bytes(dice.choices(exponents, k=rules.cell_count)) for _ in range(count)], rules
    )


def test_the_lines_remembered_are_bounded(monkeypatch):
    monkeypatch.setattr(packed, "MAX_LINES_KEPT", 10)
    packed.SLID_LINES.clear()
    assert_slides_plainly([bytes(range(first, first + 16)) for first in range(10)])
    assert 0 < len(packed.SLID_LINES) <= 10
