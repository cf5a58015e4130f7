"""The Numba backend."""

from array import array
from collections import Counter
from collections.abc import Callable
from functools import partial

import numpy as np

from py2048.compilers.native import NotCompilable, compile_function, load_register, store_register
from py2048.engine import playout
from py2048.engine.bot import Bot
from py2048.simulation.agreement import disagreement
from py2048.simulation.players import Kernel, new_state
from py2048.simulation.tally import Tally

# `while board: board >>= 4` never ends on a negative board. The interpreter, in the time that the
# check gives it, cannot go round as often as this.
MOST_LOOPS_IN_A_CHECK = 200_000_000


def compile_kernel(bot: Bot) -> Callable[..., int]:
    """`playout.play_turns` with the bot's policy in it. Raises NotCompilable."""
    own_stream = {playout.load_stream: load_register, playout.store_stream: store_register}
    # Only built-in bots go to disk: every edit of a user's bot would leave another file there.
    kernel = compile_function(playout.play_turns, bot.substitutes() | own_stream, cache=bot.is_ours)
    kernel(new_state(0, 0, games=0, lanes=0, scratch=0), array("q"), array("q"), 0)
    return kernel


def checked_kernel(bot: Bot) -> Kernel:
    """Also raises NotCompilable if a user's policy behaves differently once compiled."""
    kernel = compile_kernel(bot)
    bounded = partial(kernel, most_loops=MOST_LOOPS_IN_A_CHECK)
    if not bot.is_ours and (difference := disagreement(bot, bounded)):
        raise NotCompilable(difference)
    return kernel


def quick_tally(results: "array[int]", first: int) -> Tally:
    """`Tally.of`, with so little time under the GIL that many threads do not queue for it."""
    fields = np.asarray(results).reshape(-1, playout.RESULT_SIZE).T
    scores = fields[playout.FINAL_SCORE]
    return Tally(
        _count(scores),
        _count(fields[playout.FINAL_TILE]),
        len(scores),
        int(fields[playout.FINAL_MOVES].sum()),
        (int(scores.max()), first + int(scores.argmax())),
        (int(scores.min()), first + int(scores.argmin())),
    )


def _count(values: "np.typing.NDArray[np.int64]") -> Counter[int]:
    distinct, counts = np.unique(values.astype(np.int32), return_counts=True)
    return Counter(dict(zip(distinct.tolist(), counts.tolist(), strict=True)))
