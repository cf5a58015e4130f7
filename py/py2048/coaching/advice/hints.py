"""The expert's hint, ready to show, and Autoplay's moves, from whichever search fits the grid."""

from py2048.coaching.advice import searches
from py2048.coaching.advice.goals import LAST_GOAL, MARKS
from py2048.coaching.advice.reasons import with_spawn
from py2048.coaching.advice.weighing import Weighing
from py2048.game.grid import DIRECTIONS, LETTERS, NAMES
from py2048.game.position import spawn
from py2048.game.rules import CLASSIC, Rules
from py2048.game.words import percent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.coaching.advice.weighing import Judge
    from py2048.kernels.runner import Runner
    from py2048.messages import Advice, Option, Punishment

PLAY_BUDGET = 10_000  # The simpler search looks at this many positions for a move of Autoplay.
EQUALLY_SAFE = "The moves are equally safe"
UNKNOWN = "unknown"  # This stands in the place of a chance that would be a guess.
PLACES = ("best", "2nd", "3rd", "4th")


def play(
    runner: "Runner", rules: Rules, cells: tuple[int, ...], state: int, count: int
) -> tuple[tuple[int, ...], int, list[int]]:
    """Follow the advice for one move or a few, at most `count`, or none if the game is over.

    Returns the cells, the random state and the directions.
    """
    if searches.fits(rules, cells):
        return searches.coach_moves(runner, cells, state, count)
    direction = searches.best_of(searches.simple_ratings(runner, rules, cells, PLAY_BUDGET))
    if direction is None:
        return cells, state, []
    cells, state, _ = spawn(rules, rules.slide(cells, direction)[0], state)
    return cells, state, [direction]


def hint(weighed: Weighing) -> "Advice":
    best = weighed.best
    return {
        "best": None if best is None else LETTERS[best],
        "name": None if best is None else NAMES[best],
        "wins": best in weighed.winning,
        "goal": weighed.goal,
        "moves": [_option(weighed, direction) for direction in DIRECTIONS],
        "simple": weighed.simple,
        "exact": weighed.exact,
        "note": note(weighed),
    }


def punishment(judge: "Judge", weighed: Weighing, direction: int) -> "Punishment":
    cell, tile, chance = weighed.punishing_spawn(judge, direction)
    cells = with_spawn(weighed.slid[direction], (cell, tile))
    row, column = divmod(cell, weighed.rules.columns)
    if not weighed.rules.can_slide(cells):
        effect = "ends the game"
    elif chance is None:
        effect = "punishes it"
    else:
        effect = f"punishes it. The chance of {weighed.goal} is then {percent(chance)}"
    place = f"row {row + 1}, column {column + 1}"
    text = f"After {NAMES[direction]}, a {tile} in {place} {effect}."
    return {"cells": list(cells), "cell": cell, "text": text}


def limit(rules: Rules) -> str:
    """Why the coach cannot take a grid with these rules."""
    if rules.shape != CLASSIC.shape:
        return "The coach knows only the 4\u00d74 game"
    if not rules.usual_odds:
        return "The coach knows only the usual odds of a 4"
    return "The coach cannot count past one 32768"


def note(weighed: Weighing) -> str:
    """A sentence or two that say what a hint's figures are."""
    if weighed.best is None:
        return "No move is possible."
    if weighed.exact:
        return _exact_note(weighed)
    if weighed.simple and weighed.rules.is_small:
        return "This is an estimate from a simple search, which only puts the moves in order."
    if weighed.simple:
        return (
            f"{limit(weighed.rules)}, so this is the advice of a simpler, weaker search. "
            "It only puts the moves in order."
        )
    if not weighed.goal and max(weighed.cells) < LAST_GOAL:
        return (
            "The large tiles are out of order, where the coach cannot measure its chances. "
            "It only ranks the moves."
        )
    if not weighed.goal:
        return f"Chances are measured only up to {LAST_GOAL}, so the moves are just put in order."
    figures = "Each figure is the chance of reaching {} with the coach playing on."
    if len(weighed.chances) < len(weighed.ratings):
        figures += " It is unknown after a move that puts the large tiles out of order."
    if not weighed.safe:
        return figures.format(weighed.goal)
    if weighed.safe < weighed.goal:
        figures = figures.format(f"{weighed.goal}, the next tile in doubt,")
    else:
        figures = figures.format(weighed.goal)
    if weighed.are_equally_safe():
        return f"{EQUALLY_SAFE}: {weighed.safe} is all but certain. {figures}"
    return f"For the coach, {weighed.safe} is all but certain. {figures}"


def _exact_note(weighed: Weighing) -> str:
    if not weighed.goal:
        return "No larger tile fits, so the moves are in the exact order of the points to come."
    if not max(weighed.chances.values()):
        return f"No play can make {weighed.goal} from here. That is exact."
    figures = f"Each figure is the exact chance of reaching {weighed.goal} with perfect play."
    if 0 < weighed.safe < weighed.goal:
        return f"After any move, {weighed.safe} is all but certain. {figures}"
    return figures


def _option(weighed: Weighing, direction: int) -> "Option":
    legal = direction in weighed.ratings
    chance, reason = weighed.chances.get(direction), weighed.reasons.get(direction)
    is_best, as_good = direction == weighed.best, legal and weighed.is_as_good(direction)
    if not legal:
        bar, label = 0.0, "not possible"
    elif chance is not None:
        bar, label = round(chance, 3), f"best, {percent(chance)}" if is_best else percent(chance)
    elif weighed.chances:
        bar, label = 0.0, UNKNOWN
    elif as_good:
        bar, label = 1.0, "best" if is_best else "as good"
    else:
        rating = weighed.ratings[direction]
        place = sum(
            [weighed.is_as_good(each) or other > rating for each, other in weighed.ratings.items()]
        )
        bar, label = 1 - place / 4, PLACES[place]
    return {
        "move": LETTERS[direction],
        "name": NAMES[direction],
        "legal": legal,
        "best": is_best,
        "bar": bar,
        "label": label,
        "chance": "" if chance is None else percent(chance),
        "mark": MARKS[weighed.marks[direction]] if direction in weighed.marks else "",
        "reason": "" if reason is None else reason.text,
        "punishable": legal and weighed.can_be_punished(direction),
    }
