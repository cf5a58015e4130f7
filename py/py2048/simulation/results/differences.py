"""How much better one bot's mean score is than another's, for `compare` and the Lab."""

import math
import operator
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from py2048.simulation.results.tally import Tally, t_95


class Difference(NamedTuple):
    """One bot's mean score less another's. With too few games there is no `margin`."""

    mean: float
    margin: float | None  # This is half the width of the 95% confidence interval.

    @property
    def interval(self) -> tuple[float, float] | None:
        return None if self.margin is None else (self.mean - self.margin, self.mean + self.margin)

    @property
    def verdict(self) -> str:
        """This is "better" or "worse" for the first bot, or else "unclear"."""
        if self.margin is None or abs(self.mean) <= self.margin:
            return "unclear"
        return "better" if self.mean > 0 else "worse"


def paired(ours: Sequence[int], theirs: Sequence[int]) -> Difference:
    """Compare scores of the same seeds in the same order, by Student's t on their differences."""
    differences = Tally(Counter(map(operator.sub, ours, theirs)), games=len(ours))
    return Difference(differences.mean(), differences.margin())


def independent(ours: Tally, theirs: Tally) -> Difference:
    """Compare two runs of different games, by Welch's t."""
    mean = ours.mean() - theirs.mean()
    if min(ours.games, theirs.games) < 2:
        return Difference(mean, None)
    variances = [((run.deviation() or 0) ** 2 / run.games, run.games) for run in (ours, theirs)]
    total = sum(variance for variance, _ in variances)
    spread = sum(variance**2 / (games - 1) for variance, games in variances)
    return Difference(mean, t_95(max(total**2 / spread, 1)) * math.sqrt(total) if spread else 0)
