"""The review of a game's moves: each move's mark, the accuracy, and how the chance changed."""

import math
import struct

from py2048.coaching.advice import hints, searches
from py2048.coaching.advice.exact import tiles_to_make
from py2048.coaching.advice.goals import INACCURATE, LAST_GOAL, MARKS, next_goal
from py2048.coaching.kernels import judging
from py2048.game import words
from py2048.game.grid import BY_LETTER
from py2048.game.rules import CLASSIC
from py2048.game.transcript import ReplayError
from py2048.game.words import percent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from py2048.game.transcript import Transcript
    from py2048.kernels.runner import Runner

MAX_POINTS = 200  # The coach's curve of a stage has at most this many points, besides its ends.
MAX_WORST = 5
APART = 5  # Mistakes fewer moves apart than this are usually one chance missed again and again.

# Accuracy falls by these times the mean loss of rating and of worth, in the exponent. The network's
# worth tells apart the many moves that are all safe, because the coach could repair them.
LOSS_WEIGHT, SHORTFALL_WEIGHT = 60, 14
LIKE_THE_COACH = 99  # A player with this accuracy and no errors has the coach's own chances.
GAP = "Where the large tiles are out of order, the chance is unknown and few moves are marked."


class Error:
    """A move that was marked as inaccurate or worse, made after `index` others.

    `goal` is the tile whose chance shows best what it gave up.
    """

    def __init__(
        self, index: int, cells: tuple[int, ...], played: int, mark: int, loss: float, goal: int
    ) -> None:
        self.index = index
        self.cells = cells
        self.played = played
        self.mark = mark
        self.loss = loss
        self.goal = goal


class Stage:
    """The `length` moves after the `first` ones, during which `tile` was the next to make.

    `curve` has the chance of that tile at both ends, and for each stretch the lowest between a
    slide and its spawn, each after its number of moves. None stands for a chance that would be a
    guess.
    """

    def __init__(self, tile: int, first: int) -> None:
        self.tile = tile
        self.first = first
        self.length = 0
        self.own = 0  # This many of its moves are the player's. Only they count for accuracy.
        self.loss = self.shortfall = 0.0
        self.curve: list[tuple[float, float | None]] = []


def accuracy_of(stages: list[Stage]) -> float:
    faults = sum([LOSS_WEIGHT * each.loss + SHORTFALL_WEIGHT * each.shortfall for each in stages])
    return round(100 * math.exp(-faults / (sum([each.own for each in stages]) or 1)), 1)


def costliest(losses: dict[int, float], most: int) -> list[int]:
    """The moves that gave up the most, given by their numbers. Those well apart come first."""
    chosen: list[int] = []
    by_cost = sorted(losses, key=lambda number: (-losses[number], number))
    for apart in (APART, 1):
        for number in by_cost:
            if len(chosen) < most and all(abs(number - other) >= apart for other in chosen):
                chosen.append(number)
    return chosen


def nothing_to_review(game: "Transcript") -> str:
    """Why this game has no review of any kind, if it has none."""
    if game.seed is None:
        return "Review is for games in which new tiles appear. Try Solve for this one."
    if game.moves and sum([end - first for first, end in game.skipped]) >= len(game.moves):
        return "Autoplay made every move, so there is none of yours to review."
    return "" if game.moves else "There is nothing to review until a move has been played."


def obstacle(game: "Transcript") -> str:
    """Why this game's moves cannot be marked, if they cannot."""
    cells = game.opening().cells
    if game.seed is not None and game.rules.is_small:
        if not tiles_to_make(game.rules, cells):
            return "No larger tile fits on this board, so there is no goal to mark the moves by."
    elif game.seed is not None and not searches.fits(game.rules, cells):
        return f"{hints.limit(game.rules)}, so it cannot mark this one's moves."
    return nothing_to_review(game)


