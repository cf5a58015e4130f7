"""Converting boards to and from grids and hex digits."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from numbers import Integral, Real
from typing import Any

from py2048.engine.board import Board, tile_at
from py2048.engine.describing import brief
from py2048.engine.layout import board_size, layout
from py2048.engine.tables import EXPONENTS, LARGEST_TILE, TILES
from py2048.game.rules import Rules

Start = Board | Iterable[Iterable[int]] | None

_WORDS = {2: "two", 3: "three", 4: "four"}
# Divided by 19, each tile and 0 leave a different remainder, so a short table gives the exponent.
_BY_REMAINDER = {tile % 19: exponent for tile, exponent in EXPONENTS.items()}
EXPONENT_BY_REMAINDER = bytes(_BY_REMAINDER.get(remainder, 0) for remainder in range(19))


def from_grid(rows: Iterable[Iterable[int]]) -> Board:
    """Make the board for four rows of four tiles, or for just those in play. 0 is an empty cell."""
    grid, shape = [_few_of(row) for row in _few_of(rows)], board_size()
    if {(len(grid), len(row)) for row in grid} not in ({(4, 4)}, {shape}):
        raise ValueError("a board has {} rows of {} cells".format(*(_WORDS[n] for n in shape)))
    board = 0
    for at, row in enumerate(grid):
        for column, tile in enumerate(row):
            try:
                board |= EXPONENTS[tile] << 60 - 16 * at - 4 * column
            except (KeyError, TypeError):
                raise ValueError(_why_no_tile(tile)) from None
    return board


def _few_of(items: Any) -> list[Any]:
    try:
        return list(islice(items, 5))
    except TypeError:
        return []


def _why_no_tile(cell: object) -> str:
    if not isinstance(cell, Real):
        return f"a board has four rows of four cells, each with a number, not {brief(cell)}"
    number = cell.item() if hasattr(cell, "item") else cell  # NumPy would write its type too.
    return f"{brief(number)} is not 0 or a power of two from 2 to {LARGEST_TILE}"


def board_of(rows: Sequence[Sequence[int]]) -> Board:
    """Do what `from_grid` does, within the subset."""
    board = 0
    if len(rows) == 0:
        raise ValueError("a board has four rows of four cells")
    for at, row in enumerate(rows):
        shape = len(rows), len(row)
        if (shape != (4, 4) and shape != board_size()) or len(row) != len(rows[0]):
            raise ValueError("a board has four rows of four cells")
        for column, tile in enumerate(row):
            # A tile has one bit, so it shares none with itself less 1, and that bit is in 0xFFFE.
            if tile & (tile - 1 | ~0xFFFE):
                raise ValueError("a tile is 0 or a power of two from 2 to 32768")
            board |= (EXPONENT_BY_REMAINDER[tile % 19] & 15) << (60 - 16 * at - 4 * column & 60)
    return board


def to_grid(board: Board) -> list[list[int]]:
    """List the four rows of a board's tiles. A cell that is not in play is empty."""
    return rows_of(_unsigned(board))


def rows_of(board: Board) -> list[list[int]]:
    """Do what `to_grid` does, within the subset.

    The items are written out one by one, because such a list needs no memory when compiled.
    """
    return [_row(board, 0), _row(board, 4), _row(board, 8), _row(board, 12)]


def rows_in_play(board: Board, rules: Rules) -> list[list[int]]:
    """List the rows of a board's tiles, without the cells that these rules leave out."""
    return [row[: rules.columns] for row in to_grid(board)[: rules.rows]]


def _row(board: Board, first: int) -> list[int]:
    return [
        tile_at(board, first),
        tile_at(board, first + 1),
        tile_at(board, first + 2),
        tile_at(board, first + 3),
    ]


def start_board(start: Start) -> Board:
    """Make the board for a `start=` argument: a grid, an observation or a board.

    None stands for the usual opening, and gives 0.
    """
    if start is None:
        return 0
    given: Any = start
    if isinstance(given, Integral) and not isinstance(given, bool):
        board = _unsigned(int(given))
    elif _is_observation(given):
        board = from_grid([[TILES[exponent] for exponent in row] for row in given])
    else:
        board = from_grid(given)
    if not board:
        raise ValueError("a start position needs at least one tile")
    if board & ~(15 * layout().cells):
        raise ValueError(
            "the start position has a tile outside the {}x{} board".format(*board_size())
        )
    return board


def _is_observation(grid: Any) -> bool:
    """The environment's observations are arrays of bytes, each an exponent up to 15."""
    is_bytes = str(getattr(grid, "dtype", "")) == "uint8" and grid.shape == board_size()
    return is_bytes and bool(grid.max() < len(TILES))


def from_hex(text: str) -> Board:
    """Make the board for 16 hex digits. A leading 0x, spaces and underscores are ignored."""
    digits = re.sub(r"[\s_]", "", text).lower().removeprefix("0x")
    if not re.fullmatch("[0-9a-f]{16}", digits):
        raise ValueError(f"a board is 16 hex digits, one for each cell, not {text!r}")
    return int(digits, 16)


def to_hex(board: Board) -> str:
    """Write a board as 16 hex digits, the top-left cell first."""
    return f"{_unsigned(board):016x}"


def _unsigned(board: Board) -> int:
    if not -(1 << 63) <= board < 1 << 64:
        raise ValueError(f"a board has 64 bits, and {brief(board)} does not fit in them")
    return int(board) % (1 << 64)
