"""The Lab's results, ready to show. No visitor's code runs here, so they outlive a stuck bot."""

import json
import math
from collections import Counter
from dataclasses import dataclass
from typing import Any

from py2048.game.links import MAX_MOVES, replay_address
from py2048.game.rng import game_seed
from py2048.jobs import Updates
from py2048.simulation.summary import Summary, summarise
from py2048.simulation.tally import Z_95, Tally, t_95

MOST_TILES = 8
NEARLY_ALL = 0.9995  # a share that would round to 100%
MINUS = "\N{MINUS SIGN}"


@dataclass
class _Run:
    tally: Tally
    replays: dict[str, str]  # the moves of the best and worst games, by their numbers
    about: dict[str, Any]  # bot, seed (as text), seconds, backend, interrupted

    @staticmethod
    def read(text: str) -> "_Run":
        fields = json.loads(text)
        return _Run(Tally.from_json(fields["tally"]), fields["replays"], fields.get("about", {}))

    def write(self) -> str:
        return json.dumps(vars(self) | {"tally": self.tally.to_json()})

    def summary(self) -> Summary:
        about: dict[str, Any] = self.about | {"seed": int(self.about["seed"])}
        return summarise(self.tally, **about)


def report(about: dict[str, Any], parts: list[str], previous: str | None) -> Updates:
    """Add up parts, each from `lab.play` or an earlier "total", and compare with another total.

    Yields {"total", "filename" and "json" to download, "view"}.
    The view is None until a game has ended.
    """
    run = _Run(Tally(), {}, about)
    for part in map(_Run.read, parts):
        run.tally.add(part.tally)
        run.replays |= part.replays
    records = [str(record[1]) for record in (run.tally.best, run.tally.worst) if record]
    run.replays = {game: run.replays[game] for game in records}
    runs = [run, _Run.read(previous)] if previous else [run]
    summaries = [each.summary() for each in runs]
    view = run.tally.games and {
        "figures": list(zip(_FIGURES, *map(_figures, runs, summaries), strict=True)),
        "verdict": _verdict(*summaries) if previous else None,
        "histogram": _histogram([each.tally for each in runs]),
        "tiles": _tiles(summaries),
        "replays": _replays(run),
    }
    filename = f"{about['bot']}-seed-{about['seed']}.json"
    download = json.dumps(summaries[0].to_json()) + "\n"
    yield {"total": run.write(), "filename": filename, "json": download, "view": view or None}


_FIGURES = (
    "Bot",
    "Games",
    "Seed",
    "Mean score",
    "Median score",
    "Games a second",
    "Moves a second",
)


def _figures(run: _Run, summary: Summary) -> list[str]:
    margin, seconds = run.tally.margin(), max(summary.seconds, 1e-3)
    digits = _decimals(margin)
    return [
        summary.bot,
        f"{summary.games:,}" + (" (stopped)" if summary.interrupted else ""),
        str(summary.seed),
        f"{summary.mean_score:,.{digits}f}"
        + ("" if margin is None else f" ± {margin:,.{digits}f}"),
        f"{summary.percentiles[50]:,}",
        _rounded(summary.games / seconds),
        _rounded(summary.moves / seconds),
    ]


def _decimals(margin: float | None) -> int:
    return 1 if margin and margin < 20 else 0


def _rounded(number: float) -> str:
    """To three figures."""
    return f"{float(f'{number:.3g}'):,.15g}"


def _signed(number: float, digits: int) -> str:
    return f"{number:+z,.{digits}f}".replace("-", MINUS)


