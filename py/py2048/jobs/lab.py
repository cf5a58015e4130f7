"""The Lab's jobs that run a visitor's code. Each worker prepares the bot, then plays batches.

The page hands out the batches and passes their results on, unread, to `lab_report`.
"""

import functools
import io
import json
import time
import traceback
from array import array
from collections.abc import Callable, Generator
from contextlib import closing, redirect_stderr, redirect_stdout
from typing import Any, ParamSpec

from py2048.compilers.wasm import Unsupported
from py2048.engine import BotError, PolicyError
from py2048.engine.bot import Bot, describe
from py2048.engine.errors import CompiledOnlyError
from py2048.engine.playout import FINAL_MOVES, RESULT_SIZE
from py2048.game.grid import LETTERS
from py2048.game.rng import game_seed
from py2048.jobs import JobError
from py2048.simulation.players import CompiledPlayer, InterpretedPlayer, Player
from py2048.simulation.tally import Tally
from py2048.simulation.wasm import MOST_GAMES, WasmKernel

FILENAME = "<bot>"
BATCH_SECONDS = 0.3
PROGRESS_SECONDS = 0.4
MOST_PRINTED = 10_000  # characters in a run

_Updates = Generator[dict[str, Any] | None, None, None]
_P = ParamSpec("_P")


class _Output(io.StringIO):
    """Keeps the start of what is printed."""

    room = MOST_PRINTED

    def write(self, text: str) -> int:
        super().write(text[: self.room])
        self.room = max(self.room - len(text), 0)
        return len(text)

    def take(self) -> str:
        text = self.getvalue()
        self.seek(0)
        self.truncate()
        return _sendable(text)


class _LoggedBot(Bot):
    """Notes its moves in each game, since a bot with a memory might not play one the same twice."""

    def __init__(self, bot: Bot, logs: dict[int, bytearray]) -> None:
        vars(self).update(vars(bot))
        self.logs = logs

    def choose(self, board: int, failed: int, scratch: "array[int]", seed: int) -> int:
        direction = super().choose(board, failed, scratch, seed)
        log = self.logs.setdefault(seed, bytearray())
        if failed:
            log.pop()
        log.append(direction)
        return direction


class _Bench:
    """This worker's part in the current run."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.output = _Output()
        self.logs: dict[int, bytearray] = {}  # by seed, for the last interpreted batch
        self.player: Player | None = None
        self.kernel: WasmKernel | None = None  # the player's, if it is compiled
        self.played = Tally()  # only its best and worst

    def interpret(self, bot: Bot, reason: str, line: int | None) -> dict[str, Any]:
        """Fall back to the interpreter. Returns the update that says so."""
        self.player, self.kernel = InterpretedPlayer(_LoggedBot(bot, self.logs)), None
        return {"backend": "python", "reason": reason, "line": line}


_bench = _Bench()


def _visitors_code(job: Callable[_P, _Updates]) -> Callable[_P, _Updates]:
    """Report what a job prints, and its errors in the visitor's terms."""

    @functools.wraps(job)
    def guarded(*args: _P.args, **kwargs: _P.kwargs) -> _Updates:
        with closing(job(*args, **kwargs)) as updates:
            while True:
                update, failure = None, None
                try:
                    with redirect_stdout(_bench.output), redirect_stderr(_bench.output):
                        update = next(updates)
                except StopIteration:
                    return
                except BotError as error:
                    failure = JobError(_shortened(str(error)), error.line)
                except (KeyboardInterrupt, MemoryError) as error:
                    failure = JobError(describe(error))
                if printed := _bench.output.take():
                    yield {"printed": printed}
                if failure:
                    raise failure
                yield update

    return guarded


def _shortened(message: str) -> str:
    """Its end is kept, because that names the seed and the board."""
    if len(message) > 600:
        message = f"{message[:400]} … {message[-100:]}"
    return _sendable(message)


def _sendable(text: str) -> str:
    """Text without what cannot cross to the page: lone surrogates and NULs."""
    return text.encode(errors="replace").decode().replace("\0", "")


