"""The coach's part of the page: what each `data-do="coach.…"` calls."""

from ui.coach.autoplay import Autoplay
from ui.coach.blunders import Blunders
from ui.coach.expert import ExpertSwitch
from ui.coach.hint import HintCard
from ui.coach.review import Reviewer
from ui.coach.study import Study
from ui.coach.verdict import Verdict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App


class Coach:
    def __init__(self, app: "App") -> None:
        expert, verdict = ExpertSwitch(app), Verdict()
        hint = HintCard(app, expert)
        study, blunders = Study(app, hint, verdict), Blunders(app, verdict)
        review = Reviewer(app, study, expert)
        self.hint = study.hint
        self.hint_without_scrolling = hint.ask_without_scrolling
        self.keep_chances = hint.keep_chances
        self.put_away = hint.put_away
        self.punish_hinted = hint.punish
        self.autoplay = Autoplay(app, hint).toggle
        self.review = review.start
        self.resume_review = review.resume
        self.close_review = review.close
        self.show_mistake = review.show_mistake
        self.show_stage = review.show_stage
        self.punish = verdict.punish
        self.retry = review.retry
        self.show_answer = study.show_answer
        self.retry_next = review.retry_next
        self.stop_retrying = review.stop_retrying
        self.check = blunders.check
        self.take_back = blunders.take_back
        self.keep_move = blunders.keep_move
