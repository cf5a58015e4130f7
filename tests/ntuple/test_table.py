import random
from array import array

from py2048 import data_files
from py2048.ntuple import table
from py2048.ntuple.network import CORE_SIZE, SHAPE_SIZE, SHAPES


def test_weights_survive_packing():
    chance = random.Random(1)
    cores = array("h", [0]) * (SHAPES * CORE_SIZE)
    weights = array("h", [0]) * (SHAPES * SHAPE_SIZE)
    for numbers in cores, weights:
        numbers[0], numbers[-1] = -32768, 32767
        for _ in range(1000):
            numbers[chance.randrange(len(numbers))] = chance.randint(-32768, 32767)
    assert table.unpack(table.pack(cores, weights)) == weights


def test_the_packaged_table_is_whole_and_within_two_megabytes():
    assert len(data_files.read(table.FILE)) <= 2_000_000
    assert len(table.load()) == SHAPES * SHAPE_SIZE


def test_the_planes_keep_every_weight_up_to_a_tile_sum():
    whole, kept = (table.from_planes(table.planes(most)) for most in (10**6, 7200))
    chance = random.Random(1)
    for _ in range(20_000):
        index = chance.randrange(SHAPES * SHAPE_SIZE)
        tiles = sum(1 << (index >> shift & 15) & ~1 for shift in range(0, 20, 4))
        core = index // SHAPE_SIZE * CORE_SIZE + index % CORE_SIZE
        at = SHAPES * CORE_SIZE + index
        assert whole[at] ^ whole[core] == table.load()[index]
        if tiles <= 7200:
            assert (kept[at], kept[core]) == (whole[at], whole[core])
        elif tiles > 7200 + 64:
            assert kept[at] == 0
