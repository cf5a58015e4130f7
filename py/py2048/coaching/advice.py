"""Advice from whichever search can give it: a hint, ready to show, or the next few moves."""

import math

from py2048.coaching import searches
from py2048.game.grid import DIRECTIONS, LETTERS, NAMES, slide_cells
from py2048.game.position import spawn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.kernels import Kernel
    from py2048.messages import Advice, Option

HINT_BUDGET = 200_000  # positions for the simpler search
PLAY_BUDGET = 10_000
PLACES = ("best", "2nd", "3rd", "4th")

COACH_NOTE = (
    "Each figure is how much shorter the coach expects the game to be than after the best move."
)
SIMPLE_NOTE = (
    "{limit}, so this is the advice of a simpler, weaker search. It only puts the moves in order."
)


def play(
    kernel: "Kernel", cells: tuple[int, ...], state: int, count: int
) -> tuple[tuple[int, ...], int, list[int]]:
    """Follow the advice for one move or a few, at most `count`, or none if the game is over.

    Returns the cells, the random state and the directions.
    """
    if searches.fits(cells):
        return searches.coach_moves(kernel, cells, state, count)
    direction = best_of(searches.simple_ratings(kernel, cells, PLAY_BUDGET))
    if direction is None:
        return cells, state, []
    cells, state, _ = spawn(slide_cells(cells, direction)[0], state)
    return cells, state, [direction]


def best_of(ratings: dict[int, float]) -> "int | None":
    """Ties go to the first, as they do for the bot."""
    return max(sorted(ratings), key=ratings.__getitem__) if ratings else None


def hint(kernel: "Kernel", cells: tuple[int, ...]) -> "Advice":
    is_simple = not searches.fits(cells)
    if is_simple:
        ratings = searches.simple_ratings(kernel, cells, HINT_BUDGET)
    else:
        ratings = searches.coach_ratings(kernel, cells)
    best = best_of(ratings)
    moves: list[Option] = []
    for direction in DIRECTIONS:
        if best is None or direction not in ratings:
            bar, label = 0.0, "not possible"
        elif ratings[best] - ratings[direction] <= 1e-12 * abs(ratings[best]):
            bar, label = 1.0, "best" if direction == best else "as good"
        elif is_simple:
            place = sum(other > ratings[direction] for other in ratings.values())
            bar, label = 1 - place / 4, PLACES[place]
        else:
            loss = 1 - ratings[direction] / ratings[best]
            # Most moves lose under 1%, and the root makes that visible.
            bar, label = round(1 - math.sqrt(loss), 3), _percent(loss)
        moves.append(
            {
                "move": LETTERS[direction],
                "name": NAMES[direction],
                "legal": direction in ratings,
                "best": direction == best,
                "bar": bar,
                "label": label,
            }
        )
    return {
        "best": None if best is None else LETTERS[best],
        "name": None if best is None else NAMES[best],
        "moves": moves,
        "simple": is_simple,
        "note": "No move is possible." if best is None else _note(cells),
    }


def limit(cells: tuple[int, ...]) -> str:
    """Why the coach cannot take this grid."""
    if len(cells) != 16:
        return "The coach knows only the 4\u00d74 game"
    return "The coach cannot count past one 32768"


def _note(cells: tuple[int, ...]) -> str:
    return COACH_NOTE if searches.fits(cells) else SIMPLE_NOTE.format(limit=limit(cells))


def _percent(loss: float) -> str:
    if loss < 0.0005:
        return "nearly as good"
    return "\u2212" + ("{:.1f}%" if loss < 0.0995 else "{:.0f}%").format(100 * loss)
