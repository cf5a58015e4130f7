"""Training the endgame's table. Every run gives the same table."""

import sys
from array import array
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from py2048.game import rng
from py2048.kernels.machine_code import MachineCodeRunner
from py2048.ntuple.endgame import learning, table
from py2048.ntuple.endgame.learning import AS_SEARCHED, FREE, GUIDED

SEED = 1
ROUND = 30_000_000  # A round of training has this many moves.
COARSEST_STEP = 128
UNIT = learning.CERTAIN // table.CERTAIN  # A stored weight counts in this many learning units.


class Course(NamedTuple):
    """Each phase has a style of play, a learning rate and a number of rounds.

    A phase forgets the errors of the one before. A course ends by rounding the weights, which
    clears those that were hardly used.
    """

    phases: tuple[tuple[int, float, int], ...]
    coarseness: int


# The first phase is guided: left to itself, the network can settle on a poor order of large tiles.
FIRST = Course(
    ((GUIDED, 1.0, 1), (FREE, 1.0, 9), (FREE, 0.5, 10), (FREE, 0.5, 10), (FREE, 0.2, 10)), 500_000
)
SECOND = Course(((AS_SEARCHED, 0.4, 10), (AS_SEARCHED, 0.15, 7), (AS_SEARCHED, 0.05, 5)), 100_000)


def train(moves: int = ROUND) -> bytes:
    """The packed table, after rounds of so many moves."""
    weights = array("h", [table.BIAS]) * len(learning.WEIGHTS)
    for course in FIRST, SECOND:
        weights = _take(course, weights, moves)
    return table.pack(weights)


def _take(course: Course, start: "array[int]", moves: int) -> "array[int]":
    runner = MachineCodeRunner(learning.KERNEL)
    weights, errors, losses = (np.asarray(runner.view(each)) for each in learning.KERNEL.shared)
    weights[:] = (np.array(start, np.int32) - table.BIAS) * UNIT
    state = rng.first_state(SEED, rng.SPAWN_STREAM)
    for style, rate, rounds in course.phases:
        errors[:] = 0
        for _ in range(rounds):
            losses[:] = 0
            state = runner.call(learning.learn, moves, state, rate, style)
            shares = " ".join(f"{share:.1%}" for share in losses[3::2] / losses[2::2].clip(1))
            print(f"endgame, stretches lost with 1 to 7 large tiles: {shares}", file=sys.stderr)
    return quantise(weights, errors[1::2], course.coarseness)


def quantise(weights: NDArray[np.int32], use: NDArray[np.int32], coarseness: int) -> "array[int]":
    """Round to 16 bits, in steps that go as 1 / sqrt(use), as `ntuple.training` does."""
    step = (2.0 ** np.round(np.log2(coarseness / (use + 1.0)) / 2)).clip(1, COARSEST_STEP)
    rounded = np.round(weights / UNIT / step) * step + table.BIAS
    return array("h", rounded.astype(np.int64).tolist())  # One too large raises an error.
