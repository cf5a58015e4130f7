"""Stepping many games at once. These are kernels, compiled once for all environments.

Each game has FIELDS integers in `games`. Its observation and its mask of actions are written as
whole words, whose bytes are the cells and the actions in order.
"""

import functools
from collections.abc import Callable
from typing import Any

from py2048.compilers.native import compile_function
from py2048.engine.board import legal_bits, mask_if, score, slide_unchecked, spawn
from py2048.engine.playout import opening
from py2048.game.rng import MAX_SEED, advance

BOARD, SPAWN_STATE, SEED, NEXT_SEED, START, SCORE, IS_OVER, SLID = range(8)
FIELDS = 8


def spread(cells: int) -> int:
    """Eight cells of four bits as eight bytes, the first cell in the lowest.

    Each step swaps two halves and moves them apart, so the order is reversed on the way.
    """
    cells = (cells >> 16 & 0xFFFF) | (cells & 0xFFFF) << 32
    cells = (cells >> 8 & 0x000000FF000000FF) | (cells & 0x000000FF000000FF) << 16
    return (cells >> 4 & 0x000F000F000F000F) | (cells & 0x000F000F000F000F) << 8


def restart(games: Any, at: int, stride: int) -> None:
    seed = games[at + SEED] = games[at + NEXT_SEED]
    games[at + NEXT_SEED] = seed + stride & MAX_SEED
    games[at + BOARD], games[at + SPAWN_STATE] = opening(seed, games[at + START])
    games[at + SCORE] = 0


def show(games: Any, game: int, observations: Any, masks: Any) -> bool:
    """Write what the agent sees of a game. True if it is over."""
    board = games[game * FIELDS + BOARD]
    legal = legal_bits(board)
    observations[2 * game] = spread(board >> 32)
    observations[2 * game + 1] = spread(board)
    masks[game] = legal * 0x204081 & 0x01010101  # copies 7 bits apart put a bit in each byte
    return legal == 0


def reset(games: Any, wanted: Any, observations: Any, masks: Any) -> None:
    for game in range(len(wanted)):
        if wanted[game]:
            restart(games, game * FIELDS, len(wanted))
            games[game * FIELDS + IS_OVER] = 0
        show(games, game, observations, masks)


def step(
    games: Any, actions: Any, restarts: bool, observations: Any, masks: Any, rewards: Any, over: Any
) -> bool:
    """False, with nothing changed, if an action is not 0 to 3.

    With `restarts`, a game that ended in the last step starts again instead of moving.
    """
    bits = 0
    for game in range(len(actions)):
        bits |= actions[game]
    if bits & ~3:
        return False
    # Three short loops, whose turns the processor can overlap, beat one long one.
    for game in range(len(actions)):
        board = games[game * FIELDS + BOARD]
        games[game * FIELDS + SLID] = slide_unchecked(board, 1 << (actions[game] & 3))
    for game in range(len(actions)):
        at = game * FIELDS
        board, slid, state = games[at + BOARD], games[at + SLID], games[at + SPAWN_STATE]
        moved, points = mask_if(int(slid != board)), score(slid) - score(board)
        games[at + BOARD] = board ^ (board ^ spawn(slid, advance(state))) & moved
        games[at + SPAWN_STATE] = state ^ (state ^ advance(state)) & moved
        games[at + SCORE] += points
        rewards[game] = points
    for game in range(len(actions)):
        is_new = restarts and games[game * FIELDS + IS_OVER] != 0
        if is_new:
            restart(games, game * FIELDS, len(actions))
            rewards[game] = 0
        ended = show(games, game, observations, masks)
        games[game * FIELDS + IS_OVER] = over[game] = ended and not is_new
    return True


@functools.cache
def compiled(kernel: Callable[..., Any]) -> Callable[..., Any]:
    return compile_function(kernel, cache=True)
