import json
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from py2048 import solve
from py2048.cli.main import main

pytestmark = pytest.mark.slow

TESTS = Path(__file__).parents[1]
# This solves either judge's problem. A test's own statements may change `tile` before it prints.
PROGRAM = """
import os, sys, time
sys.path.insert(0, {tests!r})
from plain_search import DIRECTIONS, largest, slid
numbers = iter(map(int, sys.stdin.read().split()))
for _ in range({grids}):
    n = next(numbers) if {grids} == 1 else 4
    grid = tuple(tuple(next(numbers) for _ in range(n)) for _ in range(n))
    level = {{grid}}
    for _ in range(5):
        level = {{slid(each, way)[0] for each in level for way in DIRECTIONS}}
    tile = max(map(largest, level))
    {change}
    print(tile)
"""
PAIRS = [f"{tile} {tile} 0 0\n" + "0 0 0 0\n" * 3 for tile in (2, 4, 8, 16, 32, 64, 128)]


@pytest.fixture
def check(tmp_path, capsys):
    def check(change, *flags, grids=None, per_run=5):
        path = tmp_path / "my solution.py"
        path.write_text(PROGRAM.format(tests=str(TESTS), grids=per_run, change=change))
        arguments = ["--run", shlex.join([sys.executable, "-S", str(path)]), *flags]
        if grids:
            (tmp_path / "in").write_text("".join(grids))
            arguments.append(str(tmp_path / "in"))
        status, out = main(["check", *arguments]), capsys.readouterr().out
        return status, json.loads(out) if "--json" in flags else out

    return check


def test_a_right_program_passes_even_if_the_last_run_is_short(check):
    assert check("pass", grids=PAIRS) == (0, "7 of 7 right.\n")


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("raise IndexError('oops')", "IndexError: oops"),
        ("os.abort()", "crashed with"),
        ("time.sleep(60)", "timed out after 2 s"),
        ("break", "printed 0 answers for 5 grids"),
    ],
)
def test_a_fault_is_a_verdict_on_its_own_grid_alone(check, fault, said):
    change = f"if tile == 8: {fault}"
    status, result = check(change, "--json", "--time-limit", "2", grids=PAIRS)
    assert (status, result["right"], result["wrong"]) == (1, 6, [2])
    assert said in result["notes"][0] and solve(result["smallest"]).tile == 8


@pytest.mark.parametrize(
    "extra", ["print('n =', n)", "tile = f'max={tile}'", "while True: print('x' * 999)"]
)
def test_extra_output_is_told_first_and_gives_no_counterexample(check, extra):
    status, out = check(extra, grids=PAIRS)
    assert status == 1 and out.startswith("The program prints more than its answers")
    assert out.endswith("0 of 7 right, and 7 not judged.\n") and "simplest" not in out


def test_standard_error_is_free_for_debugging(check):
    assert check("print('x' * 999_999, file=sys.stderr)", grids=PAIRS)[0] == 0


def test_a_bug_that_needs_a_large_grid_is_found_shrunk_and_given_no_name(check):
    flags = "--judge", "baekjoon", "--seed", "1", "--count", "6", "--json"
    status, result = check("if n > 6: tile = largest(grid)", *flags, per_run=1)
    assert (status, result["wrong"], result["suspects"]) == (1, [5], [])
    assert len(result["smallest"]) == 7
    assert [tile for row in result["smallest"] for tile in row if tile] == [2, 2]


def test_a_program_for_the_other_judge_is_told_so(check):
    assert "add --judge baekjoon" in check("pass", grids=PAIRS[:1], per_run=1)[1]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--run", "./no-such-program", "--count", "1", "--seed", "1"], "cannot be started"),
        (["--run", "'open"], "cannot be split"),
        (["--run", " "], "needs a command"),
        (["--run", "a", "--time-limit", "nan"], "--time-limit"),
        (["--run", "a", "in", "out"], "no OUTPUT"),
        (["in", "out", "--seed", "1"], "go with --run"),
        ([], "--run COMMAND"),
    ],
)
def test_bad_usage_gives_one_message(arguments, said, capsys):
    assert main(["check", *arguments]) == 2
    out, err = capsys.readouterr()
    assert out == "" and said in err and err.count("\n") == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT])
def test_ending_the_check_ends_the_program(tmp_path, ending):
    note = tmp_path / "pid"
    source = f"import os, time; open({str(note)!r}, 'w').write(str(os.getpid())); time.sleep(60)"
    flags = ["--run", shlex.join([sys.executable, "-c", source]), "--judge", "baekjoon"]
    with subprocess.Popen([sys.executable, "-m", "py2048", "check", *flags]) as checking:
        while checking.poll() is None and not (note.exists() and note.read_text()):
            time.sleep(0.05)
        checking.send_signal(ending)
    assert checking.returncode == 128 + ending and not psutil.pid_exists(int(note.read_text()))
