"""The menu's dialogs and what their controls do."""

import asyncio

from pyscript import window

from py2048.game.links import grid_address
from py2048.game.rules import OFFERED, read_rules
from py2048.saves.records import own_rules
from ui import messages, sharing
from ui.dom import Panel, by_id, close_dialogs, on, show_dialog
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
        self._dialog, self._panel = by_id("menu"), Panel()
        app.play.watchers.append(lambda: self._render() if self._dialog.open else None)

    def open(self) -> None:
        self._render()
        for group in self._dialog.querySelectorAll("details"):
            group.open = False
        show_dialog("menu")

    def keys(self) -> None:
        by_id("keys-tile").textContent = str(self._app.play.game.rules.winning_tile)
        show_dialog("keys")

    def autoplay(self) -> None:
        close_dialogs()
        self._app.play.board.focus()
        self._app.do("coach.autoplay")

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

    def _render(self) -> None:
        """Write the menu from the settings and the game on the board."""
        game, settings = self._app.play.game, self._app.settings
        has_board = self._app.router.layout.board
        fill_sizes(by_id("menu-size"), OFFERED, game.rules if has_board else own_rules(settings))
        for name in ("theme", "palette"):
            by_id(f"menu-{name}").value = settings[name]
        for name in ("letters", "warn"):
            by_id(f"menu-{name}").checked = settings[name]
        has_keyboard = self._app.keys.was_used or window.matchMedia("(any-hover: hover)").matches
        has_spawns = game.seed is not None
        moves = (game.cursor if game.mode.played else len(game.timeline)) - game.awaits_tile
        self._panel.render(
            shown={
                # In a game that allows no help, these would show the tiles to come.
                "menu-game": has_board and bool(game.id) and (game.mode.hint or game.over),
                # In an assisted game, Autoplay is beside Hint.
                "menu-autoplay": game.mode.autoplay and has_spawns and not game.helped,
                "menu-review": has_spawns,
                "menu-lab": not by_id("to-lab").offsetWidth,
                "menu-keyboard": has_keyboard,
            },
            enabled={
                "menu-autoplay": not game.over,
                "menu-review": moves > 0,
                "menu-replay": moves > 0,
            },
        )
