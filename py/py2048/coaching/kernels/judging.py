"""The coach's kernel. It weighs a position's moves, marks the moves of a game, and plays.

All the work for each move of a review is here, because MicroPython would take longer over it than
the search does. An action is a direction as a number from 0 to 3: left, right, up or down.
"""

from typing import NamedTuple

from py2048.bots import coach
from py2048.coaching.advice.goals import BEST, BLUNDER, FINE, INACCURATE, MISTAKE, WINNING_TILE
from py2048.coaching.kernels import coach_tables
from py2048.coaching.kernels.chances import (
    SPAWNS_AHEAD,
    STAGES,
    chance_of,
    safety_of,
    stage_of,
    survival,
)
from py2048.coaching.kernels.letters import ACTION_OF_LETTER, NO_ACTION, PLACE_OF_SIGN
from py2048.compilers.calling import Unsigned
from py2048.engine import as_signed, empty_cells, max_tile, place, rank_at, slide, spawn
from py2048.engine.board import ALL_BITS
from py2048.game.rng import advance
from py2048.kernels.record import Download, Kernel, zeros

ENDGAME_SUM = coach.ENDGAME_SUM
MAX_PLAYED = 15  # `play` returns its moves as hex digits, and an integer holds this many.
MAX_REVIEWED = 128  # `skim` and `review` take this many moves in one call.
# A move with each of these marks gives up at least this much safety.
INACCURATE_LOSS, MISTAKE_LOSS, BLUNDER_LOSS = 0.02, 0.05, 0.15

SCRATCH = zeros("q", coach.SCRATCH_SIZE)
# The caller writes each move of a review here: its letter, and the sign of its recorded spawn.
# The sign is 0 if the random state decides the spawn.
LETTERS = zeros("B", MAX_REVIEWED)
SPAWNS = zeros("B", MAX_REVIEWED)
# `review` leaves each move's mark, the board that it was made on, and the safety that it gave up.
MARKS = zeros("B", MAX_REVIEWED)
BOARDS = zeros("q", MAX_REVIEWED)
LOSSES = zeros("d", MAX_REVIEWED)


class Move(NamedTuple):
    """What the coach finds of one move. Its `rating` is 0 if it changes nothing.

    `risk` is its exact chance of losing within SPAWNS_AHEAD moves. `survival` and `safety` are what
    `chance` needs, and are never above those of the coach's choice. `loss` is the safety given up.
    """

    rating: int
    risk: float
    survival: float
    safety: float
    loss: float
    mark: int


class Weighed(NamedTuple):
    """A position's moves by action, the coach's action, and whether chances are known there."""

    moves: tuple[Move, Move, Move, Move]
    choice: int
    has_chances: bool


class Followed(NamedTuple):
    """The board and the random state after `made` moves."""

    board: int
    state: int
    made: int


class Played(NamedTuple):
    """The board and the random state after some moves, whose directions are hex digits."""

    board: int
    state: int
    directions: int


class Reviewed(NamedTuple):
    """The board and the random state after some moves, and what those moves gave up in all.

    `cost` is in chance, `loss` in safety, and `shortfall` in shares of the best rating. The lowest
    chance that a move left is `lowest`, and that move is number `lowest_at`.
    """

    board: int
    state: int
    cost: float
    loss: float
    shortfall: float
    lowest_at: int
    lowest: float


def wins(board: int, action: int) -> bool:
    return max_tile(board) < WINNING_TILE <= max_tile(slide(board, 1 << action))


def can_win(board: int) -> bool:
    """Whether some move wins. Right and down make the same tiles as left and up."""
    return wins(board, 0) or wins(board, 2)


def survival_after(board: int, action: int) -> float:
    slid = slide(board, 1 << action)
    return 0.0 if slid == board else survival(slid, SPAWNS_AHEAD)


def weigh(board: Unsigned) -> Weighed:
    """Search a position with the coach."""
    ratings = coach.rate_moves(board, coach.BUDGET, SCRATCH)
    choice = 0
    for action in range(4):
        if ratings[action] > ratings[choice]:
            choice = action
    alive = survival_after(board, choice)
    safety = safety_of(stage_of(board), alive, ratings[choice], ratings[choice])
    best = Move(ratings[choice], 1 - alive, alive, safety, 0.0, BEST)
    moves = (
        compared(board, 0, ratings[0], choice, best),
        compared(board, 1, ratings[1], choice, best),
        compared(board, 2, ratings[2], choice, best),
        compared(board, 3, ratings[3], choice, best),
    )
    return Weighed(moves, choice, stage_of(board) < STAGES)


