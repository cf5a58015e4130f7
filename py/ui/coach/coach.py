"""The coach's intents."""

from ui.coach.autoplay import Autoplay
from ui.coach.hint import Hint
from ui.coach.review import Review

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App


class Coach:
    def __init__(self, app: "App") -> None:
        hint = Hint(app)
        review = Review(app, hint)
        self.hint = hint.ask
        self.autoplay = Autoplay(app).toggle
        self.review = review.start
        self.show_mistake = review.show_mistake
        self.close_review = review.close