class Findings:
    """What a review finds of a game's moves.

    `start`, less `cost`, plus `luck`, is `end`. Those are chances of `goal`, the tile after the
    largest that the game made. `is_unsure` says that `start` or `end` would be a guess.
    """

    def __init__(self, game: "Transcript") -> None:
        self._game = game
        self.goal = self.length = 0
        self.last: tuple[int, ...] = ()  # These are the cells after the reviewed moves.
        self.marks = bytearray()
        self.errors: list[Error] = []
        self.stages: list[Stage] = []
        self.start = self.end = self.cost = self.luck = self.accuracy = 0.0
        self.is_unsure = False
        self.remark = ""

    def counts(self) -> list[int]:
        """How many of the player's moves got each of `MARKS`."""
        marks = bytes(self.marks)
        for first, end in reversed(self._game.skipped):
            marks = marks[:first] + marks[end:]
        return [marks.count(bytes([mark])) for mark in range(len(MARKS))]

    def worst(self, most: int = MAX_WORST) -> list[Error]:
        """The costliest errors, in the order of the game."""
        chosen = costliest({error.index: error.loss for error in self.errors}, most)
        return [error for error in self.errors if error.index in chosen]

    def note(self) -> str:
        skipped = "Autoplay's moves are not marked." if self._game.skipped else ""
        has_gap = any(chance is None for stage in self.stages for _, chance in stage.curve)
        sentences = self._story(), GAP if has_gap else "", self.remark, skipped
        return " ".join([each for each in sentences if each])

    def _story(self) -> str:
        """How the chance changed, in words."""
        raise NotImplementedError

    def _finish(self, last_chance: "float | None") -> None:
        """End each curve, given the chance at which the last one ends, and add up."""
        for stage, following in zip(self.stages, self.stages[1:]):
            is_made = following.tile > stage.tile  # A correction may have taken a tile away.
            stage.curve.append((following.first, 1.0 if is_made else stage.curve[-1][1]))
        self.stages[-1].curve.append((self.length, last_chance))
        self.luck = self.end - self.start + self.cost
        self.errors = [error for error in self.errors if self._game.is_own(error.index)]
        self.accuracy = accuracy_of(self.stages)

    def _course(self) -> str:
        start, end = percent(self.start), percent(self.end)
        course = f"began and ended at {end}" if start == end else f"went from {start} to {end}"
        return f"the chance of {self.goal} {course}"

    def _play_and_luck(self) -> str:
        cost, luck = round(100 * self.cost), round(100 * self.luck)
        play = f"Play cost {words.count(cost, 'percentage point')}" if cost else "Play cost nothing"
        if luck > 0:
            return f"{play}, and good luck gave {luck}."
        if luck < 0:
            return f"{play}, and bad luck took {-luck}."
        return f"{play}, and luck changed nothing."


