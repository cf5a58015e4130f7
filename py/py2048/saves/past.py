"""Past games. The older ones move to the archive, which is far larger but answers only later.

The archive holds the same `game:` and `page:` records as the store, and a `summary:` of each game.
A game that was played leaves the store only once the archive has it.
"""

from py2048.game.game import Game
from py2048.game.modes import MODES
from py2048.game.timeline import read_cells
from py2048.saves import records
from py2048.saves.games import SavedGames
from py2048.saves.keys import MARK, key_of, kind_of, name_in, page_key
from py2048.saves.store import DAMAGED, UNREADABLE, parse, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable
    from typing import Protocol

    from py2048.saves.records import Record

    class Archive(Protocol):
        """Text by key. Any of these methods may raise OSError."""

        async def get(self, keys: list[str]) -> dict[str, str]: ...
        async def names(self, prefix: str) -> list[str]: ...
        async def scan(self, prefix: str, after: str, count: int) -> list[list[str]]: ...
        async def change(self, put: dict[str, str], remove: list[str]) -> None: ...


RECENT = 20  # The store keeps this many played games, and as many that were only looked at.
SCANNED = 200  # The archive is read this many records at a time.
ALWAYS_KEPT = 1000  # Make room offers the moves of this many newest games last.
ARCHIVE_MARK = "archived"  # The store has this key once the archive has held a game.


def is_played(game: Game) -> bool:
    """Whether the player has made a move in this game, so that it is kept for ever."""
    return game.mode.played and len(game.timeline) > 0


def game_in(key: str, text: str, pages: "dict[str, str] | None" = None) -> Game:
    """The game in a `game:` record, which reads its older moves from `pages`, by key.

    Raises one of UNREADABLE if the record is damaged.
    """
    record = records.checked("game", parse(text))
    game = records.read_game(record, (pages or {}).get)
    game.id = name_in(key)
    return game


def summary_in(text: str) -> "Record":
    """The fields of a `summary:` record. Raises one of UNREADABLE if it is damaged."""
    summary = records.checked("summary", parse(text))
    read_cells(summary["cells"], records.rules_in(summary))
    if summary["kind"] not in MODES:
        raise ValueError
    return summary


def pages_in(text: str) -> list[str]:
    """The keys of the pages that a `game:` record names."""
    try:
        record = parse(text)
        return [page_key(records.rules_in(record), name) for name in record["pages"].split()]
    except UNREADABLE:
        return []


