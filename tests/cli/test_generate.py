import re

import pytest

from py2048 import read_grids, solve
from py2048.cli.main import main


@pytest.fixture
def run(capsys):
    return lambda *flags: (main(["generate", *flags]), *capsys.readouterr())


def test_five_grids_in_the_contests_format_of_each_kind_in_turn(run):
    status, out, err = run("--seed", "1")
    assert (status, err) == (0, "") and re.fullmatch(r"(\d+ \d+ \d+ \d+\n){20}", out)
    below, long, wide, _, below_again = map(solve, read_grids(out))
    assert below.tile < below.bound and below_again.tile < below_again.bound
    assert len(long.moves) >= 40 and wide.positions >= 10_000


@pytest.mark.parametrize("kind", ["random", "below-bound"])
def test_a_seed_repeats_its_grids_and_another_finds_new_ones(run, kind):
    flags = ["--kind", kind, "--count", "1"]
    assert run(*flags, "--seed", "1") == run(*flags, "--seed", "1") != run(*flags, "--seed", "2")


def test_a_seed_that_was_drawn_is_told(run):
    _, out, err = run("--kind", "random")
    assert run("--kind", "random", "--seed", err.split()[-1])[1] == out


@pytest.mark.parametrize("flags", [["--count", "0"], ["--count", "10001"], ["--seed", "-1"]])
def test_bad_usage_is_named(run, flags):
    status, out, err = run(*flags)
    assert (status, out) == (2, "") and flags[0] in err
