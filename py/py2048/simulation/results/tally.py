"""Statistics that merge exactly, so that they cannot depend on how a run was split."""

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from py2048.engine.playout import FINAL_MOVES, FINAL_SCORE, FINAL_TILE, RESULT_SIZE

Z_95 = 1.959964

# `count_games` writes these fields, then each different score and largest tile with its count.
ALL_MOVES, BEST_GAME, WORST_GAME, FIRST_TILE, FIRST_SCORE = range(5)


def count_games(results: "array[int]", counts: Any, found: "array[int]", games: int) -> int:
    """Fill `found`, and return how many numbers it has. `counts` is room to work in, all zeros."""
    moves = best = worst = 0
    for game in range(games):
        moves += results[game * RESULT_SIZE + FINAL_MOVES]
        score = results[game * RESULT_SIZE + FINAL_SCORE]
        best = game if score > results[best * RESULT_SIZE + FINAL_SCORE] else best
        worst = game if score < results[worst * RESULT_SIZE + FINAL_SCORE] else worst
    found[ALL_MOVES], found[BEST_GAME], found[WORST_GAME] = moves, best, worst
    end = FIRST_SCORE
    for column in (FINAL_SCORE, FINAL_TILE):
        start = found[FIRST_TILE] = end
        for at in range(column, games * RESULT_SIZE, RESULT_SIZE):
            if counts[results[at] // 4] == 0:  # Scores and largest tiles are multiples of 4.
                found[end] = results[at]
                end += 2
            counts[results[at] // 4] += 1
        for at in range(start, end, 2):
            found[at + 1], counts[found[at] // 4] = counts[found[at] // 4], 0
    return end


def room_for_counts(games: int) -> "array[int]":
    return array("q", [0]) * (FIRST_SCORE + 2 * (games + 16))


def count_interpreted(results: "array[int]") -> "array[int]":
    games = len(results) // RESULT_SIZE
    found = room_for_counts(games)
    return found[: count_games(results, defaultdict(int), found, games)]


# A Count runs `count_games` on a batch's results, either interpreted or compiled.
Count = Callable[["array[int]"], "array[int]"]


@dataclass
class Tally:
    """Counts of games by score and by largest tile.

    Its size follows the number of different scores, a few thousand, and not the number of games.
    `best` and `worst` are (score, game number); of equal scores, the first game is kept.
    """

    scores: Counter[int] = field(default_factory=Counter)
    tiles: Counter[int] = field(default_factory=Counter)
    games: int = 0
    moves: int = 0
    best: tuple[int, int] | None = None
    worst: tuple[int, int] | None = None

    @staticmethod
    def of(results: "array[int]", first: int, count: Count = count_interpreted) -> "Tally":
        """Tally the results of a batch that began with game number `first`."""
        found = count(results)
        scores, tiles = (
            Counter(dict(zip(pairs[::2], pairs[1::2], strict=True)))
            for pairs in (found[FIRST_SCORE : found[FIRST_TILE]], found[found[FIRST_TILE] :])
        )
        best, worst = (
            (results[found[record] * RESULT_SIZE + FINAL_SCORE], first + found[record])
            for record in (BEST_GAME, WORST_GAME)
        )
        return Tally(scores, tiles, len(results) // RESULT_SIZE, found[ALL_MOVES], best, worst)

    def add(self, other: "Tally") -> None:
        self.scores.update(other.scores)
        self.tiles.update(other.tiles)
        self.games += other.games
        self.moves += other.moves
        bests = filter(None, (self.best, other.best))
        self.best = max(bests, key=lambda game: (game[0], -game[1]), default=None)
        self.worst = min(filter(None, (self.worst, other.worst)), default=None)

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"scores": list(self.scores.items()), "tiles": list(self.tiles.items())}

    @staticmethod
    def from_json(fields: dict[str, Any]) -> "Tally":
        return Tally(
            Counter(dict(fields["scores"])),
            Counter(dict(fields["tiles"])),
            fields["games"],
            fields["moves"],
            fields["best"] and tuple(fields["best"]),
            fields["worst"] and tuple(fields["worst"]),
        )

    def mean(self) -> float:
        return self._sum_of_powers(1) / self.games

    def deviation(self) -> float | None:
        """Return the sample standard deviation of the scores, or None for one game."""
        if self.games < 2:
            return None
        spread = self.games * self._sum_of_powers(2) - self._sum_of_powers(1) ** 2
        return math.sqrt(spread / (self.games * (self.games - 1)))

    def margin(self) -> float | None:
        """Return half the width of the 95% confidence interval of the mean, by Student's t."""
        deviation = self.deviation()
        if deviation is None:
            return None
        return t_95(self.games - 1) * deviation / math.sqrt(self.games)

    def percentile(self, percent: int) -> int:
        """Return the lowest score that at least `percent` in 100 of the games did not exceed."""
        seen = 0
        for score in sorted(self.scores):
            seen += self.scores[score]
            if 100 * seen >= percent * self.games:
                break
        return score

    def histogram(self, max_bins: int = 20) -> list[dict[str, int]]:
        """Return bins of one round width. Each counts the games with `from` <= score < `to`."""
        low, high = min(self.scores), max(self.scores)
        widths = (step * 10**power for power in range(2, 9) for step in (1, 2, 5))
        width = next(width for width in widths if high // width - low // width < max_bins)
        counts: Counter[int] = Counter()
        for score, games in self.scores.items():
            counts[score // width] += games
        return [
            {"from": index * width, "to": (index + 1) * width, "games": counts[index]}
            for index in range(low // width, high // width + 1)
        ]

    def _sum_of_powers(self, power: int) -> int:
        return sum(int(score**power) * games for score, games in self.scores.items())


def t_95(freedom: float) -> float:
    """Return Student's two-sided 95% point, by Fisher's series except for the smallest samples."""
    if freedom < 4:
        return (12.706, 4.303, 3.182)[int(freedom) - 1]
    z = Z_95
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    # Rounding keeps the last digits of floating point from differing between platforms.
    return round(sum(term / freedom**power for power, term in enumerate(terms)), 6)
