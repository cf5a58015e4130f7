"""The coach's kernel. It weighs a position's moves, marks the moves of a game, and plays.

All the work for each move of a review is here, because MicroPython would take longer over it than
the search does. An action is a direction as a number from 0 to 3: left, right, up or down.
"""

from typing import NamedTuple

from py2048.bots import coach
from py2048.coaching.advice.goals import BEST, WINNING_TILE, mark_of
from py2048.coaching.kernels import coach_tables
from py2048.coaching.kernels.chances import SPAWNS_AHEAD, reach, survival
from py2048.coaching.kernels.letters import ACTION_OF_LETTER, NO_ACTION, PLACE_OF_SIGN
from py2048.compilers.calling import Unsigned
from py2048.engine import as_signed, empty_cells, max_tile, place, rank_at, slide, spawn
from py2048.engine.board import ALL_BITS, legal_bits, tile_sum
from py2048.game.rng import advance
from py2048.kernels.record import Download, Kernel, zeros
from py2048.ntuple import curves
from py2048.ntuple.curves import HEALTHY
from py2048.ntuple.endgame.network import disorder, oriented

CERTAIN = curves.CERTAIN
# From this sum of the tiles, a search can come to a board of the endgame.
ENDGAME_SUM = curves.PART_STARTS[curves.ENDGAME] - 4 * coach.MAX_DEPTH
LEAST_DOUBT = 0.001  # An estimate stays at least this far from 0 and from 1.
CLEAR_CUT = CERTAIN // 50  # A rating this near to 0 or to CERTAIN is sound on any board.
MAX_PLAYED = 15  # `play` returns its moves as hex digits, and an integer holds this many.
MAX_REVIEWED = 128  # `skim` and `review` take this many moves in one call.

SCRATCH = zeros("q", coach.SCRATCH_SIZE)
# The caller writes each move of a review here: its letter, and the sign of its recorded spawn.
# The sign is 0 if the random state decides the spawn.
LETTERS = zeros("B", MAX_REVIEWED)
SPAWNS = zeros("B", MAX_REVIEWED)
# `review` leaves each move's mark, the board that it was made on, and the rating that it gave up.
MARKS = zeros("B", MAX_REVIEWED)
BOARDS = zeros("q", MAX_REVIEWED)
LOSSES = zeros("d", MAX_REVIEWED)


class Move(NamedTuple):
    """What the coach finds of one move. Its `rating` is 0 if it changes nothing.

    No rating is above that of the coach's choice. `risk` is the move's exact chance of losing
    within SPAWNS_AHEAD moves, and `loss` is the rating that it gives up, from 0 to 1. `chance`
    needs its `depth`, and is a guess unless the move `is_sure`.
    """

    rating: int
    depth: int
    risk: float
    loss: float
    mark: int
    is_sure: bool


class Weighed(NamedTuple):
    """A position's moves by action, and the coach's action."""

    moves: tuple[Move, Move, Move, Move]
    choice: int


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

    `cost` is in chance, `loss` in rating, and `shortfall` in shares of a healthy worth. The lowest
    chance that a move left is `lowest`, and that move is number `lowest_at`. If the chance after
    every move is a guess, `lowest` is above 1.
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


def weigh(board: Unsigned) -> Weighed:
    """Search a position with the coach."""
    best = coach.search(board, coach.BUDGET, True, SCRATCH)
    moves = (
        with_risk(board, 0, best),
        with_risk(board, 1, best),
        with_risk(board, 2, best),
        with_risk(board, 3, best),
    )
    return Weighed(moves, action_of(best.direction))


def action_of(direction: int) -> int:
    return max(direction.bit_length() - 1, 0)


def with_risk(board: int, action: int, best: coach.Found) -> Move:
    if not legal_bits(board) & 1 << action:
        return Move(0, 0, 1.0, 0.0, BEST, True)
    move = compared(board, action, best)
    risk = 1 - survival(slide(board, 1 << action), SPAWNS_AHEAD)
    return Move(move.rating, move.depth, risk, move.loss, move.mark, move.is_sure)


