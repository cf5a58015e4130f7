"""The test vectors of docs/formats.md. The statistical tests are in tests/engine."""

from py2048.game import rng


def test_vectors():
    for seed, state, draws in (
        (0, 0x0BBFE8E6203F301F, [2323273704, 2051780478, 4266605131]),
        (42, 0x29BF70EBCFE21AF2, [3159064711, 3765917246, 281442588]),
        (rng.MAX_SEED, 0x2627F7E56036F59B, [4219590895, 849116889, 3991760889]),
    ):
        assert rng.first_state(seed, rng.SPAWN_STREAM) == state
        for draw in draws:
            state = rng.advance(state)
            assert state & rng.LOW_32 == draw
    assert rng.game_seed(42, 0) == 5439337812204425


def test_streams_and_seeds_start_apart_and_stay_below_2_to_the_63():
    seeds = list(range(200)) + [1 << bit for bit in range(8, 53)]
    states = [rng.first_state(seed, stream) for seed in seeds for stream in range(4)]
    assert len(set(states)) == len(states)
    for state in states:
        assert 0 < state < 1 << 63 and 0 < rng.advance(state) < 1 << 63
