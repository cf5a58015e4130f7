"""`compare` plays several bots on the same seeds, and says which is better."""

import glob
import itertools
import os
import re
import reprlib
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, closing, contextmanager
from numbers import Real
from pathlib import Path
from typing import Any

from loky import cpu_count

from py2048.bots import NAMES, BotLike, find
from py2048.engine.convert import Start
from py2048.engine.errors import BotError
from py2048.engine.setup import Setup, Size
from py2048.simulation.comparing.entries import Outcome, play_entries
from py2048.simulation.comparing.supervising import MAX_TIME_LIMIT
from py2048.simulation.results.comparison import Comparison as Comparison
from py2048.simulation.results.comparison import Failure
from py2048.simulation.results.csv_file import table_writer
from py2048.simulation.results.differences import paired
from py2048.simulation.running.signals import exiting_tidily
from py2048.simulation.running.simulate import DEFAULT_GAMES, Scored, Settings, checked_count

MAX_GAMES = 100_000_000  # Every score is kept, in four bytes.


def compare(
    bots: Iterable[BotLike],
    games: int = DEFAULT_GAMES,
    seed: int | None = None,
    threads: int | None = None,
    *,
    start: Start = None,
    executor: Executor | None = None,
    backend: str | None = None,
    progress: bool = True,
    keep_going: bool = False,
    time_limit: float | None = None,
    csv: str | os.PathLike[str] | None = None,
    size: Size = 4,
    fours: float | None = None,
    until: int | None = None,
) -> Comparison:
    """Play two or more bots on the same seeds, and rank them. A folder stands for its bot files.

    With `keep_going`, a bot that fails is listed in the result's `failures` instead of raising.
    `time_limit` is the seconds allowed for all of one bot's games. With either of them, each bot
    plays in a process of its own, which is no sandbox. `csv` is a file that gets a row for each
    bot. The other arguments are those of `simulate`.
    """
    is_one_bot = isinstance(bots, str | os.PathLike) or callable(bots)
    listed: Any = [bots] if is_one_bot else bots
    given = [bot for each in listed for bot in _bots_in(each)]
    if len(given) < 2:
        raise ValueError("a comparison needs two or more bots")
    games = checked_count("games", games, MAX_GAMES)
    time_limit = _checked_time_limit(time_limit)
    if time_limit is not None and threads is None:
        threads = cpu_count(only_physical_cores=True)  # Two bots on one core would slow each other.
    setup = Setup.checked(start, size, fours, until)
    settings = Settings.checked(games, seed, threads, setup, executor, backend, progress)
    is_apart = keep_going or time_limit is not None
    if is_apart and executor is not None:
        raise ValueError(
            "keeping going and time limits need a process for each bot on this computer,"
            " so they cannot be used with a cluster or an executor"
        )
    with ExitStack() as stack:
        stack.enter_context(exiting_tidily())
        write = None if csv is None else stack.enter_context(table_writer(csv))
        if is_apart:
            outcomes = _play_apart(given, settings, keep_going, time_limit)
        else:
            outcomes = _play_here(given, settings)
        comparison = _comparison_of(outcomes, settings)
        if write:
            write(comparison.csv_rows())
    return comparison


def _bots_in(given: BotLike) -> list[BotLike]:
    """List the bot files in a folder or else in its folders, or those that a pattern matches."""
    if not isinstance(given, str | os.PathLike) or os.path.isfile(given) or given in NAMES:
        return [given]
    path = os.fspath(given)
    if os.path.isdir(path):
        files = list(Path(path).glob("*.py")) or Path(path).glob("*/*.py")
        found = _without_helpers(sorted(map(str, files)))
    elif any(sign in path for sign in "*?["):
        found = sorted(glob.glob(path))
    else:
        return [given]
    if not found:
        raise ValueError(f"{path} has no bot files")
    return list(found)


