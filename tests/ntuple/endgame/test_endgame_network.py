import random
from array import array

import numpy as np
import pytest

from py2048 import data_files
from py2048.engine import from_hex, place, rank_at
from py2048.ntuple import table as first_table
from py2048.ntuple.curves import HEALTHY
from py2048.ntuple.endgame import learning, network, table, training


def worth(text, weights):
    total = network.evaluate(from_hex(text), weights, 1)
    return network.worth_of(total - network.LOOKUPS * table.BIAS) / HEALTHY


def test_the_views_equal_those_made_cell_by_cell():
    chance = random.Random(1)
    for _ in range(300):
        board = chance.getrandbits(64)
        exponents = [rank_at(board, cell) for cell in range(16)]
        masked = ordered = 0
        for cell, exponent in enumerate(exponents):
            masked = place(masked, cell, min(exponent, 8))
            ordered = place(ordered, cell, exponent if exponent >= 6 else 0)
        count, on_top = (sum(each >= 8 for each in exponents[:end]) for end in (16, 4))
        assert network.views(board) == (masked, ordered, network.WIDE_TAG + count + 32 * on_top)


def test_the_outlines_equal_those_made_cell_by_cell():
    chance = random.Random(2)
    for _ in range(300):
        exponents = chance.choices((0, 1, 1, 2, 3, 4, 7, 8, 12, 15), k=16)
        board = rough = paired = fine = in_any = 0
        for cell, exponent in enumerate(exponents):
            in_row = cell % 4 < 3 and 0 < exponent == exponents[cell + 1]
            in_column = cell < 12 and 0 < exponent == exponents[cell + 4]
            pairs = 4 * in_row + 8 * in_column
            in_any |= pairs
            kind = (exponent == 0) + 2 * (exponent >= 8)
            board, rough = place(board, cell, exponent), place(rough, cell, kind)
            paired = place(paired, cell, kind + pairs)
            fine = place(fine, cell, {0: 1, 1: 2}.get(exponent, 3 * (exponent >= 8)) + pairs)
        assert network.outlines(board) == (rough | in_any, paired, fine)


@pytest.mark.parametrize(
    ("text", "disorder"),
    [
        ("bcde a983 1200 0000", 0),
        ("0dde 0021 0000 0000", 0),
        ("21de 8300 0000 0000", 0),
        ("bcde 1900 0000 0000", 1),
        ("2bde a900 0000 0000", 3),
        ("00ed 0000 0000 0000", 11),
    ],
)
def test_disorder_counts_the_tiles_after_the_first_fault(text, disorder):
    assert network.disorder(from_hex(text)) == disorder


def test_each_symmetry_of_a_tidy_board_is_turned_back():
    for lap in range(learning.LAPS):
        if lap.bit_count() > 1:
            board = learning.tidy_board(lap)
            views = {network.reflect(board, symmetry) for symmetry in range(8)}
            assert len(views) == 8
            assert {network.oriented(view) for view in views} == {board}


def test_the_table_prefers_room_and_order():
    tidy = worth("bcde 9540 2100 0000", table.load())
    assert 0.9 < tidy < 1
    assert worth("bcde 9543 3621 1340", table.load()) < tidy
    assert worth("b1de 9c54 2000 0000", table.load()) < tidy


def test_the_data_is_within_its_limits():
    first, second = (len(data_files.read(each.FILE)) for each in (first_table, table))
    assert first <= 2_000_000
    assert first + second <= 6_000_000


def test_packing_keeps_every_weight():
    weights = array("h", [0, 128, -1, 255, 256, 32767, -32768])
    assert table.unpack(table.pack(weights)) == weights


def test_weights_are_kept_more_exactly_the_more_they_were_used():
    weights, use = (
        np.full(3, (training.FIRST_WEIGHT + 21) * training.UNIT),
        np.array([6400, 100, 0]),
    )
    stored = training.quantise(weights, use, 6400)
    assert [each - table.BIAS - training.FIRST_WEIGHT for each in stored] == [21, 24, 0]


def test_a_short_training_gives_a_table_that_prefers_room():
    weights = table.unpack(training.train(moves=20_000))
    assert worth("9abc 3100 0000 0000", weights) > worth("9abc 1425 5361 2140", weights)