def compared(board: int, action: int, rating: int, choice: int, best: Move) -> Move:
    """Set a move beside `best`, which is the coach's choice. Nothing is safer than a win."""
    alive = best.survival if action == choice else survival_after(board, action)
    safety = min(safety_of(stage_of(board), alive, rating, best.rating), best.safety)
    if wins(board, action):
        loss, is_best = 0.0, True
    elif can_win(board):
        loss, is_best = 1 - safety, False
    else:
        loss, is_best = best.safety - safety, rating == best.rating
    return Move(rating, 1 - alive, min(alive, best.survival), safety, loss, mark_of(loss, is_best))


def mark_of(loss: float, is_best: bool) -> int:
    if loss >= BLUNDER_LOSS:
        return BLUNDER
    if loss >= MISTAKE_LOSS:
        return MISTAKE
    if loss >= INACCURATE_LOSS:
        return INACCURATE
    return BEST if is_best else FINE


def chance(board: Unsigned, action: int, survival: float, safety: float, goal: int) -> float:
    """A move's chance of the goal, given the `survival` and `safety` that `weigh` found for it."""
    if max_tile(slide(board, 1 << action)) >= goal:
        return 1.0
    return chance_of(stage_of(board), survival, safety, goal)


def has_two_32768s(board: int) -> bool:
    """Whether the board has two 32768s, which the game would merge and a 64-bit board cannot.

    A 32768 has all four bits set, so it is an empty cell of the inverted board.
    """
    return empty_cells(board ^ ALL_BITS).bit_count() > 1


def play(board: Unsigned, state: int, count: int) -> Played:
    """Have the coach make up to `count` moves, at most MAX_PLAYED. It is never shown `state`."""
    directions = 0
    for _ in range(count):
        direction = coach.choose(board, 0, coach.BUDGET, SCRATCH)
        slid = slide(board, direction)
        if slid == board or has_two_32768s(board):
            break
        state = advance(state)
        board = spawn(slid, state)
        directions = directions << 4 | direction
    return Played(board, state, directions)


def follow(board: int, state: int, at: int) -> tuple[int, int]:
    """The board and the state after move `at` of LETTERS. An impossible move changes neither."""
    action = ACTION_OF_LETTER[LETTERS[at]]
    slid = board if action == NO_ACTION else slide(board, 1 << action)
    if slid == board:
        return board, state
    if not SPAWNS[at]:
        return spawn(slid, advance(state)), advance(state)
    cell, is_four = divmod(PLACE_OF_SIGN[SPAWNS[at]], 2)
    if cell > 15 or rank_at(slid, cell):
        return board, state
    return place(slid, cell, 1 + is_four), state


def skim(board: Unsigned, state: int, count: int) -> Followed:
    """Follow up to `count` moves of LETTERS without judging them."""
    for at in range(count):
        after, state = follow(board, state, at)
        if after == board or has_two_32768s(board):
            return Followed(board, state, at)
        board = after
    return Followed(board, state, count)


def review(board: Unsigned, state: int, count: int, goal: int) -> Reviewed:
    """Mark `count` moves of LETTERS, which `skim` has shown to be possible."""
    cost = loss = shortfall = 0.0
    lowest_at, lowest = 0, 2.0
    for at in range(count):
        weighed, action = weigh(board), ACTION_OF_LETTER[LETTERS[at]]
        move, best = weighed.moves[action], weighed.moves[weighed.choice]
        MARKS[at], BOARDS[at], LOSSES[at] = move.mark, as_signed(board), move.loss
        loss += move.loss
        if not wins(board, action):
            shortfall += 1 - move.rating / best.rating
        after = chance(board, action, move.survival, move.safety, goal)
        before = max(chance(board, weighed.choice, best.survival, best.safety, goal), after)
        if goal == WINNING_TILE and can_win(board):
            before = 1.0
        cost += before - after
        if after < lowest:
            lowest_at, lowest = at, after
        board, state = follow(board, state, at)
    return Reviewed(board, state, cost, loss, shortfall, lowest_at, lowest)


EARLY_TABLE = Download(
    "early.table",
    coach_tables.pack_early,
    coach_tables.EARLY_PLANES,
    coach_tables.unpack_early,
    coach.WEIGHTS,
)
ENDGAME_TABLE = Download(
    "endgame.table",
    coach_tables.pack_endgame,
    coach_tables.ENDGAME_PLANES,
    coach_tables.unpack_endgame,
    coach.ENDGAME_WEIGHTS,
)
KERNEL = Kernel(
    "coach",
    entries=[weigh, chance, play, skim, review],
    shared=[LETTERS, SPAWNS, MARKS, BOARDS, LOSSES],
    private=[SCRATCH],
    downloads=[EARLY_TABLE, ENDGAME_TABLE],
)
