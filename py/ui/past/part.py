"""The intents that need the archive. Each runs as a task, since the archive answers only later."""

import asyncio

from pyscript import document, window

from py2048.game.rules import OFFERED, read_rules
from py2048.game.words import count
from py2048.saves.past import RECENT, PastGames, is_played
from py2048.saves.records import as_listed, rules_in
from ui import messages, sharing
from ui.dom import Panel, Timer, by_id, close_dialogs, on, show_dialog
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
        self._listed = 0  # Past games lists this many.
        self._panel = Panel()
        self._catch_up = Timer(self._read_again)
        on(window, "storage", lambda _: self._catch_up.start(500))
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
        self._listed = history.PAGE
        self._show("history")

    def more(self) -> None:
        first_new = self._listed
        self._list(first_new + history.PAGE)
        by_id("history-list").children.item(first_new).firstElementChild.focus()

    def statistics(self) -> None:
        self._show("statistics")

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
            self._removable = [] if archive_has_room else await self.games.removable()
            self._render()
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

    def _show(self, dialog: str) -> None:
        """Read the games, and then show "history" or "statistics", or bring it up to date."""

        async def run() -> None:
            self._summaries = await self.games.summaries()
            self._render()
            if dialog == "statistics":
                self._fill_statistics()
            if not was_open:
                show_dialog(dialog)

        was_open = by_id(dialog).open
        if not was_open:
            by_id("statistics-size").value = ""
        asyncio.create_task(run())

    def _read_again(self) -> None:
        """Another tab has saved something, which an open list or chart must show."""
        dialog = document.querySelector("#history[open], #statistics[open]")
        if dialog is not None:
            self._show(dialog.id)

    def _fill_statistics(self) -> None:
        """Draw Statistics for the size that is chosen in it, or else for that of the board."""
        select = by_id("statistics-size")
        played = {summary["size"]: summary for summary in self._summaries}
        sizes = list(OFFERED) + [rules_in(summary) for summary in played.values()]
        chosen = read_rules(select.value) if select.value else self._app.play.game.rules
        fill_sizes(select, sizes, chosen)
        statistics.fill(self._app, self._summaries, self._habits)

    def _list(self, length: int) -> None:
        self._listed = length
        self._render()

    def _render(self) -> None:
        games, oldest = [each for each in self._summaries if each["moves"]], self._removable
        is_partial = self.games.archive_failed and self.games.has_used_archive
        note = "Your games appear here as you play them."
        if games:
            note = f"{count(len(games), 'game')}. Choose one to replay it, or to carry on."
        plan = "There are no older games whose removal would help."
        if oldest:
            plan = (
                f"Make room removes the moves of your {count(len(oldest), 'oldest game')}, up to "
                f"{history.day_of(oldest[0])}. Their scores stay, and your best games stay whole."
            )
        in_play, order = self._app.saved.in_play(), by_id("history-order").value
        self._panel.render(
            shown={
                "history-partial": is_partial,
                "statistics-partial": is_partial,
                "history-more": len(games) > self._listed,
            },
            enabled={"room-make": bool(oldest)},
            text={"history-note": note, "room-plan": plan},
            html={"history-list": history.items(games, in_play, order, self._listed)},
        )

    def _ask_to_persist(self) -> None:
        """Ask the browser, once, not to clear the site's storage when it wants the space."""
        game = self._app.play.game
        worth_keeping = game.cursor >= MIN_MOVES_WORTH_KEEPING or game.finished
        if not self._asked_to_persist and worth_keeping and is_played(game):
            self._asked_to_persist = True
            window.py2048.attempt("navigator.storage.persist")
