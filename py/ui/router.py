"""From the address to what is on the board.

Each entry in the browser's history holds the id of the game it shows. So a reload, Back and
Forward resume a game, while opening the same address afresh starts it from its link.
"""

from pyscript import document, window

from py2048.game.game import EDIT, LINK, OWN, PUZZLE, REPLAY, Game
from py2048.game.links import Link, LinkError, play_address, read_address
from py2048.game.shelf import fresh_seed
from ui import messages
from ui.dom import by_id, mark_current, on

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ui.app import App
    from ui.parts import View


class Router:
    def __init__(self, app: "App", on_shown: "Callable[[], None]") -> None:
        self._app = app
        self._on_shown = on_shown
        self.view_name = "play"
        self.view: View | None = None
        self._settled = ("", "")  # the address and game id last shown whole
        self._turn = 0
        self._refused = False  # whether the alert on show is about a link
        on(window, "popstate", lambda _: self._address_changed())

    def home(self) -> None:
        """Back to the player's own game."""
        self.go("")

    def go(self, address: str, game_id: str = "") -> None:
        if (address, game_id) != self._settled or address != window.location.hash:
            self._write("pushState", address, game_id)
        self.route()

    def visit(self, game: Game, address: str) -> None:
        """Show a game in place of the player's own."""
        self._app.shelf.save(game)
        self.go(address, game.id)
        window.scrollTo(0, 0)

    def arrive(self, game: Game, address: str = "") -> None:
        """Show the game that the address has turned out to mean, under a better one if given."""
        self._app.shelf.save(game)
        self._write("replaceState", address or window.location.hash, game.id)
        self.route()

    def rename(self, address: str) -> None:
        """Change the address of what is shown."""
        self._settled = (address, "")
        self._write("replaceState", address, "")

    def refuse(self, reason: str) -> None:
        """Give up on the address, and go back to what was shown before."""
        messages.alert(f"That link cannot be opened: {reason.rstrip('.')}.")
        self._refused = False
        self._go_back()
        self._refused = True

    def wait(self, kind: str, size: int, title: str) -> None:
        """Show an empty board while a view works out its game."""
        self._app.play.show(Game(self._app.store, kind, size, None, (0,) * (size * size)))
        self.set_title(title)

    def set_title(self, title: str) -> None:
        by_id("visit").hidden = not title
        by_id("visit-title").textContent = title
        document.title = f"{title} · py2048" if title else "py2048"

    def route(self) -> None:
        if self._refused:
            self._refused = False
            messages.dismiss()
        address, game_id = window.location.hash, window.history.state
        game = self._app.shelf.open(game_id) if game_id and isinstance(game_id, str) else None
        if game is not None:
            self._switch(game.kind if game.kind in (REPLAY, PUZZLE) else "play", game, None)
            return
        try:
            decoded = window.py2048.attempt("decodeURIComponent", address)
            link = read_address(address if decoded is False else decoded)
        except LinkError as error:
            self.refuse(str(error))
            return
        if link is None:
            self._switch("play", self._app.shelf.own_game(self._app.settings["size"]), None)
        elif link.view == "play":
            seed = fresh_seed() if link.seed is None else link.seed
            game = Game(self._app.store, LINK, link.size, seed if link.spawns else None, link.cells)
            self.arrive(game)
        else:
            self._switch(link.view, None, link)

    def play_from(self, cells: tuple[int, ...], spawns: bool) -> None:
        self.play(Game(self._app.store, LINK, 4, fresh_seed() if spawns else None, cells))

    def play(self, game: Game) -> None:
        """Visit a game to play, under the address of its start."""
        self.visit(game, play_address(game.size, game.seed, game.cells))
        self._app.play.board.focus()

    def _address_changed(self) -> None:
        if window.history.state is None and window.location.hash == self._settled[0]:
            self._write("replaceState", *self._settled)  # the same link again: carry on with it
        self.route()

    def _go_back(self) -> None:
        settled, self._settled = self._settled, ("", "")
        self._write("replaceState", *settled)
        self.route()

    def _write(self, method: str, address: str, game_id: str) -> None:
        url = window.location.href.partition("#")[0] + address
        window.py2048.attempt(f"history.{method}", game_id, "", url)

    def _switch(self, name: str, game: "Game | None", link: "Link | None") -> None:
        self._turn += 1
        turn = self._turn

        def show(view: "View | None") -> None:
            if turn != self._turn:
                return
            if view is None and name != "play":
                self._go_back()
                return
            if self.view is not None:
                self.view.leave()
            self.view, self.view_name = view, name
            document.documentElement.dataset.view = name
            tab = by_id(f"to-{name}" if name in (PUZZLE, "lab") else "to-play")
            mark_current(tab.parentNode, tab)
            if game is not None or name in (EDIT, "lab"):
                game_id = "" if game is None or game.kind == OWN else game.id
                self._settled = (window.location.hash, game_id)
            self.set_title("" if game is None else _title(game))
            if game is not None:
                self._app.play.show(game)
                if view is not None:
                    view.enter()
            elif view is not None and link is not None:
                if name == "lab":
                    self.wait(EDIT, 4, "")
                view.open(link)
            self._on_shown()

        if name == "play":
            show(None)
        else:
            self._app.parts.use(name, show)


def _title(game: Game) -> str:
    if game.kind != LINK:
        return ""
    if game.seed is None:
        return "No new tiles"
    return f"Seed {game.seed}" if game.cells is None else "Custom start"
