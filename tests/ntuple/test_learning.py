from array import array

from py2048.compilers.native import compile_function
from py2048.engine import from_hex
from py2048.game.rng import first_state
from py2048.ntuple.learning import LONGEST_GAME, MOVE, learn, nudge
from py2048.ntuple.network import CORE, LOOKUPS, SHAPE_SIZE, SHAPES, WHOLE, evaluate


def untrained():
    return array("i", [0]) * (SHAPES * SHAPE_SIZE), array("f", [0]) * (2 * SHAPES * SHAPE_SIZE)


def test_a_nudge_goes_all_the_way_at_first_and_settles_when_targets_disagree():
    weights, errors = untrained()
    board = from_hex("0123 4567 89ab cdef")
    nudge(board, 100 * MOVE, weights, WHOLE, errors)
    assert abs(evaluate(board, weights, WHOLE) - 100 * MOVE) <= LOOKUPS
    for target in (0, 100 * MOVE) * 50:
        nudge(board, target, weights, WHOLE, errors)
    assert 45 * MOVE < evaluate(board, weights, WHOLE) < 55 * MOVE


def test_compiled_learning_equals_interpreted_and_makes_games_longer():
    path = array("q", [0]) * (2 * LONGEST_GAME)
    compiled = compile_function(learn)
    weights, errors = untrained()
    state, length = compiled(1500, first_state(1, 0), weights, CORE, errors, path)
    slow_weights, slow_errors = untrained()
    assert learn(1500, first_state(1, 0), slow_weights, CORE, slow_errors, path) == (state, length)
    assert weights == slow_weights
    state, _ = compiled(500_000, state, weights, CORE, errors, path)
    assert compiled(100_000, state, weights, CORE, errors, path)[1] > 2 * length
