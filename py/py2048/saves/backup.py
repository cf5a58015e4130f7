"""All saved data as one file, and merging such a file back in without losing anything."""

import json

from py2048.game.digest import digest
from py2048.game.grid import SIZES
from py2048.game.modes import MODES
from py2048.game.timeline import page_name, read_position
from py2048.saves import records
from py2048.saves.daily import add_days
from py2048.saves.past import PastGames, archived, is_played
from py2048.saves.store import UNREADABLE, VERSION, kind_of, parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from py2048.game.game import Game
    from py2048.saves.records import Record

MAX_BYTES = 200_000_000
NOT_OURS = "it is not a file that Export made, or it is cut short"


class BackupError(ValueError):
    """The file cannot be imported. The message says why."""


async def export_all(past: PastGames, write: "Callable[[str], object]") -> None:
    """Hand `write` the file's text, piece by piece."""
    written: set[str] = set()

    def add(key: str, text: str) -> None:
        has_game = kind_of(key) == "summary" and "game" + key[len("summary") :] in written
        if key not in written and not has_game:
            write(f"{',' if written else ''}{json.dumps(key)}:{json.dumps(text)}")
            written.add(key)

    write('{"format":"py2048","version":' + str(VERSION) + ',"records":{')
    for key in past.store.names():
        add(key, past.store.read(key) or "")
    try:
        await past.each("", add)  # in the order of their keys, so games come before summaries
    except OSError:
        if past.archive.opened:
            raise
    write("}}")


def check_header(name: object, version: object) -> None:
    """Raise BackupError unless a file with this `format` and `version` can be imported."""
    if isinstance(version, int) and version > VERSION:
        raise BackupError("it is from a newer version of py2048")
    if name != "py2048" or version != VERSION:
        raise BackupError(NOT_OURS)


class Import:
    """Merges a file's records, given a batch at a time. `left_out` lists the damaged ones.

    The file's games in play take over, unless they have no moves and ours have.
    """

    def __init__(self, past: PastGames) -> None:
        self._past = past
        self._saved, self._store = past.saved, past.store
        self._current: dict[int, str] = {}
        self.games = 0
        self.left_out: list[str] = []

    async def add(self, batch: "list[tuple[str, object]]") -> None:
        older: dict[str, str] = {}
        games: list[tuple[Game, str]] = []
        for key, text in batch:
            try:
                if not isinstance(text, str):
                    raise TypeError
                self._take(key, text, older, games)
            except UNREADABLE:
                self.left_out.append(key)
        await self._add_games(games, older)

    async def finish(self) -> None:
        for size, game_id in self._current.items():
            theirs = await self._past.restore(game_id)
            ours = self._saved.read(self._saved.in_play()[SIZES.index(size)])
            if theirs is None or theirs.size != size or not theirs.mode.own:
                continue
            if is_played(theirs) or ours is None or not is_played(ours):
                self._store.save(f"current:{size}", {"game": game_id})
        for game_id in self._saved.ids():
            await self._past.restore(game_id)  # its pages may have gone to the archive

    def _take(
        self, key: str, text: str, older: dict[str, str], games: "list[tuple[Game, str]]"
    ) -> None:
        kind, _, name = key.partition(":")
        record = {} if kind in ("page", "damaged") else records.checked(kind, parse(text))
        if kind in ("best", "current") and int(name) not in SIZES:
            raise ValueError
        if kind == "page" and page_name(text) != name:
            raise ValueError
        if kind == "summary":
            _check_summary(record)
        if kind in ("page", "summary"):
            older[key] = text
        elif kind == "game":
            game = records.read_game(record, lambda _: None)
            game.id = name
            games.append((game, text))
            self._saved.count_for_best(game)
        elif kind == "best":
            self._saved.raise_best(
                int(name), record["score"], record["without_undo"], record["game"]
            )
        elif kind == "days":
            add_days(self._store, record)
        elif kind == "current":
            self._current[int(name)] = record["game"]
        else:
            ours = self._store.read(key)
            if kind == "bot" and ours is not None and _content(ours) != _content(text):
                self._store.write(f"{key}-{digest(ours, 4)}", ours)
            self._store.write(key, text)

    async def _add_games(self, games: "list[tuple[Game, str]]", older: dict[str, str]) -> None:
        """Of two copies of a game that differ, the one saved earlier gets another id."""
        try:
            known = await self._past.archive.get(["game:" + game.id for game, _ in games])
        except OSError:
            known = {}
        recent: dict[str, str] = {}
        for game, text in games:
            key = "game:" + game.id
            ours = self._store.read(key) or known.get(key)
            self.games += is_played(game)
            if ours is not None and _content(ours) == _content(text):
                continue
            if ours is not None and _saved_at(ours) >= game.saved:
                game.id += "-" + digest(text, 4)
            elif ours is not None:
                self._store.write(f"{key}-{digest(ours, 4)}", ours)
            if is_played(game):
                older.update(archived(game, text))
            if self._store.read("game:" + game.id) or not is_played(game):
                recent["game:" + game.id] = text
        try:
            await self._past.archive.change(older, [])
        except OSError:
            recent.update({key: text for key, text in older.items() if kind_of(key) != "summary"})
        for key, text in recent.items():
            self._store.write(key, text)


def _saved_at(text: str) -> int:
    try:
        return int(json.loads(text)["saved"])
    except UNREADABLE:
        return 0


def _check_summary(summary: "Record") -> None:
    cells = read_position(summary["cells"] + ",0,0").cells
    if summary["kind"] not in MODES or len(cells) != summary["size"] ** 2:
        raise ValueError


def _content(text: str) -> object:
    """What a record says, apart from when it was saved."""
    try:
        return dict(json.loads(text), saved=0)
    except (ValueError, TypeError):
        return text
