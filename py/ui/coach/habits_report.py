"""The learner's review: the habit to work on, and each habit's share beside a good player's."""

from py2048.game.words import percent
from py2048.habits.rules import NOT_MEASURED
from ui.dom import escape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.messages import ShownHabits


def summary(review: "ShownHabits") -> str:
    """HTML for all of the review but its slips."""
    advice = f"<h3>{review['headline']}</h3><p>{escape(review['advice'])}</p>"
    measured = [(title, own, method) for title, own, method in review["shares"] if own is not None]
    if not measured:
        return advice
    rows = "".join([_row(*each) for each in measured])
    table = (
        '<table class=habits aria-label="Habits"><tr><th scope=col>Habit</th>'
        f"<th scope=col>You</th><th scope=col>A good player</th></tr>{rows}</table>"
    )
    if len(measured) < len(review["shares"]):
        return f"{advice}{table}<p class=muted>{NOT_MEASURED}</p>"
    return advice + table


def _row(title: str, share: float, method: float) -> str:
    own = escape(percent(share))
    bar = f'<i class=share style="--share:{100 * share:.0f}%"></i>'
    return (
        f"<tr><th scope=row>{title}{bar}</th><td>{own}</td><td>{escape(percent(method))}</td></tr>"
    )
