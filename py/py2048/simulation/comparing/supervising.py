"""Play one entry of a comparison in this process, and say why and where if it does not finish.

The bot runs in a second thread, while the first watches the time. Python cannot stop a thread, so
`entries` kills the process once it has the outcome. None of this is a sandbox.
"""

import faulthandler
import os
import re
import sys
import threading
import time
import traceback
from collections import Counter, deque
from pathlib import Path
from types import FrameType
from typing import NamedTuple, TextIO

from py2048.bots import find
from py2048.engine.bot import Bot
from py2048.engine.convert import to_hex
from py2048.engine.describing import describe
from py2048.engine.errors import BotError
from py2048.engine.playing import moves_of
from py2048.simulation.compiling.backends import describe_obstacles
from py2048.simulation.running.dispatching import Dispatcher
from py2048.simulation.running.simulate import Scored, Settings
from py2048.simulation.running.tasks import unpickle_bot

MAX_TIME_LIMIT = 1_000_000  # A longer timer overflows on some systems.
STALL_SECONDS = 30.0  # With no time limit, a bot may take this long to load, or over one move.
MIN_LOADING_SECONDS = 10.0  # Importing a large library can take longer than a short time limit.
COMPILING_SECONDS = 60.0
GRACE_SECONDS = 3.0  # This long after a deadline, a process that has not answered is ended.
TICK_SECONDS = 0.05
REPLAY_SECONDS = 1.0
SAMPLES, SAMPLE_SECONDS = 20, 0.005
MAX_MESSAGE_LENGTH = 400


class Limits(NamedTuple):
    """How many seconds a bot may take."""

    all_games: float | None
    one_move: float  # This applies only if `all_games` is None.

    @property
    def loading(self) -> float:
        if self.all_games is None:
            return self.one_move
        return max(self.all_games, MIN_LOADING_SECONDS)


def play_entry(
    sent: str | bytes,
    name: str,
    filename: str | None,
    settings: Settings,
    limits: Limits,
    dump: Path,
) -> Scored | BotError:
    """Play a bot, given by its name or path or as `pickle_bot` wrote it, and discard its output."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)
    # On Windows the old streams write to the console itself, and fail once they have lost it.
    sys.stdout = sys.stderr = open(nowhere, "w", errors="replace")  # noqa: SIM115
    with open(dump, "w") as file:
        faulthandler.enable(file)
        try:
            outcome = _Supervisor(filename, settings, limits, file).supervise(sent, name)
        finally:
            faulthandler.cancel_dump_traceback_later()
            faulthandler.disable()
    if isinstance(outcome, BotError):
        return BotError(_one_line(str(outcome)), outcome.line)
    return outcome


class _Supervisor:
    """Times the three stages of one bot: loading, compiling and playing."""

    def __init__(
        self, filename: str | None, settings: Settings, limits: Limits, dump: TextIO
    ) -> None:
        self._filename = filename
        self._settings = settings
        self._limits = limits
        self._dump = dump
        self._bot: Bot | None = None  # It is None until the bot has loaded.
        self._dispatcher: Dispatcher | None = None  # It is None until the games begin.
        self._outcome: Scored | BotError | None = None
        self._stage_began = time.monotonic()
        self._setting_timer = threading.Lock()

    def supervise(self, sent: str | bytes, name: str) -> Scored | BotError:
        """Play the bot in another thread, until it ends or its time does."""
        thread = threading.Thread(target=self._play, args=(sent, name), daemon=True)
        self._set_timer()
        thread.start()
        while self._outcome is None:
            self._set_timer()
            if self._seconds_left() < 0:
                return self._late_fault()
            thread.join(TICK_SECONDS)
        return self._outcome

    def _set_timer(self) -> None:
        """Have the process dump its lines and end, should the supervising thread get no turn.

        One long operation, such as `9 ** 9 ** 9`, keeps every other Python thread waiting. The
        timer of `faulthandler` is no Python thread, so it still goes off.
        """
        with self._setting_timer:
            seconds = max(self._seconds_left(), 0) + GRACE_SECONDS
            faulthandler.dump_traceback_later(seconds, file=self._dump, exit=True)

    def _play(self, sent: str | bytes, name: str) -> None:
        try:
            bot = unpickle_bot(sent) if isinstance(sent, bytes) else find(sent)
            bot = bot.for_rules(self._settings.setup.rules)
            bot.name = name
            self._stage_began, self._bot = time.monotonic(), bot
            self._set_timer()
            self._outcome = self._settings.run_keeping_scores(bot, self._games_begin)
        except BotError as error:
            self._outcome = error
        except BaseException as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == self._filename]
            self._outcome = BotError(describe(error), lines[-1] if lines else None)

    def _games_begin(self, dispatcher: Dispatcher) -> None:
        self._stage_began, self._dispatcher = time.monotonic(), dispatcher
        self._set_timer()

    def _seconds_left(self) -> float:
        spent = time.monotonic() - self._stage_began
        if self._bot is None:
            return self._limits.loading - spent
        if self._dispatcher is None:
            return COMPILING_SECONDS - spent
        if self._limits.all_games is not None:
            return self._limits.all_games - spent
        turn = self._dispatcher.tasks.longest_turn()
        return self._limits.one_move - (turn.seconds if turn else 0)

    def _late_fault(self) -> BotError:
        """Say what the bot was doing when its time ran out, and on which line."""
        bot, dispatcher, limit = self._bot, self._dispatcher, self._limits.all_games
        if bot is None:
            cause = f"ran out of time: still loading after {self._limits.loading:g} s"
            return BotError(cause, _busy_line(self._filename))
        if dispatcher is None:
            cause = f"ran out of time: still being compiled after {COMPILING_SECONDS:g} s"
            return BotError(cause, self._line_in_replay(bot, self._settings.seed))
        clauses = []
        if limit is not None:
            played = f"{dispatcher.tally.games:,} of {self._settings.games:,} games"
            clauses.append(f"ran out of time after {played} in {limit:g} s")
        turn = dispatcher.tasks.longest_turn()
        if turn and turn.seconds > (limit or self._limits.one_move) / 2:
            clauses.append(
                f"made no move for {turn.seconds:.1f} s and may be in an endless loop"
                f" (seed {turn.seed}, board 0x{to_hex(turn.board)})"
            )
        backend = dispatcher.tasks.plan.backend
        if clauses and backend.obstacles:
            first = describe_obstacles(backend.obstacles[:1])
            clauses.append(f"it ran interpreted, which is far slower ({first})")
        if turn and backend.compiled:
            return BotError("; ".join(clauses), self._line_in_replay(bot, turn.seed))
        return BotError("; ".join(clauses) or "ran out of time", _busy_line(self._filename))

    def _line_in_replay(self, bot: Bot, seed: int) -> int | None:
        """Find a compiled bot's line by interpreting its game, since machine code has no lines."""
        moves = moves_of(bot, seed, self._settings.setup)
        replay = threading.Thread(target=deque, args=(moves, 0), daemon=True)
        replay.start()
        replay.join(REPLAY_SECONDS)
        return _busy_line(self._filename)


