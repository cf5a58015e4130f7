"""`play`: one game, which starts in the interpreter and is compiled if it turns out to be long."""

import itertools
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future, wait
from types import FunctionType, MethodType
from weakref import WeakSet

from py2048 import bots
from py2048.direction import Direction
from py2048.engine.board import Board
from py2048.engine.bot import Bot
from py2048.engine.convert import Start
from py2048.engine.errors import PolicyError
from py2048.engine.playing import PlayedGame, checked_seed, moves_of
from py2048.engine.playout import final_score
from py2048.engine.setup import Setup, Size

# A game is interpreted for this long before it is compiled, which takes about three times as long.
INTERPRETED_SECONDS = 0.2
TICK_SECONDS = 0.1

_Moves = list[tuple[Board, Direction]]  # Each move has the board after its spawn.

_refused: WeakSet[object] = WeakSet()  # These policies could not be compiled in an earlier game.


def play(
    policy: bots.BotLike,
    seed: int | None = None,
    *,
    start: Start = None,
    backend: str | None = None,
    size: Size = 4,
    fours: float | None = None,
    until: int | None = None,
) -> PlayedGame:
    """Play one game to its end, with a policy, a built-in bot's name or a bot file.

    With no seed, one is chosen, and the result has it. The other arguments are those of `simulate`.
    """
    seed, setup = checked_seed(seed), Setup.checked(start, size, fours, until)
    if backend not in (None, "compiled", "python"):
        raise ValueError(f"the backend must be 'compiled' or 'python', not {backend!r}")
    bot = bots.find(policy).for_rules(setup.rules)
    interpreted = moves_of(bot, seed, setup)
    moves: _Moves = []
    compiled = None
    with bot.neighbours.importable():
        if backend == "compiled" or (backend is None and _is_long(bot, interpreted, moves)):
            compiled = _compiled_moves(bot, seed, setup, insists=backend == "compiled")
        moves = [*moves, *interpreted] if compiled is None else compiled
    board = moves[-1][0] if moves else setup.start
    directions = tuple(direction for _, direction in moves)
    score = final_score(setup.start, board, len(moves))
    return PlayedGame(seed, board, score, len(moves), directions, setup.start or None, setup.rules)


def _is_long(bot: Bot, interpreted: Iterator[tuple[Board, Direction]], moves: _Moves) -> bool:
    """Add a game's first moves to `moves`, and say whether it is worth compiling the bot."""
    if not isinstance(bot.policy, FunctionType | MethodType) or bot.policy in _refused:
        return False
    # This clock stands still while a debugger waits, and while other programs have the processor.
    deadline = time.thread_time() + INTERPRETED_SECONDS
    for move in interpreted:
        moves.append(move)
        if time.thread_time() > deadline:
            return True
    return False


def _compiled_moves(bot: Bot, seed: int, setup: Setup, insists: bool) -> _Moves | None:
    """Play the whole game compiled. If that cannot be done, say why and return None."""
    # A short game should not wait for these to load.
    from py2048.simulation.compiling import backends
    from py2048.simulation.playing.players import CompiledPlayer

    backend = backends.choose_backend(bot, setup.layout)
    if backend.compiled:
        try:
            return _listed_apart(CompiledPlayer(bot, setup, backend.compiled).moves_of(seed))
        except PolicyError as error:
            backend = backends.after_fault(error, bot)
    backends.announce_interpreter(bot, backend, insists)
    _refused.add(bot.policy)
    return None


def _listed_apart(moves: Iterator[tuple[Board, Direction]]) -> _Moves:
    """List compiled moves in another thread, since Ctrl-C cannot end a loop in machine code."""
    listed: Future[_Moves] = Future()

    def work() -> None:
        try:
            listed.set_result(list(itertools.takewhile(lambda _: not listed.cancelled(), moves)))
        except BaseException as error:
            if not listed.cancelled():
                listed.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    try:
        while not wait([listed], TICK_SECONDS).done:  # Windows cannot interrupt a wait with no end.
            pass
        return listed.result()
    finally:
        listed.cancel()
