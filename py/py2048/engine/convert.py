"""Boards to and from grids and hex. `to_grid` and `from_grid` have forms that compile."""

import re
from collections.abc import Iterable, Sequence
from numbers import Integral

from py2048.engine.board import Board, tile_at
from py2048.engine.tables import EXPONENTS, LARGEST_TILE

Start = Board | Iterable[Iterable[int]] | None

# The tiles, and 0, each leave a different remainder when divided by 19.
_BY_REMAINDER = {tile % 19: exponent for tile, exponent in EXPONENTS.items()}
EXPONENT_BY_REMAINDER = bytes(_BY_REMAINDER.get(remainder, 0) for remainder in range(19))


def from_grid(rows: Iterable[Iterable[int]]) -> Board:
    """The board for four rows of four tiles, 0 for an empty cell."""
    grid = [list(row) if isinstance(row, Iterable) else [] for row in rows]
    if [len(row) for row in grid] != [4] * 4:
        raise ValueError("a board has four rows of four cells")
    board = 0
    for row in grid:
        for tile in row:
            if tile not in EXPONENTS:
                raise ValueError(f"{tile!r} is not 0 or a power of two from 2 to {LARGEST_TILE}")
            board = board << 4 | EXPONENTS[tile]
    return board


def board_of(rows: Sequence[Sequence[int]]) -> Board:
    """`from_grid`, as a kernel."""
    board = 0
    for row in rows:
        if len(rows) != 4 or len(row) != 4:
            raise ValueError("a board has four rows of four cells")
        for tile in row:
            if tile & (tile - 1 | ~0xFFFE):
                raise ValueError("a tile is 0 or a power of two from 2 to 32768")
            board = board << 4 | EXPONENT_BY_REMAINDER[tile % 19]
    return board


def to_grid(board: Board) -> list[list[int]]:
    """The four rows of tiles."""
    return rows_of(_unsigned(board))


def rows_of(board: Board) -> list[list[int]]:
    """`to_grid`, as a kernel. Lists that are spelled out need no memory when compiled."""
    return [_row(board, 0), _row(board, 4), _row(board, 8), _row(board, 12)]


def _row(board: Board, first: int) -> list[int]:
    return [
        tile_at(board, first),
        tile_at(board, first + 1),
        tile_at(board, first + 2),
        tile_at(board, first + 3),
    ]


def start_board(start: Start) -> Board:
    """The board for a start position, given as a grid or a board; 0 for the usual opening."""
    if start is None:
        return 0
    board = _unsigned(int(start)) if isinstance(start, Integral) else from_grid(start)  # type: ignore[arg-type]
    if not board:
        raise ValueError("a start position needs at least one tile")
    return board


def from_hex(text: str) -> Board:
    """The board for 16 hex digits. A leading 0x, spaces and underscores are ignored."""
    digits = re.sub(r"[\s_]", "", text).lower().removeprefix("0x")
    if not re.fullmatch("[0-9a-f]{16}", digits):
        raise ValueError(f"a board is 16 hex digits, one for each cell, not {text!r}")
    return int(digits, 16)


def to_hex(board: Board) -> str:
    """The 16 hex digits, top-left first."""
    return f"{_unsigned(board):016x}"


def _unsigned(board: Board) -> int:
    if not -(1 << 63) <= board < 1 << 64:
        raise ValueError(f"a board has 64 bits, and {board:#x} has more")
    return int(board) % (1 << 64)
