"""The review of a game's habits: how often each was kept, what to work on, and where."""

from py2048.coaching.advice import searches
from py2048.coaching.advice.method_hints import is_riskier
from py2048.coaching.kernels import teaching
from py2048.game.grid import BY_LETTER, NAMES
from py2048.game.transcript import ReplayError
from py2048.game.words import count, percent
from py2048.habits.reasons import corner_words, keeps
from py2048.habits.rules import (
    AHEAD,
    BROKEN,
    CORNER,
    HABITS,
    KEPT,
    MERGES,
    Habit,
    corners,
    home_tiles,
    large_tile,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from py2048.game.transcript import Transcript
    from py2048.kernels.record import Table
    from py2048.kernels.runner import Runner

FEWEST_MOVES = 20  # A share of fewer moves says too little to advise on. Small boards need fewer.
# The first habit that is this far below the method's share is the one to work on. If none is, the
# one that is farthest below is, as long as it is below by the smaller gap.
CLEAR_GAP, SMALL_GAP = 0.15, 0.05
MAX_SHOWN = 5  # A review offers this many slips to retry.
LASTING_BREAK = 5  # A habit that stays broken for this many moves has a break worth showing.
_KEPT, _BROKEN = bytes([KEPT]), bytes([BROKEN])


class Slip:
    """Move number `index`, counted from 0, which broke a habit. `words` follow the move's name.

    It is `forced` if no move would have kept the habit, so that there is nothing to retry.
    """

    def __init__(self, index: int, habit: Habit, words: str, forced: bool = False) -> None:
        self.index = index
        self.habit = habit
        self.words = words
        self.forced = forced


class HabitReview:
    """The habits of the player's own moves, once `go_through` has ended.

    Each dict is by the habit's name. `focus` is the one habit to work on, if there is one, and
    `worst` has the moves to look at again. Those two are left out unless it `finds_slips`.
    """

    def __init__(self, game: "Transcript", finds_slips: bool = True) -> None:
        self._game = game
        self._letters, self._spawns = game.moves.encode(), game.spawns.encode()
        self._finds_slips = finds_slips
        self.rules = game.rules
        self.last = game.opening().cells
        self.fewest = min(FEWEST_MOVES, self.rules.cell_count + 4)
        self.applied: dict[str, int] = {}
        self.held: dict[str, int] = {}
        self.focus: Habit | None = None
        self.worst: list[Slip] = []
        # These have a byte for each move, as the kernel leaves them.
        self._findings = {habit.name: b"" for habit in HABITS}
        self._slips = self._homes = b""
        self._starts: list[tuple[int, tuple[int, ...], int]] = []  # See `_cells_before`.
        self._weakest: Habit | None = None  # A game with a weak habit gets no praise.
        self._way_out = ""  # This sentence is about the last move that could have saved the game.

    def go_through(self, method: "Runner") -> "Iterator[float]":
        """Yields the share that is done. Raises ReplayError for a move that cannot be made."""
        game, state = self._game, self._game.opening().state
        for first, length, corrected in searches.stretches(game, teaching.MAX_MEASURED):
            yield first / len(self._letters)
            self._starts.append((first, corrected or self.last, state))
            self.last, state = self._follow(method, self._starts[-1], length, self._finds_slips)
            self._add_findings(method, length, game.is_own(first))
        for name, findings in self._findings.items():
            self.held[name] = findings.count(_KEPT)
            self.applied[name] = self.held[name] + findings.count(_BROKEN)
        if self._finds_slips:
            self._conclude(method)

    def shares(self, fewest: int = 0) -> "dict[str, float | None]":
        """The share of moves that kept each habit. None if it applied to too few."""
        return {
            name: self.held[name] / applied if applied >= (fewest or self.fewest) else None
            for name, applied in self.applied.items()
        }

    def is_lost(self) -> bool:
        """Whether a move of the player's ended the game."""
        return not self.rules.can_slide(self.last) and self._game.is_own(len(self._letters) - 1)

    def is_too_early(self) -> bool:
        """Whether the game has too few moves with a large tile to advise on."""
        return self.applied[CORNER.name] < self.fewest and not self.is_lost()

    def headline(self) -> str:
        if self.focus is not None:
            return f"Work on this: {self.focus.title.lower()}"
        if self.is_too_early():
            return "Too early to judge your habits"
        if self.is_lost():
            return "No one move lost this game"
        if self._weakest is not None:
            return "Nothing to work on yet"
        return "Your habits are close to a good player's"

    def advice(self) -> str:
        """What the player did, what a good player does, and what to do next time."""
        opening, words = self._game.opening().cells, self._advice()
        if self._game.skipped:
            return f"{words} Autoplay's moves are left out."
        if self.focus in HABITS and self.rules.wins(opening, self.last):
            return f"You made {max(self.last)} your own way. {words}"
        return words

    def _advice(self) -> str:
        habit = self.focus
        if habit is not None:
            found = self._way_out if habit is AHEAD else self._comparison(habit)
            return f"{found} {habit.advice.format(**self._own_corner(habit))}"
        if self.is_too_early():
            return (
                f"Habits are judged on the moves that you make with a tile of "
                f"{large_tile(self.rules)} or more on the board, and that takes {self.fewest} such "
                "moves. Start by choosing one corner for your largest tile."
            )
        if self.is_lost():
            return "Near the end, no other move had a clearly better chance to keep it going."
        if self._weakest is not None:
            return f"{self._comparison(self._weakest)} None of your moves was a slip on that."
        return "Keep them up. When the board gets crowded, slow down and look one move ahead."

    def _comparison(self, habit: Habit) -> str:
        share = percent(self.held[habit.name] / self.applied[habit.name])
        usual = percent(habit.share_of_method(self.rules))
        return f"{habit.measure} on {share} of your moves, against a good player's {usual}."

    def _own_corner(self, habit: Habit) -> dict[str, str]:
        """The words for the corner and the line in which the player most often built."""
        columns, cells = self.rules.columns, self.rules.cell_count

        def moves_at(corner: int, is_row: bool) -> int:
            return self._homes.count(bytes([1 + 2 * corner + is_row]))

        def uses(words: dict[str, str]) -> int:
            return self._letters.count(words["away"][0].upper().encode())

        corner = max(
            corners(cells, columns), key=lambda each: moves_at(each, True) + moves_at(each, False)
        )
        if habit is CORNER:  # The move to do without is the one that the player makes least.
            return min([corner_words(columns, corner, each) for each in (True, False)], key=uses)
        return corner_words(columns, corner, moves_at(corner, True) >= moves_at(corner, False))

    def _conclude(self, method: "Runner") -> None:
        slips = {habit: self._slips_on(habit) for habit in HABITS}
        shares, gaps = self.shares(), {}
        for habit in HABITS:
            share = shares[habit.name]
            # With no slip, a move passed up a merge only where the method would have too.
            if share is not None and (slips[habit] or habit is not MERGES):
                gaps[habit] = habit.share_of_method(self.rules) - share
        weak = [habit for habit in HABITS if gaps.get(habit, 0) >= SMALL_GAP]
        # With no slip, the method would have left the row the same. A lost corner still matters.
        clear = [habit for habit in weak if gaps[habit] >= CLEAR_GAP]
        ranked = [habit for habit in clear if slips[habit] or habit is CORNER]
        weak.sort(key=lambda habit: -gaps[habit])
        ranked += [habit for habit in weak if slips[habit]]
        self._weakest = weak[0] if weak else None
        if ranked:
            self.focus = ranked[0]
            self.worst = self._chosen(method, self.focus, slips[self.focus])
        if not self.is_lost() or any(not slip.forced for slip in self.worst):
            return
        way_out = self._last_way_out(method)
        slipped = [habit for habit in HABITS if slips[habit] and habit in gaps]
        if way_out is not None:
            self.focus = self.focus or AHEAD
            self.worst = [way_out] + [each for each in self.worst if each.index != way_out.index]
        elif slipped:
            self.focus = max(slipped, key=lambda habit: gaps[habit])
            self.worst = self._chosen(method, self.focus, slips[self.focus])

    def _slips_on(self, habit: Habit) -> list[int]:
        bit = 1 << HABITS.index(habit)
        return [index for index, bits in enumerate(self._slips) if bits & bit]

    def _chosen(self, method: "Runner", habit: Habit, slips: list[int]) -> list[Slip]:
        """A few slips from across the game. Those that broke a habit which had held come first."""
        findings = self._findings[habit.name]
        lasting = None if habit is MERGES else self._lasting_break(method, habit, not slips)
        chosen = [] if lasting is None else [lasting]
        slips = [index for index in slips if lasting is None or index != lasting.index]
        for finding, words in ((KEPT, habit.broke), (BROKEN, habit.missed)):
            alike = [index for index in slips if findings[index] == finding]
            chosen += [
                Slip(index, habit, words) for index in _spread(alike, MAX_SHOWN - len(chosen))
            ]
        return sorted(chosen, key=lambda slip: (slip.forced, slip.index))

    def _lasting_break(self, method: "Runner", habit: Habit, or_longest: bool) -> "Slip | None":
        """The move after which a habit never came back, or if wanted was broken for longest."""
        findings = self._findings[habit.name]
        first = findings.find(_BROKEN)
        if habit is CORNER and first > 0 and self._game.is_own(first - 1):
            # The move that made the first large tile is not measured, but may have begun a break.
            findings = findings[: first - 1] + _KEPT + findings[first:]
        runs = findings.split(_KEPT)  # Each but the first follows a kept move.
        lengths = [len(run) - len(run.lstrip(_BROKEN)) for run in runs[1:]]
        if not lengths:
            return None
        is_final = lengths[-1] >= LASTING_BREAK
        if not (is_final or (or_longest and max(lengths))):
            return None
        at = len(lengths) - 1 if is_final else lengths.index(max(lengths))
        index = sum([len(run) + 1 for run in runs[: at + 1]]) - 1
        cells = self._cells_before(method, index)
        options = self.rules.slides(cells)
        sound = [each for each in options if keeps(habit, self.rules, cells, options[each])]
        if self._played(index) in sound:  # A merge left a gap, or a new tile did the harm.
            return None
        span = "for good" if is_final else f"for {count(lengths[at], 'move')}"
        words = f"{habit.broke} {span}" if sound else f"was forced, and {habit.broke} {span}"
        if not home_tiles(cells, self.rules.columns):
            words = f"put the largest tile outside the corners {span}"
        return Slip(index, habit, words, forced=not sound)

    def _last_way_out(self, method: "Runner") -> "Slip | None":
        """The last move at which another was clearly safer, since the game was last out of danger.

        One that would probably have lasted comes before a later one that would not.
        """
        found = None
        for index in range(len(self._letters) - 1, -1, -1):
            if not self._game.is_own(index):
                break
            cells = self._cells_before(method, index)
            chances = searches.lasting_chances(method, self.rules, cells)
            best, played = searches.best_of(chances) or 0, self._played(index)
            is_likely = chances[best] >= 0.5
            if is_riskier(chances[played], chances[best]) and (is_likely or not found):
                found = Slip(index, AHEAD, AHEAD.broke)
                self._way_out = (
                    f"Move {index + 1:,} was your last good chance to save the game. After "
                    f"{NAMES[played]}, the chance of lasting {searches.MOVES_TO_LAST} more moves "
                    f"was {percent(chances[played])}. Another move had {percent(chances[best])}."
                )
            if chances[played] == 1 or (found and is_likely and found.index == index):
                break
        return found

    def _played(self, index: int) -> int:
        return BY_LETTER[chr(self._letters[index])]

    def _cells_before(self, method: "Runner", index: int) -> tuple[int, ...]:
        """Follow the game again, from the last start before a move: an index, cells and a state."""
        start = [each for each in self._starts if each[0] <= index][-1]
        return self._follow(method, start, index - start[0], False)[0]

    def _follow(
        self, method: "Runner", start: tuple[int, tuple[int, ...], int], length: int, slips: bool
    ) -> tuple[tuple[int, ...], int]:
        """Have the kernel measure some moves. Returns the cells and the state after them."""
        first, cells, state = start
        searches.set_up_method(method, self.rules, cells)
        recorded = self._spawns[first : first + length]
        method.write(teaching.LETTERS, self._letters[first : first + length])
        method.write(teaching.SPAWNS, recorded + bytes(length - len(recorded)))
        measured = method.call(teaching.measure, state, length, slips)
        if measured.made < length:
            raise ReplayError(f"move {first + measured.made + 1:,} cannot be played")
        return searches.read_grid(method, teaching.GRID, self.rules), measured.state

    def _add_findings(self, method: "Runner", length: int, is_own: bool) -> None:
        """Take what the kernel found. Moves that are not the player's get zeros: nothing."""

        def read(table: "Table", size: int) -> bytes:
            return bytes(method.read(table, size)) if is_own else bytes(size)

        findings = read(teaching.FINDINGS, len(HABITS) * teaching.MAX_MEASURED)
        for place, habit in enumerate(HABITS):
            first = place * teaching.MAX_MEASURED
            self._findings[habit.name] += findings[first : first + length]
        self._slips += read(teaching.SLIPS, length)
        self._homes += read(teaching.HOMES, length)


def _spread(indexes: list[int], most: int) -> list[int]:
    """At most so many of the indexes, evenly spaced."""
    most = min(most, len(indexes))
    return [indexes[(2 * part + 1) * len(indexes) // (2 * most)] for part in range(most)]
