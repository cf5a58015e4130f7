"""A player's record at one size, from the summaries of their games."""

from py2048.game.game import WINNING_TILE
from py2048.game.timeline import TILES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.saves.records import Record

RECENT = 20  # games in the recent average
MAX_TILES = 8
MAX_POINTS = 120  # in the chart


class Statistics:
    """Over the games that count for Best, and were played to the end or to a win.

    `reached` has each tile, largest first, with the share of games that made it. `curve` has the
    scores, oldest first, or the means of equal runs of them. `accuracies` is the same for the
    accuracy, in tenths, of the `reviewed` games, which need not have ended.
    """

    def __init__(self, summaries: "list[Record]", size: int, best: "Record") -> None:
        ranked = [game for game in summaries if game["size"] == size and game["ranked"]]
        tiles = [TILES[max(game["cells"])] for game in ranked]
        counted = [
            (g, tile) for g, tile in zip(ranked, tiles) if g["finished"] or tile >= WINNING_TILE
        ]
        self.games = [game for game, _ in counted]  # newest first
        self.unfinished = len(ranked) - len(counted)
        self.best = max([best["score"]] + [game["score"] for game in ranked])
        self.best_without_undo = max(
            [best["without_undo"]] + [game["score"] for game in ranked if not game["undone"]]
        )
        scores = [game["score"] for game in self.games]
        self.recent_average = _mean(scores[:RECENT]) if scores else None
        self.curve = _curve(scores)
        self.reviewed = [game for game in ranked if game["accuracy"]]
        accuracies = [game["accuracy"] for game in self.reviewed]
        self.recent_accuracy = _mean(accuracies[:RECENT]) if accuracies else None
        self.accuracies = _curve(accuracies)
        self.reached: list[tuple[int, float]] = []
        tile, games = max([0] + [tile for _, tile in counted]), 0
        while games < len(counted) and len(self.reached) < MAX_TILES:
            games += sum([largest == tile for _, largest in counted])
            self.reached.append((tile, games / len(counted)))
            tile //= 2


def _curve(newest_first: list[int]) -> list[int]:
    values = list(reversed(newest_first))
    points = min(len(values), MAX_POINTS)
    ends = [len(values) * point // points for point in range(points + 1)] if points else []
    return [_mean(values[start:end]) for start, end in zip(ends, ends[1:])]


def _mean(scores: list[int]) -> int:
    return (2 * sum(scores) + len(scores)) // (2 * len(scores))
