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
