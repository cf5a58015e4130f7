"""`simulate` checks its arguments, chooses a back end and the workers, and plays the games."""

import os
import reprlib
import sys
from array import array
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from numbers import Integral
from typing import NamedTuple

from loky import cpu_count

from py2048 import bots
from py2048.engine.bot import Bot
from py2048.engine.convert import Start
from py2048.engine.errors import PolicyError
from py2048.engine.playing import checked_seed
from py2048.engine.playout import FINAL_SCORE, RESULT_SIZE
from py2048.engine.setup import Setup, Size
from py2048.game.rng import MAX_SEED
from py2048.simulation.compiling import backends
from py2048.simulation.compiling.backends import COMPILED
from py2048.simulation.playing import repeating
from py2048.simulation.playing.plan import Plan
from py2048.simulation.results.csv_file import Writer, csv_writer
from py2048.simulation.results.summary import Summary, summarise
from py2048.simulation.running.dispatching import Dispatcher
from py2048.simulation.running.executors import DaemonThreads, processes
from py2048.simulation.running.progress import progress_bar
from py2048.simulation.running.signals import exiting_tidily, noting_ctrl_c
from py2048.simulation.running.tasks import CannotSend, Tasks, check_unpickling

DEFAULT_GAMES = 1000
MAX_GAMES = MAX_SEED  # Each game needs a seed of its own.
MAX_THREADS = 4096
EXECUTOR_WORKERS = 32  # An executor does not say how many workers it has, so this is assumed.

# Both of these are called anew if a run has to start again.
OpenWriter = Callable[[], AbstractContextManager[Writer]]
OnStart = Callable[[Dispatcher], None]


class Scored(NamedTuple):
    """The summary of a run, and the score of each of its games in order."""

    summary: Summary
    scores: "array[int]"


def simulate(
    policy: bots.BotLike = "random",
    games: int = DEFAULT_GAMES,
    seed: int | None = None,
    threads: int | None = None,
    *,
    executor: Executor | None = None,
    backend: str | None = None,
    csv: str | os.PathLike[str] | None = None,
    progress: bool = True,
    start: Start = None,
    size: Size = 4,
    fours: float | None = None,
    until: int | None = None,
) -> Summary:
    """Play many games with a policy, a built-in bot's name or a bot file, and report on them.

    `size` is the rows and columns, as in "3x4", and `fours` the chance that a spawn is a 4. Each
    game begins from `start`, and stops if it makes the tile `until`.

    `threads` is how many games are played at once, by default one for each core. `backend` insists
    on "compiled" or "python". Neither changes the results.
    After Ctrl-C, the summary covers the games that finished, and its `interrupted` is true.
    """
    setup = Setup.checked(start, size, fours, until)
    settings = Settings.checked(games, seed, threads, setup, executor, backend, progress)
    open_writer = None if csv is None else lambda: csv_writer(csv, settings.seed, setup)
    return settings.run(bots.find(policy).for_rules(setup.rules), open_writer)


