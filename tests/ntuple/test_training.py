import numpy as np

from py2048.engine import from_hex
from py2048.ntuple import learning, table, training
from py2048.ntuple.network import CORE_SIZE, SHAPE_SIZE, SHAPES, WHOLE, evaluate


def test_a_short_training_gives_a_table_that_prefers_room():
    weights = table.unpack(training.train(1, 1, moves=100_000))
    roomy, jammed = from_hex("5432 0001 0000 0000"), from_hex("1526 6173 2415 5360")
    assert evaluate(roomy, weights, WHOLE) > 2 * evaluate(jammed, weights, WHOLE)


def test_weights_are_kept_more_exactly_the_more_they_were_used():
    unit = learning.MOVE // table.MOVE
    cores = np.full((SHAPES, 1, CORE_SIZE), 10 * unit, np.int32)
    weights = np.full(SHAPES * SHAPE_SIZE, 31 * unit, np.int32)
    errors = np.zeros(2 * len(weights), np.float32)
    errors[1], errors[3] = 1e6 * unit, 64 * unit
    _, rounded = training.quantise(cores, weights, errors, 4096)
    assert list(rounded[:3]) == [31, 34, 10]
