"""`compare`: play several bots on the same seeds, and say which is better."""

import itertools
import os
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from py2048.bots import BotLike, find
from py2048.engine.bot import Bot
from py2048.engine.convert import Start
from py2048.engine.errors import BotError
from py2048.engine.playout import FINAL_SCORE, RESULT_SIZE
from py2048.game.notebook import table_html
from py2048.simulation.csv_file import Writer
from py2048.simulation.differences import Difference, paired
from py2048.simulation.running import DEFAULT_GAMES, Settings, checked_count
from py2048.simulation.summary import Summary

MAX_GAMES = 100_000_000  # every score is kept, in four bytes
HEADS = ("Bot", "Mean score", "Median", "Reached 2048", "Against the best", "95% interval")


@dataclass(frozen=True)
class Comparison:
    """docs/engine.md describes the fields."""

    seed: int
    games: int
    summaries: list[Summary]  # in the order given
    differences: dict[tuple[str, str], Difference]  # for every two names, both ways round

    @property
    def ranking(self) -> list[Summary]:
        """Best first."""
        return sorted(self.summaries, key=lambda each: -(each.mean_score or 0))

    @property
    def winner(self) -> str | None:
        """The bot that is clearly better than each of the others, if one is."""
        return None if self._rivals() else self.ranking[0].bot

    @property
    def verdict(self) -> str:
        best, second = (each.bot for each in self.ranking[:2])
        if self.games < 2:
            return "One game is too few to tell."
        if rivals := self._rivals():
            return f"No clear difference between {best} and {' or '.join(rivals)}."
        others = second if len(self.summaries) == 2 else "each of the others"
        return f"{best} is better than {others}, with 95% confidence."

    def _rivals(self) -> list[str]:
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
            "winner": self.winner,
            "verdict": self.verdict,
        }

    def _rows(self) -> Iterator[list[str]]:
        for each in self.ranking:
            row = [each.bot, f"{each.mean_score:,.1f}", f"{each.percentiles[50]:,}"]
            row.append(f"{each.reached(2048):.1%}")
            difference = self.differences.get((each.bot, self.ranking[0].bot))
            interval = difference and difference.interval
            row.append(f"{difference.mean:+,.1f}" if difference else "")
            yield [*row, "{:+,.1f} to {:+,.1f}".format(*interval) if interval else ""]

    def _title(self) -> str:
        return f"{self.games:,} game{'' if self.games == 1 else 's'} each, seed {self.seed}"

    def __str__(self) -> str:
        rows = [list(HEADS), *self._rows()]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = [
            "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()
            for name, *cells in rows
        ]
        return "\n".join([self._title(), "", *lines, "", self.verdict])

    def _repr_html_(self) -> str:
        return table_html(f"{self._title()}. {self.verdict}", self._rows(), HEADS)


def compare(
    bots: Iterable[BotLike],
    games: int = DEFAULT_GAMES,
    seed: int | None = None,
    threads: int | None = None,
    *,
    start: Start = None,
    executor: Executor | None = None,
    backend: str | None = None,
    progress: bool = True,
) -> Comparison:
    """Play two or more bots on the same seeds. The other arguments are those of `simulate`."""
    given = [bots] if isinstance(bots, str | os.PathLike) or callable(bots) else list(bots)
    if len(given) < 2:
        raise ValueError("a comparison needs two or more bots")
    games = checked_count("games", games, MAX_GAMES)
    settings = Settings.checked(games, seed, threads, start, executor, backend, progress)
    loaded: dict[str, Bot] = {}
    uses: Counter[str] = Counter()
    for each in given:  # all of them first, so that a bad one costs no games
        with _naming(str(each) if isinstance(each, str | os.PathLike) else "a policy"):
            bot = find(each)
        name = bot.name
        while bot.name in loaded:
            uses[name] += 1
            bot.name = f"{name} ({uses[name] + 1})"
        loaded[bot.name] = bot
    summaries, scores = [], {}
    for name, bot in loaded.items():
        with _naming(name):
            summary, scores[name] = _play(settings, bot)
        summaries.append(summary)
    differences = {}
    for one, other in itertools.combinations(loaded, 2):
        difference = differences[one, other] = paired(scores[one], scores[other])
        differences[other, one] = difference._replace(mean=0.0 - difference.mean)
    return Comparison(settings.seed, games, summaries, differences)


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except BotError as error:
        error.bot = name
        error.add_note(f"The bot at fault is {name}.")
        raise


def _play(settings: Settings, bot: Bot) -> tuple[Summary, "array[int]"]:
    scores = array("i")

    @contextmanager
    def open_writer() -> Iterator[Writer]:
        del scores[:]
        yield lambda first, results: scores.fromlist(results[FINAL_SCORE::RESULT_SIZE].tolist())

    summary = settings.run(bot, open_writer)
    if summary.interrupted:  # bots that played different games cannot be compared
        raise KeyboardInterrupt
    return summary, scores
