"""The kernel that steps many games at once.

`games` has a row for each field, with a place for each game: the score of game g of n is
`games[SCORE * n + g]`. Loops over such rows become vector instructions. A game's observation and
its mask of actions are written as whole words, whose bytes are the cells and the actions in order.
A mask that changes no number spares the compiler a check for overflow.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from py2048.engine.board import is_last, legal_bits, mask_if, score, slide_rows, spawn, turned
from py2048.engine.layout import Layout, layout
from py2048.engine.playout import opening
from py2048.game.rng import LOW_32, MAX_SEED, advance
from py2048.kernels.record import Kernel, zeros

# SLID is the board after the last slide and before its spawn. WASTED counts the steps that have
# moved nothing since the last real move.
BOARD, SPAWN_STATE, SEED, NEXT_SEED, START, SCORE, SLID, WASTED = range(8)
FIELDS = 8


class Tables(NamedTuple):
    """The tables of a batch of games.

    The caller fills `actions`, and marks in `restarting` the games that should start again. The
    kernel fills the tables after those two.
    """

    games: Any
    actions: Any
    restarting: Any
    observations: Any
    afterstates: Any
    masks: Any
    rewards: Any
    moved: Any
    over: Any


def spread(cells: int) -> int:
    """Turn eight cells of four bits into eight bytes, with the first cell in the lowest byte.

    Each step swaps two halves and moves them apart, which also reverses the order.
    """
    cells = (cells >> 16 & 0xFFFF) | (cells & 0xFFFF) << 32
    cells = (cells >> 8 & 0x000000FF000000FF) | (cells & 0x000000FF000000FF) << 16
    return (cells >> 4 & 0x000F000F000F000F) | (cells & 0x000F000F000F000F) << 8


def restart(tables: Tables, game: int) -> None:
    games, count = tables.games, len(tables.actions)
    seed = games[SEED * count + game] = games[NEXT_SEED * count + game] & MAX_SEED
    games[NEXT_SEED * count + game] = seed + count & MAX_SEED
    board, state = opening(seed, games[START * count + game])
    games[BOARD * count + game] = games[SLID * count + game] = board
    games[SPAWN_STATE * count + game] = state
    games[SCORE * count + game] = games[WASTED * count + game] = 0
    tables.rewards[game] = tables.moved[game] = 0


def restart_and_show(tables: Tables) -> None:
    """Start the games in `restarting` again, and write what the agent sees of every game."""
    games, count = tables.games, len(tables.actions)
    for game in range(count):
        if tables.restarting[game]:
            restart(tables, game)
    for game in range(count):
        board = games[BOARD * count + game]
        legal = legal_bits(board)
        # The product adds copies that are 7 bits apart, which puts one of the bits in each byte.
        tables.masks[game] = legal * 0x204081 & 0x01010101
        tables.over[game] = ((legal == 0) | is_last(board)) & (tables.restarting[game] == 0)
    for game in range(count):
        board, slid = games[BOARD * count + game], games[SLID * count + game]
        tables.observations[2 * game] = spread(board >> 32)
        tables.observations[2 * game + 1] = spread(board)
        tables.afterstates[2 * game] = spread(slid >> 32)
        tables.afterstates[2 * game + 1] = spread(slid)


def slide_all(tables: Tables) -> None:
    """Slide each board into SLID, and score it. Short loops run faster here than one long one."""
    games, actions, count = tables.games, tables.actions, len(tables.actions)
    for game in range(count):
        games[SLID * count + game] = turned(games[BOARD * count + game], 1 << (actions[game] & 3))
    for game in range(count):
        lines = games[SLID * count + game]
        games[SLID * count + game] = slid = slide_rows(lines, 1 << (actions[game] & 3))
        points = score(slid) - score(lines)
        games[SCORE * count + game] = games[SCORE * count + game] + points & LOW_32
        tables.rewards[game] = points
    for game in range(count):
        games[SLID * count + game] = turned(games[SLID * count + game], 1 << (actions[game] & 3))


def spawn_all(tables: Tables) -> None:
    """Add a tile to each board that has moved."""
    games, count = tables.games, len(tables.actions)
    for game in range(count):
        board, slid = games[BOARD * count + game], games[SLID * count + game]
        state = games[SPAWN_STATE * count + game]
        # `moved` is all ones or all zeros, so `old ^ (old ^ new) & moved` picks without a branch.
        moved = mask_if(int(slid != board))
        games[BOARD * count + game] = board ^ (board ^ spawn(slid, advance(state))) & moved
        games[SPAWN_STATE * count + game] = state ^ (state ^ advance(state)) & moved
        wasted = games[WASTED * count + game] + 1 & ~moved & LOW_32
        games[WASTED * count + game] = wasted
        tables.moved[game] = moved & 1


def step(tables: Tables) -> bool:
    """Take each game's action, except that the games in `restarting` start again instead.

    If an action is not 0 to 3, change nothing and return False.
    """
    bits = 0
    for game in range(len(tables.actions)):
        bits |= tables.actions[game]
    if bits & ~3:
        return False
    slide_all(tables)
    spawn_all(tables)
    restart_and_show(tables)
    return True


class Stepping(NamedTuple):
    """The kernel for one number of games, with its tables and its entries."""

    kernel: Kernel
    tables: Tables
    reset: Callable[[], None]
    step: Callable[[], bool]


def stepping(count: int, wanted: Layout) -> Stepping:
    """Make a kernel. The number of games and their layout are fixed when it is compiled."""
    tables = Tables(
        games=zeros("Q", FIELDS * count),
        actions=zeros("q", count),
        restarting=zeros("B", count),
        observations=zeros("q", 2 * count),
        afterstates=zeros("q", 2 * count),
        masks=zeros("i", count),
        rewards=zeros("d", count),
        moved=zeros("B", count),
        over=zeros("B", count),
    )

    def reset_games() -> None:
        restart_and_show(tables)

    def step_games() -> bool:
        return step(tables)

    entries: list[Callable[[], object]] = [reset_games, step_games]
    kernel = Kernel("environment", entries, shared=tables, replace={layout: lambda: wanted})
    return Stepping(kernel, tables, reset_games, step_games)
