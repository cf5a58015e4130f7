"""A player's record at one size, from the summaries of their games."""

from py2048.game.modes import MODES
from py2048.game.rules import Rules
from py2048.game.timeline import TILES
from py2048.saves.branches import family_of
from py2048.saves.records import rules_in, size_field

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.saves.records import Record

RECENT = 20  # The recent averages are over this many games.
MAX_TILES = 8  # `reached` lists at most this many tiles.
MAX_POINTS = 120  # A chart has at most this many points.
MOST_CHARTED = 30  # The charts of habits have this many games.
FEWEST_MOVES = 50  # A shorter game says nothing of habits.


class Statistics:
    """Figures over the games that count for Best and were played to the end or to a win.

    `summaries` and `games` are newest first. `reached` has each tile, largest first, with the share
    of games that made it. `curve` has the points of the chart of scores. `accuracies` has those of
    the chart of accuracy, in tenths, over the `reviewed` games, which need not have ended.
    `assisted` counts the games that would be among `games` if they had had no help.
    """

    def __init__(self, summaries: "list[Record]", rules: Rules, best: "Record") -> None:
        size = size_field(rules)
        ranked = [game for game in summaries if game["size"] == size and game["ranked"]]
        self.games = once_each([game for game in ranked if _is_played_out(game)])
        of_size = [game for game in summaries if game["size"] == size and _is_played_out(game)]
        counted = once_each(self.games + [game for game in of_size if _is_assisted(game)])
        self.assisted = len(counted) - len(self.games)
        self.unfinished = len(once_each(counted + ranked)) - len(counted)
        self.best = max([best["score"]] + [game["score"] for game in ranked])
        self.best_without_undo = max(
            [best["without_undo"]] + [game["score"] for game in ranked if not game["undone"]]
        )
        scores = [game["score"] for game in self.games]
        self.recent_average = _mean(scores[:RECENT]) if scores else None
        self.curve = _curve(scores)
        self.reviewed = once_each([game for game in ranked if game["accuracy"]])
        accuracies = [game["accuracy"] for game in self.reviewed]
        self.recent_accuracy = _mean(accuracies[:RECENT]) if accuracies else None
        self.accuracies = _curve(accuracies)
        self.reached = _reached([_largest_tile(game) for game in self.games])


def once_each(summaries: "list[Record]") -> "list[Record]":
    """The summaries without any branch of a game that comes earlier in the list.

    An earlier release gave the branch that Undo leaves an unrelated id. That branch is known by its
    seed, which for the player's own games is drawn at random.
    """
    seen: set[object] = set()
    games = []
    for game in summaries:
        names: list[object] = [family_of(game["id"])]
        if game["undone"] and game["seed"] and MODES[game["kind"]].fresh:
            names.append((game["size"], game["seed"]))
        if not any(name in seen for name in names):
            games.append(game)
        seen.update(names)
    return games


def games_for_habits(summaries: "list[Record]", rules: Rules) -> "list[Record]":
    """The player's latest games with new tiles, assisted or not. An import may be another's."""
    size = size_field(rules)
    games = [game for game in summaries if game["size"] == size and MODES[game["kind"]].habits]
    return once_each([game for game in games if game["moves"] >= FEWEST_MOVES])[:MOST_CHARTED]


def _is_played_out(summary: "Record") -> bool:
    return bool(summary["finished"]) or _largest_tile(summary) >= rules_in(summary).winning_tile


def _is_assisted(summary: "Record") -> bool:
    mode = MODES.get(summary["kind"])
    return bool(mode and mode.best and summary["helped"] and not summary["custom"])


def _largest_tile(summary: "Record") -> int:
    return TILES[max(summary["cells"])]


def _reached(largest_tiles: list[int]) -> list[tuple[int, float]]:
    """Each tile, from the largest made down to one that all made, with the share that made it."""
    reached: list[tuple[int, float]] = []
    tile, games = max([0] + largest_tiles), 0
    while games < len(largest_tiles) and len(reached) < MAX_TILES:
        games += largest_tiles.count(tile)
        reached.append((tile, games / len(largest_tiles)))
        tile //= 2
    return reached


def _curve(newest_first: list[int]) -> list[int]:
    """The values, oldest first. If there are more than MAX_POINTS, the means of equal runs."""
    values = list(reversed(newest_first))
    points = min(len(values), MAX_POINTS)
    ends = [len(values) * point // points for point in range(points + 1)] if points else []
    return [_mean(values[start:end]) for start, end in zip(ends, ends[1:])]


def _mean(scores: list[int]) -> int:
    """The mean, rounded to a whole number with halves going up."""
    return (2 * sum(scores) + len(scores)) // (2 * len(scores))
