"""The kernel that the page runs around the coach bot. Importing this reads the bot's tables.

It carries the first table. The endgame's is fetched and put into it when a board needs that.
"""

from array import array

from py2048.bots import coach
from py2048.coaching import judging_kernel
from py2048.coaching.judging_kernel import SCRATCH, is_beyond
from py2048.engine import slide, spawn
from py2048.game.rng import advance
from py2048.kernels import zeros
from py2048.ntuple import table
from py2048.ntuple.endgame.network import SLOTS
from py2048.ntuple.network import CORE, CORE_SIZE, SHAPE_SIZE, SHAPES

# These compress far better than the weights themselves. A search adds at most a 4 to each depth.
STORED = table.planes(max_sum=coach.ENDGAME_SUM + 4 * coach.MAX_DEPTH)
ENDGAME_STORED = zeros("B", 2 * SLOTS)


def stored_at(index: int) -> int:
    return STORED[index] | STORED[len(STORED) // 2 + index] << 8


def prepare() -> None:
    """Fill in the weights, as `table.unpack` does."""
    for index in range(SHAPES * SHAPE_SIZE):
        core = index // SHAPE_SIZE * CORE_SIZE + (index & CORE)
        bits = stored_at(SHAPES * CORE_SIZE + index) ^ stored_at(core)
        coach.WEIGHTS[index] = (bits ^ 0x8000) - 0x8000  # as a signed 16-bit number


def prepare_endgame() -> None:
    for index in range(SLOTS):
        bits = ENDGAME_STORED[index] | ENDGAME_STORED[SLOTS + index] << 8
        coach.ENDGAME_WEIGHTS[index] = (bits ^ 0x8000) - 0x8000


def play(board: int, state: int, count: int, scratch: "array[int]") -> tuple[int, int, int]:
    """Play up to `count` moves, at most 15. The bot is never shown `state`.

    Returns the board, the state, and the directions as hex digits, the first highest. It stops at
    two 32768s, which the game merges and this board does not.
    """
    directions = 0
    for _ in range(count):
        direction = coach.choose(board, 0, coach.BUDGET, scratch)
        after = slide(board, direction)
        if after == board or is_beyond(board):
            break
        state = advance(state)
        board = spawn(after, state)
        directions = directions << 4 | direction
    return board, state, directions


ENTRIES = {
    "prepare": (prepare,),
    "prepare_endgame": (prepare_endgame,),
    **judging_kernel.ENTRIES,
    "play": (play, int, int, int, SCRATCH),
}
SHARED = {**judging_kernel.SHARED, "endgame": ENDGAME_STORED}
TABLES = [*judging_kernel.TABLES, coach.WEIGHTS, coach.ENDGAME_WEIGHTS, ENDGAME_STORED]