def _busy_line(filename: str | None) -> int | None:
    """Watch the other threads for a moment, and return the line of the file that holds them up.

    If some call lasts throughout, it is the first line seen in the innermost such call, which is
    where a loop starts. Otherwise it is the line that was seen running most often.
    """
    samples = []
    for _ in range(SAMPLES):
        samples.append(_calls_in(filename))
        time.sleep(SAMPLE_SECONDS)
    for frame in samples[0]:
        if all(frame in sample for sample in samples):
            return min(sample[frame] for sample in samples)
    innermost = Counter(next(iter(sample.values())) for sample in samples if sample)
    return innermost.most_common(1)[0][0] if innermost else None


def _calls_in(filename: str | None) -> dict[FrameType, int]:
    """Return the frames that are running code of this file, innermost first, with their lines."""
    return {
        frame: line
        for top in sys._current_frames().values()
        for frame, line in traceback.walk_stack(top)
        if frame.f_code.co_filename == filename and line
    }


def fault_in_dump(dump: str, filename: str | None) -> BotError:
    """Explain a process that ended with no outcome, from what `faulthandler` wrote, if anything."""
    escaped = (filename or "").encode("ascii", "backslashreplace").decode()
    place = re.search(rf'File "{re.escape(escaped)}", line (\d+)', dump)
    line = int(place[1]) if place else None
    if dump.startswith("Timeout"):
        return BotError("ran out of time in one long operation", line)
    if dump:
        return BotError(f"crashed its process ({_one_line(dump.splitlines()[0])})", line)
    return BotError("exited, or its process was killed, before its games were finished")


def _one_line(message: str) -> str:
    """Fit a message into a table. A long one keeps its end, which names the seed and the board."""
    if len(message) > MAX_MESSAGE_LENGTH:
        message = f"{message[: MAX_MESSAGE_LENGTH - 80]} ... {message[-75:]}"
    return "".join(sign if sign.isprintable() else " " for sign in message)
