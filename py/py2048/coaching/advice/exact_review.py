"""The review of a game on a small board, in which every chance is exact."""

from py2048.coaching.advice.exact import ExactSearch, tiles_to_make
from py2048.coaching.advice.goals import INACCURATE
from py2048.coaching.advice.review import Error, Findings, Stage
from py2048.game.words import count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from py2048.perfect_play.tables import Tables


class ExactAssessment(Findings):
    """The findings for a game that has no `obstacle`, once `go_through` has ended."""

    def go_through(self, tables: "Tables") -> "Iterator[float]":
        """Yields the share that is done. Raises ReplayError, and what `Tables.moves` does."""
        rules = self._game.rules
        turns: list[tuple[tuple[int, ...], int, int]] = []  # Each has cells, a move and a tile.
        for before, made in self._game.walk():
            tiles = tiles_to_make(rules, before.cells)
            if not tiles:
                self.remark = f"No larger tile fits, so this stops at move {len(turns):,}."
                break
            turns.append((before.cells, made.direction, tiles[0]))
            self.last = made.after.cells
            yield 0.0
        self.length = len(turns)
        self.goal = (tiles_to_make(rules, self.last) or [turns[-1][2]])[0]
        for index, (cells, played, tile) in enumerate(turns):
            yield index / self.length
            self._judge(tables, index, cells, played, tile)
        self.start = _chance(tables, turns[0][0], self.goal)
        self.end = _chance(tables, self.last, self.goal)
        self._finish(_chance(tables, self.last, self.stages[-1].tile))

    def _story(self) -> str:
        story = f"With perfect play, {self._course()}. {self._play_and_luck()}"
        if not self.errors:
            return f"{story} No move was a mistake."
        worst = self.worst(1)[0]
        cost = f"{count(round(100 * worst.loss), 'point')} of the chance of {worst.goal}"
        return f"{story} Move {worst.index + 1:,} cost the most: {cost}."

    def _judge(
        self, tables: "Tables", index: int, cells: tuple[int, ...], played: int, tile: int
    ) -> None:
        search, chances = ExactSearch(tables, cells), tables.moves(cells, tile)
        if not self.stages or self.stages[-1].tile != tile:
            self.stages.append(Stage(tile, index))
            self.stages[-1].curve.append((index, max(chances.values())))
        stage, mark, loss = self.stages[-1], search.marks[played], search.losses[played]
        stage.length += 1
        if self._game.is_own(index):
            stage.own += 1
            stage.loss += loss
        stage.curve.append((index + 0.5, chances[played]))
        if tile != self.goal:
            chances = tables.moves(cells, self.goal)
        self.cost += max(chances.values()) - chances[played]
        self.marks.append(mark)
        if mark >= INACCURATE:
            self.errors.append(
                Error(index, cells, played, mark, loss, search.goal_at_stake(played))
            )


def _chance(tables: "Tables", cells: tuple[int, ...], goal: int) -> float:
    return max([float(max(cells) >= goal)] + list(tables.moves(cells, goal).values()))
