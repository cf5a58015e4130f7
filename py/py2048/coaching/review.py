"""A review: how a game's outlook rose and fell, and its worst moves, ready to show."""

from py2048.game.grid import LETTERS, NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.messages import Mistake, Reviewing

MAX_POINTS = 200
MAX_WORST = 5
APART = 5  # moves: closer mistakes are usually one chance missed again and again
LEAST_COST = 0.01  # of the best outlook; a smaller difference may be the coach's own error

NOTE = (
    "The outlook is the coach's estimate of how long it could keep the game going, where 100 is"
    " the best in this game. It is not a chance of winning. A move's cost is the outlook that it"
    " gave up beside the coach's choice, whatever tile came next."
)


class Turn:
    """A move that was played, the coach's choice there, and the ratings of both."""

    def __init__(self, played: int, better: int, played_rating: float, outlook: float) -> None:
        self.played = played
        self.better = better
        self.played_rating = played_rating
        self.outlook = outlook


def summarise(turns: list[Turn], last_outlook: float, remark: str = "") -> "Reviewing":
    outlooks = [turn.outlook for turn in turns] + [last_outlook]
    top = max(outlooks)
    worst = _worst(turns, top)
    verdict = "" if worst else "No move cost as much as 1."
    return {
        "curve": [[played, round(outlooks[played] / top, 3)] for played in _sample(outlooks)],
        "worst": worst,
        "note": " ".join(filter(None, (remark, NOTE, verdict))),
    }


def refusal(reason: str) -> "Reviewing":
    return {"curve": [], "worst": [], "note": reason}


def _sample(outlooks: list[float]) -> list[int]:
    """The two ends, and the lowest point of each stretch between, so that no dip is lost."""
    inner = len(outlooks) - 2
    count = min(inner, MAX_POINTS - 2)
    stretches = [range(1 + n * inner // count, 1 + (n + 1) * inner // count) for n in range(count)]
    return [0] + [min(stretch, key=lambda at: outlooks[at]) for stretch in stretches] + [inner + 1]


def _worst(turns: list[Turn], top: float) -> "list[Mistake]":
    costs = [(turn.outlook - turn.played_rating) / top for turn in turns]
    chosen: list[int] = []
    for index in sorted(
        [at for at in range(len(turns)) if costs[at] >= LEAST_COST], key=lambda at: (-costs[at], at)
    ):
        if len(chosen) == MAX_WORST:
            break
        if all(abs(index - other) >= APART for other in chosen):
            chosen.append(index)
    return [_mistake(index, turns[index], costs[index]) for index in chosen]


def _mistake(index: int, turn: Turn, cost: float) -> "Mistake":
    points = "\u2212" + f"{100 * cost:.0f}"
    choice = f"{NAMES[turn.played]}, where {NAMES[turn.better]} was better"
    return {
        "index": index,
        "played": LETTERS[turn.played],
        "better": LETTERS[turn.better],
        "label": f"Move {index + 1:,}: {choice} (outlook {points})",
        "cost": points,
    }
