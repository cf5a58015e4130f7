"""The Make tests button: grids that catch common bugs, to copy or save."""

from pyscript import window

from ui import files, workers
from ui.solver.box import field_values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from py2048.messages import MadeTest
    from ui.solver.box import GridsBox
    from ui.solver.state import State
    from ui.workers import Job

_IN_THE_BOX = (
    "are in the Grids box. Run your program on them, paste its output above, and press Check."
)
_BESIDE_THE_BOX = "are ready to copy or save. The Grids box was left alone, as you changed a field."


class TestMaker:
    """Makes tests in Pyodide, and puts them in the Grids box, ready to check an output against."""

    def __init__(self, box: "GridsBox", state: "State", render: "Callable[[], None]") -> None:
        self._box = box
        self._state = state
        self._render = render
        self._job: Job | None = None
        self._fields: list[str] = []  # The fields held these values when the making began.
        self._are_in_box = False

    def make(self) -> None:
        """Start making tests or, if that is under way, stop."""
        if self._job is not None:
            self._job.cancel()
            self._job = None
            self._show([], "")
            return
        options = self._box.request()
        if options is None:
            return
        args = {"seed": int(window.Math.random() * 1e9), "max_moves": options["max_moves"]}
        self._fields, self._are_in_box = field_values(), False
        self._job = workers.pyodide.run("practice.make_tests", args, self._add, self._ended)
        self._show([], "Making tests…" if workers.pyodide.ready else "Starting the full Python…")

    def copy(self) -> None:
        files.copy("".join(self._state.tests), "Tests copied")

    def save(self) -> None:
        files.download("tests.in", "".join(self._state.tests))

    def forget(self) -> None:
        """Stop offering tests that were in the box, once it holds something else."""
        if self._are_in_box and not self._box.holds("".join(self._state.tests)):
            self._are_in_box = False
            self._show([], "")

    def _add(self, test: "MadeTest") -> None:
        tests = self._state.tests + [test["text"]]
        self._show(tests, f"Made {len(tests)} of {test['total']} tests…")

    def _ended(self, error: "str | None", line: "int | None") -> None:
        self._job, tests = None, self._state.tests
        if error is not None:
            self._show([], "")
            self._box.complain(error)
        elif field_values() == self._fields:
            self._box.replace_all("".join(tests))
            self._are_in_box = True
            self._show(tests, f"{len(tests)} tests {_IN_THE_BOX}")
        else:
            self._show(tests, f"{len(tests)} tests {_BESIDE_THE_BOX}")

    def _show(self, tests: list[str], note: str) -> None:
        state = self._state
        state.tests, state.tests_note, state.is_making_tests = tests, note, self._job is not None
        self._render()
