"""Play each bot of a comparison in a process of its own, so that none can stop the others.

This module runs in the caller's process, and `supervising` runs in each bot's.
"""

import os
import tempfile
from collections import deque
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from py2048.bots import BotLike, find
from py2048.engine.errors import BotError
from py2048.simulation.comparing.supervising import STALL_SECONDS, Limits, fault_in_dump, play_entry
from py2048.simulation.running.dispatching import TICK_SECONDS
from py2048.simulation.running.executors import processes
from py2048.simulation.running.progress import progress_bar
from py2048.simulation.running.simulate import Scored, Settings
from py2048.simulation.running.tasks import pickle_bot

Outcome = Scored | BotError


def play_entries(
    entries: dict[str, BotLike], settings: Settings, time_limit: float | None
) -> Generator[tuple[str, Outcome], None, None]:
    """Yield each entry's name and outcome as it ends. Closing the generator ends the processes.

    Each entry plays on one core, so that a time limit means the same for all of them.
    `settings.threads` of them play at once.
    """
    limits = Limits(time_limit, STALL_SECONDS)
    on_one_core = replace(settings, threads=1, progress=False)
    waiting, ended = deque(entries), 0
    playing: dict[Future[Outcome], _EntryProcess] = {}
    with ExitStack() as stack:
        show = stack.enter_context(progress_bar("compare", len(entries), settings.progress, "bots"))
        while waiting or playing:
            while waiting and len(playing) < settings.threads:
                name = waiting.popleft()
                process = stack.enter_context(_EntryProcess(name, entries[name], limits))
                playing[process.start(on_one_core)] = process
            for future in wait(playing, TICK_SECONDS, FIRST_COMPLETED).done:
                process = playing.pop(future)
                outcome = process.outcome_of(future)
                process.close()
                ended += 1
                yield process.name, outcome
            show(ended, 0)


class _EntryProcess(ExitStack):
    """The process of one entry. Closing it kills the process."""

    def __init__(self, name: str, bot: BotLike, limits: Limits) -> None:
        super().__init__()
        self.name = name
        self._bot = bot
        self._limits = limits
        self._filename: str | None = None
        # If the process crashes or hangs, Python writes here which lines it was running.
        self._dump = Path(self.enter_context(tempfile.TemporaryDirectory())) / "dump.txt"
        self._dump.touch()

    def start(self, settings: Settings) -> Future[Outcome]:
        """Start playing. A bot file is only read in the new process, since reading it runs it."""
        sent: str | bytes
        if isinstance(self._bot, str | os.PathLike):
            sent = os.fspath(self._bot)
            self._filename = os.path.realpath(sent)
        else:
            try:
                bot = find(self._bot)
                sent, self._filename = pickle_bot(bot), bot.filename
            except BotError as error:
                refused: Future[Outcome] = Future()
                refused.set_result(error)
                return refused
        pool = self.enter_context(processes(1))
        arguments = sent, self.name, self._filename, settings, self._limits, self._dump
        return pool.submit(play_entry, *arguments)

    def outcome_of(self, future: Future[Outcome]) -> Outcome:
        try:
            return future.result()
        except BrokenExecutor:
            dump = self._dump.read_text("ascii", "replace")
            return fault_in_dump(dump, self._filename)
