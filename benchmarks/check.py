"""How long `check --run` takes, and how often `check` names a bug that a program does not have.

python benchmarks/check.py time
python benchmarks/check.py names ecoo|baekjoon [SEED]
"""

import os
import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path

from py2048.solver.notation import finished
from py2048.solver.practice.confirming import confirmed_bug
from py2048.solver.practice.diagnosis import diagnose_output, names_of
from py2048.solver.practice.judges import JUDGES
from py2048.solver.practice.program import Program, Trial
from py2048.solver.practice.squares import rows_of
from report import check, finish, note
from wrong_solutions import SOLUTIONS, search

NO_LIMIT = 10**9
# These solutions give a row's answers on every 4x4 grid, so no test could tell them from it.
TRUE_NAMES = {
    "skips_a_tile_after_a_merge, every way": "merges only one pair in a line",
    # Each of its moves makes the mirror image of what that row's opposite move makes.
    "reverses_the_line, every way": "merges from the wrong end in every direction",
    "merge_into_the_far_cell, every way": "merges a tile twice in one move",
}


def cpu_seconds():
    return sum(os.times()[2:4])


def measure_time():
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "solution"
        source = Path(__file__).with_name("solution.cpp")
        subprocess.check_call(["g++", "-O2", "-o", program, source])
        runs = ["ecoo", "ecoo twice", "ecoo shallow"]
        runs += ["baekjoon", "baekjoon twice", "baekjoon shared", "baekjoon deep"]
        for words in runs:
            flags = ["--run", f"{program} {words}", "--judge", words.split()[0], "--seed", "1"]
            before = cpu_seconds()
            subprocess.run([sys.executable, "-m", "py2048", "check", *flags], capture_output=True)
            check(f"{words}: CPU seconds", cpu_seconds() - before, at_most=10)


class InProcess(Program):
    """Calls a function where `check` would start a program."""

    def __init__(self, solution, judge, right_answers):
        super().__init__([], judge, 1)
        self.solution, self.right_answers = solution, right_answers

    def run(self, grids):
        trials, earlier, limit = [], 0, self.judge.max_moves or NO_LIMIT
        for cells in grids:
            grid = tuple(map(tuple, rows_of(cells)))
            if grid not in self.right_answers:
                self.right_answers[grid] = search(grid, limit)
            given = self.solution(grid, limit)
            verdict = "right" if given == self.right_answers[grid] else "wrong"
            trials.append(Trial(cells, verdict, given, earlier))
            earlier = given
        return trials


def measure_names(judge, seed):
    tests, right_answers = list(islice(judge.tests(seed), judge.set_size)), {}
    caught, misnamed = 0, {"run": 0, "pasted": 0}
    for name, solution in SOLUTIONS.items():
        program = InProcess(solution, judge, right_answers)
        trials = list(program.trials(tests))
        wrong = [index for index, trial in enumerate(trials) if trial.verdict == "wrong"]
        if not wrong:
            note(f"  {name}", "not caught")
            continue
        caught += 1
        grids, answers = [*map(rows_of, tests)], [trial.given for trial in trials]
        findings = {
            "run": confirmed_bug(program, trials, seed),
            "pasted": finished(diagnose_output(grids, answers, wrong, judge.max_moves)),
        }
        for way, finding in findings.items():
            for given in names_of(finding.suspects):
                misnamed[way] += given != TRUE_NAMES.get(name)
                note(f"  {name}, {way}, {len(wrong)} wrong", given)
    note("caught", f"{caught} of {len(SOLUTIONS)}")
    for way, count in misnamed.items():
        check(f"given a wrong name, {way}", count, at_most=1)


if __name__ == "__main__":
    if sys.argv[1:2] == ["names"]:
        measure_names(JUDGES[sys.argv[2]], int(sys.argv[3]) if sys.argv[3:] else 1)
    else:
        measure_time()
    finish()
