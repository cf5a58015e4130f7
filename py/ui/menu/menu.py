"""The menu's dialogs and what their controls do."""

import asyncio

from pyscript import window

from py2048.game.links import grid_address
from py2048.game.rules import OFFERED, read_rules
from py2048.saves.records import own_rules
from ui import messages, sharing
from ui.dom import by_id, close_dialogs, enable, on, show_dialog
from ui.sizes import fill_sizes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App


class Menu:
    def __init__(self, app: "App") -> None:
        self._app = app
        on(by_id("menu-size"), "change", lambda e: app.use_rules(read_rules(e.target.value)))
        on(by_id("menu-theme"), "change", lambda e: app.change_settings(theme=e.target.value))
        on(by_id("menu-palette"), "change", lambda e: app.change_settings(palette=e.target.value))
        on(by_id("menu-letters"), "change", lambda e: app.change_settings(letters=e.target.checked))
        on(by_id("menu-warn"), "change", lambda e: app.change_settings(warn=e.target.checked))
        self._dialog = by_id("menu")
        app.play.watchers.append(lambda: self._fill() if self._dialog.open else None)

    def open(self) -> None:
        self._fill()
        show_dialog("menu")

    def keys(self) -> None:
        by_id("keys-tile").textContent = str(self._app.play.game.rules.winning_tile)
        show_dialog("keys")

    def replay(self) -> None:
        close_dialogs()
        sharing.show_replay(self._app, self._app.play.game, self._app.play.game.cursor)

    def review(self) -> None:
        close_dialogs()
        self._app.do("coach.review")

    def copy_link(self) -> None:
        close_dialogs()
        sharing.copy_replay_link(self._app.play.game)

    def share(self) -> None:
        sharing.share_result(self._app.play.game, self._app.saved)

    def edit(self) -> None:
        game = self._app.play.game
        self.go(grid_address("edit", game.rules, game.position.cells))

    def go(self, address: str) -> None:
        close_dialogs()
        self._app.router.open_address(address)

    def keep_offline(self) -> None:
        async def run() -> None:
            messages.toast("Fetching the coach and the Lab…")
            if await window.py2048.keep("everything"):
                messages.clear("offline")
                messages.toast("Everything now works offline.")
            else:
                problem = "Not everything could be kept. That needs a connection, HTTPS, and 25 MB."
                messages.alert(problem, "offline")

        close_dialogs()
        asyncio.create_task(run())

    def _fill(self) -> None:
        """Bring the menu's controls into line with the settings and the game on the board."""
        game, settings = self._app.play.game, self._app.settings
        has_board = self._app.router.layout.board
        fill_sizes(by_id("menu-size"), OFFERED, game.rules if has_board else own_rules(settings))
        for name in ("theme", "palette"):
            by_id(f"menu-{name}").value = settings[name]
        has_keyboard = self._app.keys.was_used or window.matchMedia("(any-hover: hover)").matches
        by_id("menu-letters").parentNode.hidden = not has_keyboard
        by_id("menu-lab").hidden = by_id("to-lab").offsetWidth > 0
        by_id("menu-letters").checked = settings["letters"]
        by_id("menu-warn").checked = settings["warn"]
        # In a game that allows no help, a replay, a review or a link would show the tiles to come.
        open_to_view = has_board and (game.mode.hint or game.over)
        moves = game.cursor if game.mode.played else len(game.timeline)
        if game.awaits_tile:
            moves -= 1
        enable(by_id("menu-replay"), open_to_view and moves > 0)
        enable(by_id("menu-review"), open_to_view and moves > 0 and game.seed is not None)
        enable(by_id("menu-link"), open_to_view and bool(game.id))
