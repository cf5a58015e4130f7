"""`py2048 check --run`: run a program on tests, shrink its failure, and report."""

import argparse
import json
import re
import shlex
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from py2048.cli import check_report as report
from py2048.cli.errors import CommandError
from py2048.cli.inputs import grids_from, named
from py2048.cli.practice import seed_from
from py2048.solver.grids import Cells
from py2048.solver.practice.confirming import confirmed_bug
from py2048.solver.practice.diagnosis import Finding
from py2048.solver.practice.judges import BAEKJOON, Judge
from py2048.solver.practice.program import TOO_FEW, TOO_MUCH, Fault, Program, Trial
from py2048.solver.practice.routes import explain
from py2048.solver.practice.shrinking import simplest_failure
from py2048.solver.practice.squares import flat, rows_of
from py2048.solver.practice.verdicts import RIGHT, UNSETTLED, WRONG
from py2048.solver.search import solve

DEFAULT_TIME_LIMIT = 10
MAX_TIME_LIMIT = 3600
MAX_FAULTS_SHOWN = 5


def check_program(args: argparse.Namespace, judge: Judge) -> int:
    seconds = DEFAULT_TIME_LIMIT if args.time_limit is None else args.time_limit
    if not 0 < seconds <= MAX_TIME_LIMIT:
        raise CommandError(f"--time-limit must be above 0 and at most {MAX_TIME_LIMIT:,} seconds")
    if args.output is not None:
        raise CommandError('--run takes no OUTPUT. Quote a command of many words: "python3 my.py"')
    command = _words_of(args.program)
    if args.input is None:
        seed, total = seed_from(args), args.count or judge.set_size
        grids: Iterator[Cells] = islice(judge.tests(seed), total)
    else:
        given = _grids_in(args, judge)
        seed, total, grids = args.seed or 0, len(given), iter(given)
    try:
        with _exiting_when_terminated():
            outcome = _Outcome(Program(command, judge, seconds), grids, total, seed)
    except OSError as error:
        advice = 'Give a path such as ./a.out, or a command such as "python3 my.py".'
        raise CommandError(f"{command[0]} cannot be started: {error.strerror}. {advice}") from None
    if args.json:
        print(json.dumps(outcome.summary()))
    else:
        outcome.print()
    return 0 if len(outcome.numbers(RIGHT)) == total else 1


def _words_of(command: str) -> list[str]:
    try:
        # On Windows a backslash divides a path, and escapes nothing.
        words = shlex.split(command.replace("\\", "\\\\") if sys.platform == "win32" else command)
    except ValueError as error:
        raise CommandError(f"--run cannot be split into words: {error}") from None
    if not words:
        raise CommandError("--run needs a command, such as ./a.out")
    return words


def _grids_in(args: argparse.Namespace, judge: Judge) -> list[Cells]:
    if args.count is not None:
        raise CommandError("--count is for our own tests, so leave out either it or INPUT")
    grids = grids_from(args.input, "check", args.exponents, judge.max_moves)
    for number, grid in enumerate(grids, 1):
        rows, columns = len(grid), len(grid[0])
        if rows != columns or rows not in judge.sides:
            advice = f" For other sizes, add --judge {BAEKJOON.name}." if rows == columns else ""
            cause = f"Grid {number} is {rows}x{columns}, which {judge.name} never gives."
            raise CommandError(cause + advice)
    return [flat(grid) for grid in grids]


@contextmanager
def _exiting_when_terminated() -> Iterator[None]:
    """Turn a request to end into an exception, so that the program under way is stopped too."""
    endings = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGQUIT")]
    before = [signal.signal(each, lambda number, _: sys.exit(128 + number)) for each in endings]
    try:
        yield
    finally:
        for ending, handler in zip(endings, before, strict=True):
            signal.signal(ending, handler)


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text:40}\r", end="", file=sys.stderr, flush=True)