def _verdict(new: Summary, old: Summary) -> dict[str, str]:
    """The difference of the mean scores, with Welch's 95% confidence interval."""
    change = (new.mean_score or 0) - (old.mean_score or 0)
    if new.score_deviation is None or old.score_deviation is None:
        detail = "A confidence interval needs two games in each run."
        return {
            "tone": "unclear",
            "change": _signed(change, 0),
            "title": "Too few games",
            "detail": detail,
        }
    ours, theirs = new.score_deviation**2 / new.games, old.score_deviation**2 / old.games
    spread = ours**2 / (new.games - 1) + theirs**2 / (old.games - 1)
    margin = t_95(max((ours + theirs) ** 2 / spread, 1)) * math.sqrt(ours + theirs) if spread else 0
    tone = "better" if change > margin else "worse" if change < -margin else "unclear"
    low, middle, high = (_signed(change + side * margin, _decimals(margin)) for side in (-1, 0, 1))
    return {
        "tone": tone,
        "change": middle,
        "title": "No clear difference" if tone == "unclear" else f"{tone.title()} than before",
        "detail": f"Mean score, with 95% confidence: {low} to {high}",
    }


def _percent(share: float) -> str:
    if 0 < share < 1 - NEARLY_ALL:
        return "<0.1%"
    return ">99.9%" if NEARLY_ALL <= share < 1 else f"{share:.1%}".replace(".0%", "%")


def _histogram(tallies: list[Tally]) -> dict[str, Any]:
    """The runs on the same bins, each as shares of its own games."""
    bins = Tally(sum((tally.scores for tally in tallies), Counter())).histogram(most_bins=36)
    start, width = bins[0]["from"], bins[0]["to"] - bins[0]["from"]
    shares = [[0.0] * len(tallies) for _ in bins]
    for column, tally in enumerate(tallies):
        for score, games in tally.scores.items():
            shares[(score - start) // width][column] += games / tally.games
    tallest = max(map(max, shares))
    ranges = [f"{each['from']:,} to {each['to']:,}" for each in bins]
    commonest = max(range(len(bins)), key=lambda at: shares[at][0])
    return {
        "bins": [
            {
                "heights": [round(100 * share / tallest, 1) for share in row],
                "label": f"{scores}: " + ", before ".join(map(_percent, row)),
            }
            for scores, row in zip(ranges, shares, strict=True)
        ],
        "axis": [f"{start + width * len(bins) * half // 2:,}" for half in range(3)],
        "label": f"Histogram of scores. The commonest are {ranges[commonest]}, "
        f"in {_percent(shares[commonest][0])} of games.",
    }


def _tiles(summaries: list[Summary]) -> list[dict[str, Any]]:
    """For the largest tiles, the share of each run's games that reached them."""
    seen = {tile.bit_length() - 1 for summary in summaries for tile in summary.tiles}
    rows = []
    for rank in range(max(seen), min(seen) - 1, -1)[:MOST_TILES]:
        shares = [summary.reached(1 << rank) for summary in summaries]
        cells = list(map(_percent, shares))
        if len(shares) == 2:
            cells.append(_share_change(shares, [summary.games for summary in summaries]))
        rows.append({"tile": 1 << rank, "bar": 100 * shares[0], "cells": cells})
        if min(shares) >= NEARLY_ALL:
            break
    return rows


def _share_change(shares: list[float], games: list[int]) -> str:
    """In percentage points. The margin is Agresti and Caffo's, which holds near 0% and 100%."""
    variance = 0.0
    for share, count in zip(shares, games, strict=True):
        adjusted = (share * count + 1) / (count + 2)
        variance += adjusted * (1 - adjusted) / (count + 2)
    margin = math.ceil(1000 * Z_95 * math.sqrt(variance)) / 10
    return f"{_signed(100 * (shares[0] - shares[1]), 1)} ± {margin:.1f}"


def _replays(run: _Run) -> list[dict[str, str]]:
    links = []
    for label, record in ("Best game", run.tally.best), ("Worst game", run.tally.worst):
        score, game = record or (0, 0)
        moves = run.replays[str(game)]
        address = replay_address(
            4, game_seed(int(run.about["seed"]), game), None, moves[:MAX_MOVES]
        )
        detail = f"{score:,} points, {len(moves):,} moves"
        links.append({"label": label, "detail": detail, "address": address})
    return links
