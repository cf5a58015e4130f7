"""What a worker needs in order to play any batch of a run, wherever that worker is."""

import functools
import time
from array import array
from collections.abc import Generator
from dataclasses import dataclass

from py2048.engine.bot import Bot
from py2048.engine.setup import Setup
from py2048.simulation.compiling.backends import Backend
from py2048.simulation.playing.players import CompiledPlayer, InterpretedPlayer, Player
from py2048.simulation.playing.repeating import RemembersError, fingerprint
from py2048.simulation.results.tally import Tally


@dataclass
class Batch:
    """The results of a row of games, of which `first` is the first one's number in the run."""

    first: int
    tally: Tally
    results: "array[int]"
    seconds: float


@dataclass
class Plan:
    """Unless the games are played `in_order`, a batch that changes the bot raises RemembersError.

    If no batch does, each starts from the same bot, and the games are those of a run in order.
    """

    bot: Bot
    backend: Backend
    seed: int
    setup: Setup
    in_order: bool = False

    @functools.cached_property
    def _first_fingerprint(self) -> int | None:
        is_watched = not (self.in_order or self.backend.compiled or self.bot.is_built_in)
        return fingerprint(self.bot) if is_watched else None

    def new_player(self) -> Player:
        """Make a player for this plan's bot. Each thread needs one of its own."""
        if self.backend.compiled is None:
            return InterpretedPlayer(self.bot, self.setup)
        return CompiledPlayer(self.bot, self.setup, self.backend.compiled.for_another_thread())

    def play(self, player: Player, first: int, games: int) -> Generator[int, None, Batch]:
        """Play a batch, often yielding how many moves the games under way have made."""
        before, began = self._first_fingerprint, time.perf_counter()
        results = yield from player.play(self.seed, first, games)
        tally = Tally.of(results, first, player.count)
        batch = Batch(first, tally, results, time.perf_counter() - began)
        if before is not None and fingerprint(self.bot) != before:
            raise RemembersError
        return batch
