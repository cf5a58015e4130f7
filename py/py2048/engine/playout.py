"""Playing a batch of games, in the subset. A compiler puts a bot's policy into this code.

Each step of a game needs the result of the one before, so several games are played side by side,
each in a lane. A turn is a few short loops over the lanes. They have no branch that depends on
chance, so the processor can overlap their steps and LLVM can use vector instructions.

Everything lives in the `state` array, so the caller can stop after any turn and go on later. Its
numbers are unsigned. A mask that changes none of them spares the compiler a check for overflow.
"""

import operator
from array import array

from py2048.direction import ALL_DIRECTIONS, load_stream, store_stream
from py2048.engine.board import (
    Board,
    as_signed,
    is_direction,
    is_last,
    max_tile,
    points_between,
    slide_rows,
    spawn,
    turned,
)
from py2048.game.rng import (
    BOT_STREAM,
    LOW_32,
    MAX_SEED,
    SPAWN_STREAM,
    advance,
    first_state,
    game_seed,
)

# `state` starts with these fields. The caller sets the first six. START is 0 for the usual opening.
RUN_SEED, FIRST_GAME, GAMES, LANES_BUSY, SCRATCH_SIZE, START, STARTED, LANE = range(8)
HEADER_SIZE = 8
# The fields of the lanes follow. Lanes are numbered from HEADER_SIZE, so that a lane's board is
# `state[lane + BOARD]`. GAME counts from the batch's first game. LINES holds the board during a
# turn, transposed if the move is up or down.
MAX_LANES = 32
_ROWS = range(0, 8 * MAX_LANES, MAX_LANES)
BOARD, FAILED, MOVES, SPAWN_STATE, BOT_STATE, GAME, DIRECTION, LINES = _ROWS
STATE_SIZE = HEADER_SIZE + _ROWS.stop
CHOICE = HEADER_SIZE + DIRECTION  # This is where the first lane's direction is.
# `results` holds these fields for each game.
FINAL_SCORE, FINAL_MOVES, FINAL_TILE, FINAL_BOARD = range(4)
RESULT_SIZE = 4

PLAYING, FINISHED, BAD_CHOICE = range(3)


def choose(board: Board, failed: int, scratch: "array[int]") -> int:
    """Stand in for the bot. A compiler puts its policy here: see `Bot.substitutes`."""
    raise NotImplementedError


def opening(seed: int, start: Board) -> tuple[Board, int]:
    """Make a game's first board and the state of its spawns, just as the page does."""
    state = first_state(seed, SPAWN_STREAM)
    if start:
        return start, state
    first = advance(state)
    second = advance(first)
    return spawn(spawn(0, first), second), second


def final_score(start: Board, board: Board, moves: int) -> int:
    """Work out a game's score. The usual opening counts as two moves from an empty board."""
    return points_between(start, board, moves if start else moves + 2)


def new_state(
    run_seed: int, first: int, games: int, lanes: int, scratch: int, start: int = 0
) -> "array[int]":
    """Make the `state` that a batch starts from."""
    header = [run_seed, first, games, lanes, scratch, start]
    return array("Q", header + [0] * (STATE_SIZE - len(header)))


def start_game(state: "array[int]", lane: int, scratch: "array[int]") -> None:
    game, lane = state[STARTED] & LOW_32, lane & 63
    state[STARTED] = game + 1
    seed = game_seed(state[RUN_SEED] & MAX_SEED, state[FIRST_GAME] + game)
    state[lane + BOARD], state[lane + SPAWN_STATE] = opening(seed, state[START])
    state[lane + FAILED] = 0
    state[lane + MOVES] = 0
    state[lane + BOT_STATE] = first_state(seed, BOT_STREAM)
    state[lane + GAME] = game
    for index in range(state[SCRATCH_SIZE]):
        scratch[index] = 0


