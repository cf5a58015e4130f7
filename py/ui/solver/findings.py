"""What checking an output found: the first wrong grid, the likely bug, and that grid's route."""

import json

from ui import workers
from ui.board import miniature
from ui.dom import by_id, escape
from ui.solver import session
from ui.solver.answers import MAX_PICTURED_CELLS, shape_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from py2048.messages import Diagnosis, ShownPicture
    from ui.solver.answers import Answers
    from ui.workers import Job


class Findings:
    def __init__(self) -> None:
        self._job: Job | None = None
        self._diagnosis: Diagnosis | None = session.kept_json("diagnosis")
        by_id("answers").before(by_id("findings"))  # A part's markup arrives at the card's end.

    def show(self, answers: "Answers", request: "dict[str, Any] | None") -> None:
        """Name the first wrong grid, if there is one, and look for the bug behind it.

        `request` has the arguments of the job that gave the answers. It is None if that job was
        stopped, since a bug is named only if it gives every answer.
        """
        by_id("findings").hidden = not answers.wrong
        if not answers.wrong:
            return
        first = answers.wrong[0]
        by_id("first-wrong").textContent = f"The first wrong answer is for grid {first + 1:,}."
        if self._diagnosis is None and self._job is None and request is not None:
            args = dict(request, first_wrong=first, doubted=answers.wrong + answers.unsettled)
            self._job = workers.pyodide.run("practice.diagnose", args, self._found, self._ended)
        self._draw("" if self._job is None else "Looking for the likely bug…")

    def hide(self) -> None:
        by_id("findings").hidden = True

    def clear(self) -> None:
        if self._job is not None:
            self._job.cancel()
        self._job = self._diagnosis = None
        session.forget("diagnosis")
        self.hide()

    def _found(self, diagnosis: "Diagnosis") -> None:
        self._diagnosis = diagnosis
        session.keep("diagnosis", json.dumps(diagnosis))

    def _ended(self, error: "str | None", line: "int | None") -> None:
        self._job = None
        self._draw(error or "")

    def _draw(self, otherwise: str) -> None:
        """Draw the diagnosis or, while there is none, the text `otherwise`."""
        diagnosis = self._diagnosis
        by_id("likely-bug").textContent = diagnosis["finding"] if diagnosis else otherwise
        by_id("wrong-route").hidden = diagnosis is None
        if diagnosis is not None:
            by_id("wrong-route-heading").textContent = diagnosis["heading"]
            by_id("departure").textContent = diagnosis["departure"]
            by_id("wrong-route-pictures").innerHTML = "".join(map(_item, diagnosis["pictures"]))


def _item(picture: "ShownPicture") -> str:
    cells = picture["cells"]
    drawing = (
        miniature(shape_of(picture["size"]), cells) if len(cells) <= MAX_PICTURED_CELLS else ""
    )
    spoken = f"<span class=unseen>: {str(cells)[1:-1]}</span>"
    opening = "<li class=marked>" if picture["marked"] else "<li>"
    return f"{opening}{escape(picture['caption'])}{spoken}{drawing}</li>"
