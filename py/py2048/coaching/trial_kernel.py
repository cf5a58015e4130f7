"""The kernel that plays the games which the chances are fitted to and checked against."""

from array import array

from py2048.bots import coach
from py2048.coaching.chance_kernel import SPAWNS_AHEAD, survival
from py2048.engine import max_tile, slide, spawn
from py2048.game.rng import advance

SCRATCH = array("q", [0]) * coach.SCRATCH_SIZE


def rate(board: int, budget: int) -> tuple[int, int, int, int]:
    return coach.rate_moves(board, budget, SCRATCH)


def survive(slid: int) -> tuple[float]:
    return (survival(slid, SPAWNS_AHEAD),)


def play(board: int, state: int, budget: int, count: int, goal: int) -> tuple[int, int]:
    """The board and the state after `count` moves, or once the game is over or has made `goal`."""
    for _ in range(count):
        slid = slide(board, coach.choose(board, 0, budget, SCRATCH))
        if slid == board or max_tile(board) >= goal:
            break
        state = advance(state)
        board = spawn(slid, state)
    return board, state


ENTRIES = {
    "rate": (rate, int, int),
    "survive": (survive, int),
    "play": (play, int, int, int, int, int),
}
SHARED: dict[str, object] = {}
TABLES = [SCRATCH]
