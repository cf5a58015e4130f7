"""The page as a whole: its pieces, and the intents that keys, swipes and buttons reduce to."""

from pyscript import document, window

from py2048.game import records
from py2048.game.game import LINK, OWN, Game
from py2048.game.shelf import Shelf
from py2048.game.store import Store
from ui import messages
from ui.dom import Timer, on
from ui.keys import Keys
from ui.parts import Parts
from ui.play import Play
from ui.router import Router
from ui.solver.panel import SolverPanel
from ui.storage import BrowserStorage
from ui.swipes import Swipes
from ui.workers import Worker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

WARM_UP_AFTER = 800  # milliseconds: the first moves should not compete with Pyodide's start


class App:
    def __init__(self) -> None:
        self.store = Store(BrowserStorage(), messages.alert)
        self.shelf = Shelf(self.store)
        self.settings = self.saved_settings()
        self.play = Play(self.shelf)
        self.parts = Parts(self)
        self.router = Router(self, self._shown)
        self.worker = Worker("solving")  # shared by the solver, the puzzles and the coach
        self.key_grabbers: list[Callable[[Any], bool]] = []  # each may take a key before the game
        self._started = False

    def start(self) -> None:
        self.parts.loaded["solver"] = SolverPanel(self)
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

    def change_settings(self, **changes: object) -> None:
        self.store.save("settings", dict(self.saved_settings(), **changes))
        self.settings.update(changes)
        document.documentElement.dataset.theme = self.settings["theme"]

    def saved_settings(self) -> "dict[str, Any]":
        return self.store.load("settings", records.read_settings) or dict(records.DEFAULT_SETTINGS)

    def _new_game(self) -> None:
        if self.play.game.kind != OWN:
            self.router.home()
        self.play.new_game()
        self.play.board.focus()  # off the button, so that a stray Enter does not press it again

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
            Timer(self.worker.warm).start(WARM_UP_AFTER)