def compared(board: int, action: int, best: coach.Found) -> Move:
    """Set a move beside the coach's choice, leaving out its risk. Nothing is safer than a win."""
    # A move that was dropped is searched once more. Going further could take any time at all.
    rating, depth = best.rating, min(best.depths[action] + 1, max(best.depths))
    if 1 << action != best.direction:
        own = coach.rate_move(board, 1 << action, depth, coach.LAST_GOAL, SCRATCH)
        rating = min(own, best.rating)
    if wins(board, action):
        loss, is_best = 0.0, True
    elif can_win(board):
        loss, is_best = 1 - rating / CERTAIN, False
    elif is_sure(slide(board, best.direction), best.rating) or rating <= CLEAR_CUT:
        loss, is_best = (best.rating - rating) / CERTAIN, rating == best.rating
    else:  # The difference between two guesses is no ground for a mark.
        loss, is_best = 0.0, rating == best.rating
    mark = mark_of(loss, is_best)
    return Move(rating + 1, depth, 0.0, loss, mark, is_sure(slide(board, 1 << action), rating))


def is_sure(slid: int, rating: int) -> bool:
    """Whether a move's rating can be taken for a chance.

    In an endgame whose large tiles are out of order it can be far too high or too low.
    """
    if tile_sum(slid) < ENDGAME_SUM or not CLEAR_CUT < rating < CERTAIN - CLEAR_CUT:
        return True
    return disorder(oriented(slid)) == 0


def chance(board: Unsigned, action: int, depth: int, goal: int) -> float:
    """A move's chance of the goal, searched to the depth that `weigh` found."""
    slid = slide(board, 1 << action)
    if max_tile(slid) >= goal:
        return 1.0
    rating = coach.rate_move(board, 1 << action, depth, goal.bit_length() - 1, SCRATCH)
    estimate = rating / CERTAIN * reach(tile_sum(board), goal)
    # The exact chance of lasting a few moves is a limit, unless the goal may be made before then.
    is_near = tile_sum(board) + 4 * SPAWNS_AHEAD >= goal
    limit = 1.0 if is_near else survival(slid, SPAWNS_AHEAD)
    return min(max(estimate, LEAST_DOUBT), 1 - LEAST_DOUBT, limit) if rating else 0.0


def has_two_32768s(board: int) -> bool:
    """Whether the board has two 32768s, which the game would merge and a 64-bit board cannot.

    A 32768 has all four bits set, so it is an empty cell of the inverted board.
    """
    return empty_cells(board ^ ALL_BITS).bit_count() > 1


def play(board: Unsigned, state: int, count: int) -> Played:
    """Have the coach make up to `count` moves, at most MAX_PLAYED. It is never shown `state`."""
    directions = 0
    for _ in range(count):
        direction = coach.choose(board, coach.BUDGET, SCRATCH)
        if not direction or has_two_32768s(board):
            break
        state = advance(state)
        board = spawn(slide(board, direction), state)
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
        best = coach.search(board, coach.BUDGET, True, SCRATCH)
        action = ACTION_OF_LETTER[LETTERS[at]]
        move = compared(board, action, best)
        MARKS[at], BOARDS[at], LOSSES[at] = move.mark, as_signed(board), move.loss
        loss += move.loss
        if not wins(board, action):
            part = curves.part_of(tile_sum(board))
            lost = curves.worth_of(part, best.rating + 1) - curves.worth_of(part, move.rating)
            shortfall += lost / HEALTHY
        before = after = chance(board, action_of(best.direction), max(best.depths), goal)
        if 1 << action != best.direction:
            after = chance(board, action, move.depth, goal)
        after = after if after == 1 else min(after, before)
        before = max(before, after)
        if goal == WINNING_TILE and can_win(board):
            before = 1.0
        cost += before - after if move.loss or move.is_sure else 0.0
        if after < lowest and move.is_sure:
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
