"""The kernel that plays a batch of games.

One game is a chain of steps that each wait for the last, so several are played side by side, each
in a lane, and a turn has no branch that depends on chance. Everything lives in the `state` array,
so the caller can stop after any number of turns and go on later.
"""

from array import array

from py2048.direction import ALL_DIRECTIONS, Direction, pick_untried
from py2048.engine.board import max_tile, score, slide, spawn, tile_at
from py2048.game.rng import BOT_STREAM, SPAWN_STREAM, advance, first_state, game_seed

# `state` starts with these fields. The caller sets the first five.
RUN_SEED, FIRST_GAME, GAMES, LANES_BUSY, SCRATCH_SIZE, STARTED, LANE, CHOICE = range(8)
HEADER_SIZE = 8
# The lanes follow. GAME counts from the batch's first.
BOARD, FAILED, MOVES, SPAWN_STATE, BOT_STATE, GAME = range(6)
LANE_SIZE, MAX_LANES = 6, 8
STATE_SIZE = HEADER_SIZE + MAX_LANES * LANE_SIZE
# `results` holds these fields for each game.
FINAL_SCORE, FINAL_MOVES, FINAL_TILE, FINAL_BOARD = range(4)
RESULT_SIZE = 4

PLAYING, FINISHED, BAD_CHOICE = range(3)

_STREAM = array("q", [0])


def load_stream() -> int:
    """The state of the bot's stream during a turn. Threads must each have their own."""
    return _STREAM[0]


def store_stream(state: int) -> None:
    _STREAM[0] = state


def draw() -> int:
    state = advance(load_stream())
    store_stream(state)
    return state


def without(failed: int) -> Direction:
    """`Direction.without`, as a kernel."""
    return Direction(~int(failed) & ALL_DIRECTIONS)


def sample_without(failed: int) -> Direction:
    """`Direction.sample_without`, as a kernel."""
    return Direction(pick_untried(int(failed), draw()))


def choose(board: int, failed: int, scratch: "array[int]") -> int:
    """Stands for the bot: compilers put its policy here (see `Bot.substitutes`)."""
    raise NotImplementedError


def true_score(board: int, moves: int) -> int:
    """`score` less 4 for each spawned 4. Each of those put 2 more on the board than a 2 would."""
    total = 0
    for cell in range(16):
        total += tile_at(board, cell)
    return score(board) - 2 * (total - 2 * (moves + 2))


def start_game(state: "array[int]", lane: int, scratch: "array[int]") -> None:
    game = state[STARTED]
    state[STARTED] = game + 1
    seed = game_seed(state[RUN_SEED], state[FIRST_GAME] + game)
    first = advance(first_state(seed, SPAWN_STREAM))
    second = advance(first)
    state[lane + BOARD] = spawn(spawn(0, first), second)
    state[lane + FAILED] = 0
    state[lane + MOVES] = 0
    state[lane + SPAWN_STATE] = second
    state[lane + BOT_STATE] = first_state(seed, BOT_STREAM)
    state[lane + GAME] = game
    for index in range(state[SCRATCH_SIZE]):
        scratch[index] = 0


def end_game(state: "array[int]", lane: int, results: "array[int]") -> None:
    board = state[lane + BOARD]
    result = state[lane + GAME] * RESULT_SIZE
    results[result + FINAL_SCORE] = true_score(board, state[lane + MOVES])
    results[result + FINAL_MOVES] = state[lane + MOVES]
    results[result + FINAL_TILE] = max_tile(board)
    results[result + FINAL_BOARD] = board


def play_turns(
    state: "array[int]", results: "array[int]", scratch: "array[int]", turns: int
) -> int:
    """Ask the policy up to `turns` times in each busy lane.

    After BAD_CHOICE or an exception, LANE is the lane at fault, still as it was before the turn.
    """
    while state[STARTED] < state[LANES_BUSY]:
        start_game(state, HEADER_SIZE + state[STARTED] * LANE_SIZE, scratch)
    end = HEADER_SIZE + state[LANES_BUSY] * LANE_SIZE
    for _ in range(turns):
        lane = HEADER_SIZE
        while lane < end:
            board = state[lane + BOARD]
            failed = state[lane + FAILED]
            state[LANE] = lane
            store_stream(state[lane + BOT_STATE])
            direction = int(choose(board, failed, scratch))
            state[CHOICE] = direction
            # A choice must be one bit, and an untried one. `-x & x` is the lowest bit of x.
            if direction == 0 or direction != -direction & direction & ~failed & ALL_DIRECTIONS:
                return BAD_CHOICE
            state[lane + BOT_STATE] = load_stream()

            slid = slide(board, direction)
            moved = -1 if slid != board else 0  # a mask, to keep a spawn or drop it with no branch
            before = state[lane + SPAWN_STATE]
            after = advance(before)
            state[lane + BOARD] = slid | spawn(slid, after) & moved
            state[lane + SPAWN_STATE] = before ^ (before ^ after) & moved
            state[lane + MOVES] -= moved
            failed = (failed | direction) & ~moved
            state[lane + FAILED] = failed

            if failed == ALL_DIRECTIONS:
                end_game(state, lane, results)
                if state[STARTED] < state[GAMES]:
                    start_game(state, lane, scratch)
                else:  # close this lane by moving the last one into it
                    state[LANES_BUSY] -= 1
                    end -= LANE_SIZE
                    for field in range(LANE_SIZE):
                        state[lane + field] = state[end + field]
                    if end == HEADER_SIZE:
                        return FINISHED
            lane += LANE_SIZE
    return PLAYING
