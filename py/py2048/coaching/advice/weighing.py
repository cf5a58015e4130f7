"""All that the coach, perfect play or the simpler search says of one position."""

from py2048.coaching.advice import searches
from py2048.coaching.advice.exact import ExactSearch
from py2048.coaching.advice.goals import ALL_BUT_CERTAIN, INACCURATE, LAST_GOAL, next_goal
from py2048.coaching.advice.reasons import Reason, reasons_for, spawns_on, with_spawn
from py2048.coaching.advice.searches import CoachSearch
from py2048.game.rules import Rules
from py2048.perfect_play.tables import Tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.kernels.runner import Runner

    # This is the runner of the coach or of the simpler search, or else a small board's tables.
    Judge = Runner | Tables

SIMPLE_BUDGET = 200_000  # The simpler search looks at this many positions for a hint.
LEAST_LOSS = 0.005  # Nothing is said against a move that is known to give up less.


class Weighing:
    """The moves of a position, by direction. Those that change nothing are left out.

    `chances` are of reaching `goal`: the one given, or else the next tile that is in doubt. `safe`
    is the largest tile that is all but certain after every move. `goal` and `safe` are 0 where
    there is no such tile. A grid that is for the `simple` search has neither chances nor marks.
    A move that leaves an endgame out of order has no chance. With a small board's tables, the
    chances are `exact`.
    """

    def __init__(self, judge: "Judge", rules: Rules, cells: tuple[int, ...], goal: int = 0) -> None:
        self.rules = rules
        self.cells = cells
        self.slid = rules.slides(cells)
        self.exact = isinstance(judge, Tables)
        self.simple = not (self.exact or searches.fits(rules, cells))
        self.goal = self.safe = 0
        self.ratings: dict[int, float] = {}
        self.chances: dict[int, float] = {}
        self.marks: dict[int, int] = {}
        self.risks: dict[int, float] = {}
        self.reasons: dict[int, Reason] = {}
        self.winning = [each for each in sorted(self.slid) if rules.wins(cells, self.slid[each])]
        if isinstance(judge, Tables):
            self._ask_tables(ExactSearch(judge, cells), goal)
            return
        if self.simple:
            self.ratings = searches.simple_ratings(judge, rules, cells, SIMPLE_BUDGET)
        else:
            self._ask_coach(CoachSearch(judge, cells), goal)
        certain = [] if goal else [each for each in self.chances if self.chances[each] == 1]
        candidates = self.winning or certain or self.ratings
        self.best: int | None = searches.best_of({each: self.ratings[each] for each in candidates})
        if self.best is not None:
            self.reasons = reasons_for(rules, cells, self.best, self.risks)

    def is_as_good(self, direction: int) -> bool:
        if self.best is None or self.winning:
            return direction in self.winning
        best = self.ratings[self.best]
        same_chance = self.chances.get(direction) == self.chances.get(self.best)
        return same_chance and best - self.ratings[direction] <= 1e-12 * abs(best)

    def are_equally_safe(self) -> bool:
        """Whether there are several moves, all but certain of `safe`, and no word against any."""
        others = [each for each in self.ratings if each != self.best]
        warned = [each for each in others if each in self.reasons or self.marks[each] >= INACCURATE]
        return bool(self.safe and others) and not warned

    def can_be_punished(self, direction: int) -> bool:
        reason = self.reasons.get(direction)
        if reason is not None and reason.spawns:
            return True
        if self.simple or direction == self.best or direction in self.winning:
            return False
        return reason is not None or self.marks[direction] >= INACCURATE

    def punishing_spawn(self, judge: "Judge", direction: int) -> "tuple[int, int, float | None]":
        """The cell and the tile of the worst spawn after a move, and the chance that it leaves.

        If the move's reason speaks of some spawns, the worst is chosen among those.
        """
        slid, reason = self.slid[direction], self.reasons.get(direction)
        found = []
        for cell, tile in (reason and reason.spawns) or spawns_on(self.rules, slid):
            cells = with_spawn(slid, (cell, tile))
            chance, rating, is_guess = float(max(slid) >= self.goal), 0.0, False
            if isinstance(judge, Tables):
                rating = max([0.0] + list(judge.moves(cells, self.goal).values()))
                chance = max(chance, rating)
            elif not self.simple and searches.fits(self.rules, cells):
                search = CoachSearch(judge, cells)
                rating = max([0] + [move.rating for move in search.moves.values()])
                is_guess = search.is_unsure and chance < 1
                if self.goal:
                    chance = max([chance] + list(search.chances(self.goal).values()))
            found.append((chance, rating, tile, cell, is_guess))
        chance, _, tile, cell, is_guess = min(found)
        return cell, tile, chance if self.goal and not is_guess else None

    def _ask_tables(self, search: ExactSearch, goal: int) -> None:
        self.best, self.ratings, self.marks = search.best, search.values, search.marks
        if self.best is None:
            return
        self.goal, self.safe = goal or search.goal, 0 if goal else search.safe
        if self.goal:
            self.chances = search.tables.moves(self.cells, self.goal)
        for direction, reason in reasons_for(self.rules, self.cells, self.best, {}).items():
            is_against = direction != self.best and direction not in self.winning
            if not is_against or search.losses[direction] >= LEAST_LOSS:
                self.reasons[direction] = reason
        for direction, mark in self.marks.items():
            if search.goal_at_stake(direction) in (0, self.goal):
                continue  # The chances that are shown tell what this move gives up.
            if direction in self.winning and self.best not in self.winning:
                self.reasons[direction] = Reason(f"wins at once, but {search.cut(direction)}")
            elif mark >= INACCURATE:
                self.reasons.setdefault(direction, Reason(search.cut(direction)))

    def _ask_coach(self, search: CoachSearch, goal: int) -> None:
        for direction, move in search.moves.items():
            self.ratings[direction] = move.rating
            self.marks[direction] = move.mark
            self.risks[direction] = move.risk
        if not search.is_unsure and search.moves and max(self.cells) < (goal or LAST_GOAL):
            if goal:
                self.goal, self.chances = goal, search.chances(goal)
            else:
                self._find_goal(search)
            moves = search.moves
            self.chances = {
                each: chance
                for each, chance in self.chances.items()
                if chance == 1 or moves[each].is_sure
            }

    def _find_goal(self, search: CoachSearch) -> None:
        """Aim at the first tile that is in doubt. A win that one move can make stays the goal."""
        goal = next_goal(max(self.cells))
        while goal <= LAST_GOAL:
            self.goal, self.chances = goal, search.chances(goal)
            can_be_made_now = max(self.chances.values()) == 1
            if can_be_made_now and goal == self.rules.winning_tile:
                return
            if min(self.chances.values()) >= ALL_BUT_CERTAIN:
                self.safe = goal
            elif not can_be_made_now:
                return
            goal *= 2
