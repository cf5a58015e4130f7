"""The Lab's jobs that run a visitor's code. Each worker prepares the bot, then plays batches.

The page hands out the batches and passes their results on, unread, to `lab_report`.
"""

import functools
import io
import time
from collections.abc import Callable, Generator
from contextlib import closing, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from typing import ParamSpec

from py2048.batches.messages import Printed, Update
from py2048.engine import BotError, PolicyError
from py2048.engine.bot import Bot
from py2048.engine.describing import describe
from py2048.engine.playout import FINAL_MOVES, FINAL_SCORE, RESULT_SIZE
from py2048.engine.setup import Setup
from py2048.game.grid import LETTERS
from py2048.jobs import JobError, running
from py2048.jobs.lab_parts import Part
from py2048.simulation.compiling.backends import PYTHON, WASM, after_fault, choose_backend
from py2048.simulation.playing import repeating
from py2048.simulation.playing.plan import Batch, Plan
from py2048.simulation.playing.players import InterpretedPlayer, Player
from py2048.simulation.results.tally import Tally

FILENAME = "<bot>"
PROGRESS_SECONDS = 0.4
MAX_PRINTED = 10_000  # A worker sends at most this many printed characters in a run.
# After this many writes, output is sent only now and then, so as not to overload the page.
MAX_PROMPT_WRITES = 200
SET_ORDER = "a loop over a set of strings goes in another order each time, and would not repeat"

_Updates = Generator[Update | None, None, None]
_P = ParamSpec("_P")


class _Output(io.StringIO):
    """Sends the start of what is printed without waiting for a yield, which may never come."""

    room, writes, due = MAX_PRINTED, 0, 0.0

    def write(self, text: str) -> int:
        super().write(text[: self.room])
        self.room, self.writes = max(self.room - len(text), 0), self.writes + 1
        is_due = self.writes <= MAX_PROMPT_WRITES or not self.room or time.monotonic() > self.due
        if is_due and (printed := self.take()):
            self.due = time.monotonic() + PROGRESS_SECONDS
            running.post(printed)
        return len(text)

    def take(self) -> Printed | None:
        text = self.getvalue()
        self.seek(0)
        self.truncate()
        return {"kind": "printed", "text": _sendable(text)} if text else None


@dataclass
class _WorkerState:
    """This worker's part in the current run."""

    output: _Output = field(default_factory=_Output)
    plan: Plan | None = None
    player: Player | None = None
    keeps_scores: bool = False
    records: Tally = field(default_factory=Tally)  # Only its best and worst games are kept.


_state = _WorkerState()


def _visitors_code(job: Callable[_P, _Updates]) -> Callable[_P, _Updates]:
    """Report what a job prints, and its errors in the visitor's terms."""

    @functools.wraps(job)
    def guarded(*args: _P.args, **kwargs: _P.kwargs) -> _Updates:
        with closing(job(*args, **kwargs)) as updates:
            while True:
                update, failure = None, None
                try:
                    with redirect_stdout(_state.output), redirect_stderr(_state.output):
                        update = next(updates)
                except StopIteration:
                    return
                except BotError as error:
                    failure = JobError(_shortened(str(error)), error.line)
                except (KeyboardInterrupt, MemoryError) as error:
                    failure = JobError(describe(error))
                if printed := _state.output.take():
                    yield printed
                if failure:
                    raise failure
                yield update

    return guarded


def _shortened(message: str) -> str:
    """Cut the middle out of a long error message, whose end names the seed and the board."""
    if len(message) > 600:
        message = f"{message[:400]} … {message[-100:]}"
    return _sendable(message)


def _sendable(text: str) -> str:
    """Take out what cannot be sent to the page: lone surrogates and NULs."""
    return text.encode(errors="replace").decode().replace("\0", "")


def release() -> _Updates:
    """Let go of the bot. That this job ends at all shows that the worker is not stuck."""
    global _state
    _state = _WorkerState()
    yield None


@_visitors_code
def prepare(
    source: str, name: str, seed: str, compiles: bool, in_order: bool, keeps_scores: bool
) -> _Updates:
    """Load a bot, and compile it if it is in the subset. Ends with `Prepared`."""
    yield from release()
    setup = Setup()
    bot = Bot.from_source(source, name, FILENAME).for_rules(setup.rules)
    yield None
    backend = choose_backend(bot, setup.layout, WASM if compiles else PYTHON)
    _state.plan, _state.keeps_scores = Plan(bot, backend, int(seed), setup, in_order), keeps_scores
    _state.player = _state.plan.new_player()
    caution = repeating.unseeded_call(bot)
    if not (caution or backend.compiled) and repeating.depends_on_hashes(bot):
        caution = {"reason": SET_ORDER, "line": None}
    obstacles = list(backend.obstacles)
    yield {"kind": "prepared", "backend": backend.name, "obstacles": obstacles, "caution": caution}


@_visitors_code
def play(first: int, games: int) -> _Updates:
    """Play a batch. Yields `Progress` in long games, and ends with `Played` or `StartAgain`."""
    plan, player, records = _state.plan, _state.player, _state.records
    if plan is None or player is None:
        raise JobError("The bot's worker was restarted. Press Run again.")
    try:
        batch = yield from _with_progress(plan.play(player, first, games))
    except PolicyError as error:
        if not plan.backend.compiled:
            raise
        yield {"kind": "start again", "obstacles": list(after_fault(error, plan.bot).obstacles)}
        return
    except repeating.RemembersError:
        yield {"kind": "play in order", "caution": {"reason": repeating.REMEMBERS, "line": None}}
        return
    part = Part(batch.tally)
    if _state.keeps_scores:
        part.scores[first] = batch.results[FINAL_SCORE::RESULT_SIZE].tolist()
    records.add(Tally(best=batch.tally.best, worst=batch.tally.worst))
    for _, game in filter(
        None, {records.best, records.worst} & {part.tally.best, part.tally.worst}
    ):
        if isinstance(player, InterpretedPlayer):
            directions = player.directions[game]
        else:
            if games > 1:  # The kernel logs only a game that it plays alone.
                yield from _with_progress(plan.play(player, game, 1))
            count = batch.results[(game - first) * RESULT_SIZE + FINAL_MOVES]
            directions = player.compiled.logged_moves(count)
        part.replays[game] = "".join(LETTERS[direction] for direction in directions)
    yield {"kind": "played", "games": games, "seconds": batch.seconds, "part": part.write()}


def _with_progress(playing: Generator[int, None, Batch]) -> Generator[Update, None, Batch]:
    due = time.perf_counter() + PROGRESS_SECONDS
    with closing(playing):
        while True:
            try:
                moves = next(playing)
            except StopIteration as end:
                batch: Batch = end.value
                return batch
            if time.perf_counter() > due:  # Each update costs a wait for the page.
                yield {"kind": "progress", "moves": moves}
                due = time.perf_counter() + PROGRESS_SECONDS
