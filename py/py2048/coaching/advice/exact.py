"""What perfect play says of one position on a small board."""

from py2048.coaching.advice.goals import mark_of
from py2048.game.rules import Rules
from py2048.game.words import percent
from py2048.perfect_play.tables import SCORE, Tables, UnsolvedError, largest_tile

# A tile is not in doubt if every move has this chance of it. So aiming past it never costs a point.
NOT_IN_DOUBT = 0.99
TIE = 1e-6  # Moves whose chances are this close are equally good.
NEXT_TO_NOTHING = 0.001  # A win at once, or a habit, is worth this much of a chance.


def tiles_to_make(rules: Rules, cells: tuple[int, ...]) -> list[int]:
    """The winning tile and those after it, as far as they are still to be made."""
    tiles = [rules.winning_tile << doublings for doublings in range(rules.cell_count)]
    return [tile for tile in tiles if max(cells) < tile <= largest_tile(rules)]


class ExactSearch:
    """The moves of a grid, by direction. Raises what `Tables.moves` does.

    `values` are the chances of `goal`, the next tile in doubt. `safe` is the tile before that, if
    it is still to be made. Once the largest tile has been made, `goal` is SCORE and the values are
    points. `losses` has the most that each move gives up beside `best`, of any goal's chance or as
    a share of those points.
    """

    def __init__(self, tables: Tables, cells: tuple[int, ...]) -> None:
        self.tables = tables
        self.safe = 0
        self._by_goal: dict[int, dict[int, float]] = {}
        rules = tables.rules
        slid = rules.slides(cells)
        winning = [each for each in slid if rules.wins(cells, slid[each])]
        goals = tiles_to_make(rules, cells) or [SCORE]
        for goal in goals:
            self.goal = goal
            self.values = self._by_goal[goal] = tables.moves(cells, goal)
            if not goal or not slid or winning or min(self.values.values()) < NOT_IN_DOUBT:
                break
            self.safe = goal
        tied = _best_of(sorted(slid), self.values)
        if slid and 2 * self.goal in goals:
            tied = self._break_tie(cells, tied, winning)
        # What is left is equal for every tile, so a win comes first, and then room on the board.
        order = [(each not in winning, -slid[each].count(0), each) for each in tied]
        self.best = min(order)[2] if order else None
        self.losses = {each: self._greatest_loss(each)[0] for each in slid}
        self.marks = {each: mark_of(loss, loss <= TIE) for each, loss in self.losses.items()}

    def goal_at_stake(self, direction: int) -> int:
        """The goal of which a move gives up the most."""
        return self._greatest_loss(direction)[1]

    def cut(self, direction: int) -> str:
        """What a move does to the chance of the goal at stake, in words that follow its name."""
        goal = self.goal_at_stake(direction)
        best, own = self._by_goal[goal][self.best or 0], self._by_goal[goal][direction]
        decimals = int(percent(best) == percent(own))
        return (
            f"cuts the chance of {goal} from {percent(best, decimals)} to {percent(own, decimals)}"
        )

    def _break_tie(self, cells: tuple[int, ...], tied: list[int], winning: list[int]) -> list[int]:
        """Keep the moves that are best for the tile after the goal. Many can spoil that one."""
        following = 2 * self.goal
        if self.values[tied[0]] >= NOT_IN_DOUBT:
            chances = self._by_goal[following] = self.tables.moves(cells, following)
            enough = max([chances[each] for each in tied]) - NEXT_TO_NOTHING
            return _best_of([each for each in winning if chances[each] >= enough] or tied, chances)
        if len(tied) > 1 and 2 * sum(cells) >= self.goal:
            try:
                return _best_of(tied, self.tables.moves(cells, following))
            except UnsolvedError:
                pass  # The chances are exact without that table, so nobody should wait for it.
        return tied

    def _greatest_loss(self, direction: int) -> tuple[float, int]:
        losses = []
        for goal, values in self._by_goal.items():
            best = values[self.best or 0]
            losses.append(((best - values[direction]) / (1 if goal else best or 1), goal))
        loss, goal = max(losses)
        return max(loss, 0.0), goal


def _best_of(directions: list[int], values: dict[int, float]) -> list[int]:
    best = max([0.0] + [values[each] for each in directions])
    return [each for each in directions if values[each] >= best - TIE * (0 < best < 1)]
