"""The built-in bots. Each is an ordinary bot file, so a copy of one is a start on your own."""

from importlib import import_module
from importlib.resources import files

from py2048.engine.bot import Bot
from py2048.engine.errors import BotError

NAMES = tuple(
    name
    for name in ("random", "corner", "greedy", "coach")
    if files(__name__).joinpath(f"{name}.py").is_file()
)


def source(name: str) -> str:
    """The text of a built-in bot's file."""
    return files(__name__).joinpath(f"{_known(name)}.py").read_text(encoding="utf-8")


def load(name: str) -> Bot:
    return Bot(import_module(f"{__name__}.{_known(name)}").policy, name)


def _known(name: str) -> str:
    if name not in NAMES:
        raise BotError(f"no bot is called {name!r}: choose {', '.join(NAMES)} or a FILE.py")
    return name
