import json
import re
from functools import partial
from itertools import islice

import pytest

from plain_search import CASES, largest, replayed
from plain_wrong_solutions import answers_of
from py2048 import Direction, read_grids, solve
from py2048.cli import check
from py2048.cli.main import main
from py2048.solver.practice.judges import ECOO
from py2048.solver.practice.suite import default_tests

SAMPLE = (CASES / "contest-sample.in").read_text()
ANSWERS = (CASES / "contest-sample.out").read_text()
CHAIN = "2 2 4\n0 0 8\n0 0 0\n"
BELOW_BOUND = "2 1024 16 0\n2 64 512 16\n2 8 0 16\n16 128 128 128\n"


@pytest.fixture
def run(tmp_path, capsys):
    def run(grids, answers, *flags):
        (tmp_path / "in").write_text(grids)
        (tmp_path / "out").write_bytes(answers if isinstance(answers, bytes) else answers.encode())
        status = main(["check", str(tmp_path / "in"), str(tmp_path / "out"), *flags])
        return status, *capsys.readouterr()

    return run


def test_right_answers(run):
    assert run(SAMPLE, ANSWERS) == (0, "5 of 5 right.\n", "")


def test_too_small_an_answer_gets_the_grid_both_tiles_and_a_route(run):
    status, out, _ = run(SAMPLE + CHAIN, ANSWERS + "8")
    heading, *rows, route = out.partition("\n\n")[0].splitlines()
    total = out.splitlines()[-1]
    assert (status, total) == (1, "5 of 6 right.")
    assert heading == "Grid 6 is wrong: the output says 8, and the answer is 16."
    [grid] = read_grids("\n".join(rows))
    assert [grid] == read_grids(CHAIN)
    moves = [Direction[name.upper()] for name in route.partition(":")[2].split()]
    assert largest(replayed(grid, moves)) == 16


@pytest.mark.slow
def test_too_large_an_answer_gets_the_reason(run):
    positions = solve(read_grids(BELOW_BOUND)[0]).positions
    assert f"Every position was tried, {positions:,} in all" in run(BELOW_BOUND, "2048")[1]
    assert "too little for any tile above 16" in run(CHAIN, "32")[1]
    assert "Every position within 1 move was" in run(CHAIN, "16", "--max-moves", "1")[1]


def test_a_limit_on_moves(run):
    assert run("2\n2 2\n2 2\n", "4", "--max-moves", "1")[0] == 0


@pytest.mark.parametrize("answers", ["", "8", "8 16 16"])
def test_another_count_of_answers_is_told_first_and_nothing_is_judged(run, answers):
    status, out, _ = run(CHAIN * 2, answers)
    assert status == 1 and re.fullmatch(r"The output has \d answers? for 2 grids.*\n", out)
    result = json.loads(run(CHAIN * 2, answers, "--json")[1])
    assert (result["right"], result["wrong"]) == (0, [])


OUTPUTS = [json.loads(line) for line in (CASES / "outputs.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("case", OUTPUTS, ids=lambda case: case["name"])
def test_an_output_is_judged_rightly_or_not_at_all(run, case):
    status, out, _ = run(case["grids"], case["output"], "--json")
    result = json.loads(out) if status < 2 else {"right": 0, "wrong": []}
    if result["right"] or result["wrong"]:
        assert (result["right"], result["wrong"]) == (3 - len(case["wrong"]), case["wrong"])
    else:
        assert case["may refuse"] and status


@pytest.mark.parametrize(
    ("grids", "answers", "cause"),
    [(CHAIN + "2 2", "16", "Line 4"), (CHAIN, "16\ntook 3 ms", "out: Line 2: “took")],
)
def test_bad_input_gives_one_message_and_no_results(run, grids, answers, cause):
    status, out, err = run(grids, answers)
    assert (status, out, err.count("\n")) == (2, "", 1) and cause in err


@pytest.mark.slow
def test_an_answer_that_we_cannot_prove_is_called_neither_right_nor_wrong(run, monkeypatch):
    grid = json.loads((CASES / "hard-grids.json").read_text())["past the budget"]
    monkeypatch.setattr(check, "search", partial(check.search, budget=100))
    bound = next(check.search(grid)).bound
    status, out, _ = run(str(grid), str(bound))
    assert status == 1 and "is not settled" in out and "no proof" in out
    assert "is wrong" in run(str(grid), "2")[1]


@pytest.mark.slow
def test_a_bug_that_fits_is_told_and_its_move_is_marked(run):
    bug = "merges from the wrong end on right and down"
    tests = list(islice(default_tests(1, 5), 40))
    grids = "".join(map(ECOO.text_of, tests))
    answers = " ".join(map(str, answers_of(bug, tests, 5)))
    _, out, _ = run(grids, answers, "--judge", "baekjoon")
    assert f"Your answers fit a solution that {bug}." in out
    assert re.search(
        r"\* (\d+)\. \w+\b.*\* \1\. (with the bug|by the rules).*\* Move \1, ", out, re.S
    )
    assert json.loads(run(grids, answers, "--max-moves", "5", "--json")[1])["suspects"] == [bug]


def test_json(run):
    status, out, _ = run(SAMPLE + CHAIN, ANSWERS + "8", "--json")
    result = json.loads(out)
    assert (status, result["right"], result["total"]) == (1, 5, 6)
    assert (result["wrong"], result["missing"], result["suspects"]) == ([6], [], [])


def test_a_placeholder_is_a_wrong_answer(run):
    _, out, _ = run(CHAIN * 3, "None\n16\n16")
    assert "Grid 1 is wrong: the output says “None”" in out and out.endswith("2 of 3 right.\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_is_honoured(run, encoding):
    assert run(SAMPLE, ("\ufeff" + ANSWERS.replace("\n", "\r\n")).encode(encoding))[0] == 0
