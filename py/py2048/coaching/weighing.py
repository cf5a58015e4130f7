"""All that the coach says of one position. This file also runs under MicroPython."""

from py2048.coaching import searches
from py2048.coaching.goals import ALL_BUT_CERTAIN, INACCURATE, LAST_GOAL, next_goal
from py2048.coaching.reasons import Reason, reasons_for, slides, spawns_on, wins, with_spawn
from py2048.game.game import WINNING_TILE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.kernels import Calls

SIMPLE_BUDGET = 200_000  # positions


class Weighing:
    """The moves of a position, by direction. Those that change nothing are left out.

    `chances` are of reaching `goal`: the one given, or else the next tile that is in doubt. `safe`
    is the largest tile that is all but certain after every move. Both are 0 where there is none.
    The simpler search gives neither chances nor marks.
    """

    def __init__(self, kernel: "Calls", cells: tuple[int, ...], goal: int = 0) -> None:
        self.cells = cells
        self.slid = slides(cells)
        self.simple = not searches.fits(cells)
        self.goal = self.safe = 0
        self.chances: dict[int, float] = {}
        self.marks: dict[int, int] = {}
        if self.simple:
            self.ratings = searches.simple_ratings(kernel, cells, SIMPLE_BUDGET)
        else:
            self.ratings, self.marks, has_chances = searches.coach_ratings(kernel, cells)
            if has_chances and self.ratings and max(cells) < (goal or LAST_GOAL):
                self._aim(kernel, goal) if goal else self._find_goal(kernel)
        self.winning = [way for way in sorted(self.slid) if wins(cells, self.slid[way])]
        certain = [] if goal else [way for way in self.chances if self.chances[way] == 1]
        first = self.winning or certain or self.ratings
        self.best = searches.best_of({way: self.ratings[way] for way in first})
        self.reasons: dict[int, Reason] = {}
        if self.best is not None:
            risks = {} if self.simple else searches.coach_risks(kernel, cells)
            self.reasons = reasons_for(cells, self.best, risks)

    def is_as_good(self, direction: int) -> bool:
        if self.best is None or self.winning:
            return direction in self.winning
        best = self.ratings[self.best]
        same_chance = self.chances.get(direction) == self.chances.get(self.best)
        return same_chance and best - self.ratings[direction] <= 1e-12 * abs(best)

    def can_be_punished(self, direction: int) -> bool:
        reason = self.reasons.get(direction)
        if reason is not None and reason.spawns:
            return True
        if self.simple or direction == self.best or direction in self.winning:
            return False
        return reason is not None or self.marks[direction] >= INACCURATE

    def punishing_spawn(self, kernel: "Calls", direction: int) -> "tuple[int, int, float | None]":
        """The cell and the tile of the worst spawn after a move, and the chance that it leaves.

        It is one of those that the move's reason speaks of, if that speaks of any.
        """
        slid, reason = self.slid[direction], self.reasons.get(direction)
        found = []
        for cell, tile in (reason and reason.spawns) or spawns_on(slid):
            cells = with_spawn(slid, (cell, tile))
            is_rated = not self.simple and searches.fits(cells)
            ratings = searches.coach_ratings(kernel, cells)[0] if is_rated else {}
            chances = (
                searches.coach_chances(kernel, cells, self.goal) if ratings and self.goal else {}
            )
            chance = max([float(max(slid) >= self.goal)] + list(chances.values()))
            found.append((chance, max([0.0] + list(ratings.values())), tile, cell))
        chance, _, tile, cell = min(found)
        return cell, tile, chance if self.goal else None

    def _aim(self, kernel: "Calls", goal: int) -> None:
        chances = searches.coach_chances(kernel, self.cells, goal)
        self.goal, self.chances = goal, {way: chances[way] for way in self.ratings}

    def _find_goal(self, kernel: "Calls") -> None:
        """A win that is at hand stays the goal. Any other tile that is at hand is not in doubt."""
        goal = next_goal(max(self.cells))
        while goal <= LAST_GOAL:
            self._aim(kernel, goal)
            at_hand = max(self.chances.values()) == 1
            if at_hand and goal == WINNING_TILE:
                return
            if min(self.chances.values()) >= ALL_BUT_CERTAIN:
                self.safe = goal
            elif not at_hand:
                return
            goal *= 2
