"""Check a compiled policy against the interpreter before trusting it.

They can differ: compiled integers wrap at 64 bits, and a board with its top bit set is negative.
"""

import random
import sys
import time
from array import array
from collections.abc import Iterator

from py2048.direction import ALL_DIRECTIONS, bot_stream
from py2048.engine import playout
from py2048.engine.board import as_signed, place, slide, transpose
from py2048.engine.bot import Bot, fault_in
from py2048.engine.convert import to_hex
from py2048.engine.errors import PolicyError
from py2048.game.grid import DIRECTIONS, NAMES
from py2048.game.rng import BOT_STREAM, first_state
from py2048.simulation.players import Kernel, new_state

POSITIONS = 200
SECONDS = 2.0  # of interpreting, after which a slow bot's check ends early
_ALL_BUT_ONE = [ALL_DIRECTIONS - direction for direction in DIRECTIONS]


class _OutOfTime(BaseException):
    """Not an Exception, so that it passes through the policy's own handlers."""


def disagreement(
    bot: Bot, kernel: Kernel, positions: int = POSITIONS, seconds: float = SECONDS
) -> str | None:
    """How the two differ on the sample positions, as a clause for a message, or None."""
    deadline = time.perf_counter() + seconds

    def watch_the_time(*event: object) -> None:
        """Runs at every function call, so it can end a search however deep."""
        if time.perf_counter() > deadline:
            raise _OutOfTime

    our_scratch, their_scratch = bot.new_scratch(), bot.new_scratch()
    for number, (board, failed) in zip(range(positions), sample_positions(), strict=False):
        stream = first_state(number, BOT_STREAM)
        tracer = sys.gettrace()
        try:
            sys.settrace(watch_the_time)
            expected = _interpreted(bot, board, failed, stream, our_scratch)
        except _OutOfTime:
            break
        finally:
            sys.settrace(tracer)
        found = _compiled(kernel, board, failed, stream, their_scratch)
        if found != expected:
            return (
                f"on board 0x{to_hex(board)} the policy {expected} in Python"
                f" but {found} when compiled"
            )
    return None


def sample_positions() -> Iterator[tuple[int, int]]:
    """Endless (board, failed), always the same. Every other board has its top bit set."""
    dice = random.Random(2048)
    while True:
        for top_bit in (True, False):
            board = _jammed(dice) if dice.random() < 0.3 else _scattered(dice)
            board = place(board, 0, dice.randint(8, 15) if top_bit else dice.randint(0, 7))
            stuck = sum(each for each in DIRECTIONS if slide(board, each) == board)
            yield board, stuck & dice.choice(_ALL_BUT_ONE)


def _scattered(dice: random.Random) -> int:
    board, largest = 0, dice.choice((3, 5, 7, 7, 10, 15))
    for cell in dice.sample(range(16), dice.randint(3, 16)):
        board = place(board, cell, dice.randint(1, largest))
    return board


def _jammed(dice: random.Random) -> int:
    """Full lines of odd and even ranks, as on a chessboard, so that most directions fail."""
    board = 0
    for cell in range(4 * dice.randint(1, 4)):
        board = place(board, cell, dice.choice((1, 3, 5)) + (cell + cell // 4) % 2)
    return dice.choice((board, transpose(board)))


def _interpreted(bot: Bot, board: int, failed: int, stream: int, scratch: "array[int]") -> str:
    outer = bot_stream.set(stream)
    try:
        return f"chose {NAMES[bot.choose(board, failed, scratch, 0)]}"
    except PolicyError:
        return "failed"
    finally:
        bot_stream.reset(outer)


def _compiled(kernel: Kernel, board: int, failed: int, stream: int, scratch: "array[int]") -> str:
    state = new_state(run_seed=0, first=0, games=1, lanes=1, scratch=len(scratch))
    state[playout.STARTED] = 1
    state[playout.HEADER_SIZE + playout.BOARD] = as_signed(board)
    state[playout.HEADER_SIZE + playout.FAILED] = failed
    state[playout.HEADER_SIZE + playout.BOT_STATE] = stream
    try:
        kernel(state, array("q", [0]) * playout.RESULT_SIZE, scratch, 1)
    except TimeoutError:
        return "never finished"
    except Exception:
        return "failed"
    choice = state[playout.CHOICE]
    return "failed" if fault_in(choice, failed) else f"chose {NAMES[choice]}"