def _without_helpers(files: list[str]) -> list[str]:
    """Leave out each file that a file beside it imports, unless it has a policy of its own."""
    texts = {file: Path(file).read_text(errors="replace") for file in files}
    imported = {
        Path(file).with_name(f"{name}.py")
        for file, text in texts.items()
        for name in re.findall(r"^\s*(?:from|import)\s+(\w+)", text, re.MULTILINE)
    }
    return [
        file
        for file, text in texts.items()
        if re.search(r"^(def )?policy\b", text, re.MULTILINE)
        or (Path(file) not in imported and Path(file).name != "__init__.py")
    ]


def _checked_time_limit(seconds: object) -> float | None:
    if seconds is None:
        return None
    if not isinstance(seconds, Real):
        raise TypeError(f"the time limit must be a number of seconds, not {reprlib.repr(seconds)}")
    if not 0 < float(seconds) <= MAX_TIME_LIMIT:
        raise ValueError(f"the time limit must be above 0 and at most {MAX_TIME_LIMIT:,} seconds")
    return float(seconds)


def _play_here(given: list[BotLike], settings: Settings) -> dict[str, Outcome]:
    """Play the bots in turn, each on all the cores. All load first, so a bad one costs no games."""
    loaded = []
    for each in given:
        with _naming(str(each) if isinstance(each, str | os.PathLike) else "a policy"):
            loaded.append(find(each).for_rules(settings.setup.rules))
    outcomes: dict[str, Outcome] = {}
    for bot, name in zip(loaded, _entry_names(given), strict=True):
        bot.name = name
        with _naming(name):
            outcomes[name] = settings.run_keeping_scores(bot)
    return outcomes


def _play_apart(
    given: list[BotLike], settings: Settings, keep_going: bool, time_limit: float | None
) -> dict[str, Outcome]:
    """Play each bot in a process of its own. Unless `keep_going`, the first failure is raised."""
    entries = dict(zip(_entry_names(given), given, strict=True))
    outcomes = {}
    with closing(play_entries(entries, settings, time_limit)) as ended:
        for name, outcome in ended:
            if isinstance(outcome, BotError) and not keep_going:
                with _naming(name):
                    raise outcome
            outcomes[name] = outcome
    return {name: outcomes[name] for name in entries}


def _entry_names(given: list[BotLike]) -> list[str]:
    """Name the bots without running their files.

    Different files with one name, such as ann/bot.py and bob/bot.py, are named by their paths.
    """
    paths = {os.fspath(each) for each in given if isinstance(each, str | os.PathLike)}
    stems = Counter(Path(path).stem for path in paths)
    names = []
    for each in given:
        if not isinstance(each, str | os.PathLike):
            names.append(str(getattr(each, "__name__", type(each).__name__)))
        elif isinstance(each, str) and each.strip().lower() in NAMES:
            names.append(each.strip().lower())
        else:
            stem = Path(each).stem
            names.append(stem if stem and stems[stem] == 1 else os.fspath(each))
    return _numbered(names)


def _numbered(names: list[str]) -> list[str]:
    """Add a number to each name that repeats an earlier one, as in "greedy (2)"."""
    distinct: list[str] = []
    for name in names:
        choices = itertools.chain([name], (f"{name} ({n})" for n in itertools.count(2)))
        distinct.append(next(choice for choice in choices if choice not in distinct))
    return distinct


@contextmanager
def _naming(name: str) -> Iterator[None]:
    """Add to a BotError the name of the bot that caused it."""
    try:
        yield
    except BotError as error:
        error.bot = name
        error.add_note(f"The bot at fault is {name}.")
        raise


def _comparison_of(outcomes: dict[str, Outcome], settings: Settings) -> Comparison:
    finished: dict[str, Scored] = {}
    failures = []
    for name, outcome in outcomes.items():
        if isinstance(outcome, BotError):
            failures.append(Failure(name, str(outcome), outcome.line))
        else:
            finished[name] = outcome
    differences = {}
    for one, other in itertools.combinations(finished, 2):
        difference = differences[one, other] = paired(finished[one].scores, finished[other].scores)
        # Subtracting from 0.0 avoids the -0.0 that negating would give for equal means.
        differences[other, one] = difference._replace(mean=0.0 - difference.mean)
    summaries = [each.summary for each in finished.values()]
    return Comparison(settings.seed, settings.games, summaries, differences, failures)
