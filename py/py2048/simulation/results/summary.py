"""The report on a run."""

from dataclasses import asdict, dataclass, field
from typing import Any

from py2048.game.notebook import bars_html, table_html
from py2048.game.rng import game_seed
from py2048.simulation.results.tally import Tally

PERCENTILES = (1, 10, 25, 50, 75, 90, 99)


@dataclass(frozen=True)
class Summary:
    """The statistics of a run, whose fields docs/engine.md describes.

    Those about scores are None if no game finished.
    """

    bot: str
    seed: int
    games: int
    moves: int
    mean_score: float | None
    tiles: dict[int, int]
    seconds: float
    backend: str
    interrupted: bool = False
    score_deviation: float | None = None
    mean_interval: tuple[float, float] | None = None
    percentiles: dict[int, int] = field(default_factory=dict)
    histogram: list[dict[str, int]] = field(default_factory=list, repr=False)
    best: dict[str, int] | None = None
    worst: dict[str, int] | None = None

    def reached(self, tile: int) -> float:
        """The share of the games, from 0 to 1, that made this tile or a larger one."""
        games = sum(games for largest, games in self.tiles.items() if largest >= tile)
        return games / max(self.games, 1)

    def mean_with_interval(self, decimals: int) -> str:
        """Write the mean score with its margin, or with its interval if that stops at zero."""
        mean = f"{self.mean_score:,.{decimals}f}"
        if self.mean_score is None or self.mean_interval is None:
            return mean
        low, high = self.mean_interval
        if low == 0:
            return f"{mean} (0 to {high:,.{decimals}f})"
        return f"{mean} ± {high - self.mean_score:,.{decimals}f}"

    def to_json(self) -> dict[str, Any]:
        """The object that `py2048 simulate --json` prints."""
        return asdict(self) | {
            "tiles": {str(tile): games for tile, games in self.tiles.items()},
            "percentiles": {str(percent): score for percent, score in self.percentiles.items()},
            "mean_interval": self.mean_interval and list(self.mean_interval),
        }

    def _repr_html_(self) -> str:
        title = f"{self.bot}: {self.games:,} games, seed {self.seed}"
        if self.mean_score is None:
            return table_html(title, [])
        rows = [
            ["Mean score", self.mean_with_interval(1)],
            ["Median score", f"{self.percentiles[50]:,}"],
        ]
        rows += [[f"Reached {tile}", f"{self.reached(tile):.1%}"] for tile in self.tiles]
        bins = [(f"{each['from']:,}", each["games"]) for each in self.histogram]
        return table_html(title, rows) + bars_html("Games by score", bins)


def summarise(
    tally: Tally, bot: str, seed: int, seconds: float, backend: str, interrupted: bool = False
) -> Summary:
    if tally.best is None or tally.worst is None:
        return Summary(bot, seed, 0, 0, None, {}, seconds, backend, interrupted)
    mean, margin = tally.mean(), tally.margin()
    # A few games give a margin larger than the mean, but no score is below zero.
    interval = None if margin is None else (max(mean - margin, 0.0), mean + margin)
    return Summary(
        bot=bot,
        seed=seed,
        games=tally.games,
        moves=tally.moves,
        mean_score=mean,
        tiles=dict(sorted(tally.tiles.items())),
        seconds=seconds,
        backend=backend,
        interrupted=interrupted,
        score_deviation=tally.deviation(),
        mean_interval=interval,
        percentiles={percent: tally.percentile(percent) for percent in PERCENTILES},
        histogram=tally.histogram(),
        best={"score": tally.best[0], "seed": game_seed(seed, tally.best[1])},
        worst={"score": tally.worst[0], "seed": game_seed(seed, tally.worst[1])},
    )
