"""All that the solver's card shows, apart from its fields and the items of its lists."""

from ui.solver import session
from ui.solver.kept import KeptRun

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.messages import Diagnosis


class State:
    """Events change this and call `render`. The run and its diagnosis survive a reload."""

    def __init__(self) -> None:
        self.run = KeptRun()
        self.is_open = bool(self.run.asked)  # On a small screen the card may be one line.
        self.progress = ""  # This says how far a search has got, and is empty unless one runs.
        self.is_old = False  # Something that the answers depend on has changed.
        self.error = ""
        self.is_text_at_fault = False
        self.size_offered = ""  # The refused text may only need to state this size.
        self.diagnosis: Diagnosis | None = session.kept_json("diagnosis")
        self.diagnosis_note = ""  # This stands in for a diagnosis that is awaited, or failed.
        self.tests: list[str] = []
        self.tests_note = ""
        self.is_making_tests = False
