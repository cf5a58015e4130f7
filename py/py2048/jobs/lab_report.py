"""The Lab's results, ready to show. No visitor's code runs here, so they outlive a stuck bot."""

import json
import math
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from py2048.batches.messages import About, RunReport
from py2048.game.links import MAX_MOVES, replay_address
from py2048.game.rng import game_seed
from py2048.game.rules import CLASSIC
from py2048.game.words import percent
from py2048.jobs.lab_parts import Part
from py2048.simulation.results.differences import independent, paired
from py2048.simulation.results.summary import Summary, summarise
from py2048.simulation.results.tally import Z_95, Tally

MAX_TILES = 8
# Saved games need the browser's storage too, so no more scores than this are stored.
MAX_KEPT_SCORES = 10_000
NEARLY_ALL = 0.9995  # A share above this would round to 100%.
MINUS = "\N{MINUS SIGN}"


def report(about: About, parts: list[str], previous: str | None) -> Iterator[RunReport]:
    """Add up parts, each from `lab.play` or an earlier total, and compare with another total."""
    run = Part(about=about)
    for part in parts:
        run.add(Part.read(part))
    runs = [run]
    # The other total may come from damaged storage.
    with suppress(ValueError, KeyError, TypeError, zlib.error):
        runs += [Part.read(previous)] if previous else []
    summaries = list(map(_summary, runs))
    view = run.tally.games and {
        "figures": list(zip(_FIGURES, *map(_figures, runs, summaries), strict=True)),
        "verdict": _verdict(run, runs[1], summaries[0].seed == summaries[1].seed)
        if runs[1:]
        else None,
        "histogram": _histogram([each.tally for each in runs]),
        "tiles": _tiles(summaries),
        "replays": _replays(run, summaries[0].seed),
    }
    total = run.write()
    yield {
        "total": total,
        "kept": total if run.tally.games <= MAX_KEPT_SCORES else replace(run, scores={}).write(),
        "filename": f"{about['bot']}-seed-{about['seed']}.json",
        "json": json.dumps(summaries[0].to_json()) + "\n",
        "view": view or None,
    }


def _summary(run: Part) -> Summary:
    about: Any = run.about
    return summarise(run.tally, **about | {"seed": int(about["seed"])})


_FIGURES = (
    "Bot",
    "Games",
    "Seed",
    "Mean score",
    "Median score",
    "Games a second",
    "Moves a second",
)


def _figures(run: Part, summary: Summary) -> list[str]:
    seconds = max(summary.seconds, 1e-3)
    return [
        summary.bot,
        f"{summary.games:,}" + (" (stopped)" if summary.interrupted else ""),
        str(summary.seed),
        summary.mean_with_interval(_decimals(run.tally.margin())),
        f"{summary.percentiles[50]:,}",
        _rounded(summary.games / seconds),
        _rounded(summary.moves / seconds),
    ]


def _decimals(margin: float | None) -> int:
    return 1 if margin and margin < 20 else 0


def _rounded(number: float) -> str:
    """Write a number to three significant figures."""
    return f"{float(f'{number:.3g}'):,.15g}"


def _signed(number: float, digits: int) -> str:
    return f"{number:+z,.{digits}f}".replace("-", MINUS)


def _verdict(new: Part, old: Part, share_a_seed: bool) -> dict[str, str]:
    """Compare two runs' mean scores: game by game, as `compare` does, where that is possible."""
    ours, theirs = new.all_scores(), old.all_scores()
    if share_a_seed and ours and theirs and len(ours) == len(theirs):
        difference, basis = paired(ours, theirs), "Mean score on the same games"
    else:
        difference, basis = independent(new.tally, old.tally), "Mean score"
    tone, digits = difference.verdict, _decimals(difference.margin)
    title, detail = "Too few games", "A confidence interval needs two games in each run."
    if difference.interval:
        low, high = (_signed(end, digits) for end in difference.interval)
        title = "No clear difference" if tone == "unclear" else f"{tone.title()} than before"
        detail = f"{basis}, with 95% confidence: {low} to {high}"
    change = _signed(difference.mean, digits)
    return {"tone": tone, "change": change, "title": title, "detail": detail}


def _histogram(tallies: list[Tally]) -> dict[str, Any]:
    """Put the runs' scores into the same bins, each as shares of that run's games."""
    bins = Tally(sum((tally.scores for tally in tallies), Counter())).histogram(max_bins=36)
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
                "label": f"{scores}: " + ", before ".join(percent(each, 1) for each in row),
            }
            for scores, row in zip(ranges, shares, strict=True)
        ],
        "axis": [f"{start + width * len(bins) * half // 2:,}" for half in range(3)],
        "label": f"Histogram of scores. The commonest are {ranges[commonest]}, "
        f"in {percent(shares[commonest][0], 1)} of games.",
    }


def _tiles(summaries: list[Summary]) -> list[dict[str, Any]]:
    """For each of the largest tiles, give the share of each run's games that reached them."""
    seen = {tile.bit_length() - 1 for summary in summaries for tile in summary.tiles}
    rows = []
    for exponent in range(max(seen), min(seen) - 1, -1)[:MAX_TILES]:
        shares = [summary.reached(1 << exponent) for summary in summaries]
        cells = [percent(share, 1) for share in shares]
        if len(shares) == 2:
            cells.append(_share_change(shares, [summary.games for summary in summaries]))
        rows.append({"tile": 1 << exponent, "bar": 100 * shares[0], "cells": cells})
        if min(shares) >= NEARLY_ALL:
            break
    return rows


def _share_change(shares: list[float], games: list[int]) -> str:
    """Write the change between two runs' shares in percentage points, with its 95% margin.

    The margin is Agresti and Caffo's, which holds near 0% and 100%.
    """
    variance = 0.0
    for share, count in zip(shares, games, strict=True):
        adjusted = (share * count + 1) / (count + 2)
        variance += adjusted * (1 - adjusted) / (count + 2)
    margin = math.ceil(1000 * Z_95 * math.sqrt(variance)) / 10
    change = 100 * (shares[0] - shares[1])
    if abs(change) + margin <= 100:
        return f"{_signed(change, 1)} ± {margin:.1f}"
    # No share can change by more than 100 points, so the interval stops there.
    low, high = max(change - margin, -100), min(change + margin, 100)
    return f"{_signed(change, 1)} ({_signed(low, 0)} to {_signed(high, 0)})"


def _replays(run: Part, seed: int) -> list[dict[str, str]]:
    links = []
    for label, record in ("Best game", run.tally.best), ("Worst game", run.tally.worst):
        score, game = record or (0, 0)
        moves = run.replays[game]
        address = replay_address(CLASSIC, game_seed(seed, game), None, moves[:MAX_MOVES])
        detail = f"{score:,} points, {len(moves):,} moves"
        links.append({"label": label, "detail": detail, "address": address})
    return links
