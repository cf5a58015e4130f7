"""Hints that teach: the method's move, unless the coach finds it dangerous, and why."""

from py2048.coaching.advice import searches
from py2048.coaching.advice.exact import NEXT_TO_NOTHING, ExactSearch
from py2048.coaching.advice.goals import INACCURATE
from py2048.coaching.advice.weighing import Weighing
from py2048.game.grid import LETTERS, NAMES
from py2048.game.rules import Rules
from py2048.game.words import percent
from py2048.habits.reasons import corner_matters, effect, is_out, keeps, merit
from py2048.habits.rules import AHEAD, CORNER, ORDER, Habit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.kernels.runner import Runner
    from py2048.messages import Advice, Option

NO_MOVE = "No move is possible."
BETTER_WAY_HOME = 0.25  # A hint leaves the method for this much more of a chance of the corner.
# A move is clearly riskier than another if its chance to last is lower by the larger gap, or by the
# smaller gap and it loses twice as often.
SMALL_RISK, LARGE_RISK = 0.005, 0.05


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
    winning = [each for each in sorted(options) if rules.wins(cells, options[each])]
    if winning:
        direction = direction if direction in winning else winning[0]
        name = NAMES[direction]
        sentence = f"{ORDER.title}: {name} makes {rules.winning_tile} and wins."
        return MethodHint(direction, sentence, ORDER)
    homing = searches.homing_chances(method, rules, cells) if is_out(rules, cells) else {}
    if coach is not None:
        moves = searches.CoachSearch(coach, cells).moves
        safe = {each: chance for each, chance in homing.items() if moves[each].mark < INACCURATE}
        home = searches.best_of(safe)
        if home is not None and safe[home] >= homing[direction] + BETTER_WAY_HOME:
            direction = home
        if moves[direction].mark >= INACCURATE:
            weighed = Weighing(coach, rules, cells)
            if weighed.best != direction:
                return _overruled(rules, cells, weighed.best, _danger(weighed, direction))
    otherwise = "A good player would choose this move, looking one move ahead."
    return _with_merit(rules, cells, direction, otherwise, homing)


def exact_method_hint(method: "Runner", search: ExactSearch, cells: tuple[int, ...]) -> MethodHint:
    """Advise on a small board: the method's move if it costs next to nothing, or else the best."""
    rules = search.tables.rules
    hint = method_hint(method, None, rules, cells)
    if hint.best is None or search.best is None or search.losses[hint.best] <= NEXT_TO_NOTHING:
        return hint
    if search.marks[hint.best] >= INACCURATE and search.goal:
        danger = f"{_usually(hint.best)} that {search.cut(hint.best)}."
        return _overruled(rules, cells, search.best, danger)
    otherwise = f"No habit explains it, but perfect play slides {NAMES[search.best]}."
    homing = searches.homing_chances(method, rules, cells) if is_out(rules, cells) else {}
    return _with_merit(rules, cells, search.best, otherwise, homing)


def _usually(direction: int) -> str:
    return f"Danger first: the usual move would be {NAMES[direction]}, but"


def _overruled(rules: Rules, cells: tuple[int, ...], best: "int | None", danger: str) -> MethodHint:
    waiting = f" The {max(cells)} is still out of its corner." if is_out(rules, cells) else ""
    return MethodHint(best, danger + waiting)


def _with_merit(
    rules: Rules, cells: tuple[int, ...], direction: int, otherwise: str, homing: dict[int, float]
) -> MethodHint:
    """Say what a move is good for. `homing` has chances only if the largest tile is out."""
    options, name, largest = rules.slides(cells), NAMES[direction], max(cells)
    found = merit(rules, cells, direction)
    if homing:
        helps = _way_home(direction, found, homing).replace(f"the {largest} ", "it ")
        return MethodHint(direction, f"The {largest} is out of its corner: {name} {helps}.", CORNER)
    keeping = [each for each in options if keeps(CORNER, rules, cells, options[each])]
    if corner_matters(rules, cells) and direction not in keeping:
        leaves = f"{name} {effect(CORNER, rules, cells, options[direction])}"
        if not keeping:
            forced = f"This move is forced, as none keeps the corner: {leaves}. Bring it back next."
            return MethodHint(direction, forced, CORNER)
        gain = f"it {found[1]}" if found else "the board is better for it a move later"
        return MethodHint(direction, f"An exception: {leaves}, but {gain}.")
    if found is not None:
        return MethodHint(direction, f"{found[0].title}: {name} {found[1]}.", found[0])
    return MethodHint(direction, "No other move is possible." if len(options) == 1 else otherwise)


def _way_home(direction: int, found: "tuple[Habit, str] | None", homing: dict[int, float]) -> str:
    """How a move helps the largest tile back to a corner, given its merit."""
    if found and found[0] is CORNER:
        return found[1]
    if homing[direction]:
        return "opens a way back within three moves, if the new tiles fall well"
    if found:
        return f"{found[1]}, which makes room to bring it back later"
    return "waits for a new tile to open a way back"


def shown(hint: MethodHint, rules: Rules, cells: tuple[int, ...]) -> "Advice":
    """A hint as the page shows it."""
    if hint.best is None:
        return {"best": None, "name": None, "note": hint.sentence}
    is_win = rules.wins(cells, rules.slides(cells)[hint.best])
    return {
        "best": LETTERS[hint.best],
        "name": NAMES[hint.best],
        "wins": is_win,
        "note": hint.sentence,
    }


def _danger(weighed: Weighing, direction: int) -> str:
    """Say why the method's move, `direction`, will not do here."""
    start = _usually(direction)
    if direction in weighed.reasons:
        return f"{start} that {weighed.reasons[direction].text}."
    best = percent(weighed.chances.get(weighed.best or 0, 0))
    own = percent(weighed.chances.get(direction, 0))
    if best != own and direction in weighed.chances:
        return f"{start} that cuts the coach's chance of {weighed.goal} from {best} to {own}."
    return f"{start} the coach finds that it loses more often in the long run."


def is_riskier(chance: float, best: float) -> bool:
    """Whether one chance to last is clearly worse than the best."""
    return best - chance >= min(LARGE_RISK, max(SMALL_RISK, 1 - best))


def moves_by_habit(
    method: "Runner", rules: Rules, cells: tuple[int, ...], habit: Habit
) -> "Advice":
    """Each move's effect on one habit, and the best move for that habit."""
    options, best = rules.slides(cells), searches.method_choice(method, rules, cells)
    if habit is AHEAD:
        chances = searches.lasting_chances(method, rules, cells)
        best = searches.best_of(chances) or 0
        sound = [each for each in options if not is_riskier(chances[each], chances[best])]
        to_last = f"to last {searches.MOVES_TO_LAST} more moves"
        reasons = {each: f"has a chance of {percent(chances[each])} {to_last}" for each in options}
    else:
        sound = [each for each in sorted(options) if keeps(habit, rules, cells, options[each])]
        best = sound[0] if sound and best not in sound else best
        reasons = {each: effect(habit, rules, cells, options[each]) for each in options}
    moves: list[Option] = []
    for each in options:
        mark = "best" if each == best else "slip" if sound and each not in sound else "fine"
        moves.append(
            {"move": LETTERS[each], "name": NAMES[each], "mark": mark, "reason": reasons[each]}
        )
    return {"best": LETTERS.get(best), "moves": moves}
