"""Helpers for the tests of game/, which also run under MicroPython: no pytest here."""

from py2048.game.game import OWN, Game
from py2048.game.grid import DOWN, LEFT, RIGHT, UP
from py2048.game.shelf import Shelf
from py2048.game.store import Store


class MemoryStorage:
    """Storage that refuses to grow past `room` characters, and everything if `blocked`."""

    def __init__(self, data=None):
        self.data = dict(data or {})
        self.room = 10**9
        self.blocked = False
        self.reads = []
        self.notices = []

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

    def shelf(self):
        """What a newly opened tab would have."""
        return Shelf(Store(self, self.notices.append))

    def _allow(self):
        if self.blocked:
            raise OSError("blocked")


def replace_game(shelf, size):
    """What New game does."""
    game = Game(shelf.store, OWN, size, 1)
    shelf.make_current(game)
    return game


def play_on(game, count):
    """Make `count` moves, or fewer if the game ends. A 6x6 goes round in circles, and lasts."""
    for _ in range(count):
        order = (LEFT, DOWN, RIGHT, UP) if game.cursor % 2 else (DOWN, LEFT, RIGHT, UP)
        if game.size == 6:
            order = ((LEFT, UP, RIGHT, DOWN) * 2)[game.cursor % 4 :]
        if not any(game.play(direction) for direction in order):
            break
    return game


def message_of(kind, function, *arguments):
    """The message of the error that the call must raise."""
    try:
        function(*arguments)
    except kind as error:
        return str(error)
    raise AssertionError(f"no {kind} from {arguments}")