class PastGames:
    """The games in the store and the archive together.

    Long loops await `pause`, which lets the page draw and MicroPython collect its garbage.
    """

    def __init__(
        self, saved: SavedGames, archive: "Archive", pause: "Callable[[], Awaitable[None]]"
    ) -> None:
        self.saved = saved
        self.store = saved.store
        self.archive = archive
        self.pause = pause
        self.archive_failed = False  # Whether the latest list of summaries lacks the archive's.

    @property
    def has_used_archive(self) -> bool:
        """Whether the archive is known to hold games, even while it cannot be read."""
        return self.store.read(ARCHIVE_MARK) is not None

    async def archived_ids(self, prefix: str = "") -> set[str]:
        """The ids with this prefix of the games and the summaries in the archive."""
        keys = await self.archive.names(key_of("game", prefix))
        keys += await self.archive.names(key_of("summary", prefix))
        if keys:
            self._mark_archive_as_used()
        return {name_in(key) for key in keys}

    async def read(self, keys: list[str]) -> dict[str, str]:
        """Those of these records that the store has, or else the archive, if it can be read."""
        found = {key: text for key in keys if (text := self.store.read(key)) is not None}
        missing = [key for key in keys if key not in found]
        try:
            found.update(await self.archive.get(missing) if missing else {})
        except OSError:
            pass
        return found

    async def keep(self, texts: dict[str, str]) -> None:
        """Put records in the archive or, if it refuses them, in the store."""
        try:
            await self._archive(texts)
        except OSError:
            for key, text in texts.items():
                if kind_of(key) != "summary" or key_of("game", name_in(key)) not in texts:
                    self.store.write(key, text)

    async def tidy(self, in_use: "Callable[[], str]", recent: int = RECENT) -> None:
        """Move older games to the archive, and drop old replays and games with no moves.

        The games in play stay, and so does the one whose id `in_use` gives.
        """
        if self.store.frozen:
            return
        if len(self.saved.ids()) <= recent:
            return
        if not self.has_used_archive:
            await self.archived_ids()  # This marks an archive that an earlier release filled.
        older: dict[bool, list[Game]] = {True: [], False: []}
        for game in await self._recent_games():
            older[is_played(game)].append(game)
        for played in (False, True):
            for game in older[played][recent:]:
                key = key_of("game", game.id)
                text, latest = self.store.read(key), self.saved.read(game.id)
                if text is None or latest is None or is_played(latest) != played:
                    continue
                if played:
                    pages = {page: self.store.read(page) for page in pages_in(text)}
                    whole = {page: moves for page, moves in pages.items() if moves}
                    whole[key] = text
                    whole[key_of("summary", game.id)] = text_of(records.summary_of(latest))
                    await self._archive(whole)
                needed = self.saved.in_play() + [in_use()]
                if game.id not in needed and self.store.read(key) == text:
                    self.store.remove(key)
        self._drop_unnamed_pages()

    async def restore(self, game_id: str) -> "Game | None":
        """A game by its id, brought back to the store if it has left. None if it is not kept."""
        key = key_of("game", game_id)
        game = await self.read([key])
        pages = await self.read(pages_in(game.get(key, "")))
        for name, text in list(pages.items()) + list(game.items()):
            if self.store.read(name) is None:
                self.store.write(name, text)
        return self.saved.read(game_id)

    async def look_at(self, game_id: str) -> "Game | None":
        """A game by its id, left where it is. None if it is not kept, or is damaged."""
        text = (await self.read([key_of("game", game_id)])).get(key_of("game", game_id), "")
        pages = await self.read(pages_in(text))
        try:
            record = records.checked("game", parse(text))
            return records.read_game(record, pages.get)
        except UNREADABLE:
            return None

    async def summaries(self, prefix: str = "") -> "list[Record]":
        """The summaries of the played games whose ids have this prefix, newest first, with `id`."""
        found: dict[str, Record] = {}
        unsound: set[str] = set()

        def add(key: str, text: str) -> None:
            game_id = name_in(key)
            try:
                found[game_id] = summary = summary_in(text)
                if summary["undone"] and not summary["seed"] and MODES[summary["kind"]].best:
                    unsound.add(game_id)  # It is from a release whose summaries had no seed.
            except UNREADABLE:
                unsound.add(game_id)

        self.archive_failed = False
        try:
            await self.each(key_of("summary", prefix), add)
            unsound.update([each for each in await self.archived_ids(prefix) if each not in found])
            for game_id in sorted(unsound):
                await self._rebuild_summary(game_id, found)
        except OSError:
            self.archive_failed = True
        for key in self.store.names(key_of("summary", prefix)):
            add(key, self.store.read(key) or "")
        found.update(await self.recent_summaries(prefix))
        for game_id, summary in found.items():
            summary["id"] = game_id
        return sorted(found.values(), key=lambda summary: (-summary["saved"], summary["id"]))

    async def recent_summaries(self, prefix: str = "") -> "dict[str, Record]":
        """The summaries of the played games in the store, by id."""
        games = await self._recent_games(prefix)
        return {game.id: records.summary_of(game) for game in games if is_played(game)}

    async def each(self, prefix: str, visit: "Callable[[str, str], object]") -> None:
        """Call `visit` with the key and text of each archived record whose key has this prefix."""
        after = ""
        while entries := await self.archive.scan(prefix, after, SCANNED):
            for after, text in entries:
                visit(after, text)

    async def removable(self) -> "list[Record]":
        """The summaries of the games whose moves would go to make room. No best game is one."""
        try:
            archived = await self.archive.names(key_of("game"))
        except OSError:
            return []  # Their summaries would have nowhere to go.
        whole = set(self.saved.ids() + [name_in(key) for key in archived])
        games = [summary for summary in await self.summaries() if summary["id"] in whole]
        best: dict[tuple[int | str, bool], Record] = {}
        for summary in games:
            group = summary["size"], summary["undone"]
            if summary["ranked"] and summary["score"] >= best.get(group, summary)["score"]:
                best[group] = summary
        spared = self.saved.in_play() + [summary["id"] for summary in best.values()]
        first = ALWAYS_KEPT if len(games) > ALWAYS_KEPT else (len(games) + 1) // 2
        return [summary for summary in games[first:] if summary["id"] not in spared]

    async def remove_moves(self, summaries: "list[Record]") -> None:
        """Keep only the summaries of these games."""
        keys = [key_of("game", summary["id"]) for summary in summaries]
        await self.archive.change({}, keys)
        named: set[str] = set()
        await self.each(key_of("game"), lambda _, text: named.update(pages_in(text)))
        for game_id in self.saved.ids():
            named.update(pages_in(self.store.read(key_of("game", game_id)) or ""))
        pages = await self.archive.names(key_of("page"))
        await self.archive.change({}, [page for page in pages if page not in named])
        await self._archive({key_of("summary", each["id"]): text_of(each) for each in summaries})
        for key in keys:
            self.store.remove(key)
        self._drop_unnamed_pages()

    async def _archive(self, texts: dict[str, str]) -> None:
        """Put records in the archive. Raises OSError if it refuses them."""
        if texts:
            await self.archive.change(texts, [])
        if any(kind_of(key) == "summary" for key in texts):
            self._mark_archive_as_used()

    def _mark_archive_as_used(self) -> None:
        if not (self.has_used_archive or self.store.frozen):
            self.store.save(ARCHIVE_MARK, {})

    async def _rebuild_summary(self, game_id: str, found: "dict[str, Record]") -> None:
        """Work out an archived game's summary again, for `found` and for the archive.

        If the game cannot be read either, both stay as they are, and the player is told.
        """
        key = key_of("game", game_id)
        texts = await self.archive.get([key])
        try:
            found[game_id] = records.summary_of(game_in(key, texts[key]))
        except UNREADABLE:
            if game_id not in found and self.store.read(key) is None:
                self.store.tell(DAMAGED)
            return
        try:
            await self._archive({key_of("summary", game_id): text_of(found[game_id])})
        except OSError:
            pass  # A full archive can still be read, and the summary is rebuilt next time too.

    async def _recent_games(self, prefix: str = "") -> list[Game]:
        """The games in the store whose ids have this prefix, newest first."""
        games = []
        for number, game_id in enumerate(self.saved.ids(prefix), 1):
            games.append(self.saved.read(game_id))
            if number % 3 == 0:
                await self.pause()
        return sorted([g for g in games if g is not None], key=lambda game: (-game.saved, game.id))

    def _drop_unnamed_pages(self) -> None:
        """Remove from the store each page that no record in it names."""
        holders = self.store.names(key_of("game")) + self.store.names("damaged:")
        named = " ".join([self.store.read(key) or "" for key in holders])
        for key in self.store.names(key_of("page")):
            if name_in(key).lstrip(MARK) not in named:
                self.store.remove(key)
