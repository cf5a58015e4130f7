"""A game's review. It is shown beside that game and its replays, and beside no other game."""

from pyscript import window

from py2048.game.game import Game
from py2048.game.modes import REPLAY
from py2048.game.rules import CLASSIC, EXPERT_TILE, Rules
from py2048.game.words import count
from ui import messages, sharing
from ui.coach import exact
from ui.coach.asking import Asker
from ui.coach.report import Report
from ui.coach.study import Standard, Study
from ui.dom import by_id, ignore_second_tap, reveal
from ui.storage import OPEN_REVIEW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from py2048.messages import Reviewing, ShownHabits
    from ui.app import App
    from ui.coach.expert import ExpertSwitch


NO_MARKS = (
    "Moves are marked only in the usual 4\u00d74 game and on boards of up to nine cells, so this "
    "is the review of habits."
)
EXACT_MARKS = "On this board, the expert view shows exactly what each move cost."


class Reviewer:
    def __init__(self, app: "App", study: Study, expert: "ExpertSwitch") -> None:
        self._app, self._play, self._study, self._expert = app, app.play, study, expert
        self._asker = Asker(self._update, self.start, self.close)
        self._game: Game | None = None  # This is a copy of the game as it was reviewed.
        self._game_id: str | None = None  # It is None once that game has taken another course.
        self._replay_id = ""  # The review was last shown beside the replay with this id.
        self._report = Report()
        self._length = 0  # This many moves were judged. It is 0 until the review is ready.
        self._awaited: int | None = None  # The mistake with this index is coming on to the board.
        self._retrying: int | None = None  # This one of the worst moves is being retried.
        self._found = 0
        self._noted = ""  # OPEN_REVIEW has this value.
        self._is_resuming = False  # The noted review waits for its game to come on to the board.
        study.on_found = self._note
        app.play.watchers.append(self._changed)
        expert.watchers.append(self._start_again)

    def start(self) -> None:
        game = self._play.game
        if sharing.transcribe(game) is None:
            return
        self.close()
        exact.work.failure = ""
        self._game, self._game_id = game.fork(REPLAY), game.id
        if game.mode.played:
            self._game.drop_future()
        self._ask()

    def resume(self) -> None:
        """After a reload, open the review again once its game is shown, and carry on retrying."""
        self._noted = window.py2048.attempt("sessionStorage.getItem", OPEN_REVIEW) or ""
        self._is_resuming = self._noted.count(" ") == 4
        self._changed()

    def _resume_here(self) -> None:
        game_id, replay_id, retrying, found, first_try = self._noted.split(" ")
        game = self._play.game
        if not game.id or game.id not in (game_id, replay_id):
            return
        self.start()
        self._game_id, self._replay_id = game_id or None, replay_id
        if retrying and game.id == replay_id:
            self._retrying, self._found, self._awaited = int(retrying), int(found), game.cursor
            self._study.found = {"True": True, "False": False}.get(first_try)
        self._note()

    def close(self) -> None:
        self._asker.cancel()
        self._game, self._replay_id, self._is_resuming = None, "", False
        self._forget_findings()
        self._note()

    def _forget_findings(self) -> None:
        self._awaited = self._retrying = None
        self._report, self._length = Report(), 0
        self._end_study()
        self._report.render()

    def _ask(self) -> None:
        transcript = sharing.transcribe(self._game) if self._game else None
        if transcript is None:
            return
        has_marks = self._is_expert() and _can_be_marked(transcript.rules)
        self._asker.ask(
            "reviewing.review" if has_marks else "teaching.review", transcript.arguments()
        )
        self._show(Report(f"Going through {count(len(transcript.moves), 'move')}…", is_busy=True))
        reveal(by_id("review"))
        self._note()

    def _is_expert(self) -> bool:
        """A game in which the player made a very large tile gets the expert's view by default."""
        game = self._game
        is_strong = game is not None and not game.autoplayed and max(game.end.cells) >= EXPERT_TILE
        return self._expert.is_on("review", is_strong)

    def _start_again(self) -> None:
        """The expert switch has changed, so review the same game for the other view."""
        if self._game is not None:
            self._forget_findings()
            self._ask()
            self._changed()

    def _note(self) -> None:
        """Keep what a reload needs: the review's games, and how far Retry has got."""
        retrying = "" if self._retrying is None else self._retrying
        values = (self._game_id or "", self._replay_id, retrying, self._found, self._study.found)
        noted = "" if self._game is None else " ".join([str(value) for value in values])
        if noted != self._noted:
            self._noted = noted
            window.py2048.attempt("sessionStorage.setItem", OPEN_REVIEW, noted)

    def show_mistake(self, number: str) -> None:
        self._retrying = None
        self._go_to(int(number))

    def show_stage(self, number: str) -> None:
        self._report.stage = int(number)
        self._report.render()
        by_id("review").querySelector(".stages [aria-pressed=true]").focus()

    def retry(self) -> None:
        self._retrying = self._found = 0
        self._study.found = None
        self._go_to(0)
        self._play.board.focus()

    def retry_next(self) -> None:
        if self._retrying is None:
            return
        self._found += bool(self._study.found)
        self._retrying, self._study.found = self._retrying + 1, None
        ignore_second_tap(by_id("verdict"))
        if self._retrying < self._report.retries:
            self._go_to(self._retrying)
        else:
            self.stop_retrying()
            messages.toast(
                f"You put right {self._found} of {self._report.retries} at the first try."
            )

    def stop_retrying(self) -> None:
        self._retrying = None
        self._study.end()
        self._changed()

    def _go_to(self, number: int) -> None:
        if self._game is None:
            return
        self._awaited = index = self._report.worst[number]["index"]
        self._report.stage = self._report.stage_at(index)
        if self._is_replay(self._play.game):
            self._app.do("replay.scrub", str(index))
        else:
            sharing.show_replay(self._app, self._game, index)

    def _show(self, report: Report) -> None:
        self._report = report
        report.render()

    def _update(self, review: "Any") -> None:
        if "progress" in review:
            self._report.progress = review["progress"]
            self._report.render()
        elif "pending" in review:
            self._show(Report(exact.work.status(), is_busy=not exact.work.failure))
        elif "refusal" in review:
            self._show(Report(review["refusal"]))
            messages.announce(review["refusal"])
        elif "worst" in review and self._game is not None:
            self._report, self._length = Report(), review["length"]
            self._report.worst = worst = review["worst"]
            if "accuracy" in review:
                news = self._take_marks(review, self._game)
            else:
                news = self._take_habits(review, self._game)
            if self._retrying is not None and self._retrying >= self._report.retries:
                self._retrying = None
            self._changed()
            if self._retrying is None:
                reveal(by_id("review"))
                messages.announce(f"Review ready. {news}, {count(len(worst), 'move')} to see.")

    def _take_marks(self, review: "Reviewing", game: Game) -> str:
        report = self._report
        report.marks, report.note, report.stage = review, review["note"], len(review["stages"]) - 1
        self._play.note_accuracy(game, review["accuracy"])
        return f"Accuracy {review['accuracy']:.1f}"

    def _take_habits(self, review: "ShownHabits", game: Game) -> str:
        self._report.habits = review
        if game.rules.is_small:
            self._report.note = EXACT_MARKS
        elif self._is_expert() and not _can_be_marked(game.rules):
            self._report.note = NO_MARKS
        return review["headline"]

    def _standard_at(self, index: int) -> Standard:
        marks, habits = self._report.marks, self._report.habits
        if marks is None:
            listed = [each["habit"] for each in self._report.worst if each["index"] == index]
            return Standard(habit=(listed + [habits["habit"] if habits else ""])[0])
        return Standard(goal=marks["stages"][self._report.stage_at(index)]["tile"])

    def _is_replay(self, game: Game) -> bool:
        """Whether this is a replay of just the moves that were reviewed."""
        reviewed = self._game
        if reviewed is None or game.mode is not reviewed.mode or not game.id:
            return False
        return game.end == reviewed.end and game.timeline.is_like(reviewed.timeline)

    def _changed(self) -> None:
        """A finished review waits out of sight while another game is on the board."""
        if self._game is None:
            if self._is_resuming:
                self._resume_here()
            return
        game = self._play.game
        if game.id == self._game_id and _has_dropped_moves(game, self._game):
            self._game_id = None
        is_replay = self._is_replay(game) and self._app.router.layout.board
        belongs = is_replay or game.id == self._game_id
        if not (belongs or self._length):
            self.close()
            return
        self._report.is_shown = belongs
        self._replay_id = game.id if is_replay else self._replay_id
        if not (is_replay and game.cursor < self._length):
            self._retrying = None if self._awaited is None else self._retrying
            self._end_study()
        elif self._awaited == game.cursor or self._study.position is not game.position:
            self._begin_study(game)
        self._report.render()
        self._note()

    def _begin_study(self, game: Game) -> None:
        arrived, self._awaited = self._awaited == game.cursor, None
        if not arrived:
            self._retrying = None
        played = self._play.guarded(lambda: game.timeline.direction(game.cursor))
        if played is None:
            return
        task = "" if self._retrying is None else f"{self._retrying + 1} of {self._report.retries}"
        self._study.begin(played, self._standard_at(game.cursor), task, reveal=arrived)
        self._mark_place(game.cursor)

    def _end_study(self) -> None:
        self._study.end()
        self._mark_place(None)

    def _mark_place(self, index: "int | None") -> None:
        """Have the list and the replay name the move that the study is about."""
        self._report.studied = index
        self._play.name_next_move(index is not None)


def _can_be_marked(rules: Rules) -> bool:
    return rules == CLASSIC or rules.is_small


def _has_dropped_moves(game: Game, reviewed: Game) -> bool:
    """Whether a move made after Undo has just replaced some of those that were reviewed."""
    return len(game.timeline) <= len(reviewed.timeline) and game.end != reviewed.end
