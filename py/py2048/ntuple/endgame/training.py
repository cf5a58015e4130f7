"""Training the endgame's table. Every run gives the same table."""

import sys
from array import array

import numpy as np
from numpy.typing import NDArray

from py2048.game import rng
from py2048.kernels.machine_code import MachineCodeRunner
from py2048.ntuple.endgame import learning, table
from py2048.ntuple.endgame.learning import UNIT

SEED = 1
ROUND = 30_000_000  # A round of training has this many moves.
ROUNDS, AVERAGED_ROUNDS = 14, 6
# Every weight starts at this, so that an unknown board looks good and gets tried.
FIRST_WEIGHT = 12
COARSENESS = 8000  # This is about the least that keeps the table within its size.
COARSEST_STEP = 128


def train(moves: int = ROUND) -> bytes:
    """The packed table, after rounds of so many moves.

    The weights never settle, so the table has their mean over the last rounds, which plays better.
    """
    runner = MachineCodeRunner(learning.KERNEL)
    learned, losses = (np.asarray(runner.view(each)) for each in learning.KERNEL.shared)
    weights, use = learned[::2], learned[1::2]
    weights[:] = FIRST_WEIGHT * UNIT
    total = np.zeros(len(weights), np.int64)
    state = rng.first_state(SEED, rng.SPAWN_STREAM)
    for left in reversed(range(ROUNDS)):
        losses[:] = 0
        state = runner.call(learning.learn, moves, state)
        shares = " ".join(f"{share:.1%}" for share in losses[3::2] / losses[2::2].clip(1))
        print(f"endgame, stretches lost with 1 to 7 large tiles: {shares}", file=sys.stderr)
        if left < AVERAGED_ROUNDS:
            total += weights
    return table.pack(quantise(total // AVERAGED_ROUNDS, use, COARSENESS))


def quantise(weights: NDArray[np.int64], use: NDArray[np.int32], coarseness: int) -> "array[int]":
    """Round to 16 bits, in steps that go as 1 / sqrt(use), as `ntuple.training` does."""
    step = (2.0 ** np.round(np.log2(coarseness / (use + 1.0)) / 2)).clip(1, COARSEST_STEP)
    rounded = np.round((weights / UNIT - FIRST_WEIGHT) / step) * step + FIRST_WEIGHT + table.BIAS
    return array("h", rounded.astype(np.int64).tolist())  # One too large raises an error.
