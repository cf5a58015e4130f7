"""The player's saved games: one in play for each size, the best scores, and those put away."""

import random
import time

from py2048.game import records
from py2048.game.game import LINK, OWN, REPLAY, Game
from py2048.game.grid import SIZES
from py2048.game.store import Store, kind_of

KEPT = 20  # of each: own games, linked games, puzzles, and those only looked at
WORTH_RESCUING = 30  # moves


def fresh_seed() -> int:
    return random.getrandbits(30)


class Shelf:
    """Every read goes to the store, so tabs that share one see each other's changes."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._seen = ("", "")  # the id and text of the game this tab last read or wrote

    def own_game(self, size: int) -> Game:
        """The player's game in play at this size, started now if there is none."""
        game = self.open(self._current_id(size))
        if game is None or game.size != size:
            game = Game(self.store, OWN, size, fresh_seed())
            self.make_current(game)
        return game

    def make_current(self, game: Game) -> None:
        self.save(game)
        self.store.save(f"current:{game.size}", {"game": game.id})

    def open(self, game_id: str) -> "Game | None":
        game = self.peek(game_id)
        if game is not None:
            self._seen = (game_id, self.store.read("game:" + game_id) or "")
        return game

    def peek(self, game_id: str) -> "Game | None":
        """Read a game that is not going on the board."""
        game = self.store.load("game:" + game_id, lambda r: records.read_game(r, self.store))
        if game is not None:
            game.id = game_id
        return game

    def save(self, game: Game) -> None:
        """Save the game on the board, and its score if that is the best."""
        text = self.put_away(game)
        self._seen = (game.id, text)
        if game.ranked:
            self.raise_best(game.size, game.position.score)

    def put_away(self, game: Game) -> str:
        """Save any game, dated now, so that it is the last to be pruned. Returns its record."""
        first_time = not game.id
        if first_time:
            game.id = f"{fresh_seed():08x}{fresh_seed():08x}"
        record = records.write_game(game, int(time.time() * 1000))
        text = self.store.save("game:" + game.id, record)
        if first_time:
            self._prune()
        return text

    def rescue_future(self, game: Game) -> bool:
        """A move is about to drop what was undone. If that is much, put a whole copy away."""
        if game.kind not in (OWN, LINK) or len(game.timeline) - game.cursor < WORTH_RESCUING:
            return False
        copy = game.fork(self.store, game.kind)
        copy.seek(len(copy.timeline))
        copy.kept_going, copy.undone, copy.helped = game.kept_going, game.undone, game.helped
        self.put_away(copy)
        return True

    def changed_elsewhere(self, game: Game) -> "Game | None":
        """If another tab has moved this game on, or replaced it: the game as it now stands."""
        game_id = (game.kind == OWN and self._current_id(game.size)) or game.id
        text = self.store.read("game:" + game_id)
        return None if text is None or (game_id, text) == self._seen else self.open(game_id)

    def best(self, size: int) -> int:
        return self.store.load(f"best:{size}", records.read_best) or 0

    def raise_best(self, size: int, score: int) -> None:
        if score > self.best(size):
            self.store.save(f"best:{size}", {"score": score})

    def in_play(self) -> list[str]:
        return [self._current_id(size) for size in SIZES]

    def listing(self) -> list[tuple[str, int]]:
        """The id and time of saving of every game, newest first."""
        ids = [key[len("game:") :] for key in self.store.names("game:")]
        times = [(i, self.store.load("game:" + i, lambda r: int(r["saved"]))) for i in ids]
        kept = [(i, saved) for i, saved in times if saved is not None]
        return sorted(kept, key=lambda entry: (-entry[1], entry[0]))

    def _current_id(self, size: int) -> str:
        return self.store.load(f"current:{size}", records.read_current) or ""

    def _prune(self) -> None:
        """Drop the oldest games past KEPT, then the pages that no record names."""
        counts: dict[str | None, int] = {}
        in_play = self.in_play()
        for game_id, _ in self.listing():
            if game_id in in_play:
                continue
            pile = self.store.load("game:" + game_id, _pile)
            counts[pile] = counts.get(pile, 0) + 1
            if counts[pile] > KEPT:
                self.store.remove("game:" + game_id)
        keys = self.store.names()
        holders = [self.store.read(key) for key in keys if kind_of(key) in ("game", "damaged")]
        named = " ".join([text or "" for text in holders])
        for key in keys:
            if kind_of(key) == "page" and key[len("page:") :] not in named:
                self.store.remove(key)


def _pile(record: "records.Record") -> str:
    if record["kind"] == REPLAY or not (record["pages"] or record["tail"]):
        return "looked at"
    return str(record["kind"])
