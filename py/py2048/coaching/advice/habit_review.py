"""The review of a game's habits: how often each was kept, and which one to work on."""

import struct

from py2048.coaching.advice import searches
from py2048.coaching.kernels import teaching
from py2048.game.transcript import ReplayError
from py2048.game.words import percent
from py2048.habits.rules import HABITS, Habit, large_tile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from py2048.game.transcript import Transcript
    from py2048.kernels.runner import Runner

FEWEST_MOVES = 20  # A share of fewer moves than this says too little to advise on.
# The first habit that is this far below the method's share is the one to work on. If none is, the
# one that is farthest below is, as long as it is below by the smaller gap.
CLEAR_GAP, SMALL_GAP = 0.15, 0.05
MAX_SHOWN = 5  # A review offers this many slips to retry.


class Slip:
    """Move number `index`, counted from 0, which left a habit broken where the method keeps it."""

    def __init__(self, index: int, held_before: bool) -> None:
        self.index = index
        self.held_before = held_before


class HabitReview:
    """The habits of a game, once `go_through` has ended. Each dict is by the habit's name."""

    def __init__(self, game: "Transcript", finds_slips: bool = True) -> None:
        self._game = game
        self._finds_slips = finds_slips
        self.rules = game.rules
        self.last = game.opening().cells
        self.applied = {habit.name: 0 for habit in HABITS}
        self.held = {habit.name: 0 for habit in HABITS}
        self.slips: dict[str, list[Slip]] = {habit.name: [] for habit in HABITS}

    def go_through(self, method: "Runner") -> "Iterator[float]":
        """Yields the share that is done. Raises ReplayError for a move that cannot be made."""
        game = self._game
        letters, spawns = game.moves.encode(), game.spawns.encode()
        state = game.opening().state
        searches.set_up_method(method, self.rules, self.last)
        for first, count, corrected in searches.stretches(game, teaching.MAX_MEASURED):
            yield first / len(letters)
            if corrected is not None:
                searches.write_grid(method, teaching.GRID, corrected)
            recorded = spawns[first : first + count]
            method.write(teaching.LETTERS, letters[first : first + count])
            method.write(teaching.SPAWNS, recorded + bytes(count - len(recorded)))
            measured = method.call(teaching.measure, state, count, self._finds_slips)
            if measured.made < count:
                raise ReplayError(f"move {first + measured.made + 1:,} cannot be played")
            state = measured.state
            self._add_counts(method)
            if self._finds_slips:
                self._add_slips(method, first, count)
        self.last = searches.read_grid(method, teaching.GRID, self.rules)

    def shares(self, fewest: int = FEWEST_MOVES) -> "dict[str, float | None]":
        """The share of moves that began with each habit kept. None if it applied to too few."""
        return {
            name: self.held[name] / applied if applied >= fewest else None
            for name, applied in self.applied.items()
        }

    def is_too_early(self) -> bool:
        """Whether the game has too few moves with a large tile to advise on."""
        return self.applied[HABITS[0].name] < FEWEST_MOVES

    def focus(self) -> "Habit | None":
        """The one habit to work on, if any is clearly weaker than the method's.

        A low share with no slip is not the player's doing, unless the habit was never kept at all.
        """
        gaps = []
        for habit in HABITS:
            applied = self.applied[habit.name]
            if applied >= FEWEST_MOVES and (self.slips[habit.name] or not self.held[habit.name]):
                gap = habit.share_of_method(self.rules) - self.held[habit.name] / applied
                if gap >= CLEAR_GAP:
                    return habit
                gaps.append((gap, habit))
        weak = [pair for pair in gaps if pair[0] >= SMALL_GAP]
        return max(weak, key=lambda pair: pair[0])[1] if weak else None

    def worst(self, habit: Habit) -> list[Slip]:
        """A few slips from across the game. Those that broke a habit which had held come first."""
        slips = self.slips[habit.name]
        breaks = [slip for slip in slips if slip.held_before]
        others = [slip for slip in slips if not slip.held_before]
        chosen = _spread(breaks, MAX_SHOWN)
        chosen += _spread(others, MAX_SHOWN - len(chosen))
        return sorted(chosen, key=lambda slip: slip.index)

    def headline(self) -> str:
        habit = self.focus()
        if habit is not None:
            return f"Work on this: {habit.title.lower()}"
        if self.is_too_early():
            return "Too early to judge your habits"
        return "Your habits are close to the method's"

    def advice(self) -> str:
        """What the player did, what the method does, and what to do next time."""
        habit = self.focus()
        if self.is_too_early():
            return (
                f"Habits are judged on the moves made with a {large_tile(self.rules)} or more on "
                f"the board, and that takes {FEWEST_MOVES} such moves. Start by choosing one "
                "corner for your largest tile."
            )
        if habit is None:
            return "Keep them up. When the board gets crowded, slow down and look one move ahead."
        share = percent(self.held[habit.name] / self.applied[habit.name])
        words = (
            f"{habit.measure} on {share} of your moves, against the method's "
            f"{percent(habit.share_of_method(self.rules))}. {habit.advice}"
        )
        if max(self._game.opening().cells) < self.rules.winning_tile <= max(self.last):
            return f"You made {max(self.last)} your own way. {words}"
        return words

    def _add_counts(self, method: "Runner") -> None:
        for totals, table in ((self.applied, teaching.APPLIED), (self.held, teaching.HELD)):
            counts = struct.unpack(f"<{len(HABITS)}q", method.read(table, 8 * len(HABITS)))
            for habit, count in zip(HABITS, counts):
                totals[habit.name] += count

    def _add_slips(self, method: "Runner", first: int, count: int) -> None:
        slips, held = method.read(teaching.SLIPS, count), method.read(teaching.HELD_BEFORE, count)
        for at in [at for at in range(count) if slips[at]]:
            for bit, habit in enumerate(HABITS):
                if slips[at] >> bit & 1:
                    self.slips[habit.name].append(Slip(first + at, bool(held[at] >> bit & 1)))


def _spread(slips: list[Slip], count: int) -> list[Slip]:
    """At most `count` of the slips, evenly spaced."""
    count = min(count, len(slips))
    return [slips[(2 * part + 1) * len(slips) // (2 * count)] for part in range(count)]
