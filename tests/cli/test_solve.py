import json
import subprocess
import sys
from functools import partial

import pytest

from plain_search import CASES, largest, replayed
from py2048 import Direction, read_grids
from py2048 import solve as solve_grid
from py2048.cli import solve
from py2048.cli.main import main
from py2048.solver.notation import MAX_BYTES

SAMPLE = (CASES / "contest-sample.in").read_text()
ANSWERS = (CASES / "contest-sample.out").read_text()
PAIR = "2 2 0 0\n" + "0 0 0 0\n" * 3
BIG = json.dumps(json.loads((CASES / "hard-grids.json").read_text())["past the budget"])


@pytest.fixture
def run(tmp_path, capsys):
    def run(content, *flags):
        file = tmp_path / "grids.txt"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return main(["solve", str(file), *flags]), *capsys.readouterr()

    return run


@pytest.mark.parametrize("text", [SAMPLE, " ".join(SAMPLE.split()), "\ufeff" + SAMPLE])
def test_the_contest_sample(run, text):
    assert run(text) == (0, ANSWERS, "")


def test_standard_input_is_read_without_loading_anything_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "py2048", "solve"]
    done = subprocess.run(command, input=SAMPLE, text=True, capture_output=True, check=True)
    assert done.stdout == ANSWERS
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "py2048.solver.search" in imported
    assert not imported & {"numpy", "llvmlite", "rich", "dataclasses", "hashlib"}


def test_the_same_grid_five_times_gives_the_same_answer_five_times(run):
    assert run(PAIR * 5, "--moves") == (0, "4 left\n" * 5, "")


def test_moves_follow_each_tile_and_make_it(run):
    _, out, _ = run(SAMPLE, "--moves")
    for grid, line in zip(read_grids(SAMPLE), out.splitlines(), strict=True):
        tile, *names = line.split()
        assert largest(replayed(grid, [Direction[name.upper()] for name in names])) == int(tile)


def test_json_has_one_object_a_line_and_reads_back(run):
    _, out, _ = run(PAIR + SAMPLE, "--json")
    assert json.loads(out.splitlines()[0]) == {
        "grid": [[2, 2, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]],
        "tile": 4,
        "moves": ["left"],
        "exact": True,
        "shortest": True,
        "bound": 4,
        "positions": solve_grid(read_grids(PAIR)[0]).positions,
    }
    assert run(out) == (0, "4\n" + ANSWERS, "")


def test_exponents_are_read_only_on_request(run):
    text = "1 1 2 3\n" + "0 0 0 0\n" * 3
    status, _, err = run(text)
    assert status == 2 and "--exponents" in err
    assert run(text, "--exponents") == (0, "16\n", "")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SAMPLE + PAIR.replace("2 2", "2 12"), "Line 21: 12 is not a tile"),
        ("", "No grid found"),
        (PAIR.encode("utf-16")[:-1], "not UTF-8"),
        (b"2 2 0 0\n\0\0", "not UTF-8"),
        (("Grille é\n" + PAIR).encode("cp1252"), "not UTF-8"),
        ("é" * MAX_BYTES, "more than 2 MB"),
    ],
    ids=range(6),
)
def test_bad_input_gives_one_message_and_no_results(run, content, cause):
    status, out, err = run(content)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize("name", ["missing.txt", "."])
def test_a_file_that_cannot_be_read_is_named(tmp_path, capsys, name):
    assert main(["solve", str(tmp_path / name)]) == 2
    assert f"{tmp_path / name} cannot be read" in capsys.readouterr().err


def test_an_unproven_tile_fails_plain_output_and_is_marked_in_json(run, monkeypatch):
    monkeypatch.setattr(solve, "search", partial(solve.search, budget=100))
    status, _, err = run(PAIR + BIG)
    assert status == 1 and "grid 2 could not be proven largest" in err
    status, out, _ = run(BIG, "--json")
    assert status == 0 and json.loads(out)["exact"] is False


def test_unproven_moves_are_pointed_out(run, monkeypatch):
    monkeypatch.setattr(solve, "search", partial(solve.search, budget=5000))
    status, _, err = run(BIG, "--moves")
    assert status == 0 and "grid 1 could not be proven fewest" in err


@pytest.mark.parametrize(
    ("text", "limit", "printed"),
    [
        ("3\n2 2 2\n4 4 4\n8 8 8\n", "5", "16\n"),
        ("1\n8\n", "5", "8\n"),
        ("2\n2 2\n2 2\n", "1", "4\n"),
        ("20\n" + ("2 " * 20 + "\n") * 20, "5", "64\n"),
        (PAIR, "0", "2\n"),
    ],
    ids=range(5),
)
def test_a_limit_on_moves(run, text, limit, printed):
    assert run(text, "--max-moves", limit) == (0, printed, "")


@pytest.mark.parametrize("flags", [[], ["--max-moves", "-1"]])
def test_other_sizes_need_a_limit_on_moves(run, flags):
    status, out, err = run("7\n" + "2 2 2 2 2 2 2\n" * 7, *flags)
    assert (status, out) == (2, "") and "--max-moves" in err


def test_an_assumption_is_stated_once_on_standard_error(run):
    status, out, err = run(PAIR + "0x1100000000000000\n" * 12)
    assert (status, out, err.count("\n")) == (0, "4\n" * 13, 1)
    assert "grid 2, grid 3" in err and "and 2 more" in err and "top left" in err


def test_a_rectangle_needs_its_size_and_its_json_has_it(run):
    text = "2 2 4 0\n0 0 0 8\n0 0 0 0\n"
    status, out, err = run(text)
    assert (status, out) == (2, "") and "--size 3x4" in err
    assert run(text, "--size", "3x4") == (0, "16\n", "")
    assert run(run(text, "--size", "3x4", "--json")[1]) == (0, "16\n", "")
