"""Hints that teach: the method's move, unless the coach finds it dangerous, and why."""

from py2048.coaching.advice import searches
from py2048.coaching.advice.exact import NEXT_TO_NOTHING, ExactSearch
from py2048.coaching.advice.goals import INACCURATE
from py2048.coaching.advice.reasons import wins
from py2048.coaching.advice.weighing import Weighing
from py2048.game.grid import LETTERS, NAMES
from py2048.game.rules import Rules
from py2048.game.words import percent
from py2048.habits.reasons import ORDER, effect, keeps, merit
from py2048.habits.rules import Habit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.kernels.runner import Runner
    from py2048.messages import Advice, Option

NO_MOVE = "No move is possible."


class MethodHint:
    """A direction, or None if the game is over, with a whole sentence that says why.

    `habit` is the habit that the sentence names, if it names one.
    """

    def __init__(self, best: "int | None", sentence: str, habit: "Habit | None" = None) -> None:
        self.best = best
        self.sentence = sentence
        self.habit = habit


def method_hint(
    method: "Runner", coach: "Runner | None", rules: Rules, cells: tuple[int, ...]
) -> MethodHint:
    """Advise on a grid. `coach` is None for a grid that the coach cannot take."""
    options = rules.slides(cells)
    if not options:
        return MethodHint(None, NO_MOVE)
    direction = searches.method_choice(method, rules, cells)
    winning = [each for each in sorted(options) if wins(rules, cells, options[each])]
    if winning:
        direction = direction if direction in winning else winning[0]
        name = NAMES[direction]
        sentence = f"{ORDER.title}: {name} makes {rules.winning_tile} and wins."
        return MethodHint(direction, sentence, ORDER)
    if coach is not None and searches.CoachSearch(coach, cells).moves[direction].mark >= INACCURATE:
        weighed = Weighing(coach, rules, cells)
        if weighed.best != direction:
            return MethodHint(weighed.best, _danger(weighed, direction))
    otherwise = "The method rates this move best, looking one move ahead."
    return _with_merit(rules, cells, direction, otherwise)


def exact_method_hint(method: "Runner", search: ExactSearch, cells: tuple[int, ...]) -> MethodHint:
    """Advise on a small board: the method's move if it costs next to nothing, or else the best."""
    rules = search.tables.rules
    hint = method_hint(method, None, rules, cells)
    if hint.best is None or search.best is None or search.losses[hint.best] <= NEXT_TO_NOTHING:
        return hint
    if search.marks[hint.best] >= INACCURATE and search.goal:
        start = f"Danger first: the method would slide {NAMES[hint.best]}, but"
        return MethodHint(search.best, f"{start} that {search.cut(hint.best)}.")
    otherwise = f"No habit explains it, but perfect play slides {NAMES[search.best]}."
    return _with_merit(rules, cells, search.best, otherwise)


def _with_merit(rules: Rules, cells: tuple[int, ...], direction: int, otherwise: str) -> MethodHint:
    found = merit(rules, cells, direction)
    if found is not None:
        habit, words = found
        return MethodHint(direction, f"{habit.title}: {NAMES[direction]} {words}.", habit)
    is_forced = len(rules.slides(cells)) == 1
    return MethodHint(direction, "No other move is possible." if is_forced else otherwise)


def shown(hint: MethodHint, rules: Rules, cells: tuple[int, ...]) -> "Advice":
    """A hint as the page shows it."""
    if hint.best is None:
        return {"best": None, "name": None, "note": hint.sentence}
    is_win = wins(rules, cells, rules.slides(cells)[hint.best])
    return {
        "best": LETTERS[hint.best],
        "name": NAMES[hint.best],
        "wins": is_win,
        "note": hint.sentence,
    }


def _danger(weighed: Weighing, direction: int) -> str:
    """Say why the method's move, `direction`, will not do here."""
    start = f"Danger first: the method would slide {NAMES[direction]}, but"
    if direction in weighed.reasons:
        return f"{start} that {weighed.reasons[direction].text}."
    best = percent(weighed.chances.get(weighed.best or 0, 0))
    own = percent(weighed.chances.get(direction, 0))
    if best != own:
        return f"{start} that cuts the coach's chance of {weighed.goal} from {best} to {own}."
    return f"{start} the coach finds that it loses more often in the long run."


def moves_by_habit(
    method: "Runner", rules: Rules, cells: tuple[int, ...], habit: Habit
) -> "Advice":
    """Each move's effect on one habit. A move is a slip if it breaks what the method's keeps."""
    options, best = rules.slides(cells), searches.method_choice(method, rules, cells)
    can_be_kept = bool(best) and keeps(habit, rules, cells, options[best])
    moves: list[Option] = []
    for direction, slid in options.items():
        if direction == best:
            mark = "best"
        elif can_be_kept and not keeps(habit, rules, cells, slid):
            mark = "slip"
        else:
            mark = "fine"
        moves.append(
            {
                "move": LETTERS[direction],
                "name": NAMES[direction],
                "mark": mark,
                "reason": effect(habit, rules, cells, slid),
            }
        )
    return {"best": LETTERS.get(best), "moves": moves}
