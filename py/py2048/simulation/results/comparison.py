"""The result of `compare`, as a table, as JSON and as rows for a spreadsheet."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from py2048.game.notebook import table_html
from py2048.game.words import count
from py2048.simulation.results.csv_file import Cell
from py2048.simulation.results.differences import Difference
from py2048.simulation.results.summary import Summary

HEADS = ("Bot", "Mean score", "Median", "Reached 2048", "Against the best", "95% interval")
COLUMNS = (
    "rank",
    "bot",
    "mean_score",
    "mean_low",
    "mean_high",
    "median_score",
    "reached_2048",
    "games",
    "seed",
    "backend",
    "error",
    "line",
)


class Failure(NamedTuple):
    """Why a bot did not finish its games, and the line of its file at fault if that is known."""

    bot: str
    error: str
    line: int | None

    @property
    def message(self) -> str:
        return self.error if self.line is None else f"line {self.line}: {self.error}"


@dataclass(frozen=True)
class Comparison:
    """How several bots did on the same seeds. docs/engine.md describes the fields."""

    seed: int
    games: int
    summaries: list[Summary]  # These are of the bots that finished, in the order given.
    differences: dict[tuple[str, str], Difference]  # Every two of them are here, in both orders.
    failures: list[Failure] = field(default_factory=list)

    @property
    def ranking(self) -> list[Summary]:
        """The summaries, with the highest mean score first."""
        return sorted(self.summaries, key=lambda each: -(each.mean_score or 0))

    @property
    def winner(self) -> str | None:
        """The bot that is clearly better than each of the others, if one is."""
        return None if len(self.summaries) < 2 or self._rivals() else self.ranking[0].bot

    @property
    def verdict(self) -> str:
        if not self.summaries:
            return "No bot finished."
        if len(self.summaries) == 1:
            return f"Only {self.summaries[0].bot} finished."
        best, second = (each.bot for each in self.ranking[:2])
        if self.games < 2:
            return "One game is too few to tell."
        if rivals := self._rivals():
            return f"No clear difference between {best} and {' or '.join(rivals)}."
        others = "each of the others that finished" if self.failures else "each of the others"
        if len(self.summaries) == 2:
            others = second
        return f"{best} is better than {others}, with 95% confidence."

    def _rivals(self) -> list[str]:
        """Name the bots that are not clearly worse than the one with the highest mean."""
        best, *others = (each.bot for each in self.ranking)
        return [name for name in others if self.differences[best, name].verdict != "better"]

    def to_json(self) -> dict[str, Any]:
        """The object that `py2048 compare --json` prints."""
        pairs = itertools.combinations([each.bot for each in self.summaries], 2)
        return {
            "seed": self.seed,
            "games": self.games,
            "bots": [each.to_json() for each in self.summaries],
            "differences": [
                {
                    "bot": bot,
                    "other": other,
                    "mean": (difference := self.differences[bot, other]).mean,
                    "interval": difference.interval and list(difference.interval),
                    "verdict": difference.verdict,
                }
                for bot, other in pairs
            ],
            "failures": [failure._asdict() for failure in self.failures],
            "winner": self.winner,
            "verdict": self.verdict,
        }

    def csv_rows(self) -> list[list[Cell]]:
        """Return the header, a row for each bot in the ranking, and one for each failure."""
        rows: list[dict[str, Cell]] = []
        means = [each.mean_score for each in self.ranking]
        for each in self.ranking:
            row: dict[str, Cell] = {
                "rank": means.index(each.mean_score) + 1,  # Bots with equal means share a rank.
                "bot": each.bot,
                "mean_score": each.mean_score,
                "median_score": each.percentiles[50],
                "reached_2048": each.reached(2048),
                "games": self.games,
                "seed": self.seed,
                "backend": each.backend,
            }
            if each.mean_interval:
                row["mean_low"], row["mean_high"] = (round(end, 1) for end in each.mean_interval)
            rows.append(row)
        for failure in self.failures:
            rows.append({"bot": failure.bot, "error": failure.message, "line": failure.line})
        return [list(COLUMNS), *([row.get(column) for column in COLUMNS] for row in rows)]

    def _rows(self) -> Iterator[list[str]]:
        for each in self.ranking:
            row = [each.bot, f"{each.mean_score:,.1f}", f"{each.percentiles[50]:,}"]
            row.append(f"{each.reached(2048):.1%}")
            difference = self.differences.get((each.bot, self.ranking[0].bot))
            interval = difference and difference.interval
            row.append(f"{difference.mean:+,.1f}" if difference else "")
            yield [*row, "{:+,.1f} to {:+,.1f}".format(*interval) if interval else ""]

    def _title(self) -> str:
        return f"{count(self.games, 'game')} each, seed {self.seed}"

    def __str__(self) -> str:
        rows = [list(HEADS), *self._rows()]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = [
            "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()
            for name, *cells in rows
        ]
        parts = [self._title()]
        if self.summaries:
            parts.append("\n".join(lines))
        if self.failures:
            causes = [f"  {failure.bot}: {failure.message}" for failure in self.failures]
            parts.append("\n".join(["Did not finish:", *causes]))
        return "\n\n".join([*parts, self.verdict])

    def _repr_html_(self) -> str:
        html = table_html(f"{self._title()}. {self.verdict}", self._rows(), HEADS)
        if self.failures:
            html += table_html(
                "Did not finish", [[each.bot, each.message] for each in self.failures]
            )
        return html
