"""What all the games of a run have in common, apart from the bot."""

from numbers import Integral
from typing import NamedTuple

from py2048.engine.board import Board, max_tile
from py2048.engine.convert import Start, rows_in_play, start_board
from py2048.engine.describing import brief
from py2048.engine.layout import Layout, laid_out, layout_of
from py2048.engine.tables import LARGEST_TILE, TILES
from py2048.game.rules import CLASSIC, Rules, rules_of

Size = Rules | int | str


class Setup(NamedTuple):
    """The rules, the first board, and the tile at which a game stops. 0 stands for the usual."""

    rules: Rules = CLASSIC
    start: Board = 0
    until: int = 0

    @staticmethod
    def checked(start: Start, size: Size, fours: float | None, until: int | None) -> "Setup":
        """Make the setup for the library's arguments of these names."""
        rules = rules_of(size, fours)
        if max(rules.rows, rules.columns) > 4:
            raise ValueError(
                f"bots cannot play {rules.shape}: a 64-bit board has at most 4 rows and 4 columns"
            )
        # A 2 or a 4 can be spawned, so making one would say nothing of the bot.
        if until is not None and not (isinstance(until, Integral) and int(until) in TILES[3:]):
            raise ValueError(f"until must be a tile from 8 to {LARGEST_TILE}, not {brief(until)}")
        return Setup(rules, 0, int(until or 0)).starting_from(start)

    def starting_from(self, start: Start) -> "Setup":
        with laid_out(self.layout):
            board = start_board(start)
        if self.until and max_tile(board) >= self.until:
            raise ValueError(f"until must be larger than the start's tile of {max_tile(board)}")
        return self._replace(start=board)

    @property
    def layout(self) -> Layout:
        return layout_of(self.rules, self.until)

    @property
    def cells(self) -> tuple[int, ...] | None:
        """The start as the game holds it, or None for the usual opening."""
        rows = rows_in_play(self.start, self.rules)
        return tuple(tile for row in rows for tile in row) if self.start else None
