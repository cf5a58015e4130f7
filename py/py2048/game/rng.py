"""The random generator behind every spawn. Links and saves depend on it: it can never change.

It is a multiply-with-carry generator whose state is one integer below 2**63. These functions keep
to the compiled subset (see docs/subset.md), so the engine compiles them as they stand.
"""

MAX_SEED = (1 << 53) - 1  # This is the largest integer that every JSON reader keeps exact.
SPAWN_STREAM, BOT_STREAM, RUN_STREAM, PUZZLE_STREAM = 0, 1, 2, 3

LOW_32 = 0xFFFFFFFF
MULTIPLIER = 2083801278  # MULTIPLIER * 2**32 - 1 is a safe prime, so the period is about 2**62.
ONE_IN_TEN = 429496730  # This is 2**32 / 10, rounded up.


def scramble(word: int) -> int:
    """Mix the low 32 bits of `word`, so that each bit of it flips half the bits of the result."""
    word &= LOW_32
    word = (word ^ word >> 16) * 0x21F0AAAD & LOW_32
    word = (word ^ word >> 15) * 0x735A2D97 & LOW_32
    return word ^ word >> 15


def first_state(seed: int, stream: int) -> int:
    """Make the first state of one of a seed's streams.

    Each step changes one half by the other and so can be undone (a Feistel network). Therefore
    no two pairs of a seed and a stream share a state.
    """
    low = seed & LOW_32
    high = seed >> 32 | stream << 21
    high ^= scramble(low + 0x9E3779B9) >> 2
    low ^= scramble(high + 0x3C6EF372)
    high ^= scramble(low + 0xDAA66D2B) >> 2
    low ^= scramble(high + 0x78DDE6E4)
    return high + 1 << 32 | low


def advance(state: int) -> int:
    """Make the next state. Its low 32 bits are the next draw."""
    return (state & LOW_32) * MULTIPLIER + (state >> 32)


def pick(state: int, count: int) -> int:
    """Turn the draw in `state` into a number from 0 to `count` - 1."""
    return (state & LOW_32) * count >> 32


def spawns_four(state: int, count: int, threshold: int = ONE_IN_TEN) -> bool:
    """Decide whether the spawn is a 4, by the fraction that `pick(state, count)` left over.

    `threshold` is the `four_threshold` of the game's rules.
    """
    return (state & LOW_32) * count & LOW_32 < threshold


def game_seed(run_seed: int, index: int) -> int:
    """Give game number `index` of a run its seed, however the run's work is split."""
    return first_state(run_seed, RUN_STREAM) + index & MAX_SEED
