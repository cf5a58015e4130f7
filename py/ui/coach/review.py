"""A game's review, which stands beside that game and its replays, and no other."""

from py2048.game.game import Game
from py2048.game.modes import REPLAY
from py2048.game.words import count
from ui import messages, sharing
from ui.coach import report
from ui.coach.asking import Asker
from ui.dom import by_id, mark_current, reveal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.messages import Reviewing, ShownMistake
    from ui.app import App
    from ui.coach.lesson import Lesson


class Reviewer:
    def __init__(self, app: "App", lesson: "Lesson") -> None:
        self._app, self._play, self._lesson = app, app.play, lesson
        self._asker = Asker(self._update, self.start, self.close)
        self._game: Game | None = None  # a copy of the game as it was reviewed
        self._game_id: str | None = None  # None once that game has taken another course
        self._goal = 0  # until the review is ready
        self._length = 0  # of the moves that were marked
        self._worst: list[ShownMistake] = []
        self._awaited: int | None = None  # the mistake that is coming on to the board
        self._retrying: int | None = None  # which one
        self._found = 0
        app.play.watchers.append(self._changed)

    def start(self) -> None:
        game = self._play.game
        transcript = sharing.transcribe(game)
        if transcript is None:
            return
        self.close()
        self._game, self._game_id = game.fork(REPLAY), game.id
        if game.mode.played:
            self._game.drop_future()
        self._asker.ask("reviewing.review", transcript.arguments())
        report.show_waiting(f"Going through {count(len(transcript.moves), 'move')}…")
        reveal(by_id("review"))

    def close(self) -> None:
        self._asker.cancel()
        self._game = self._awaited = self._retrying = None
        self._goal, self._worst = 0, []
        self._end_lesson()
        report.hide()

    def show_mistake(self, number: str) -> None:
        self._retrying = None
        self._go_to(int(number))

    def retry(self) -> None:
        self._retrying = self._found = 0
        self._go_to(0)
        self._play.board.focus()

    def retry_next(self) -> None:
        if self._retrying is None:
            return
        self._found += bool(self._lesson.found)
        self._retrying += 1
        if self._retrying < len(self._worst):
            self._go_to(self._retrying)
        else:
            self.stop_retrying()
            messages.toast(f"You put right {self._found} of {len(self._worst)} at the first try.")

    def stop_retrying(self) -> None:
        self._retrying = None
        self._lesson.end()
        self._changed()

    def _go_to(self, number: int) -> None:
        if self._game is None:
            return
        self._awaited = index = self._worst[number]["index"]
        if self._is_replay(self._play.game):
            self._app.do("replay.scrub", str(index))
        else:
            sharing.show_replay(self._app, self._game, index)

    def _update(self, review: "Reviewing") -> None:
        if "progress" in review:
            by_id("review-progress").value = review["progress"]
        elif "refusal" in review:
            report.show_refusal(review["refusal"])
            messages.announce(review["refusal"])
        elif "accuracy" in review and self._game is not None:
            self._goal, self._worst = review["goal"], review["worst"]
            self._length = int(review["curve"][-1][0])
            report.show(review)
            self._play.note_accuracy(self._game, review["accuracy"])
            self._changed()
            reveal(by_id("review"))
            to_see = count(len(self._worst), "move")
            messages.announce(f"Review ready. Accuracy {review['accuracy']:.1f}, {to_see} to see.")

    def _is_replay(self, game: Game) -> bool:
        """Whether this is a replay of just the moves that were reviewed."""
        reviewed = self._game
        if reviewed is None or game.mode is not reviewed.mode or not game.id:
            return False
        return game.end == reviewed.end and game.timeline.is_like(reviewed.timeline)

    def _changed(self) -> None:
        """A finished review waits out of sight while another game is on the board."""
        if self._game is None:
            return
        game = self._play.game
        if game.id == self._game_id and _has_dropped_moves(game, self._game):
            self._game_id = None
        is_replay = self._is_replay(game) and self._app.router.layout.board
        belongs = is_replay or game.id == self._game_id
        if not (belongs or self._goal):
            self.close()
            return
        by_id("review").hidden = not belongs
        if not (is_replay and self._goal and game.cursor < self._length):
            self._retrying = None if self._awaited is None else self._retrying
            self._end_lesson()
        elif self._awaited == game.cursor or self._lesson.position is not game.position:
            self._begin_lesson(game)

    def _begin_lesson(self, game: Game) -> None:
        arrived, self._awaited = self._awaited == game.cursor, None
        if not arrived:
            self._retrying = None
        played = self._play.guarded(lambda: game.timeline.direction(game.cursor))
        if played is None:
            return
        task = "" if self._retrying is None else f"{self._retrying + 1} of {len(self._worst)}"
        self._lesson.begin(played, self._goal, task, reveal=arrived)
        self._mark_place(game.cursor)

    def _end_lesson(self) -> None:
        self._lesson.end()
        self._mark_place(None)

    def _mark_place(self, index: "int | None") -> None:
        """Have the list and the replay name the move that the lesson is about."""
        choices = by_id("review-worst")
        mark_current(choices, choices.querySelector(f'[data-index="{index}"]'))
        self._play.name_next_move(index is not None)


def _has_dropped_moves(game: Game, reviewed: Game) -> bool:
    """Whether a move made after Undo has just replaced some of those that were reviewed."""
    return len(game.timeline) <= len(reviewed.timeline) and game.end != reviewed.end
