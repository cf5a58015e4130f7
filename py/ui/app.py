"""The page as a whole. Keys, swipes and buttons become a direction or a named *intent*."""

from pyscript import document, window

from py2048.game.game import Game
from py2048.game.modes import OWN, SIDE
from py2048.game.rules import Rules
from py2048.saves.games import SavedGames, fresh_seed
from py2048.saves.records import own_rules, settings_for
from py2048.saves.store import Store
from ui import messages
from ui.dom import Timer, by_id, close_dialogs, ignore_second_tap, on
from ui.keys import Keys
from ui.parts import Parts
from ui.play import Play
from ui.router import Router
from ui.storage import OPEN_CHANCES, OPEN_REVIEW, BrowserStorage
from ui.swipes import Swipes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

TIDY_AFTER = 2500  # Older games are archived this many milliseconds after a game is shown.
UNSAVED = "This browser's storage is full or blocked, so your progress is not being saved."


class App:
    def __init__(self) -> None:
        self.store = Store(BrowserStorage(), messages.alert)
        self.store.on_saving = self._saving_changed
        self.saved = SavedGames(self.store)
        self.settings = self.store.settings()
        self.parts = Parts(self)
        self.play = Play(self.saved, self.resume, self._restore)
        self.play.on_win = self._won
        self.router = Router(self.play, self.parts, self._shown)
        self.keys = Keys(self.steer, self.do)
        # Each of these is offered a direction before the game is, and returns whether it took it.
        self.steerers: list[Callable[[int], bool]] = []
        self._apply_settings()
        self._tidy = Timer(lambda: self.do("past.tidy"))
        self._started = False
        if window.matchMedia("(display-mode: standalone)").matches:
            self.play.watchers.append(self._offer_import)

    def start(self) -> None:
        Swipes(self.steer)
        on(document, "click", self._clicked)
        on(window, "storage", self._stored_elsewhere)
        self.router.route()

    def steer(self, direction: int) -> None:
        if not (
            any(take(direction) for take in self.steerers) or self.router.view.steer(direction)
        ):
            self.play.move(direction)

    def do(self, intent: str, *arguments: object) -> None:
        """Carry out "undo", "redo" and the like, or "part.method" on a part loaded if need be."""
        part, _, method = intent.rpartition(".")
        if part:
            self.parts.use(
                part,
                lambda loaded: loaded and getattr(loaded, method)(*arguments),
                lambda: self.do(intent, *arguments),
            )
        elif not self.router.view.do(intent):
            {
                "undo": self.play.undo,
                "undo_move": lambda: self.play.undo(new_game_too=False),
                "redo": self.play.redo,
                "keep_going": self.play.keep_going,
                "new_game": self._new_game,
                "try_again": self._try_again,
                "hint": lambda: by_id("hint").click(),
                "close": close_dialogs,
                "home": self._home,
                "dismiss": messages.dismiss,
                "retry": messages.retry,
            }[intent]()

    def resume(self, game: Game) -> None:
        """Put a game on the board: as the player's own if it is one, or else in its place."""
        if game.mode.own:
            self.saved.make_current(game)
            self.use_rules(game.rules)
        else:
            self.router.open_game(game)
            self.play.board.focus()

    def use_rules(self, rules: Rules) -> None:
        if rules != own_rules(self.settings):
            self.saved.own_game(rules)  # Do this first, or another open tab would start one too.
            self.change_settings(**settings_for(rules))
        self.router.home()

    def change_settings(self, **changes: object) -> None:
        self.store.change_settings(changes)
        self.follow_settings()

    def follow_settings(self) -> None:
        """Take up the saved settings, whoever changed them."""
        rules = own_rules(self.settings)
        self.settings = self.store.settings()
        self._apply_settings()
        root = document.documentElement.dataset
        root.theme, root.palette = self.settings["theme"], self.settings["palette"]
        is_own_shown = self.play.game.mode.own and self.router.layout.board
        if is_own_shown and rules != own_rules(self.settings):
            self.router.route()

    def _apply_settings(self) -> None:
        self.keys.letters = self.settings["letters"]
        self.play.check = self._check_move if self.settings["warn"] else None

    def _check_move(self, *played: object) -> None:
        self.parts.use("coach", lambda coach: coach and coach.check(played))

    def _won(self) -> None:
        """After a first win on 3x4 or 4x4, hints are the expert's, unless the player has chosen."""
        if not self.settings["hints"] and 12 <= self.play.game.rules.cell_count <= 16:
            self.change_settings(hints="coach")

    def _new_game(self) -> None:
        """Start a game. From a link, it is a side game if the player's own is under way."""
        self.play.catch_up()
        last = self.play.game
        own = last if last.mode.own else self.saved.own_game(own_rules(self.settings))
        aside = last is not own and (last.rules != own.rules or (own.cursor > 0 and not own.over))
        self._replace(last, Game(SIDE if aside else OWN, last.rules, fresh_seed()), "New game.")

    def _try_again(self) -> None:
        last = self.play.game
        again = Game(last.mode, last.rules, last.seed, last.cells)
        again.helped, again.beat = last.helped, last.beat
        self._replace(last, again, "From the start.")

    def _replace(self, last: Game, game: Game, news: str) -> None:
        game.replaced = last.id
        self.resume(game)
        self.play.board.focus()  # A stray Enter must not press the button again.
        tell = messages.toast if last.cursor and not last.over else messages.announce
        tell(f"{news} Undo brings the last game back.")

    def _restore(self, game_id: str, then: "Callable[[Game | None], object]") -> None:
        self.parts.use("past", lambda past: past.restore(game_id, then) if past else then(None))

    def _home(self) -> None:
        self.router.home()
        self.play.board.focus()

    def _clicked(self, event: "Any") -> None:
        button = event.target.closest("[data-do]")
        if button is not None and button.getAttribute("aria-disabled") != "true":
            if event.detail and button.closest("#ending"):  # Other controls may take its place.
                ignore_second_tap(by_id("play"))
            self.do(*button.dataset.do.split(" "))
        elif event.target.tagName == "DIALOG":  # Only a click on its backdrop reaches a dialog.
            close_dialogs()

    def _stored_elsewhere(self, event: "Any") -> None:
        self.follow_settings()
        self.play.catch_up()
        self.play.refresh()

    def _offer_import(self) -> None:
        """An installed app on an iPhone starts empty, since it does not share Safari's storage."""
        game = self.play.game
        is_untouched = game.mode.own and not len(game.timeline) and not game.replaced
        is_empty = is_untouched and len(self.saved.ids()) == 1 and not self.store.read("archived")
        by_id("welcome").hidden = not is_empty

    def _saving_changed(self, saving: bool) -> None:
        by_id("unsaved").hidden = saving
        if saving:
            messages.clear("saving")
        elif not self.store.frozen:
            messages.alert(UNSAVED, "saving")
            self._tidy.start(0)

    def _shown(self) -> None:
        """The router has shown something. The first time, this finishes the page's start."""
        self.keys.enabled = self.router.layout.board
        if self.store.saving:
            self._tidy.start(TIDY_AFTER)
        if self._started:
            return
        self._started = True
        for button in document.querySelectorAll(".bar [disabled], .play [disabled]"):
            button.disabled = False
        window.py2048.started()
        if window.py2048.attempt("sessionStorage.getItem", OPEN_REVIEW):
            self.do("coach.resume_review")
        if game_id := window.py2048.attempt("sessionStorage.getItem", OPEN_CHANCES):
            self.do("coach.keep_chances", game_id)
        Timer(self._load_the_rest).start(0)

    def _load_the_rest(self) -> None:
        """Load the solver, and fill in the Today tab if the player may have done any daily."""
        self.do("solver.warm")
        if self.store.read("days") or self.store.read("archived") or self.saved.ids("daily-"):
            self.parts.use("daily", lambda _: None)
