"""From the address to what is on the board.

Each entry in the browser's history holds the id of the game it shows. So a reload, Back and
Forward resume a game, while opening the same address afresh starts it from its link, unless it is
a challenge or a followed game that is under way.
"""

from pyscript import document, window

from py2048.game.game import Game
from py2048.game.links import Link, LinkError, grid_address, play_address, read_address
from py2048.game.modes import LINK, Mode
from py2048.game.position import Position
from py2048.game.rules import Rules
from py2048.saves.games import fresh_seed
from py2048.saves.records import own_rules
from ui import messages
from ui.dom import Panel, by_id, mark_current, on, scroll_to_top
from ui.parts import Parts
from ui.play import Play
from ui.views import VIEWS, View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_PLAIN_VIEW = View()
_HIDE = "[data-not~=NAME],[data-only]:not([data-only~=NAME]){display:none!important}"


class Router:
    def __init__(self, play: Play, parts: Parts, on_shown: "Callable[[], None]") -> None:
        self._play = play
        self._saved = play.saved
        self._parts = parts
        self._on_shown = on_shown
        self.layout = VIEWS["play"]
        self.view = _PLAIN_VIEW
        self._shown = ("", "")  # The address and the game's id that were last shown in full.
        self._routes = 0  # Routes are numbered, so that a slow one cannot overtake a later one.
        self._panel = Panel()
        play.watchers.append(self._render_view)
        on(window, "popstate", lambda _: self._address_changed())

    def home(self) -> None:
        """Go back to the player's own game."""
        self.open_address("")

    def open_address(self, address: str, game_id: str = "") -> None:
        """Go to an address, as a new entry in the browser's history."""
        if (address, game_id) != self._shown or address != window.location.hash:
            self._write("pushState", address, game_id)
        self.route()

    def open_game(self, game: Game, address: str = "") -> None:
        """Show a game in place of the player's own, by default under the address of its start."""
        self._save_if_new(game)
        self.open_address(address or address_of(game), game.id)

    def open_position(self, position: Position, spawns: bool) -> None:
        seed = fresh_seed() if spawns else None
        self.open_game(Game(LINK, position.rules, seed, position.cells))
        self._play.board.focus()

    def replace_game(self, game: Game, address: str = "") -> None:
        """Show the game that the address has turned out to mean, under a better one if given."""
        self._save_if_new(game)
        self._write("replaceState", address or window.location.hash, game.id)
        self.route()

    def redirect(self, address: str) -> None:
        """Go to another address, in place of this one in the browser's history."""
        self._write("replaceState", address, "")
        self.route()

    def replace_address(self, address: str, game_id: str = "") -> None:
        """Change the address of what is shown."""
        self._shown = (address, game_id)
        self._write("replaceState", address, game_id)

    def refuse(self, reason: str) -> None:
        """Give up on the address, and go back to what was shown before."""
        self._go_back()
        messages.alert(f"That link cannot be opened: {reason.rstrip('.')}.", "link")

    def show_empty_board(self, mode: Mode, rules: Rules, title: str) -> None:
        """Show a board with no tiles while a view works out its game."""
        self._play.show(Game(mode, rules, None, (0,) * rules.cell_count))
        self.set_title(title)

    def set_title(self, title: str) -> None:
        self._panel.render(shown={"visit": bool(title)}, text={"visit-title": title})
        document.title = f"{title} · py2048" if title else "py2048"

    def route(self) -> None:
        """Show the game that this entry of the history holds, or else what its address says."""
        messages.clear("link")
        self._routes += 1
        number, game_id = self._routes, window.history.state

        def found(game: "Game | None") -> None:
            if number != self._routes:
                return
            game = game and self._saved.open(game.id)
            if game is None:
                self._open_link()
            else:
                self._switch(game.mode.view, game, None)

        if game_id and isinstance(game_id, str):
            self._play.find(game_id, found)
        else:
            self._open_link()

    def _render_view(self) -> None:
        """While one view gives way to another, the game on the board is still the earlier one's."""
        if VIEWS[self._play.game.mode.view] is self.layout:
            self.view.render()

    def _save_if_new(self, game: Game) -> None:
        """Save a game that never was. Saving any other would change its date."""
        if not game.saved:
            self._saved.save(game)

    def _open_link(self) -> None:
        address = window.location.hash
        try:
            decoded = window.py2048.attempt("decodeURIComponent", address)
            link = read_address(address if decoded is False else decoded)
        except LinkError as error:
            self.refuse(str(error))
            return
        if link is None:
            self._switch(
                "play", self._saved.own_game(own_rules(self._saved.store.settings())), None
            )
        elif link.view == "play":
            seed = fresh_seed() if link.seed is None else link.seed
            game = Game(LINK, link.rules, seed if link.spawns else None, link.cells)
            game.beat = link.beat
            self.replace_game(self._challenge_under_way(game) or game)
        else:
            self._switch(link.view, None, link)

    def _challenge_under_way(self, new: Game) -> "Game | None":
        """The player's unfinished attempt, if the new game is a challenge that they have begun."""

        def is_same(game: Game) -> bool:
            is_begun = game.mode.retry and len(game.timeline) > 0
            return is_begun and (address_of(game), game.beat) == (address_of(new), new.beat)

        return self._saved.under_way(is_same, str(new.beat)) if new.beat else None

    def _address_changed(self) -> None:
        """Follow the address. The same link again keeps its game, unless it means today's."""
        address = window.location.hash
        if window.history.state is None and address == self._shown[0] and "?" in address:
            self._write("replaceState", *self._shown)
        self.route()

    def _go_back(self) -> None:
        shown, self._shown = self._shown, ("", "")
        self._write("replaceState", *shown)
        self.route()

    def _write(self, method: str, address: str, game_id: str) -> None:
        url = window.location.href.partition("#")[0] + address
        window.py2048.attempt(f"history.{method}", game_id, "", url)

    def _switch(self, name: str, game: "Game | None", link: "Link | None") -> None:
        """Load the named view, and show in it a saved game or else what a link asks for."""
        number = self._routes

        def show(view: "View | None") -> None:
            if number != self._routes:
                return
            if view is None:
                self._go_back()
                return
            self.view.leave()
            self.view = view
            self._lay_out(name)
            scroll_to_top()
            if game is not None or not view.has_game:
                game_id = "" if game is None or game.mode.own else game.id
                self._shown = (window.location.hash, game_id)
            self.set_title("" if game is None else _title(game))
            if game is not None:
                self._play.show(game)
                view.enter()
            elif link is not None:
                view.open(link)
            self._on_shown()

        if VIEWS[name].folder:
            self._parts.use(VIEWS[name].folder, show)
        else:
            show(_PLAIN_VIEW)

    def _lay_out(self, name: str) -> None:
        if VIEWS[name] is self.layout:
            return
        self.layout = layout = VIEWS[name]
        document.documentElement.dataset.view = name
        by_id("view-style").textContent = _HIDE.replace("NAME", name)
        by_id("play").hidden, by_id("solver").hidden = not layout.board, not layout.solver
        tab = by_id(f"to-{layout.tab}")
        mark_current(tab.parentNode, tab)
        self._play.refresh()


def address_of(game: Game) -> str:
    """The address of a game's start."""
    if game.mode.view == "play":
        return play_address(game.rules, game.seed, game.cells)
    if game.label[:1].isdigit():
        return f"#{game.mode.view}?date={game.label}"
    if game.cells is not None:
        return grid_address(game.mode.view, game.rules, game.cells)
    return play_address(game.rules, game.seed, None, game.mode.view)


def _title(game: Game) -> str:
    """The heading for a game that is shown in place of the player's own."""
    if game.mode.own:
        return ""
    if game.beat:
        return f"Challenge: beat {game.beat:,}"
    if game.imported:
        return "Imported game"
    if game.seed is None:
        return "No new tiles"
    start = f"Seed {game.seed}" if game.cells is None else "Custom start"
    return start if game.rules.usual_odds else f"{start}, {game.rules.title}"
