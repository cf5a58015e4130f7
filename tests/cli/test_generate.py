import os
import re
import subprocess
import sys

import pytest

from py2048 import read_grids, solve
from py2048.cli.main import main


@pytest.fixture
def run(capsys):
    return lambda *flags: (main(["generate", *flags]), *capsys.readouterr())


@pytest.mark.slow
def test_five_grids_in_the_contests_format(run):
    status, out, err = run("--seed", "1", "--max-moves", "5")
    assert (status, err) == (0, "") and re.fullmatch(r"(\d+ \d+ \d+ \d+\n){20}", out)
    assert run("--seed", "1", "--max-moves", "5", "--count", "6")[1].startswith(out)


@pytest.mark.slow
def test_each_kind_is_what_it_says(run):
    below, long, wide = (
        solve(read_grids(run("--kind", kind, "--count", "1", "--seed", "1")[1])[0])
        for kind in ("below-bound", "long", "wide")
    )
    assert below.tile < below.bound and len(long.moves) > 40 and wide.positions >= 10_000


@pytest.mark.slow
def test_a_seed_gives_the_same_tests_in_every_process():
    command = [sys.executable, "-m", "py2048", "generate", "--seed", "4", "--count", "8"]
    first, second = (
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": salt}) for salt in "12"
    )
    assert first == second


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["random", "below-bound"])
def test_a_seed_repeats_its_grids_and_another_finds_new_ones(run, kind):
    flags = ["--kind", kind, "--count", "1"]
    assert run(*flags, "--seed", "1") == run(*flags, "--seed", "1") != run(*flags, "--seed", "2")


@pytest.mark.slow
def test_baekjoons_tests_cover_its_range(run):
    grids = list(sized(run("--judge", "baekjoon", "--seed", "1")[1]))
    assert len(grids) == 60 and {1, 2, 3, 4, 20} < {len(rows) for rows in grids[:20]}
    assert all(2 <= max(map(max, rows)) <= 1024 for rows in grids)
    assert [[1024] * 20] * 20 in grids
    assert any(len(rows) == 20 and solve(rows, 5).positions == 1 for rows in grids)


def sized(text):
    lines = iter(text.splitlines())
    for size in map(int, lines):
        yield [list(map(int, next(lines).split())) for _ in range(size)]


@pytest.mark.slow
@pytest.mark.parametrize("limit", [2**30 - 1, 2**63, 10**30])
def test_a_huge_limit_on_moves_is_as_good_as_none(run, limit):
    status, out, _ = run("--max-moves", str(limit), "--seed", "1", "--count", "2")
    assert status == 0 and len(read_grids(out)) == 2


def test_a_seed_that_was_drawn_is_told(run):
    _, out, err = run("--kind", "random")
    assert run("--kind", "random", "--seed", err.split()[-1])[1] == out


@pytest.mark.parametrize(
    "flags",
    [
        ["--count", "0"],
        ["--count", "10001"],
        ["--seed", "-1"],
        ["--max-moves", "-1"],
        ["--max-moves", "5", "--kind", "long"],
        ["--judge", "baekjoon", "--kind", "long"],
        ["--max-moves", "6", "--judge", "baekjoon"],
    ],
)
def test_bad_usage_is_named(run, flags):
    status, out, err = run(*flags)
    assert (status, out) == (2, "") and flags[0] in err
