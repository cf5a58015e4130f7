"""The WebAssembly backend: the playout kernel with a bot inside it, for the page's workers."""

from array import array
from collections import Counter
from functools import partial

from py2048.compilers.wasm import Instance, Unsupported, translate
from py2048.engine import playout
from py2048.engine.bot import Bot
from py2048.engine.playout import (
    CHOICE,
    FINAL_MOVES,
    FINAL_SCORE,
    FINAL_TILE,
    GAMES,
    HEADER_SIZE,
    MOVES,
    PLAYING,
    RESULT_SIZE,
    play_turns,
)
from py2048.simulation.agreement import disagreement
from py2048.simulation.tally import Tally

MOST_GAMES = 1 << 16  # in a batch
MOST_MOVES = 1 << 18  # each adds at least 2 to a board that holds at most 16 tiles of 32768
TOP_SCORE = 16 * 14 * 32768
# Turns of `while` loops. `while board: board >>= 4` ends in Python, but not on a negative board.
CHECKING_FUEL, ENDLESS = 200_000_000, 1 << 62


def play_and_log(
    state: "array[int]", results: "array[int]", scratch: "array[int]", log: bytearray, turns: int
) -> int:
    """`play_turns`, which also logs the moves of a batch of one game. This is a kernel."""
    is_logged = state[GAMES] == 1
    status = PLAYING
    while turns > 0 and status == PLAYING:
        step = 1 if is_logged else turns
        move = state[HEADER_SIZE + MOVES]
        status = play_turns(state, results, scratch, step)
        log[move] = state[CHOICE] & 15  # a try that fails is written over by the next
        turns -= step
    return status


def count_field(
    results: "array[int]", counts: "array[int]", pairs: "array[int]", field: int, games: int
) -> int:
    """List each value of a field, then how many games have it. Returns the list's length.

    Scores and largest tiles are multiples of 4. `counts` is all zeros before and after.
    """
    length = 0
    for at in range(field, games * RESULT_SIZE, RESULT_SIZE):
        if counts[results[at] // 4] == 0:
            pairs[length] = results[at]
            length += 2
        counts[results[at] // 4] += 1
    for at in range(0, length, 2):
        pairs[at + 1], counts[pairs[at] // 4] = counts[pairs[at] // 4], 0
    return length


def survey(results: "array[int]", games: int) -> tuple[int, int, int]:
    """All the moves, and where the first best and worst games' results start."""
    moves = best = worst = 0
    for at in range(0, games * RESULT_SIZE, RESULT_SIZE):
        moves += results[at + FINAL_MOVES]
        if results[at + FINAL_SCORE] > results[best + FINAL_SCORE]:
            best = at
        if results[at + FINAL_SCORE] < results[worst + FINAL_SCORE]:
            worst = at
    return moves, best, worst


class WasmKernel:
    """A `players.Kernel`. Making one raises `Unsupported` if the bot is outside the subset."""

    def __init__(self, bot: Bot) -> None:
        self._state = array("q", [0]) * playout.STATE_SIZE
        self._results = array("q", [0]) * (MOST_GAMES * playout.RESULT_SIZE)
        self._scratch = bot.new_scratch()
        self._failure: Exception | None = None  # of the last call
        self._log = bytearray(MOST_MOVES)
        self._pairs = array("i", [0]) * (2 * MOST_GAMES)
        counts = array("i", [0]) * (TOP_SCORE // 4 + 1)
        tables = self._state, self._results, self._scratch, self._log
        entries = {
            "play": (play_and_log, *tables, int),
            "count": (count_field, self._results, counts, self._pairs, int, int),
            "survey": (survey, self._results, int),
        }
        # Games are played side by side, so a bot that writes to tables of its own is refused.
        writable = [*tables, counts, self._pairs, playout._STREAM]
        self._instance = Instance(translate(entries, bot.substitutes(), writable))

    def __call__(
        self,
        state: "array[int]",
        results: "array[int]",
        scratch: "array[int]",
        turns: int,
        fuel: int = ENDLESS,
    ) -> int:
        self._state[:], self._failure = state, None
        self._instance.push(self._state)
        try:
            status: int = self._instance.call("play", turns, fuel=fuel)
        except Exception as error:
            self._failure = error
            self._instance.pull(self._scratch, into=scratch)
            raise
        finally:
            self._instance.pull(self._state, into=state)
        if status == playout.FINISHED:
            self._instance.pull(self._results, into=results)
        elif status == playout.BAD_CHOICE:
            self._instance.pull(self._scratch, into=scratch)
        return status

    def check(self, bot: Bot) -> str | None:
        """How the compiled policy differs from the interpreted one, or None.

        If they differ because it left the subset while running, this raises `Unsupported`.
        """
        difference = disagreement(bot, partial(self, fuel=CHECKING_FUEL))
        if difference and isinstance(self._failure, Unsupported):
            raise self._failure
        return difference

    def tally(self, results: "array[int]", first: int) -> Tally:
        """`Tally.of` the batch just played. Interpreted, that takes a tenth as long as playing."""
        games = len(results) // RESULT_SIZE
        moves, *records = self._instance.call("survey", games)
        best, worst = ((results[at + FINAL_SCORE], first + at // RESULT_SIZE) for at in records)
        scores, tiles = self._count(FINAL_SCORE, games), self._count(FINAL_TILE, games)
        return Tally(scores, tiles, games, moves, best, worst)

    def _count(self, field: int, games: int) -> Counter[int]:
        pairs = array("i", [0]) * self._instance.call("count", field, games)
        self._instance.pull(self._pairs, into=pairs)
        return Counter(dict(zip(pairs[::2], pairs[1::2], strict=True)))

    def logged_moves(self, count: int) -> bytearray:
        """The first directions of the last game that was played alone."""
        directions = bytearray(count)
        self._instance.pull(self._log, into=directions)
        return directions
