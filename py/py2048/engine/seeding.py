"""Seeding `random` and `numpy.random`, so that a bot that uses them plays the same games."""

import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from py2048.game.rng import LOW_32


@contextmanager
def seedable_generators() -> Iterator[Callable[[int], None]]:
    """Give a function that seeds both, and restore their states afterwards."""
    numpy = sys.modules.get("numpy")  # A bot that uses NumPy has imported it by now.

    def reseed(seed: int) -> None:
        random.seed(seed)
        if numpy:
            numpy.random.seed([seed & LOW_32, seed >> 32])

    outer, outer_numpy = random.getstate(), numpy and numpy.random.get_state()
    try:
        yield reseed
    finally:
        random.setstate(outer)
        if numpy:
            numpy.random.set_state(outer_numpy)
