"""`simulate`: choose a backend and the workers, then run."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, closing, contextmanager
from numbers import Integral

from loky import cpu_count

from py2048.engine.bot import Bot, Policy
from py2048.engine.errors import BotError, CompiledOnlyError
from py2048.engine.playing import checked_seed
from py2048.game.rng import MAX_SEED
from py2048.simulation.executors import DaemonThreads, processes
from py2048.simulation.files import CsvFile, find_bot
from py2048.simulation.plan import CannotSend, Plan, check_arrival
from py2048.simulation.players import Kernel
from py2048.simulation.progress import progress_bar
from py2048.simulation.splitting import Run
from py2048.simulation.summary import Summary, summarise

DEFAULT_GAMES = 1000
MAX_GAMES = MAX_SEED  # each has a seed of its own
MAX_THREADS = 4096
EXECUTOR_WORKERS = 32  # assumed, since an executor does not say


def simulate(
    policy: Policy | str | os.PathLike[str] = "random",
    games: int = DEFAULT_GAMES,
    seed: int | None = None,
    threads: int | None = None,
    *,
    executor: Executor | None = None,
    backend: str | None = None,
    csv: str | os.PathLike[str] | None = None,
    progress: bool = True,
) -> Summary:
    """Play many games with a policy, a built-in bot's name or a bot file, and report on them.

    The results depend on the bot, `games` and `seed` alone. `threads` is how many games are
    played at once, by default one for each core. `backend` insists on "numba" or "python".
    After Ctrl-C, the summary covers the games that finished, and its `interrupted` is true.
    """
    games = _checked_count("games", games, MAX_GAMES)
    if threads is None:
        threads = EXECUTOR_WORKERS if executor else cpu_count()
    threads = min(_checked_count("threads", threads, MAX_THREADS), games)
    seed = checked_seed(seed)
    if backend not in (None, "numba", "python"):
        raise ValueError(f"the backend must be 'numba' or 'python', not {backend!r}")
    bot = find_bot(policy) if isinstance(policy, str | os.PathLike) else Bot(policy)

    def run_with(kernel: Kernel | None, reason: str) -> Summary:
        with ExitStack() as stack:
            plan = Plan(bot, kernel, seed, keep_results=csv is not None)
            write = None if csv is None else stack.enter_context(closing(CsvFile(csv, seed))).write
            pool, workers = executor, threads
            if pool is None and kernel is None and workers > 1:
                try:
                    pool = stack.enter_context(_processes_for(plan, workers))
                except CannotSend as error:
                    reason, workers = f"{reason}; on one core, as {error}".removeprefix("; "), 1
            if reason:
                print(f"py2048: {bot.name} runs interpreted: {reason}", file=sys.stderr)
            run = Run(plan, games, write)
            _drive(run, pool or stack.enter_context(DaemonThreads(workers)), workers, progress)
        used = "numba" if kernel else "python"
        return summarise(run.tally, bot.name, seed, run.seconds, used, run.tally.games < games)

    try:
        return run_with(*_choose_kernel(bot, backend))
    except CompiledOnlyError as error:  # a difference that the check's sample missed
        if backend == "numba":
            raise
        reason = str(error)
    return run_with(None, reason)


def _checked_count(name: str, count: int, most: int) -> int:
    if not isinstance(count, float | Integral) or count % 1:  # 1e6 will do
        raise TypeError(f"the number of {name} must be a whole number, not {count!r}")
    if not 1 <= count <= most:
        raise ValueError(f"the number of {name} must be from 1 to {most:,}, not {count:,}")
    return int(count)


def _choose_kernel(bot: Bot, backend: str | None) -> tuple[Kernel | None, str]:
    """The compiled kernel, or why there is none."""
    if backend == "python":
        return None, ""
    try:
        from py2048.compilers.native import NotCompilable
        from py2048.simulation.native import checked_kernel
    except ImportError as error:
        reason = f"Numba cannot be loaded ({error})"
    else:
        try:
            return checked_kernel(bot), ""
        except NotCompilable as error:
            reason = str(error)
    if backend == "numba":
        raise BotError(f"the policy cannot be compiled: {reason}")
    return None, reason


@contextmanager
def _processes_for(plan: Plan, count: int) -> Iterator[Executor]:
    """Processes that have been seen to receive the plan. Raises CannotSend."""
    parcel = plan.parcel
    with processes(count) as pool:
        pool.submit(check_arrival, parcel).result()
        yield pool


def _drive(run: Run, executor: Executor, workers: int, progress: bool) -> None:
    with (
        _noting_ctrl_c() as interrupted,
        progress_bar(run.plan.bot.name, run.games, progress) as show,
        closing(run.steps(executor, workers)) as steps,
    ):
        try:
            for _ in steps:
                if interrupted.is_set():
                    break
                under_way = sum(run.plan.moves_under_way.copy().values())
                show(run.tally.games, run.tally.moves + under_way)
        except KeyboardInterrupt:  # from a worker that the terminal's Ctrl-C reached as well
            interrupted.set()
        run.write_stragglers()


@contextmanager
def _noting_ctrl_c() -> Iterator[threading.Event]:
    """Note Ctrl-C instead of raising it, which could leave a batch half counted."""
    pressed = threading.Event()
    in_main_thread = threading.current_thread() is threading.main_thread()
    if not in_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield pressed
        return

    def note(*arguments: object) -> None:
        pressed.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a second one does not wait

    signal.signal(signal.SIGINT, note)
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
