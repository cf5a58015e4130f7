"""Past games. The older ones move to the archive, which is far larger but answers only later.

The archive holds the same `game:` and `page:` records as the store, and a `summary:` of each game.
A game that was played leaves the store only once the archive has it.
"""

from py2048.game.game import Game
from py2048.saves import records
from py2048.saves.games import SavedGames
from py2048.saves.store import UNREADABLE, parse, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable
    from typing import Protocol

    from py2048.saves.records import Record

    class Archive(Protocol):
        """Text by key. Any of these may raise OSError."""

        opened: bool  # whether it has ever worked here

        async def get(self, keys: list[str]) -> dict[str, str]: ...
        async def scan(self, prefix: str, after: str, count: int) -> list[list[str]]: ...
        async def change(self, put: dict[str, str], remove: list[str]) -> None: ...


RECENT = 20  # kept in the store: of played games, and of those only looked at
SCANNED = 200  # records at a time
ALWAYS_KEPT = 1000  # games whose moves are the last to be offered for removal


def is_played(game: Game) -> bool:
    return game.mode.played and len(game.timeline) > 0


def archived(game: Game, text: str) -> dict[str, str]:
    """The records that the archive holds for a game, but for its pages."""
    return {"game:" + game.id: text, "summary:" + game.id: text_of(records.summary_of(game))}


class PastGames:
    def __init__(
        self, saved: SavedGames, archive: "Archive", pause: "Callable[[], Awaitable[None]]"
    ) -> None:
        self.saved = saved
        self.store = saved.store
        self.archive = archive
        self.pause = pause  # lets the page draw, and MicroPython collect its garbage

    async def tidy(self, in_use: "Callable[[], str]", recent: int = RECENT) -> None:
        """Move older games to the archive, and drop old replays and games with no moves."""
        if self.store.frozen or len(self.saved.ids()) <= recent:
            return
        older: dict[bool, list[Game]] = {True: [], False: []}
        for game in await self._recent_games():
            older[is_played(game)].append(game)
        for played in (False, True):
            for game in older[played][recent:]:
                key = "game:" + game.id
                text, latest = self.store.read(key), self.saved.read(game.id)
                if text is None or latest is None or is_played(latest) != played:
                    continue
                if played:
                    pages = {page: self.store.read(page) for page in _pages_in(text)}
                    whole = {page: moves for page, moves in pages.items() if moves}
                    whole.update(archived(latest, text))
                    await self.archive.change(whole, [])
                needed = self.saved.in_play() + [in_use()]
                if game.id not in needed and self.store.read(key) == text:
                    self.store.remove(key)
        self._drop_unnamed_pages()

    async def restore(self, game_id: str) -> "Game | None":
        """A game by its id, brought back to the store if it has left. None if it is not kept."""
        key = "game:" + game_id
        try:
            text = self.store.read(key) or (await self.archive.get([key]))[key]
            missing = [page for page in _pages_in(text) if self.store.read(page) is None]
            for name, page in (await self.archive.get(missing) if missing else {}).items():
                self.store.write(name, page)
            if self.store.read(key) is None:
                self.store.write(key, text)
        except (OSError, KeyError):
            pass
        return self.saved.read(game_id)

    async def summaries(self) -> "list[Record]":
        """Of every game played, newest first, each with its `id`."""
        found: dict[str, Record] = {}

        def add(key: str, text: str) -> None:
            try:
                found[key[len("summary:") :]] = records.checked("summary", parse(text))
            except UNREADABLE:
                pass  # it stays where it is, and Export includes it

        try:
            await self.each("summary:", add)
        except OSError:
            pass  # with no archive, every game is still in the store
        for game in await self._recent_games():
            if is_played(game):
                found[game.id] = records.summary_of(game)
        for game_id, summary in found.items():
            summary["id"] = game_id
        return sorted(found.values(), key=lambda summary: (-summary["saved"], summary["id"]))

    async def each(self, prefix: str, visit: "Callable[[str, str], object]") -> None:
        """Call `visit` with the key and text of the archive's records that start so."""
        after = ""
        while entries := await self.archive.scan(prefix, after, SCANNED):
            for after, text in entries:
                visit(after, text)

    async def removable(self) -> "list[Record]":
        """The summaries of the games whose moves would go to make room. No best game is one."""
        whole = set(self.saved.ids())
        try:
            await self.each("game:", lambda key, _: whole.add(key[len("game:") :]))
        except OSError:
            return []  # their summaries would have nowhere to go
        games = [summary for summary in await self.summaries() if summary["id"] in whole]
        best: dict[tuple[int, bool], Record] = {}
        for summary in games:
            group = summary["size"], summary["undone"]
            if summary["ranked"] and summary["score"] >= best.get(group, summary)["score"]:
                best[group] = summary
        spared = self.saved.in_play() + [summary["id"] for summary in best.values()]
        first = ALWAYS_KEPT if len(games) > ALWAYS_KEPT else (len(games) + 1) // 2
        return [summary for summary in games[first:] if summary["id"] not in spared]

    async def remove_moves(self, summaries: "list[Record]") -> None:
        """Keep only the summaries of these games."""
        keys = ["game:" + summary["id"] for summary in summaries]
        await self.archive.change({}, keys)
        named: set[str] = set()
        await self.each("game:", lambda _, text: named.update(_pages_in(text)))
        for game_id in self.saved.ids():
            named.update(_pages_in(self.store.read("game:" + game_id) or ""))
        unnamed: list[str] = []
        await self.each("page:", lambda key, _: None if key in named else unnamed.append(key))
        await self.archive.change({}, unnamed)
        await self.archive.change(
            {"summary:" + each["id"]: text_of(each) for each in summaries}, []
        )
        for key in keys:
            self.store.remove(key)
        self._drop_unnamed_pages()

    async def _recent_games(self) -> list[Game]:
        """Those in the store, newest first."""
        games = []
        for number, game_id in enumerate(self.saved.ids(), 1):
            games.append(self.saved.read(game_id))
            if number % 3 == 0:
                await self.pause()
        return sorted([g for g in games if g is not None], key=lambda game: (-game.saved, game.id))

    def _drop_unnamed_pages(self) -> None:
        holders = self.store.names("game:") + self.store.names("damaged:")
        named = " ".join([self.store.read(key) or "" for key in holders])
        for key in self.store.names("page:"):
            if key[len("page:") :] not in named:
                self.store.remove(key)


def _pages_in(text: str) -> list[str]:
    try:
        return ["page:" + name for name in parse(text)["pages"].split()]
    except UNREADABLE:
        return []
