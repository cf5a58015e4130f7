"""Helpers for the tests of game/ and saves/, which also run under MicroPython: no pytest here."""

import json

from py2048.game.game import Game
from py2048.game.grid import DOWN, LEFT, RIGHT, UP
from py2048.game.modes import OWN
from py2048.game.rules import read_rules, rules_of
from py2048.game.transcript import Transcript
from py2048.saves import backup
from py2048.saves.games import SavedGames
from py2048.saves.past import PastGames
from py2048.saves.store import Store


class MemoryArchive:
    """An archive that refuses to grow past `room` records, and everything if `blocked`."""

    def __init__(self):
        self.data = {}
        self.room = 10**9
        self.blocked = False

    async def get(self, keys):
        self._allow()
        return {key: self.data[key] for key in keys if key in self.data}

    async def names(self, prefix):
        self._allow()
        return [key for key in self.data if key.startswith(prefix)]

    async def scan(self, prefix, after, count):
        self._allow()
        keys = sorted([key for key in self.data if key.startswith(prefix) and key > after])
        return [[key, self.data[key]] for key in keys[:count]]

    async def change(self, put, remove):
        self._allow()
        if put and len(self.data) + len([key for key in put if key not in self.data]) > self.room:
            raise OSError("full")
        for key in remove:
            self.data.pop(key, None)
        self.data.update(put)

    def _allow(self):
        if self.blocked:
            raise OSError("blocked")


async def _no_pause():
    pass


def done(coroutine):
    """The result of a coroutine that never has to wait."""
    try:
        coroutine.send(None)
    except StopIteration as end:
        return end.value
    raise AssertionError("it waited")


def tidy(past, recent=20):
    done(past.tidy(lambda: "", recent))


def exported(past):
    pieces = []
    done(backup.export_all(past, pieces.append))
    return "".join(pieces)


def import_into(past, text):
    """What the page does with a file, in batches of three records."""
    file = json.loads(text)
    backup.check_header(file.get("format"), file.get("version"))
    merge, entries = backup.Import(past), list(file["records"].items())
    done(merge.begin())
    for first in range(0, len(entries), 3):
        done(merge.add(entries[first : first + 3]))
    done(merge.finish())
    return merge


class MemoryStorage:
    """Storage that refuses to grow past `room` characters, and everything if `blocked`."""

    def __init__(self, data=None):
        self.data = dict(data or {})
        self.room = 10**9
        self.blocked = False
        self.reads = []
        self.notices = []
        self.archive = MemoryArchive()

    def get(self, key):
        self._allow()
        self.reads.append(key)
        return self.data.get(key)

    def put(self, key, text):
        self._allow()
        if sum([len(v) for k, v in self.data.items() if k != key]) + len(text) > self.room:
            raise OSError("full")
        self.data[key] = text

    def remove(self, key):
        self._allow()
        self.data.pop(key, None)

    def names(self):
        self._allow()
        return list(self.data)

    def games(self):
        """What a newly opened tab would have."""
        return SavedGames(Store(self, self.notices.append))

    def past(self):
        return PastGames(self.games(), self.archive, _no_pause)

    def _allow(self):
        if self.blocked:
            raise OSError("blocked")


def replace_game(saved, size):
    """What New game does."""
    game = Game(OWN, rules_of(size), 1)
    saved.make_current(game)
    return game


def play_on(game, count):
    """Make `count` moves, or fewer if the game ends. A 6x6 goes round in circles, and lasts."""
    for _ in range(count):
        order = (LEFT, DOWN, RIGHT, UP) if game.cursor % 2 else (DOWN, LEFT, RIGHT, UP)
        if game.rules.cell_count == 36:
            order = ((LEFT, UP, RIGHT, DOWN) * 2)[game.cursor % 4 :]
        if not any(game.play(direction) for direction in order):
            break
    return game


def sent_to_a_worker(transcript):
    arguments = json.loads(json.dumps(transcript.arguments()))
    return Transcript(read_rules(arguments.pop("rules")), **arguments)


def message_of(kind, function, *arguments):
    """The message of the error that the call must raise."""
    try:
        function(*arguments)
    except kind as error:
        return str(error)
    raise AssertionError(f"no {kind} from {arguments}")
