"""The WebAssembly backend: the playout kernel with a bot inside it, for the page's workers."""

from array import array

from py2048.compilers.wasm import Instance, translate
from py2048.engine import playout
from py2048.engine.bot import Bot
from py2048.engine.playout import CHOICE, GAMES, HEADER_SIZE, MOVES, PLAYING, play_turns

MOST_GAMES = 1 << 16  # in a batch
MOST_MOVES = 1 << 18  # each adds at least 2 to a board that holds at most 16 tiles of 32768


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


class WasmKernel:
    """A `players.Kernel`. Making one raises `Unsupported` if the bot is outside the subset."""

    def __init__(self, bot: Bot) -> None:
        self._state = array("q", [0]) * playout.STATE_SIZE
        self._results = array("q", [0]) * (MOST_GAMES * playout.RESULT_SIZE)
        self._scratch = bot.new_scratch()
        self._log = bytearray(MOST_MOVES)
        tables = self._state, self._results, self._scratch, self._log
        # Games are played side by side, so a bot that writes to tables of its own is refused.
        module = translate(
            {"play": (play_and_log, *tables, int)}, bot.substitutes(), [*tables, playout._STREAM]
        )
        self._instance = Instance(module)

    def __call__(
        self, state: "array[int]", results: "array[int]", scratch: "array[int]", turns: int
    ) -> int:
        self._state[:] = state
        self._instance.push(self._state)
        try:
            status: int = self._instance.call("play", turns)
        except Exception:
            self._instance.pull(self._scratch, into=scratch)
            raise
        finally:
            self._instance.pull(self._state, into=state)
        if status == playout.FINISHED:
            self._instance.pull(self._results, into=results)
        elif status == playout.BAD_CHOICE:
            self._instance.pull(self._scratch, into=scratch)
        return status

    def logged_moves(self, count: int) -> bytearray:
        """The first directions of the last game that was played alone."""
        directions = bytearray(count)
        self._instance.pull(self._log, into=directions)
        return directions
