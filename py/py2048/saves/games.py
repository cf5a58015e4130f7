"""The recent games, which are read at once: one in play for each size, and the best scores."""

import random
import time

from py2048.game.game import Game
from py2048.game.modes import OWN
from py2048.game.rules import OFFERED, Rules
from py2048.saves import records
from py2048.saves.branches import branch_id
from py2048.saves.keys import key_of, mark_of, name_in, page_key
from py2048.saves.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from py2048.saves.records import Record

    T = TypeVar("T")

_BEST_SCORES = ("score", "without_undo", "assisted")


def fresh_seed() -> int:
    """A random seed for a new game."""
    return random.getrandbits(30)


class SavedGames:
    """The games in the store. Nothing is cached, so tabs see each other's changes."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._seen = ("", "")  # The id and text of the game that this tab last opened or saved.

    def own_game(self, rules: Rules) -> Game:
        """The player's game in play with these rules, started now if there is none."""
        game = self.open(self._current_id(rules))
        if game is None or game.rules != rules:
            game = Game(OWN, rules, fresh_seed())
            self.make_current(game)
        return game

    def make_current(self, game: Game) -> None:
        """Save a game as the player's game in play at its size."""
        self.save(game)
        self.store.save(f"current:{game.rules}", {"game": game.id})

    def open(self, game_id: str) -> "Game | None":
        """Read the game that is going on the board."""
        game = self.read(game_id)
        if game is not None:
            self._seen = (game_id, self.store.read(key_of("game", game_id)) or "")
        return game

    def read(self, game_id: str) -> "Game | None":
        """The game with this id, or None if the store has no such game that can be read."""
        game = self.store.load(
            key_of("game", game_id), lambda r: records.read_game(r, self.store.read)
        )
        if game is not None:
            game.id = game_id
        return game

    def save(self, game: Game) -> None:
        """Save the game on the board, and its score if that is the best."""
        text = self.write(game)
        self._seen = (game.id, text)
        self.count_for_best(game)

    def count_for_best(self, game: Game) -> None:
        """Raise the best scores of the game's size, if the game counts and has beaten them."""
        score = game.position.score
        if game.ranked:
            scores = {"score": score, "without_undo": 0 if game.undone else score, "game": game.id}
            self.raise_best(game.rules, scores)
        elif game.competes:
            self.raise_best(game.rules, {"assisted": score})

    def write(self, game: Game) -> str:
        """Save any game, dated now. Returns its record's text."""
        game.id = game.id or f"{mark_of(game.rules)}{fresh_seed():08x}{fresh_seed():08x}"
        game.saved = int(time.time() * 1000)
        rules = game.rules
        pages = game.timeline.take_new_pages(lambda name: self.store.read(page_key(rules, name)))
        for name, page in pages.items():
            self.store.write(page_key(rules, name), page)
        return self.store.save(key_of("game", game.id), records.write_game(game))

    def amend(self, game: Game) -> None:
        """Save a change to the notes of a saved game, which keeps its date."""
        text = self.store.save(key_of("game", game.id), records.write_game(game))
        if game.id == self._seen[0]:
            self._seen = (game.id, text)

    def change(self, game: Game, step: "Callable[[Game], T]") -> "tuple[T, bool]":
        """Take a step in a game, and if that drops many undone moves, save them as a branch.

        Returns the step's result, and whether a branch was saved.
        """
        has_many = game.mode.ends and len(game.timeline) - game.cursor >= records.MIN_UNDONE_KEPT
        branch = game.at_end() if has_many else None
        result = step(game)
        if branch is None or game.cursor < len(game.timeline):
            return result, False
        branch.id = branch_id(game.id, " ".join(branch.timeline.tail))
        self.write(branch)
        return result, True

    def changed_elsewhere(self, game: Game) -> "Game | None":
        """The game as another tab has left it, or None if no tab has changed or replaced it."""
        game_id = (game.mode.own and self._current_id(game.rules)) or game.id
        text = self.store.read(key_of("game", game_id))
        return None if text is None or (game_id, text) == self._seen else self.open(game_id)

    def best(self, rules: Rules) -> "Record":
        """The `best` record of a size."""
        return self.store.load(f"best:{rules}", dict) or records.checked("best", {"score": 0})

    def raise_best(self, rules: Rules, scores: "Record") -> None:
        """Raise each best score of a size that `scores`, part of a `best` record, has beaten."""
        best = self.best(rules)
        beaten = [name for name in _BEST_SCORES if scores.get(name, 0) > best[name]]
        if beaten:
            best.update({name: scores[name] for name in beaten})
            if "score" in beaten:
                best["game"] = scores["game"]
            self.store.save(f"best:{rules}", best)

    def in_play(self) -> list[str]:
        """The id of the player's own game for each of OFFERED, or "" where there is none."""
        return [self._current_id(rules) for rules in OFFERED]

    def ids(self, prefix: str = "") -> list[str]:
        return [name_in(key) for key in self.store.names(key_of("game", prefix))]

    def mentioning(self, *texts: str) -> list[Game]:
        """The games whose records hold any of these texts, found without reading the others."""
        found = []
        for game_id in self.ids():
            record = self.store.read(key_of("game", game_id)) or ""
            if any(text in record for text in texts) and (game := self.read(game_id)):
                found.append(game)
        return found

    def under_way(self, is_wanted: "Callable[[Game], bool]", mention: str) -> "Game | None":
        """The latest unfinished game that is wanted, of those whose records hold `mention`."""
        games = [game for game in self.mentioning(mention) if is_wanted(game)]
        going = [game for game in games if not game.over or game.tile_in_doubt]
        # A branch may be saved in the same millisecond as its game, whose id is shorter.
        return max(going, key=lambda game: (game.saved, -len(game.id))) if going else None

    def _current_id(self, rules: Rules) -> str:
        return self.store.load(f"current:{rules}", lambda record: str(record["game"])) or ""