class _Outcome:
    """Everything that running the program showed."""

    def __init__(self, program: Program, grids: Iterator[Cells], total: int, seed: int) -> None:
        self._judge, self._total = program.judge, total
        self._trials: list[Trial] = []
        self._smallest: Trial | None = None
        self._finding = Finding([], "")
        for trial in program.trials(grids):
            self._trials.append(trial)
            _show_progress(f"Ran {len(self._trials):,} of {total:,} tests")
        failures = [t for t in self._trials if t.verdict not in (RIGHT, UNSETTLED, TOO_MUCH)]
        if failures and len(self._trials) == total:
            _show_progress("Looking for a simpler grid")
            self._smallest = simplest_failure(program, failures)
        if self._smallest and self._smallest.verdict == WRONG:
            _show_progress("Looking for the bug")
            self._finding = confirmed_bug(program, [*self._trials, self._smallest], seed)
        # A failure that does not come again alone depends on the run's other grids, or on chance.
        last = self._smallest
        self._fails_alone = not last or program.run([last.cells])[0].verdict == last.verdict
        _show_progress("")

    def numbers(self, verdict: str) -> list[int]:
        return [n for n, trial in enumerate(self._trials, 1) if trial.verdict == verdict]

    def summary(self) -> dict[str, object]:
        faults = {n: trial.fault for n, trial in enumerate(self._trials, 1) if trial.fault}
        missing = [number for number, fault in faults.items() if fault.verdict != TOO_MUCH]
        right, wrong = len(self.numbers(RIGHT)), sorted(self.numbers(WRONG) + missing)
        notes = self._extra_output() + self._faults() + self._advice()
        unsettled = self.numbers(UNSETTLED)
        result = report.summary(self._total, right, wrong, missing, unsettled, self._finding, notes)
        return result | {"smallest": rows_of(self._smallest.cells) if self._smallest else None}

    def print(self) -> None:
        paragraphs = self._extra_output() + self._faults()
        for verdict in WRONG, UNSETTLED:
            if numbers := self.numbers(verdict):
                paragraphs.append(f"The answer is {verdict} for {named(numbers)}.")
        for paragraph in paragraphs:
            print(paragraph, end="\n\n")
        if self._smallest:
            self._print_smallest(self._smallest)
        for sentence in filter(None, [*self._advice(), self._finding.sentence]):
            print(sentence)
        right, unjudged = len(self.numbers(RIGHT)), len(self.numbers(TOO_MUCH))
        unjudged += self._total - len(self._trials)
        rest = f", and {unjudged:,} not judged" if unjudged else ""
        print(f"{right:,} of {self._total:,} right{rest}.")

    def _print_smallest(self, trial: Trial) -> None:
        grid, max_moves = rows_of(trial.cells), self._judge.max_moves
        print("This is the simplest grid that we found it to fail on:", end="\n\n")
        print(self._judge.text_of(trial.cells))
        if trial.fault:
            print(_told("On it", trial.fault), end="\n\n")
            return
        answer = solve(grid, max_moves)
        print(f"For it, {report.both_answers(trial.given, answer)}.")
        report.print_proof(trial.given, answer, max_moves)
        route = explain("Move by move", grid, trial.given, self._finding.suspects, max_moves)
        if len(route.pictures) > 1:
            report.print_route(route)

    def _extra_output(self) -> list[str]:
        numbers = self.numbers(TOO_MUCH)
        fault = self._trials[numbers[0] - 1].fault if numbers else None
        if fault is None:
            return []
        cause = "The program prints more than its answers, and the judge would fail it for that."
        advice = "Print only the answers, and send anything else to standard error."
        return [f"{cause}\n{_told(f'In the run of grid {numbers[0]}', fault)}\n{advice}"]

    def _faults(self) -> list[str]:
        """Describe the crashes, time-outs and missing answers. Like ones are told together."""
        alike: dict[tuple[str, str], tuple[Fault, list[int]]] = {}
        for number, trial in enumerate(self._trials, 1):
            if trial.fault and trial.verdict != TOO_MUCH:
                # Messages that differ only in their numbers tell of the same fault.
                key = trial.fault.what, re.sub(r"[\d\s]", "", "".join(trial.fault.lines))
                alike.setdefault(key, (trial.fault, []))[1].append(number)
        told = [_told(f"On {named(numbers)}", fault) for fault, numbers in alike.values()]
        others = sorted(n for _, numbers in [*alike.values()][MAX_FAULTS_SHOWN:] for n in numbers)
        return told[:MAX_FAULTS_SHOWN] + ([f"It also failed on {named(others)}."] if others else [])

    def _advice(self) -> list[str]:
        advice = []
        if len(self._trials) < self._total:
            advice.append("Each test so far timed out, so the rest were not run. See --time-limit.")
        if not self._fails_alone:
            cause = "It may keep something from an earlier grid, or depend on chance."
            advice.append(f"The program did not fail that way when given the grid alone. {cause}")
        is_unread = self.numbers(TOO_FEW) or all(trial.fault for trial in self._trials)
        if self._judge.grids_per_run > 1 and is_unread and not self.numbers(TOO_MUCH):
            form = f"Each run gave it {self._judge.grids_per_run} grids, with no size above them."
            advice.append(f"{form} If it reads one grid under its size, add --judge baekjoon.")
        return advice


def _told(where: str, fault: Fault) -> str:
    lines = "".join(f"\n  {line}" for line in fault.lines)
    if fault.verdict == TOO_MUCH:
        return f"{where}, it {fault.what}{':' if lines else '.'}{lines}"
    ending = f" Its standard error ends:{lines}" if lines else ""
    return f"{where}, the program {fault.what}.{ending}"
