"""The menu's dialogs and what their controls do."""

from pyscript import document, window

from py2048.game import backup
from py2048.game.links import grid_address
from ui import files, messages, sharing
from ui.dom import by_id, enable, on
from ui.menu import history

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ui.app import App


class Menu:
    def __init__(self, app: "App") -> None:
        self._app = app
        on(by_id("menu-size"), "change", lambda event: app.use_size(int(event.target.value)))
        on(by_id("menu-theme"), "change", lambda e: app.change_settings(theme=e.target.value))
        on(by_id("menu-letters"), "change", lambda e: app.change_settings(letters=e.target.checked))
        for dialog in document.querySelectorAll("dialog"):
            on(dialog, "click", self._clicked)

    def open(self) -> None:
        game, settings = self._app.play.game, self._app.settings
        by_id("menu-size").value = str(settings["size"])
        by_id("menu-theme").value = settings["theme"]
        by_id("menu-letters").checked = settings["letters"]
        played = len(game.timeline) > 0
        enable(by_id("menu-replay"), played)
        enable(by_id("menu-review"), played and game.seed is not None)
        enable(by_id("menu-link"), bool(game.id))
        self._show("menu")

    def keys(self) -> None:
        self._show("keys")

    def history(self) -> None:
        history.fill(self._app.shelf)
        self._show("history")

    def close(self) -> None:
        for dialog in document.querySelectorAll("dialog[open]"):
            dialog.close()

    def replay(self) -> None:
        self.close()
        sharing.show_replay(self._app, self._app.play.game, self._app.play.game.cursor)

    def review(self) -> None:
        self.close()
        self._app.do("coach.review")

    def copy_link(self) -> None:
        self.close()
        sharing.copy_replay_link(self._app.play.game)

    def edit(self) -> None:
        self.close()
        self._app.router.go(grid_address("edit", self._app.play.game.position.cells))

    def reopen(self, game_id: str) -> None:
        self.close()
        game = self._app.shelf.peek(game_id)
        if game is None:
            messages.toast("That game is no longer kept.")
        elif game.finished:
            sharing.show_replay(self._app, game, len(game.timeline))
        else:
            game.seek(len(game.timeline))
            self._app.resume(game)

    def export(self) -> None:
        day = window.Date.new().toISOString()[:10]
        files.download(f"py2048-{day}.json", backup.export_all(self._app.store))

    def choose_backup(self) -> None:
        self.close()
        files.choose(backup.MAX_BYTES, self._import, messages.alert)

    def _import(self, text: str) -> None:
        try:
            backup.import_all(self._app.shelf, text)
        except backup.BackupError as error:
            messages.alert(f"Nothing was imported: {error}.")
            return
        self._app.follow_settings()
        self._app.router.home()
        if self._app.store.saving:
            messages.toast("Imported. Any game it replaced is in Past games.")
        else:
            messages.alert("Imported for now, but this browser could not save it. Keep the file.")

    def _show(self, name: str) -> None:
        self.close()
        by_id(name).showModal()

    def _clicked(self, event: "Any") -> None:
        if event.target is event.currentTarget:  # the backdrop: the contents cover all the rest
            self.close()
