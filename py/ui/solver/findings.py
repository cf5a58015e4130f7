"""Look for the bug behind an output's wrong answers, in Pyodide."""

import json

from ui import workers
from ui.solver import session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from py2048.messages import Diagnosis
    from ui.solver.answers import Answers
    from ui.solver.state import State
    from ui.workers import Job


class Findings:
    def __init__(self, state: "State", render: "Callable[[], None]") -> None:
        self._state = state
        self._render = render
        self._job: Job | None = None

    def seek(self, answers: "Answers", request: "dict[str, Any]") -> None:
        """Ask for a diagnosis, unless there is one. `request` is what gave all of the answers."""
        if self._state.diagnosis is None and self._job is None:
            doubted = answers.wrong + answers.unsettled
            args = dict(request, first_wrong=answers.wrong[0], doubted=doubted)
            self._job = workers.pyodide.run("practice.diagnose", args, self._found, self._ended)
            self._state.diagnosis_note = "Looking for the likely bug…"

    def clear(self) -> None:
        if self._job is not None:
            self._job.cancel()
        self._job = self._state.diagnosis = None
        self._state.diagnosis_note = ""
        session.forget("diagnosis")

    def _found(self, diagnosis: "Diagnosis") -> None:
        self._state.diagnosis = diagnosis
        session.keep("diagnosis", json.dumps(diagnosis))

    def _ended(self, error: "str | None", line: "int | None") -> None:
        self._job, self._state.diagnosis_note = None, error or ""
        self._render()
