"""All saved data as one file, and merging such a file back in.

Three rules hold. Importing what the player already has changes nothing. One game counts once.
Nothing is left out without a word.
"""

import json

from py2048.game.digest import digest
from py2048.game.rules import OFFERED, Rules, read_rules
from py2048.game.timeline import page_name
from py2048.saves import records
from py2048.saves.branches import branch_id, family_of
from py2048.saves.daily import add_days
from py2048.saves.keys import MARK, key_of, kind_of, name_in
from py2048.saves.merging import Family
from py2048.saves.past import ARCHIVE_MARK, PastGames, game_in, is_played, pages_in, summary_in
from py2048.saves.store import DAMAGE, UNREADABLE, VERSION, NewerError, parse, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from py2048.game.game import Game
    from py2048.saves.records import Record

MAX_BYTES = 200_000_000
NOT_OURS = "it is not a file that Export made, or it is cut short"
NO_ARCHIVE = "your older games cannot be read just now, so it cannot be compared with them"


class BackupError(ValueError):
    """The file cannot be imported. The message says why."""


async def export_all(past: PastGames, write: "Callable[[str], object]") -> bool:
    """Hand `write` the file's text, piece by piece.

    Returns False if the archive could not be read, so that the file may lack older games.
    """
    written = {ARCHIVE_MARK}

    def add(key: str, text: str) -> None:
        kind, name = kind_of(key), name_in(key)
        if key in written or (kind == "summary" and key_of("game", name) in written):
            return
        separator = "," if len(written) > 1 else ""
        write(f"{separator}{json.dumps(key)}:{json.dumps(text)}")
        written.add(key)

    write('{"format":"py2048","version":' + str(VERSION) + ',"records":{')
    for key in past.store.names():
        add(key, past.store.read(key) or "")
    is_whole = True
    try:
        await past.each("", add)  # This goes in the order of the keys: games, then summaries.
    except OSError:
        is_whole = False
    write("}}")
    return is_whole


def check_header(name: object, version: object) -> None:
    """Raise BackupError unless a file with this `format` and `version` can be imported."""
    if isinstance(version, int) and version > VERSION:
        raise BackupError("it is from a newer version of py2048")
    if name != "py2048" or version != VERSION:
        raise BackupError(NOT_OURS)


