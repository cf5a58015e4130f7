"""A reviewed game's replay: the verdict on the move that comes next, or another try at it."""

from py2048.game.grid import LETTERS, NAMES
from py2048.game.position import Position, move
from py2048.game.words import marked
from ui.coach.asking import Asker
from ui.coach.verdict import Verdict, account, capital, option_of
from ui.dom import Timer, by_id

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.messages import Advice
    from ui.app import App
    from ui.coach.hint import HintCard

SLIDE_SHOWN = 900  # milliseconds for which a try stays on the board
GOOD_ENOUGH = ("best", "fine")


class Lesson:
    """About the position on the board, from `begin` until `end`. A try never changes the game."""

    def __init__(self, app: "App", hint: "HintCard", verdict: Verdict) -> None:
        self._play, self._hint, self._verdict = app.play, hint, verdict
        self._asker = Asker(self._update, self._ask)
        self._slide_back = Timer(self._restore_board)
        self._goal = self._played = self._early_try = 0
        self._task = ""  # such as "2 of 5", while the player is to find the move
        self._advice: Advice | None = None
        self._is_slid = self._reveal = self._answered = False
        self.position: Position | None = None
        self.found: bool | None = None  # whether the first try was good enough
        app.steerers.append(self._try)

    def begin(self, played: int, goal: int, task: str, reveal: bool) -> None:
        self._clear()
        self.position, self.found = self._play.game.position, None
        self._played, self._goal, self._task, self._reveal = played, goal, task, reveal
        self._ask()
        if task:
            self._hint.clear()
            text = f"You slid {NAMES[played]} here. Slide to try a better move."
            self._show(f"Retry {task}: move {self._play.game.cursor + 1:,}", text, "")

    def end(self) -> None:
        if self.position is not None:
            self._clear()
            self._hint.clear()
            self._verdict.hide(self)

    def hint(self) -> None:
        """While the player is to find the move, a hint is the answer."""
        if self._task and not self._answered:
            self.explain()
        else:
            self._hint.ask()

    def explain(self) -> None:
        """Give the verdict on the move that was played, and point at the best."""
        self._answered, self.found = True, bool(self.found)
        if self._advice is None:
            return  # until it comes
        self._restore_board()
        played = option_of(self._advice, LETTERS[self._played])
        called = marked(played["mark"] or "played")
        title = f"Move {self._play.game.cursor + 1:,}: {played['name']} was {called}"
        self._show(title, account(self._advice, played, name_best=True), played["move"])
        self._hint.point(played["move"] if played["mark"] == "best" else self._advice["best"] or "")
        self._hint.note_help()

    def _clear(self) -> None:
        self._asker.cancel()
        self._restore_board()
        self.position, self._advice, self._task = None, None, ""
        self._early_try, self._answered = 0, False

    def _ask(self) -> None:
        if self.position is not None:
            self._asker.ask("coaching.advise", {"cells": self.position.cells, "goal": self._goal})

    def _update(self, advice: "Advice") -> None:
        if "status" in advice:
            return
        self._advice = advice
        if not self._task or self._answered:
            self.explain()
        elif self._early_try:
            self._try(self._early_try)

    def _try(self, direction: int) -> bool:
        if not self._task or self.position is None:
            return False
        made = move(Position(self.position.cells), direction)
        if self._advice is None:
            self._early_try = direction
        elif made is None:
            self._show(f"No tile can slide {NAMES[direction]}", "Try another move.", "")
        else:
            tried = option_of(self._advice, LETTERS[direction])
            is_good = tried["mark"] in GOOD_ENOUGH
            self.found = is_good if self.found is None else self.found
            self._answered = self._answered or is_good
            self._play.board.play(made)
            self._is_slid = True
            self._slide_back.start(SLIDE_SHOWN)
            title = f"{capital(tried['name'])} is {marked(tried['mark'])}"
            title += "" if self._answered else ". Try another"
            self._show(title, account(self._advice, tried, self._answered), tried["move"])
            if is_good:
                self._hint.note_help()
        return True

    def _show(self, title: str, text: str, letter: str) -> None:
        offered = ("next done" if self._answered else "answer done") if self._task else ""
        about = option_of(self._advice, letter) if letter and self._advice else None
        self._verdict.show(self, title, text, offered, about["mark"] if about else "")
        if about is not None and self.position is not None:
            self._verdict.offer_spawn(self.position.cells, about, self._goal)
        if self._reveal or self._task:
            self._verdict.reveal()
        if self._task and self._answered:
            by_id("verdict-next").focus()

    def _restore_board(self) -> None:
        self._slide_back.stop()
        if self._is_slid:
            self._is_slid = False
            self._play.board.show(self._play.game.position.cells)
