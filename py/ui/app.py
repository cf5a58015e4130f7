"""The page as a whole: its pieces, and the intents that keys, swipes and buttons reduce to."""

from pyscript import document, window

from py2048.game import records
from py2048.game.game import LINK, OWN, Game
from py2048.game.shelf import Shelf, fresh_seed
from py2048.game.store import Store
from ui import messages
from ui.dom import Timer, on
from ui.keys import Keys
from ui.parts import Parts
from ui.play import Play
from ui.router import Router
from ui.solver.box import GridsBox
from ui.storage import BrowserStorage
from ui.swipes import Swipes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ui.workers import Worker

WARM_UP_AFTER = 800  # milliseconds: the first moves should not compete with Pyodide's start


class App:
    def __init__(self) -> None:
        self.store = Store(BrowserStorage(), messages.alert)
        self.shelf = Shelf(self.store)
        self.settings = self.saved_settings()
        self.play = Play(self.shelf, self.resume)
        self.parts = Parts(self)
        self.router = Router(self, self._shown)
        self.box = GridsBox(lambda: self.do("solver.solve"))
        self._worker: Worker | None = None
        self.key_grabbers: list[Callable[[Any], bool]] = []  # each may take a key before the game
        self._started = False

    @property
    def worker(self) -> "Worker":
        """The one that the solver, the puzzles and the coach share. The first key needs none."""
        from ui.workers import Worker

        self._worker = self._worker or Worker("solving")
        return self._worker

    def start(self) -> None:
        Keys(self)
        Swipes(self.steer)
        on(document, "click", self._clicked)
        on(window, "storage", self._stored_elsewhere)
        self.router.route()

    def steer(self, direction: int) -> None:
        if self.router.view is None:
            self.play.move(direction)
        else:
            self.router.view.steer(direction)

    def do(self, intent: str, *arguments: str) -> None:
        """Carry out "undo", "redo" and the like, or "part.method" on a part loaded if need be."""
        part, _, method = intent.rpartition(".")
        if part:
            self.parts.use(part, lambda loaded: loaded and getattr(loaded, method)(*arguments))
            return
        {
            "undo": self.play.undo,
            "redo": self.play.redo,
            "keep_going": self.play.keep_going,
            "new_game": self._new_game,
            "try_again": self._try_again,
            "home": self._home,
            "dismiss": messages.dismiss,
        }[intent]()

    def resume(self, game: Game) -> None:
        """Put a game on the board: as the player's own if it is one, or else as a visit."""
        if game.kind == OWN:
            self.shelf.make_current(game)
            self.use_size(game.size)
        else:
            self.router.play(game)

    def use_size(self, size: int) -> None:
        if size != self.settings["size"]:
            self.shelf.own_game(size)  # first, or a tab that follows would start one as well
            self.change_settings(size=size)
        self.router.home()

    def change_settings(self, **changes: object) -> None:
        self.store.save("settings", dict(self.saved_settings(), **changes))
        self.follow_settings()

    def follow_settings(self) -> None:
        """Take up the saved settings, whoever changed them."""
        size = self.settings["size"]
        self.settings = self.saved_settings()
        document.documentElement.dataset.theme = self.settings["theme"]
        if size != self.settings["size"] and self.play.game.kind == OWN:
            self.router.route()

    def saved_settings(self) -> "dict[str, Any]":
        return self.store.load("settings", records.read_settings) or dict(records.DEFAULT_SETTINGS)

    def _new_game(self) -> None:
        """From a link, this is another visit if it would displace a game that is under way."""
        self.play.catch_up()
        last = self.play.game
        own = last if last.kind == OWN else self.shelf.own_game(self.settings["size"])
        aside = last is not own and (last.size != own.size or (own.cursor > 0 and not own.over))
        game = Game(self.store, LINK if aside else OWN, last.size, fresh_seed())
        if last.id:
            self.shelf.put_away(last)
            game.replaced = last.id
        self.resume(game)
        self.play.board.focus()  # off the button, so that a stray Enter does not press it again
        tell = messages.toast if last.cursor and not last.over else messages.announce
        tell("New game. Undo brings the last one back.")

    def _try_again(self) -> None:
        """After a loss: a new game of the player's own, or a link from its start."""
        game = self.play.game
        if game.kind == OWN:
            self._new_game()
        else:
            again = Game(self.store, LINK, game.size, game.seed, game.cells)
            again.helped = game.helped
            self.router.play(again)

    def _home(self) -> None:
        self.router.home()
        self.play.board.focus()

    def _clicked(self, event: "Any") -> None:
        button = event.target.closest("[data-do]")
        if button is not None and button.getAttribute("aria-disabled") != "true":
            self.do(*button.dataset.do.split(" "))

    def _stored_elsewhere(self, event: "Any") -> None:
        self.follow_settings()
        self.play.catch_up()
        self.play.refresh()

    def _shown(self) -> None:
        if self._started:
            return
        self._started = True
        for button in document.querySelectorAll(".bar [disabled], .play [disabled]"):
            button.disabled = False
        window.py2048.started()
        if self.router.view_name != "lab":
            Timer(lambda: self.worker.warm()).start(WARM_UP_AFTER)