def release() -> _Updates:
    """Let go of the bot. That this job ends at all shows that the worker is not stuck."""
    _bench.reset()
    yield None


@_visitors_code
def prepare(source: str, name: str) -> _Updates:
    """Load a bot, and compile and check it if it is in the subset.

    Ends with {"backend": "wasm"} or {"backend": "python", "reason", "line"}.
    """
    yield from release()
    bot = Bot.from_source(source, name, FILENAME)
    yield None
    try:
        kernel = WasmKernel(bot)
        yield None
        difference = kernel.check(bot)
    except Unsupported as refusal:
        yield _bench.interpret(bot, refusal.reason, refusal.line_in(FILENAME))
        return
    if difference:
        line = bot.policy.__code__.co_firstlineno if bot.filename == FILENAME else None
        yield _bench.interpret(bot, difference, line)
    else:
        _bench.player, _bench.kernel = CompiledPlayer(bot, kernel), kernel
        yield {"backend": "wasm"}


@_visitors_code
def play(seed: str, first: int, games: int) -> _Updates:
    """Play a batch of the run with this seed, which is text because it can pass 32 bits.

    Yields {"moves": made so far} in long games. Ends with {"part": text for the report, "next":
    how many games to ask for next}.
    """
    run_seed, start = int(seed), time.perf_counter()
    try:
        results = yield from _results(run_seed, first, games)
    except PolicyError as error:
        yield _fall_back(error)
        results = yield from _results(run_seed, first, games)
    pace = games / max(time.perf_counter() - start, 1e-4)

    tally, played = (
        (_bench.kernel.tally if _bench.kernel else Tally.of)(results, first),
        _bench.played,
    )
    played.add(Tally(best=tally.best, worst=tally.worst))
    replays = {}
    for _, game in filter(None, {played.best, played.worst} & {tally.best, tally.worst}):
        count = results[(game - first) * RESULT_SIZE + FINAL_MOVES]
        directions = yield from _directions(run_seed, game, count, was_alone=games == 1)
        replays[game] = "".join(LETTERS[direction] for direction in directions)
    # Slow games go singly: a stopped batch is lost, and a record game in one is played again.
    wanted = min(int(pace * BATCH_SECONDS), 16 * games, MOST_GAMES)
    part = json.dumps({"tally": tally.to_json(), "replays": replays})
    yield {"part": part, "next": wanted if wanted >= 8 else 1}


def _fall_back(error: PolicyError) -> dict[str, Any]:
    """Move to the interpreter if only compiled code fails on that turn. Otherwise raise."""
    cause = error.__cause__
    if isinstance(cause, Unsupported):
        reason, line = cause.reason, cause.line_in(FILENAME)
    else:
        frames = traceback.extract_tb(cause.__traceback__ if cause else None)
        lines = [frame.lineno for frame in frames if frame.filename == FILENAME]
        reason, line = f"it {error.fault}", lines[-1] if lines else None
    if not isinstance(error, CompiledOnlyError) or _bench.player is None:
        raise BotError(str(error), error.line or line) from error
    return _bench.interpret(_bench.player.bot, reason, line)


def _results(seed: int, first: int, games: int) -> Generator[dict[str, Any], None, "array[int]"]:
    player = _bench.player
    if player is None:
        raise JobError("The bot's worker was restarted. Press Run again.")
    _bench.logs.clear()
    due = time.perf_counter() + PROGRESS_SECONDS
    with closing(player.play(seed, first, games)) as playing:
        while True:
            try:
                moves = next(playing)
            except StopIteration as end:
                results: array[int] = end.value
                return results
            if time.perf_counter() > due:  # each update costs a wait for the page
                yield {"moves": moves}
                due = time.perf_counter() + PROGRESS_SECONDS


def _directions(
    seed: int, game: int, count: int, was_alone: bool
) -> Generator[dict[str, Any], None, bytearray]:
    """The moves of a game in the batch just played."""
    if _bench.kernel is None:
        return _bench.logs[game_seed(seed, game)][:count]
    if not was_alone:
        yield from _results(seed, game, 1)
    return _bench.kernel.logged_moves(count)
