"""The coach's intents."""

from ui.coach.autoplay import Autoplay
from ui.coach.blunders import Blunders
from ui.coach.hint import HintCard
from ui.coach.lesson import Lesson
from ui.coach.review import Reviewer
from ui.coach.verdict import Verdict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App


class Coach:
    def __init__(self, app: "App") -> None:
        hint, verdict = HintCard(app), Verdict()
        lesson, blunders = Lesson(app, hint, verdict), Blunders(app, verdict)
        review = Reviewer(app, lesson)
        self.hint = lesson.hint
        self.punish_hinted = hint.punish
        self.autoplay = Autoplay(app).toggle
        self.review = review.start
        self.close_review = review.close
        self.show_mistake = review.show_mistake
        self.punish = verdict.punish
        self.retry = review.retry
        self.show_answer = lesson.explain
        self.retry_next = review.retry_next
        self.stop_retrying = review.stop_retrying
        self.check = blunders.check
        self.take_back = blunders.take_back
        self.keep_move = blunders.keep_move