@dataclass
class Settings:
    """Everything that a run needs, apart from the bot."""

    games: int
    seed: int
    threads: int
    setup: Setup
    executor: Executor | None
    backend: str | None
    progress: bool

    @staticmethod
    def checked(
        games: int,
        seed: int | None,
        threads: int | None,
        setup: Setup,
        executor: Executor | None,
        backend: str | None,
        progress: bool,
    ) -> "Settings":
        games = checked_count("games", games, MAX_GAMES)
        if executor is not None and not callable(getattr(executor, "submit", None)):
            raise TypeError(
                f"executor must be a concurrent.futures.Executor, not {reprlib.repr(executor)};"
                " to set the number of workers, use threads="
            )
        if threads is None:
            threads = EXECUTOR_WORKERS if executor else cpu_count()
        threads = checked_count("threads", threads, MAX_THREADS)
        backends.checked_backend(backend)
        return Settings(games, checked_seed(seed), threads, setup, executor, backend, progress)

    def run_keeping_scores(self, bot: Bot, on_start: OnStart | None = None) -> Scored:
        """Play all the games. Ctrl-C raises, since only whole runs can be compared game by game."""
        scores = array("i")

        @contextmanager
        def open_writer() -> Iterator[Writer]:
            del scores[:]
            yield lambda first, results: scores.fromlist(results[FINAL_SCORE::RESULT_SIZE].tolist())

        summary = self.run(bot, open_writer, on_start)
        if summary.interrupted:
            raise KeyboardInterrupt
        return Scored(summary, scores)

    def run(
        self, bot: Bot, open_writer: OpenWriter | None, on_start: OnStart | None = None
    ) -> Summary:
        """Play the games, compiled if possible. `on_start` is called just before the first."""
        backend = backends.choose_backend(bot, self.setup.layout, self.backend or COMPILED)
        backends.announce_interpreter(bot, backend, insists=self.backend == COMPILED)
        if call := repeating.unseeded_call(bot):
            _say(bot, backends.describe_obstacles([call]))
        in_order = False
        while True:
            plan = Plan(bot, backend, self.seed, self.setup, in_order)
            try:
                return self._carry_out(plan, open_writer, on_start)
            except repeating.RemembersError:
                _say(bot, repeating.REMEMBERS)
                in_order = True
            except PolicyError as error:
                if not backend.compiled:
                    raise
                backend = backends.after_fault(error, bot)
                backends.announce_interpreter(bot, backend, insists=self.backend == COMPILED)

    def _carry_out(
        self, plan: Plan, open_writer: OpenWriter | None, on_start: OnStart | None
    ) -> Summary:
        with ExitStack() as stack:
            stack.enter_context(exiting_tidily())
            write = stack.enter_context(open_writer()) if open_writer else None
            tasks, pool, workers = self._workers_for(plan, write is not None, stack)
            dispatcher = Dispatcher(tasks, self.games, workers, write)
            if on_start:
                on_start(dispatcher)
            _drive(dispatcher, pool, self.progress)
        tally, is_cut_short = dispatcher.tally, not dispatcher.schedule.is_done()
        names = plan.bot.name, self.seed, dispatcher.seconds, plan.backend.name
        return summarise(tally, *names, is_cut_short)

    def _workers_for(
        self, plan: Plan, keeps_results: bool, stack: ExitStack
    ) -> tuple[Tasks, Executor, int]:
        """Choose where the batches are played, and how many at once."""
        workers = 1 if plan.in_order else min(self.threads, self.games)
        # Our processes all hash strings alike, which fixes the order of a set of them.
        needs_process = sys.flags.hash_randomization and repeating.depends_on_hashes(plan.bot)
        if self.executor is not None and not plan.in_order:
            if needs_process:
                _say(plan.bot, "for a set of strings to keep its order, set PYTHONHASHSEED=0")
            return Tasks(plan, keeps_results), self.executor, workers
        if needs_process or plan.in_order or (workers > 1 and not plan.backend.compiled):
            tasks = Tasks(replace(plan, in_order=plan.in_order or workers == 1), keeps_results)
            try:
                return tasks, stack.enter_context(_processes_for(tasks, workers)), workers
            except CannotSend as error:
                _say(plan.bot, f"it plays on one core, as {error}")
                workers = 1
        # One thread plays the games in order, so it does not matter what the bot remembers.
        tasks = Tasks(replace(plan, in_order=workers == 1), keeps_results)
        return tasks, stack.enter_context(DaemonThreads(workers)), workers


def _say(bot: Bot, message: str) -> None:
    print(f"py2048: {bot.name}: {message}", file=sys.stderr)


def checked_count(name: str, count: int, limit: int) -> int:
    if not isinstance(count, float | Integral) or count % 1:  # A whole float, such as 1e6, will do.
        raise TypeError(f"the number of {name} must be a whole number, not {count!r}")
    if not 1 <= count <= limit:
        raise ValueError(f"the number of {name} must be from 1 to {limit:,}, not {count:,}")
    return int(count)


@contextmanager
def _processes_for(tasks: Tasks, count: int) -> Iterator[Executor]:
    """Start processes, and check that one of them can load the bot. Raises CannotSend if not."""
    pickled = tasks.pickled
    with processes(count) as pool:
        pool.submit(check_unpickling, pickled).result()
        yield pool


def _drive(dispatcher: Dispatcher, executor: Executor, progress: bool) -> None:
    tasks, tally = dispatcher.tasks, dispatcher.tally
    with (
        noting_ctrl_c() as interrupted,
        progress_bar(tasks.plan.bot.name, dispatcher.schedule.games, progress) as show,
        closing(dispatcher.steps(executor)) as steps,
    ):
        try:
            for _ in steps:
                if interrupted.is_set():
                    break
                show(tally.games, tally.moves + tasks.moves_under_way())
        except KeyboardInterrupt:  # The terminal's Ctrl-C can reach a worker too, which raises.
            interrupted.set()
        dispatcher.write_remaining()