class Import:
    """Merges a file's records into ours. Call `begin`, then `add` for each batch, then `finish`.

    Afterward, `games` counts the played games that were new or further on than ours, and `known`
    those that we already had. `left_out` has the keys of the damaged records. `kept_settings` says
    that some of the file's settings differ from ours, and were not taken.
    """

    def __init__(self, past: PastGames) -> None:
        self._past = past
        self._saved, self._store = past.saved, past.store
        self.games = self.known = 0
        self.left_out: list[str] = []
        self.kept_settings = False
        self._our_ids: dict[str, list[str]] = {}  # The ids that we had, by family.
        self._copies: dict[str, dict[str, str]] = {}  # The file's records in those families.
        self._their_current: dict[Rules, str] = {}
        self._their_settings: Record = {}
        self._best: dict[object, Game] = {}  # The best new games, by size, undo and help.
        self._new_copies: dict[str, str] = {}  # Our id for each copy taken, by its id in the file.

    async def begin(self) -> None:
        """Find out which games we have. Raises BackupError if some are out of reach."""
        try:
            archived = await self._past.archived_ids()
        except OSError:
            if self._past.has_used_archive:
                raise BackupError(NO_ARCHIVE) from None
            archived = set()
        stored = [name_in(key) for key in self._store.names(key_of("summary"))]
        for game_id in archived.union(self._saved.ids() + stored):
            self._our_ids.setdefault(family_of(game_id), []).append(game_id)

    async def add(self, batch: "list[tuple[str, object]]") -> None:
        """Take in some of the file's records. Copies of games that we have wait for `finish`."""
        new: dict[str, str] = {}
        ours = await self._past.read([key for key, _ in batch if self._is_copy(key)])
        for key, text in batch:
            try:
                if not isinstance(text, str):
                    raise TypeError
                if ours.get(key) == text:
                    self.known += kind_of(key) == "summary" or is_played(game_in(key, text))
                else:
                    self._take(key, text, new)
            except UNREADABLE:
                self.left_out.append(key)
        await self._past.keep(new)

    async def finish(self) -> None:
        """Merge the copies of games that we had, and choose the games in play and the settings."""
        for family in sorted(self._copies):
            await self._merge_family(self._our_ids[family], self._copies[family])
            await self._past.pause()
        for game in self._best.values():
            self._saved.count_for_best(game)
        for rules, game_id in self._their_current.items():
            if game_id in self._new_copies or family_of(game_id) not in self._our_ids:
                await self._put_in_play(rules, self._new_copies.get(game_id, game_id))
        for game_id in self._saved.ids():
            await self._past.restore(game_id)  # Its pages may have gone to the archive.
        self._merge_settings()

    def _merge_settings(self) -> None:
        """Add the lessons passed, and take the file's choice wherever the player has made none.

        Blunder warnings are never taken, since they would make the game in play assisted.
        """
        ours, chosen = self._store.settings(), list(self._store.chosen_settings())
        chosen.append("warn")
        if "size" in chosen or "rules" in chosen:  # These two make one choice.
            chosen += ["size", "rules"]
        theirs = dict(self._their_settings)
        passed = ours["lessons"].split()
        new_lessons = [name for name in theirs.pop("lessons", "").split() if name not in passed]
        differing = [name for name in theirs if theirs[name] != ours.get(name)]
        changes = {name: theirs[name] for name in differing if name not in chosen}
        self.kept_settings = len(changes) < len(differing)
        if new_lessons:
            changes["lessons"] = " ".join(passed + new_lessons)
        if changes:
            self._store.change_settings(changes)

    def _is_copy(self, key: str) -> bool:
        """Whether this is the key of a game or a summary in a family that we already had."""
        kind, name = kind_of(key), name_in(key)
        return kind in ("game", "summary") and family_of(name) in self._our_ids

    def _take(self, key: str, text: str, new: dict[str, str]) -> None:
        """Check one record, and save it or add it to the `new` records that are to be kept."""
        kind, name = kind_of(key), name_in(key)
        if kind == "game":
            game = game_in(key, text)
        elif kind == "summary":
            summary_in(text)
        elif kind != "page":
            self._take_small_record(key, text)
            return
        elif page_name(text) != name.lstrip(MARK):
            raise ValueError
        elif self._store.read(key) not in (None, text):  # Our copy of the page is damaged.
            self._store.write(key, text)
        if self._is_copy(key):
            self._copies.setdefault(family_of(name), {})[key] = text
        elif kind == "game":
            self._count_as_new(game)
            self._add_game(game, text, new)
        else:
            self.games += kind == "summary"
            new[key] = text

    def _take_small_record(self, key: str, text: str) -> None:
        """Merge a record that is not part of a game."""
        kind, name = kind_of(key), name_in(key)
        record = {} if kind == "damaged" else records.checked(kind, parse(text))
        if kind == "current" and read_rules(name) not in OFFERED:
            raise ValueError
        if kind == "best":
            self._saved.raise_best(read_rules(name), record)
        elif kind == "days":
            add_days(self._store, record)
        elif kind == "current":
            self._their_current[read_rules(name)] = record["game"]
        elif kind == "settings":
            self._their_settings = parse(text)  # Unlike `record`, this has no defaults.
        elif kind == "bot":
            self._add_bot(key, text)
        else:
            self._store.write(key, text)

    def _add_bot(self, key: str, text: str) -> None:
        """A different bot of ours with the same name stays, under that name and a suffix."""
        namesakes = [key] + self._store.names(key + "-")
        if any(_says_the_same(self._store.read(name), text) for name in namesakes):
            return
        ours = self._store.read(key)
        if ours is not None:
            self._store.write(f"{key}-{digest(ours, 4)}", ours)
        self._store.write(key, text)

    def _count_as_new(self, game: "Game") -> None:
        self.games += is_played(game)
        group = game.rules, game.undone, game.helped
        if game.competes and game.position.score >= self._best.get(group, game).position.score:
            self._best[group] = game

    def _add_game(self, game: "Game", text: str, new: dict[str, str]) -> None:
        """A played game goes to the archive, by way of `new`. Any other goes to the store."""
        if is_played(game):
            new[key_of("game", game.id)] = text
            new[key_of("summary", game.id)] = text_of(records.summary_of(game))
        else:
            self._store.write(key_of("game", game.id), text)

    async def _merge_family(self, our_ids: list[str], theirs: dict[str, str]) -> None:
        """Merge the file's records of one family with the copies that we had."""
        ours = await self._past.read([key_of("game", game_id) for game_id in our_ids])
        texts = list(ours.values()) + list(theirs.values())
        pages = await self._past.read([page for text in texts for page in pages_in(text)])
        family = Family(self._whole_games(ours, pages), our_ids)
        new: dict[str, str] = {}
        for key in sorted(theirs):
            kind, name = kind_of(key), name_in(key)
            if kind == "summary":
                await self._merge_summary(name, theirs[key], our_ids, new)
                continue
            game = game_in(key, theirs[key], pages)
            if key not in ours and await self._moves_in_our_copy(name) <= game.cursor:
                family.release_id(name)  # We had at most a summary, and this is its game.
            if family.merge(game):
                self._new_copies[name] = game.id
                self._count_as_new(game)
            else:
                self.known += is_played(game)
        for game in family.changed.values():
            key, text = key_of("game", game.id), text_of(records.write_game(game))
            if self._store.read(key) is not None:
                self._store.write(key, text)
            self._add_game(game, text, new)
            new.update({page: pages[page] for page in pages_in(text) if page in pages})
        await self._past.keep(new)

    def _whole_games(self, texts: dict[str, str], pages: dict[str, str]) -> "list[Game]":
        """The games in these records of ours. A damaged one is put aside, and out of `texts`."""
        games = []
        for key, text in list(texts.items()):
            try:
                games.append(game_in(key, text, pages))
            except NewerError:
                continue
            except DAMAGE:
                self._store.put_aside(key, texts.pop(key))
        return games

    async def _merge_summary(
        self, game_id: str, text: str, our_ids: list[str], new: dict[str, str]
    ) -> None:
        """Keep the summary of a game whose moves were removed, if it goes further than ours."""
        moves = summary_in(text)["moves"]
        if game_id in our_ids and await self._moves_in_our_copy(game_id) < moves:
            game_id = branch_id(game_id, text)
        if game_id in our_ids:
            self.known += 1
        else:
            self.games += 1
            new[key_of("summary", game_id)] = text

    async def _moves_in_our_copy(self, game_id: str) -> int:
        """How many moves our copy of a game has, by the game itself or else by its summary."""
        keys = [key_of("game", game_id), key_of("summary", game_id)]
        ours = await self._past.read(keys)
        try:
            if keys[0] in ours:
                return len(game_in(keys[0], ours[keys[0]]).timeline)
            return int(summary_in(ours[keys[1]])["moves"])
        except UNREADABLE:
            return 0

    async def _put_in_play(self, rules: Rules, game_id: str) -> None:
        """Let the file's game take the board, unless ours is a later course of the same game.

        A game with no moves never displaces one that has some.
        """
        theirs = await self._past.restore(game_id)
        if theirs is None or theirs.rules != rules or not theirs.mode.own:
            return
        ours = self._saved.read(self._saved.in_play()[OFFERED.index(rules)])
        if ours is not None and is_played(ours):
            is_same_game = family_of(ours.id) == family_of(game_id)
            if not is_played(theirs) or (is_same_game and ours.saved >= theirs.saved):
                return
        self._store.save(f"current:{rules}", {"game": game_id})


def _says_the_same(ours: "str | None", theirs: str) -> bool:
    """Whether two records have the same fields, in whatever order."""
    try:
        return ours is not None and json.loads(ours) == json.loads(theirs)
    except ValueError:
        return False