def end_game(state: "array[int]", lane: int, results: "array[int]") -> None:
    board, moves = state[lane + BOARD], state[lane + MOVES] & LOW_32
    result = (state[lane + GAME] & LOW_32) * RESULT_SIZE
    results[result + FINAL_SCORE] = final_score(state[START], board, moves)
    results[result + FINAL_MOVES] = moves
    results[result + FINAL_TILE] = max_tile(board)
    results[result + FINAL_BOARD] = as_signed(board)


def lanes_end(state: "array[int]") -> int:
    """Find the lane after the last busy one. The bounds let compilers leave out index checks."""
    return HEADER_SIZE + min(state[LANES_BUSY], MAX_LANES)


def ask_policy(state: "array[int]", end: int, scratch: "array[int]") -> bool:
    """Get each lane's direction. Return False if one is no direction, or has already failed."""
    for lane in range(HEADER_SIZE, end):
        failed = state[lane + FAILED] & ALL_DIRECTIONS
        state[LANE] = lane
        store_stream(state[lane + BOT_STATE])
        direction = operator.index(choose(state[lane + BOARD], failed, scratch))
        stream = load_stream()
        if direction & failed or not is_direction(direction):
            return False
        state[lane + DIRECTION] = direction & ALL_DIRECTIONS
        state[lane + BOT_STATE] = stream
    return True


def make_moves(state: "array[int]", end: int) -> int:
    """Slide and spawn in each lane. The result has bit n set if the game in lane n is over."""
    for lane in range(HEADER_SIZE, end):
        state[lane + LINES] = turned(state[lane + BOARD], state[lane + DIRECTION])
    for lane in range(HEADER_SIZE, end):
        state[lane + LINES] = slide_rows(state[lane + LINES], state[lane + DIRECTION])
    finished = 0
    for lane in range(HEADER_SIZE, end):
        direction = state[lane + DIRECTION]
        board = state[lane + BOARD]
        slid = turned(state[lane + LINES], direction)
        before = state[lane + SPAWN_STATE]
        after = advance(before)
        spawned = spawn(slid, after)
        failed = (state[lane + FAILED] | direction) & ALL_DIRECTIONS
        failed = failed if slid == board else 0
        failed |= ALL_DIRECTIONS * is_last(slid)
        state[lane + BOARD] = board if slid == board else spawned
        state[lane + SPAWN_STATE] = before if slid == board else after
        state[lane + MOVES] = state[lane + MOVES] + (slid != board) & LOW_32
        state[lane + FAILED] = failed
        # Only the set of all four directions carries into a fifth bit.
        finished |= (failed + 1 >> 4) << lane
    return finished


def replace_finished(
    state: "array[int]", finished: int, results: "array[int]", scratch: "array[int]"
) -> None:
    """Give each lane whose game is over a new game, or else close it."""
    while finished:
        lane = finished.bit_length() - 1 & 63
        finished ^= 1 << lane
        end_game(state, lane, results)
        if state[STARTED] < state[GAMES]:
            start_game(state, lane, scratch)
        else:
            state[LANES_BUSY] -= 1
            for field in range(0, DIRECTION, MAX_LANES):
                state[lane + field] = state[lanes_end(state) + field]


def play_turns(
    state: "array[int]", results: "array[int]", scratch: "array[int]", turns: int
) -> int:
    """Ask the policy up to `turns` times in each busy lane.

    After BAD_CHOICE or an exception, LANE is the lane at fault, still as it was before the turn.
    """
    if len(state) != STATE_SIZE:  # This one check spares the compiler one at every index.
        raise ValueError("the state has the wrong size")
    while state[STARTED] < state[LANES_BUSY]:
        start_game(state, HEADER_SIZE + state[STARTED], scratch)
    for _ in range(turns):
        end = lanes_end(state)
        if not ask_policy(state, end, scratch):
            return BAD_CHOICE
        if finished := make_moves(state, end):
            replace_finished(state, finished, results, scratch)
            if state[LANES_BUSY] == 0:
                return FINISHED
    return PLAYING
