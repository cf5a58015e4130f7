"""The card that says what one move was worth. Review, Retry and the warnings take turns with it."""

from pyscript import document

from py2048.game.position import Position
from ui import messages
from ui.coach.punishment import PunishmentFigure
from ui.dom import by_id, ignore_second_tap, reveal, scroll_to_top

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.messages import Advice, Option


def option_of(advice: "Advice", letter: "str | None") -> "Option":
    return next(option for option in advice["moves"] if option["move"] == letter)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def account(advice: "Advice", played: "Option", name_best: bool) -> str:
    """The move's chance beside the best one's, and a reason if there is one."""
    best = option_of(advice, advice["best"])
    sentences = []
    if played["chance"]:
        heading = "Exact chance" if advice["exact"] else "Chance"
        chances = f"{heading} of {advice['goal']}: {played['chance']} after {played['name']}"
        if played["mark"] != "best":
            other = "the same" if best["chance"] == played["chance"] else best["chance"]
            chances += f", {other} after {best['name'] if name_best else 'the best move'}"
        sentences.append(chances)
    elif name_best and played["mark"] != "best":
        sentences.append(f"{capital(best['name'])} was best")
    told = played if played["reason"] or not name_best else best
    if told["reason"]:
        sentences.append(f"{capital(told['name'])} {told['reason']}")
    return " ".join([sentence + "." for sentence in sentences])


class Verdict:
    def __init__(self) -> None:
        self._card = by_id("verdict")
        self._figure = PunishmentFigure("verdict-spawn")
        self._owner: object = None
        self._move: tuple[Position, str, int] | None = None

    def show(self, owner: object, title: str, text: str, offered: str, mark: str = "") -> None:
        """Fill the card and show it. `offered` has the `data-for` names of the buttons to show."""
        self._owner = owner
        self._figure.clear()
        self._card.hidden = False
        self._card.dataset.mark = mark
        by_id("verdict-title").textContent = title
        by_id("verdict-text").textContent = text
        self._offer(offered.split())
        messages.announce(f"{title}. {text}")

    def offer_spawn(self, position: Position, played: "Option", goal: int) -> None:
        self._move = position, played["move"], goal
        by_id("verdict-punish").hidden = not played.get("punishable")

    def punish(self) -> None:
        if self._move is not None:
            self._figure.show(*self._move)

    def ignore_second_tap(self) -> None:
        ignore_second_tap(self._card)

    def reveal(self) -> None:
        """Scroll the card into sight, with as much of the board as fits."""
        scroll_to_top()
        reveal(self._card)

    def hide(self, owner: object) -> None:
        if self._owner is owner:
            self._owner = None
            self._figure.clear()
            self._offer([])
            self._card.hidden = True

    def _offer(self, names: list[str]) -> None:
        for button in self._card.querySelectorAll("[data-for]"):
            hidden = button.getAttribute("data-for") not in names
            if hidden and document.activeElement is button:
                by_id("cells").focus()
            button.hidden = hidden
