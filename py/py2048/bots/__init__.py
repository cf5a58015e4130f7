"""The built-in bots, and finding a bot. Each is an ordinary bot file, a start on your own."""

import os
import tokenize
from importlib import import_module
from importlib.resources import files
from pathlib import Path

from py2048.engine.bot import Bot, Policy
from py2048.engine.errors import BotError

NAMES = ("random", "corner", "greedy", "montecarlo", "expectimax", "method", "coach", "perfect")

BotLike = Policy | str | os.PathLike[str]


def source(name: str) -> str:
    """Read the text of a built-in bot's file."""
    return files(__name__).joinpath(f"{_known(name)}.py").read_text(encoding="utf-8")


def load(name: str) -> Bot:
    return Bot(import_module(f"{__name__}.{_known(name)}").policy, name)


def find(bot: BotLike) -> Bot:
    """Make the bot for a policy, a built-in bot's name or the path of a bot file."""
    if not isinstance(bot, str | os.PathLike):
        return Bot(bot)
    path = Path(bot)
    if isinstance(bot, str) and bot.strip().lower() in NAMES:
        return load(bot.strip().lower())
    if not path.suffix and not path.is_file():
        return load(str(bot))  # This raises an error that lists the names.
    try:
        with tokenize.open(path) as file:
            text = file.read()
    except OSError as error:
        raise BotError(f"cannot read the bot: {error.strerror}") from error
    except (SyntaxError, UnicodeError) as error:
        raise BotError("the bot is not UTF-8 text") from error
    return Bot.from_source(text, path.stem, str(path.resolve()))


def _known(name: str) -> str:
    if name not in NAMES:
        raise BotError(f"no bot is called {name!r}: choose {', '.join(NAMES)} or a FILE.py")
    return name