class Assessment(Findings):
    """The coach's findings for a 4x4 game that has no `obstacle`, once `go_through` has ended."""

    def __init__(self, game: "Transcript") -> None:
        super().__init__(game)
        self._letters, self._spawns = game.moves.encode(), game.spawns.encode()
        self._starts: list[tuple[int, int]] = []  # Each stage has a first board and random state.

    def go_through(self, coach: "Runner") -> "Iterator[float]":
        """Yields the share that is done. Raises ReplayError for a move that cannot be made."""
        self.last = self._skim(coach)
        self.goal = _tile_to_make(self.last)
        for stage, (board, state) in zip(self.stages, self._starts):
            yield from self._review(coach, stage, board, state)
        stage = self.stages[-1]
        start = self._chance(coach, self._game.opening().cells, self.goal)
        end = stage.curve[-1][1] if self.remark else self._chance(coach, self.last, self.goal)
        self.start, self.end, self.is_unsure = start or 0.0, end or 0.0, None in (start, end)
        self._finish(end if stage.tile == self.goal else float(self.goal > stage.tile))

    def _story(self) -> str:
        """The chance is that of the coach playing on, and the coach repairs most slips.

        So what the spawns did to it is a player's luck only if that player played as well.
        """
        if self.is_unsure:
            return ""
        story = f"With the coach playing on, {self._course()}."
        if self.accuracy < LIKE_THE_COACH or self.errors or max(self.cost, abs(self.luck)) > 1:
            return (
                f"{story} That is not your own chance: the coach repairs small slips that add up "
                "for a person."
            )
        return f"{story} {self._play_and_luck()}"

    def _review(self, coach: "Runner", stage: Stage, board: int, state: int) -> "Iterator[float]":
        step = min(-(-stage.length // MAX_POINTS), judging.MAX_REVIEWED)
        cells, end, cost = searches.cells_of_board(board), stage.first + stage.length, 0.0
        for first, count, corrected in searches.stretches(self._game, step, stage.first, end):
            yield first / self.length
            if corrected is not None:
                board = searches.board_of(corrected)
            self._send(coach, first, count)
            found = coach.call(judging.review, board, state, count, stage.tile)
            board, state = found.board, found.state
            cost += found.cost
            if self._game.is_own(first):
                stage.own += count
                stage.loss += found.loss
                stage.shortfall += found.shortfall
            lowest = found.lowest if found.lowest <= 1 else None
            stage.curve.append((first + found.lowest_at + 0.5, lowest))
            self._note_marks(coach, first, count, stage.tile)
        chance = self._chance(coach, cells, stage.tile)
        stage.curve.insert(0, (stage.first, chance))
        # The way to the goal leads through the stage's tile, so both chances fall in proportion.
        self.cost += cost * (self._chance(coach, cells, self.goal) or 0) / (chance or 1)

    def _skim(self, coach: "Runner") -> tuple[int, ...]:
        """Find the stages, as far as the coach can follow. Returns the cells after them."""
        opening = self._game.opening()
        board, state = searches.board_of(opening.cells), opening.state
        for first, count, corrected in searches.stretches(self._game, judging.MAX_REVIEWED):
            if corrected is not None and not searches.fits(CLASSIC, corrected):
                self.remark = f"{hints.limit(CLASSIC)}, so this stops at move {first:,}."
                return searches.cells_of_board(board)
            if corrected is not None:
                board = searches.board_of(corrected)
            board, state = self._follow(coach, board, state, count)
            if self.length < first + count:
                break
        cells = searches.cells_of_board(board)
        if self.length < len(self._letters):
            if searches.fits(CLASSIC, cells):
                raise ReplayError(f"move {self.length + 1:,} cannot be played")
            self.remark = f"{hints.limit(CLASSIC)}, so this stops at move {self.length:,}."
        return cells

    def _follow(self, coach: "Runner", board: int, state: int, count: int) -> tuple[int, int]:
        """Add up to `count` more moves to the stages. Returns the board and state after them."""
        tile = _tile_to_make(searches.cells_of_board(board))
        self._send(coach, self.length, count)
        after, next_state, made = coach.call(judging.skim, board, state, count)
        if made > 1 and _tile_to_make(searches.cells_of_board(after)) != tile:
            # A stage ends among these moves, so take them by halves.
            board, state = self._follow(coach, board, state, made // 2)
            return self._follow(coach, board, state, made - made // 2)
        if made:
            if not self.stages or self.stages[-1].tile != tile:
                self.stages.append(Stage(tile, self.length))
                self._starts.append((board, state))
            self.stages[-1].length += made
            self.length += made
        return after, next_state

    def _send(self, coach: "Runner", first: int, count: int) -> None:
        spawns = self._spawns[first : first + count]
        coach.write(judging.LETTERS, self._letters[first : first + count])
        coach.write(judging.SPAWNS, spawns + bytes(count - len(spawns)))

    def _chance(self, coach: "Runner", cells: tuple[int, ...], goal: int) -> "float | None":
        if max(cells) >= goal:
            return 1.0
        search = searches.CoachSearch(coach, cells)
        return None if search.is_unsure else max([0.0] + list(search.chances(goal).values()))

    def _note_marks(self, coach: "Runner", first: int, count: int, tile: int) -> None:
        marks = coach.read(judging.MARKS, count)
        self.marks.extend(marks)
        if max(marks) >= INACCURATE:
            boards, losses = (
                coach.read(judging.BOARDS, 8 * count),
                coach.read(judging.LOSSES, 8 * count),
            )
            for at in [at for at in range(count) if marks[at] >= INACCURATE]:
                (board,) = struct.unpack_from("<Q", boards, 8 * at)
                (loss,) = struct.unpack_from("<d", losses, 8 * at)
                played = BY_LETTER[chr(self._letters[first + at])]
                cells = searches.cells_of_board(board)
                self.errors.append(Error(first + at, cells, played, marks[at], loss, tile))


def _tile_to_make(cells: tuple[int, ...]) -> int:
    return min(next_goal(max(cells)), LAST_GOAL)
