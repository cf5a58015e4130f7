"""The files of a run: the bot that is read, and the CSV that is written."""

import os
import sys
import tokenize
from array import array
from pathlib import Path

from py2048 import bots
from py2048.engine.bot import Bot
from py2048.engine.convert import to_hex
from py2048.engine.errors import BotError
from py2048.engine.playout import RESULT_SIZE
from py2048.game.rng import MAX_SEED, game_seed


def find_bot(name: str | os.PathLike[str]) -> Bot:
    """A built-in bot by its name, or a bot file by its path."""
    path = Path(name)
    if isinstance(name, str) and name.strip().lower() in bots.NAMES:
        return bots.load(name.strip().lower())
    if not path.suffix and not path.is_file():
        return bots.load(str(name))  # its error lists the names
    try:
        with tokenize.open(path) as file:
            source = file.read()
    except OSError as error:
        raise BotError(f"cannot read the bot: {error.strerror}") from error
    except (SyntaxError, UnicodeError) as error:
        raise BotError("the bot is not UTF-8 text") from error
    return bot_from_text(source, path.stem, str(path.resolve()))


def bot_from_text(source: str, name: str, filename: str) -> Bot:
    """Like a script, a bot file can import the files beside it. They hide no installed module."""
    if (folder := os.path.dirname(filename)) and folder not in sys.path:
        sys.path.append(folder)
    return Bot.from_source(source, name, filename)


class CsvFile:
    """One row for each game. What the file held stays until there is a game to write."""

    def __init__(self, path: str | os.PathLike[str], run_seed: int) -> None:
        self.file = open(path, "a", encoding="ascii", newline="")  # noqa: SIM115
        self.run_seed = run_seed
        self.is_started = False

    def write(self, first: int, results: "array[int]") -> None:
        if not self.is_started:
            if os.path.isfile(self.file.name):  # and not a pipe or a device
                self.file.truncate(0)
            self.file.write("game,seed,score,moves,tile,board\n")
            self.is_started = True
        base = game_seed(self.run_seed, 0)
        games = zip(*(results[field::RESULT_SIZE] for field in range(RESULT_SIZE)), strict=True)
        rows = [
            f"{game},{base + game & MAX_SEED},{score},{moves},{tile},0x{to_hex(board)}\n"
            for game, (score, moves, tile, board) in enumerate(games, first)
        ]
        self.file.write("".join(rows))
        self.file.flush()

    def close(self) -> None:
        self.file.close()
