"""The bitboard engine, and the board helpers that bots import from it (see docs/engine.md)."""

from py2048.engine.board import (
    Board,
    as_signed,
    count_empty,
    empty_cells,
    is_over,
    legal_moves,
    max_rank,
    max_tile,
    place,
    rank_at,
    row_at,
    score,
    slide,
    spawn,
    tile_at,
    transpose,
)
from py2048.engine.chance import random_below, random_spawn, rollout
from py2048.engine.convert import from_grid, from_hex, to_grid, to_hex
from py2048.engine.errors import BotError, PolicyError
from py2048.engine.layout import board_size

__all__ = [
    "Board",
    "BotError",
    "PolicyError",
    "as_signed",
    "board_size",
    "count_empty",
    "empty_cells",
    "from_grid",
    "from_hex",
    "is_over",
    "legal_moves",
    "max_rank",
    "max_tile",
    "place",
    "random_below",
    "random_spawn",
    "rank_at",
    "rollout",
    "row_at",
    "score",
    "slide",
    "spawn",
    "tile_at",
    "to_grid",
    "to_hex",
    "transpose",
]
