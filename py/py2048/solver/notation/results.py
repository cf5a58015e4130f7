"""The record in which the reader keeps what it finds."""

from py2048.game.rules import CLASSIC, Rules
from py2048.solver.grids import Cells, GridError

MAX_GRIDS = 10_000
TOO_MANY_GRIDS = f"There are more than {MAX_GRIDS:,} grids. Solve them one part at a time."


class Reading:
    """The grids of a text, and an account of its other numbers.

    `rules` has the shape of each grid. `size` is the one that has been stated for the grids to
    come, if any. `assumptions` maps the index of a grid to what reading it assumed. `outputs` are
    the answers under an output heading. `skipped` pairs the name of a rule with what it skipped.

    Two things give grids only if the text has no others. `mentioned` has the hex boards in
    captions, each with its assumption and line. `commented` says that a comment may hold a grid.
    """

    def __init__(
        self, exponents: bool, any_size: bool, size: "Rules | None" = None, assumption: str = ""
    ) -> None:
        self.exponents, self.any_size, self._assumption = exponents, any_size, assumption
        self.size = None if size == CLASSIC else size  # That needs no stating, in any form.
        self.grids: list[Cells] = []
        self.rules: list[Rules] = []
        self.assumptions: dict[int, str] = {}
        self.outputs: list[int] = []
        self.skipped: list[tuple[str, str]] = []
        self.mentioned: list[tuple[Cells, Rules, str, int]] = []
        self.commented = False

    def keep(self, cells: Cells, rules: Rules, assumption: str = "") -> None:
        if len(self.grids) == MAX_GRIDS:
            raise GridError(TOO_MANY_GRIDS)
        self.grids.append(cells)
        self.rules.append(rules)
        if assumption or self._assumption:
            self.assume(len(self.grids) - 1, f"{self._assumption} {assumption}")

    def assume(self, index: int, sentence: str) -> None:
        self.assumptions[index] = f"{self.assumptions.get(index, '')} {sentence}".strip()

    def skip(self, rule: str, text: str) -> None:
        self.skipped.append((rule, text))
