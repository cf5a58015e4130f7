"""The intents that need the archive. Each runs as a task, since the archive answers only later."""

import asyncio

from pyscript import window

from py2048.game.rules import OFFERED
from py2048.game.words import count
from py2048.saves.past import RECENT, PastGames, is_played
from py2048.saves.records import as_listed, rules_in
from ui import messages, sharing
from ui.dom import by_id, close_dialogs, enable, on, show_dialog
from ui.past import history, statistics, transfer
from ui.past.archive import BrowserArchive
from ui.past.habits import HabitCharts
from ui.play import NOT_KEPT
from ui.sizes import fill_sizes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from py2048.game.game import Game
    from py2048.saves.records import Record
    from ui.app import App

# Firefox passes a request for lasting storage on to the player, so it waits for this many moves.
MIN_MOVES_WORTH_KEEPING = 100


async def _pause() -> None:
    """Let the browser have a turn. `asyncio.sleep` would stall if the clock were put back."""
    await window.Promise.new(lambda resolve, _: window.setTimeout(resolve, 0))


class Past:
    def __init__(self, app: "App") -> None:
        self._app = app
        self.games = PastGames(app.saved, BrowserArchive(), _pause)
        self._tidying = self._asked_to_persist = False
        self._summaries: list[Record] = []
        self._removable: list[Record] = []
        self._listed = 0
        self._habits = HabitCharts(self.games)
        on(by_id("history-order"), "change", lambda _: self._list(history.PAGE))
        on(by_id("statistics-size"), "change", lambda _: self._fill_statistics())
        app.play.watchers.append(self._ask_to_persist)
        self._ask_to_persist()

    def tidy(self) -> None:
        async def run() -> None:
            await self._move_to_archive()
            self._tidying = False

        if not self._tidying:
            self._tidying = True
            asyncio.create_task(run())

    def restore(self, game_id: str, then: "Callable[[Game | None], object]") -> None:
        async def run() -> None:
            then(await self.games.restore(game_id))

        asyncio.create_task(run())

    def history(self) -> None:
        self._show("history", lambda: self._list(history.PAGE))

    def more(self) -> None:
        first_new = self._listed
        self._list(first_new + history.PAGE)
        by_id("history-list").children.item(first_new).firstElementChild.focus()

    def statistics(self) -> None:
        def fill() -> None:
            played = {summary["size"]: summary for summary in self._summaries}
            sizes = list(OFFERED) + [rules_in(summary) for summary in played.values()]
            fill_sizes(by_id("statistics-size"), sizes, self._app.play.game.rules)
            self._fill_statistics()

        self._show("statistics", fill)

    def reopen(self, game_id: str) -> None:
        def found(game: "Game | None") -> None:
            close_dialogs()
            if game is None:
                messages.toast(NOT_KEPT)
                return
            listed = as_listed(game)
            if listed.finished and listed.mode.ends:
                sharing.show_replay(self._app, listed, listed.cursor)
            else:
                game.seek(listed.cursor)
                self._app.saved.amend(game)
                self._app.resume(game)

        self._app.play.find(game_id, found)

    def export(self) -> None:
        asyncio.create_task(transfer.export(self.games))

    def choose_backup(self) -> None:
        close_dialogs()
        transfer.choose_backup(self._app, self.games)

    def show_room(self) -> None:
        """Say what would have to go for saving to work again.

        While the archive takes games, the store is full of something else, and no removal helps.
        """

        async def run() -> None:
            archive_has_room = await self._move_to_archive()
            self._removable = games = [] if archive_has_room else await self.games.removable()
            by_id("room-plan").textContent = (
                f"Make room removes the moves of your {count(len(games), 'oldest game')}, up to "
                f"{history.day_of(games[0])}. Their scores stay, and your best games stay whole."
                if games
                else "There are no older games whose removal would help."
            )
            enable(by_id("room-make"), bool(games))
            show_dialog("room")

        asyncio.create_task(run())

    def make_room(self) -> None:
        async def run() -> None:
            try:
                await self.games.remove_moves(self._removable)
            except OSError:
                messages.alert("This browser would not make room. Export your data.", "saving")
            self.tidy()

        close_dialogs()
        asyncio.create_task(run())

    async def _move_to_archive(self) -> bool:
        """Move the older games, or all if the store is full. False if the archive refuses one."""
        recent = RECENT if self._app.store.saving else 0
        try:
            await self.games.tidy(lambda: self._app.play.game.id, recent)
        except OSError:
            return False  # The games stay in the store, which says so if it fills up.
        return True

    def _show(self, dialog: str, fill: "Callable[[], None]") -> None:
        async def run() -> None:
            self._summaries = [each for each in await self.games.summaries() if each["moves"]]
            fill()
            by_id(f"{dialog}-partial").hidden = not (
                self.games.archive_failed and self.games.has_used_archive
            )
            show_dialog(dialog)

        asyncio.create_task(run())

    def _fill_statistics(self) -> None:
        statistics.fill(self._app, self._summaries, self._habits)

    def _list(self, length: int) -> None:
        self._listed = length
        history.fill(self._summaries, self._app.saved.in_play(), length)

    def _ask_to_persist(self) -> None:
        """Ask the browser, once, not to clear the site's storage when it wants the space."""
        game = self._app.play.game
        worth_keeping = game.cursor >= MIN_MOVES_WORTH_KEEPING or game.finished
        if not self._asked_to_persist and worth_keeping and is_played(game):
            self._asked_to_persist = True
            window.py2048.attempt("navigator.storage.persist")
