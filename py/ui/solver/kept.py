"""The run of the solver that is on show, kept in this tab so that a reload shows it again."""

import json

from ui.solver import session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.messages import ShownAnswer


class KeptRun:
    """What was asked, and the finished answers in batches.

    `asked` is a digest of the request, and `for_text` says whether that was the box's text or the
    board. `total` is the number of grids. `remarks` is None unless an output is being checked.
    `cut_short` says that the run ended while its last answer was still improving.
    """

    def __init__(self) -> None:
        kept = session.kept_json("run") or {}
        self.asked: str = kept.get("asked", "")
        self.for_text: bool = kept.get("for_text", False)
        self.total: int = kept.get("total", 0)
        self.remarks: list[str] | None = kept.get("remarks")
        self.cut_short: bool = kept.get("cut_short", False)
        self.batches: int = kept.get("batches", 0)
        self._next_index = 0

    def batch(self, number: int) -> "list[ShownAnswer]":
        return session.kept_json(f"answers-{number}") or []

    def add(self, answers: "list[ShownAnswer]") -> None:
        """Keep the next answers. Once the storage is full, a reload shows the run as stopped."""
        in_order = answers[0]["index"] == self._next_index
        if in_order and session.keep(f"answers-{self.batches}", json.dumps(answers)):
            self.batches += 1
            self._next_index = answers[-1]["index"] + 1
            fields = ("asked", "for_text", "total", "remarks", "cut_short", "batches")
            session.keep("run", json.dumps({name: getattr(self, name) for name in fields}))

    def forget_answers(self) -> None:
        for number in range(self.batches):
            session.forget(f"answers-{number}")
        session.forget("run")
        self.total = self.batches = self._next_index = 0
        self.remarks, self.cut_short = None, False
