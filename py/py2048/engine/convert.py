"""Boards to and from grids and hex. These are ordinary Python, not kernels."""

import re
from collections.abc import Iterable

from py2048.engine.board import tile_at
from py2048.engine.tables import LARGEST_TILE, RANKS


def from_grid(rows: Iterable[Iterable[int]]) -> int:
    """The board for four rows of four tiles, 0 for an empty cell."""
    grid = [list(row) for row in rows]
    if [len(row) for row in grid] != [4] * 4:
        raise ValueError("a board has four rows of four cells")
    board = 0
    for row in grid:
        for tile in row:
            if tile not in RANKS:
                raise ValueError(f"{tile!r} is not 0 or a power of two from 2 to {LARGEST_TILE}")
            board = board << 4 | RANKS[tile]
    return board


def to_grid(board: int) -> list[list[int]]:
    """The four rows of tiles."""
    board = _unsigned(board)
    return [[tile_at(board, 4 * row + column) for column in range(4)] for row in range(4)]


def from_hex(text: str) -> int:
    """The board for 16 hex digits. A leading 0x, spaces and underscores are ignored."""
    digits = re.sub(r"[\s_]", "", text).lower().removeprefix("0x")
    if not re.fullmatch("[0-9a-f]{16}", digits):
        raise ValueError(f"a board is 16 hex digits, one for each cell, not {text!r}")
    return int(digits, 16)


def to_hex(board: int) -> str:
    """The 16 hex digits, top-left first."""
    return f"{_unsigned(board):016x}"


def _unsigned(board: int) -> int:
    if not -(1 << 63) <= board < 1 << 64:
        raise ValueError(f"a board has 64 bits, and {board:#x} has more")
    return int(board) % (1 << 64)
