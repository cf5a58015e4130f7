"""The coach's review of a game: each move's mark, the accuracy, and how the chance changed."""

import math
import struct

from py2048.coaching.advice import hints, searches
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

MAX_POINTS = 200  # The curve has at most this many points, besides its ends.
MAX_WORST = 5
APART = 5  # Mistakes fewer moves apart than this are usually one chance missed again and again.

# Accuracy falls by these times the mean loss of safety, and of the coach's rating, in the exponent.
# The rating tells apart the many moves that are all safe, because the coach could repair them.
LOSS_WEIGHT, SHORTFALL_WEIGHT = 60, 30
LIKE_THE_COACH = 99  # A player with this accuracy and no errors has the coach's own chances.


class Error:
    """A move that was marked as inaccurate or worse, made after `index` others."""

    def __init__(self, index: int, board: int, played: int, mark: int, loss: float) -> None:
        self.index = index
        self.board = board
        self.played = played
        self.mark = mark
        self.loss = loss


def nothing_to_review(game: "Transcript") -> str:
    """Why this game has no review of any kind, if it has none."""
    if game.seed is None:
        return "Review is for games in which new tiles appear. Try Solve for this one."
    return "" if game.moves else "There is nothing to review until a move has been played."


def obstacle(game: "Transcript") -> str:
    """Why the coach cannot mark this game's moves, if it cannot."""
    cells = game.opening().cells
    if game.seed is not None and not searches.fits(game.rules, cells):
        return f"{hints.limit(game.rules)}, so it cannot mark this one's moves."
    return nothing_to_review(game)


class Assessment:
    """The review of a game that has no `obstacle`, once `go_through` has ended.

    All chances are of `goal`, the tile after the largest that the game made. `start`, less `cost`,
    plus `luck`, is `end`. `curve` has the ends, and for each stretch the lowest chance between a
    slide and its spawn, each after its number of moves.
    """

    def __init__(self, game: "Transcript") -> None:
        self._game = game
        self._letters, self._spawns = game.moves.encode(), game.spawns.encode()
        self.goal = self.length = 0
        self.last: tuple[int, ...] = ()  # These are the cells after the reviewed moves.
        self.marks = bytearray()
        self.errors: list[Error] = []
        self.curve: list[tuple[float, float]] = []
        self.start = self.end = self.cost = self.luck = self.accuracy = 0.0
        self.remark = ""

    def go_through(self, coach: "Runner") -> "Iterator[float]":
        """Yields the share that is done. Raises ReplayError for a move that cannot be made."""
        opening = self._game.opening()
        board, state = searches.board_of(opening.cells), opening.state
        last = self.last = self._skim(coach, board, state)
        self.goal = min(next_goal(max(last)), LAST_GOAL)
        self.start = self._chance(coach, opening.cells)
        self.curve.append((0, self.start))
        step = min(-(-self.length // MAX_POINTS), judging.MAX_REVIEWED)
        losses = shortfalls = 0.0
        for first, count, corrected in searches.stretches(self._game, step):
            if first >= self.length:
                break
            yield first / self.length
            count = min(count, self.length - first)
            if corrected is not None:
                board = searches.board_of(corrected)
            self._send(coach, first, count)
            found = coach.call(judging.review, board, state, count, self.goal)
            board, state = found.board, found.state
            self.cost += found.cost
            losses += found.loss
            shortfalls += found.shortfall
            self.curve.append((first + found.lowest_at + 0.5, found.lowest))
            self._note_marks(coach, first, count)
        self.end = self.curve[-1][1] if self.remark else self._chance(coach, last)
        self.curve.append((self.length, self.end))
        self.luck = self.end - self.start + self.cost
        exponent = (LOSS_WEIGHT * losses + SHORTFALL_WEIGHT * shortfalls) / self.length
        self.accuracy = round(100 * math.exp(-exponent), 1)

    def counts(self) -> list[int]:
        """How many moves got each of `MARKS`."""
        marks = bytes(self.marks)
        return [marks.count(bytes([mark])) for mark in range(len(MARKS))]

    def worst(self) -> list[Error]:
        """The costliest errors, in the order of the game. Those well apart are chosen first."""
        chosen: list[Error] = []
        by_cost = sorted(self.errors, key=lambda each: (-each.loss, each.index))
        for apart in (APART, 1):
            for error in by_cost:
                if len(chosen) == MAX_WORST:
                    break
                if all(abs(error.index - other.index) >= apart for other in chosen):
                    chosen.append(error)
        return sorted(chosen, key=lambda each: each.index)

    def story(self) -> str:
        """How the chance changed, in words.

        The chance is that of the coach playing on, and the coach repairs most slips. So what the
        spawns did to it is a player's luck only if that player played as well as the coach.
        """
        start, end = percent(self.start), percent(self.end)
        course = f"began and ended at {end}" if start == end else f"went from {start} to {end}"
        story = f"With the coach playing on, the chance of {self.goal} {course}."
        cost, luck = round(100 * self.cost), round(100 * self.luck)
        if self.accuracy < LIKE_THE_COACH or self.errors or max(cost, abs(luck)) > 100:
            return (
                f"{story} That is not your own chance: the coach repairs small slips that add up "
                "for a person."
            )
        play = f"Play cost {words.count(cost, 'percentage point')}" if cost else "Play cost nothing"
        if luck > 0:
            return f"{story} {play}, and good luck gave {luck}."
        if luck < 0:
            return f"{story} {play}, and bad luck took {-luck}."
        return f"{story} {play}, and luck changed nothing."

    def _skim(self, coach: "Runner", board: int, state: int) -> tuple[int, ...]:
        """Find how many moves the coach can follow. Returns the cells after them."""
        for first, count, corrected in searches.stretches(self._game, judging.MAX_REVIEWED):
            if corrected is not None and not searches.fits(CLASSIC, corrected):
                self.remark = f"{hints.limit(CLASSIC)}, so this stops at move {first:,}."
                return searches.cells_of_board(board)
            if corrected is not None:
                board = searches.board_of(corrected)
            self._send(coach, first, count)
            followed = coach.call(judging.skim, board, state, count)
            board, state = followed.board, followed.state
            self.length += followed.made
            if followed.made < count:
                break
        cells = searches.cells_of_board(board)
        if self.length < len(self._letters):
            if searches.fits(CLASSIC, cells):
                raise ReplayError(f"move {self.length + 1:,} cannot be played")
            self.remark = f"{hints.limit(CLASSIC)}, so this stops at move {self.length:,}."
        return cells

    def _send(self, coach: "Runner", first: int, count: int) -> None:
        spawns = self._spawns[first : first + count]
        coach.write(judging.LETTERS, self._letters[first : first + count])
        coach.write(judging.SPAWNS, spawns + bytes(count - len(spawns)))

    def _chance(self, coach: "Runner", cells: tuple[int, ...]) -> float:
        if max(cells) >= self.goal:
            return 1.0
        chances = searches.CoachSearch(coach, cells).chances(self.goal)
        return max([0.0] + list(chances.values()))

    def _note_marks(self, coach: "Runner", first: int, count: int) -> None:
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
                self.errors.append(Error(first + at, board, played, marks[at], loss))
