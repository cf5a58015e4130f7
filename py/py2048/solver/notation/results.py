"""What reading a text has found so far."""

from py2048.solver.grids import Cells, GridError

MAX_GRIDS = 10_000
TOO_MANY_GRIDS = f"There are more than {MAX_GRIDS:,} grids. Solve them one part at a time."


class Reading:
    def __init__(self, exponents: bool, any_size: bool, assumption: str = "") -> None:
        self.exponents, self.any_size, self._assumption = exponents, any_size, assumption
        self.grids: list[Cells] = []
        self.assumptions: dict[int, str] = {}  # by the index of the grid
        self.outputs: list[int] = []  # the answers under an output heading
        self.skipped: list[tuple[str, str]] = []  # the name of a rule, and the text it skipped
        # These two give grids only when the text has no others.
        self.mentioned: list[tuple[Cells, str, int]] = []  # hex boards in captions, by line
        self.commented = False

    def keep(self, cells: Cells, assumption: str = "") -> None:
        if len(self.grids) == MAX_GRIDS:
            raise GridError(TOO_MANY_GRIDS)
        self.grids.append(cells)
        if assumption or self._assumption:
            self.assume(len(self.grids) - 1, f"{self._assumption} {assumption}")

    def assume(self, index: int, sentence: str) -> None:
        self.assumptions[index] = f"{self.assumptions.get(index, '')} {sentence}".strip()

    def skip(self, rule: str, text: str) -> None:
        self.skipped.append((rule, text))
