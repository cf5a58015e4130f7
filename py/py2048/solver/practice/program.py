"""Run someone's program as a judge does, and say how it did on each grid."""

import re
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from threading import Thread
from typing import IO, NamedTuple

from py2048.game.words import count
from py2048.processes import started
from py2048.solver.grids import Cells
from py2048.solver.notation.text import has_digit, quoted
from py2048.solver.practice.judges import Judge
from py2048.solver.practice.squares import rows_of
from py2048.solver.practice.verdicts import verdict_on
from py2048.solver.search import final, search

MAX_OUTPUT = 1 << 16  # We keep this many bytes of each stream. More answers than that end a run.
MAX_ERROR_LINES = 6
MAX_QUOTE = 200
POLL_SECONDS = 0.02
MAX_OPENING_TIME_OUTS = 5  # After so many time-outs and no other result, we stop waiting.

# These are the verdicts on a run that gave no answers to judge.
CRASHED, TIMED_OUT, TOO_FEW, TOO_MUCH = "crashed", "timed out", "too few answers", "extra output"


class Fault(NamedTuple):
    """Why a run gave no answers.

    `what` completes the sentence "The program ...". `lines` are the end of its standard error or,
    if it printed too much, the start of its output.
    """

    verdict: str
    what: str
    lines: list[str]


class Trial(NamedTuple):
    """The program's answer to one grid, or else its fault.

    `earlier` is its answer to the grid before in the same run, or 0.
    """

    cells: Cells
    verdict: str
    given: int | str = ""
    earlier: int | str = 0
    fault: Fault | None = None


class Program:
    """A command under one judge's rules. Its methods raise OSError if it cannot be started."""

    def __init__(self, command: list[str], judge: Judge, time_limit: float) -> None:
        self.judge = judge
        self._command = command
        self._time_limit = time_limit

    def trials(self, grids: Iterable[Cells]) -> Iterator[Trial]:
        """Yield a trial for each grid in turn, unless the program seems never to answer."""
        verdicts = []
        for batch in self.batches(grids):
            for trial in self._with_faults_apart(batch):
                yield trial
                verdicts.append(trial.verdict)
                if verdicts == [TIMED_OUT] * MAX_OPENING_TIME_OUTS:
                    return

    def batches(self, grids: Iterable[Cells]) -> Iterator[list[Cells]]:
        """Divide grids into runs."""
        waiting = iter(grids)
        while batch := list(islice(waiting, self.judge.grids_per_run)):
            yield batch

    def run(self, grids: Sequence[Cells]) -> list[Trial]:
        """Run the program once. A fault of that run is the verdict on all of its grids."""
        answers = self._answers_to(self.judge.input_for(grids))
        if isinstance(answers, Fault):
            return [Trial(cells, answers.verdict, fault=answers) for cells in grids]
        trials = []
        for cells, given, earlier in zip(grids, answers, [0, *answers]):
            ours = final(search(rows_of(cells), shorten=False, max_moves=self.judge.max_moves))
            trials.append(Trial(cells, verdict_on(given, ours), given, earlier))
        return trials

    def _with_faults_apart(self, grids: list[Cells]) -> list[Trial]:
        """Run grids together and, if that run fails, each alone, to see which of them is why."""
        together = self.run(grids)
        fault = together[0].fault
        if fault is None or fault.verdict == TOO_MUCH or len(grids) == 1:
            return together
        alone = [self.run([cells])[0] for cells in grids]
        if any(trial.fault for trial in alone):
            return alone
        fault = fault._replace(what=f"{fault.what} when its run's grids came together, not alone")
        return [trial._replace(fault=fault) for trial in together]

    def _answers_to(self, text: str) -> list[int | str] | Fault:
        status, output, errors = _execute(self._command, text, self._time_limit)
        words, wanted = output.text.split(), self.judge.grids_per_run
        last_errors = _shown(errors.text)[-MAX_ERROR_LINES:]
        if output.overflowed:
            return Fault(TOO_MUCH, f"printed over {MAX_OUTPUT >> 10} KB", [])
        if status is None:
            return Fault(TIMED_OUT, f"timed out after {self._time_limit:g} s", last_errors)
        if status:
            return Fault(CRASHED, f"crashed with {_cause_of(status)}", last_errors)
        if len(words) > wanted or any(map(_is_number_with_words, words)):
            what = f"printed this, where the judge wants only {count(wanted, 'number')}"
            return Fault(TOO_MUCH, what, _shown(output.text)[:MAX_ERROR_LINES])
        if len(words) < wanted:
            what = f"printed {count(len(words), 'answer')} for {count(wanted, 'grid')}"
            return Fault(TOO_FEW, what, last_errors)
        return [int(word) if _is_whole_number(word) else quoted(word) for word in words]


class _Capture(Thread):
    """Reads a stream to its end, and keeps only the last MAX_OUTPUT bytes."""

    def __init__(self, stream: IO[bytes] | None) -> None:
        super().__init__(daemon=True)
        assert stream is not None
        self._stream = stream
        self._kept = b""
        self.overflowed = False
        self.start()

    def run(self) -> None:
        with self._stream:
            while piece := self._stream.read(MAX_OUTPUT):
                self.overflowed |= len(self._kept) + len(piece) > MAX_OUTPUT
                self._kept = (self._kept + piece)[-MAX_OUTPUT:]

    @property
    def text(self) -> str:
        return self._kept.decode("utf-8-sig", "replace")


def _execute(
    command: list[str], text: str, seconds: float
) -> tuple[int | None, _Capture, _Capture]:
    """Return the exit status, or None if we stopped the program, with its output and its errors."""
    pipe, status = subprocess.PIPE, None
    with tempfile.TemporaryFile() as stdin:
        stdin.write(text.encode())
        stdin.seek(0)
        with started(command, stdin=stdin, stdout=pipe, stderr=pipe, bufsize=0) as process:
            deadline = time.monotonic() + seconds
            output, errors = _Capture(process.stdout), _Capture(process.stderr)
            while status is None and not output.overflowed and time.monotonic() < deadline:
                with suppress(subprocess.TimeoutExpired):
                    status = process.wait(POLL_SECONDS)
    for capture in output, errors:
        capture.join(seconds)  # A process that we may not kill could hold the pipe open for ever.
    return status, output, errors


def _cause_of(status: int) -> str:
    if status < 0:
        return f"signal {-status} ({signal.strsignal(-status)})"
    return f"exit status {status}"


def _shown(text: str) -> list[str]:
    return [quoted(line.expandtabs(4), MAX_QUOTE) for line in text.splitlines() if line.strip()]


def _is_whole_number(word: str) -> bool:
    return re.fullmatch(r"0|-?[1-9][0-9]{0,29}", word) is not None


def _is_number_with_words(word: str) -> bool:
    """Say whether this is like `max=16`, as opposed to a wrong answer such as `16.0` or `None`."""
    return has_digit(word) and re.fullmatch(r"[-+.e0-9]+", word) is None
