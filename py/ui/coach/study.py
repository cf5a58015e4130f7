"""One move of a reviewed game's replay: the verdict on it, or another try at it."""

from py2048.game.grid import LETTERS, NAMES
from py2048.game.position import Position, move
from py2048.game.words import marked
from ui.coach.asking import Asker
from ui.coach.verdict import Verdict, account, capital, option_of
from ui.dom import Timer, by_id
from ui.workers import grid_arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from py2048.messages import Advice
    from ui.app import App
    from ui.coach.hint import HintCard

SLIDE_SHOWN = 900  # A try stays on the board for this many milliseconds.
GOOD_ENOUGH = ("best", "fine")


class Standard:
    """What a review judges moves by: a `habit` if it names one, or else the chance of `goal`."""

    def __init__(self, goal: int = 0, habit: str = "") -> None:
        self.goal = goal
        self.habit = habit


class Study:
    """Studies the position on the board, from `begin` until `end`. A try changes no game."""

    def __init__(self, app: "App", hint: "HintCard", verdict: Verdict) -> None:
        self._play, self._hint, self._verdict = app.play, hint, verdict
        self._router = app.router
        self._asker = Asker(self._update, self._ask)
        self._slide_back = Timer(self._restore_board)
        self._standard = Standard()
        self._played = self._early_try = 0
        self._task = ""  # While the player is to find the move, this is such as "2 of 5".
        self._advice: Advice | None = None
        self._is_slid = self._reveal = self._answered = False
        self.position: Position | None = None
        self.found: bool | None = None  # Whether the first try was good. Retry resets it.
        self.on_found: Callable[[], object] = lambda: None  # It hears when `found` is settled.
        app.steerers.append(self._try)

    def begin(self, played: int, standard: Standard, task: str, reveal: bool) -> None:
        self._clear()
        self.position = self._play.game.position
        self._played, self._standard, self._task, self._reveal = played, standard, task, reveal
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
        """Give a hint. While the player is to find the move, the hint is the answer."""
        if self._task and not self._answered:
            self._explain()
        elif not self._router.view.do("hint"):
            self._hint.ask()

    def show_answer(self) -> None:
        self._explain()
        self._verdict.ignore_second_tap()

    def _explain(self) -> None:
        """Give the verdict on the move that was played, and point at the best."""
        self._answered = True
        self._settle(False)
        if self._advice is None:
            return  # `_update` calls this again when the advice comes.
        self._restore_board()
        played = option_of(self._advice, LETTERS[self._played])
        verdict = (
            played["reason"]
            if self._standard.habit
            else f"was {marked(played['mark'] or 'played')}"
        )
        title = f"Move {self._play.game.cursor + 1:,}: {played['name']} {verdict}"
        self._show(title, self._account(played["move"], name_best=True), played["move"])
        self._hint.point(played["move"] if played["mark"] == "best" else self._advice["best"] or "")
        self._hint.note_help()

    def _settle(self, is_found: bool) -> None:
        if self.found is None:
            self.found = is_found
            self.on_found()

    def _account(self, letter: str, name_best: bool) -> str:
        """The text under a verdict on a move."""
        assert self._advice is not None
        option, best = (
            option_of(self._advice, letter),
            option_of(self._advice, self._advice["best"]),
        )
        if not self._standard.habit:
            return account(self._advice, option, name_best)
        if not name_best:
            return "Try another move."
        if option is best:
            return "A good player would do the same."
        if option["mark"] in GOOD_ENOUGH:
            return f"That is no slip, though a good player would slide {best['name']}."
        return f"A good player slides {best['name']}, which {best['reason']}."

    def _clear(self) -> None:
        self._asker.cancel()
        self._restore_board()
        self.position, self._advice, self._task = None, None, ""
        self._early_try, self._answered = 0, False

    def _ask(self) -> None:
        if self.position is None:
            return
        position, standard = self.position, self._standard
        if standard.habit:
            self._asker.ask("teaching.judge_moves", grid_arguments(position, habit=standard.habit))
        else:
            self._asker.ask("coaching.advise", grid_arguments(position, goal=standard.goal))

    def _update(self, advice: "Advice") -> None:
        if "status" in advice or "pending" in advice:
            return
        self._advice = advice
        if not self._task or self._answered:
            self._explain()
        elif self._early_try:
            self._try(self._early_try)

    def _try(self, direction: int) -> bool:
        if not self._task or self.position is None:
            return False
        made = move(Position(self.position.rules, self.position.cells), direction)
        if self._advice is None:
            self._early_try = direction
        elif made is None:
            self._show(f"No tile can slide {NAMES[direction]}", "Try another move.", "")
        else:
            tried = option_of(self._advice, LETTERS[direction])
            is_good = tried["mark"] in GOOD_ENOUGH
            self._settle(is_good)
            self._answered = self._answered or is_good
            self._play.board.play(made)
            self._is_slid = True
            self._slide_back.start(SLIDE_SHOWN)
            if self._standard.habit:
                title = f"{capital(tried['name'])} {tried['reason']}"
            else:
                title = f"{capital(tried['name'])} is {marked(tried['mark'])}"
                title += "" if self._answered else ". Try another"
            self._show(title, self._account(tried["move"], self._answered), tried["move"])
            if is_good:
                self._hint.note_help()
        return True

    def _show(self, title: str, text: str, letter: str) -> None:
        offered = ("next done" if self._answered else "answer done") if self._task else ""
        offered += " play_on" if self._answered else ""
        about = option_of(self._advice, letter) if letter and self._advice else None
        self._verdict.show(self, title, text, offered, about["mark"] if about else "")
        if about is not None and self.position is not None:
            self._verdict.offer_spawn(self.position, about, self._standard.goal)
        if self._reveal or self._task:
            self._verdict.reveal()
        if self._task and self._answered:
            by_id("verdict-next").focus()

    def _restore_board(self) -> None:
        self._slide_back.stop()
        if self._is_slid:
            self._is_slid = False
            self._play.board.show(self._play.game.position)
