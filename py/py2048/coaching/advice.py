"""Advice from whichever search can give it: a hint, ready to show, or the next few moves."""

import math
from typing import Any

from py2048.coaching import simple, strong
from py2048.game.grid import DIRECTIONS, LETTERS, NAMES, slide_cells
from py2048.game.position import spawn

HINT_BUDGET = 10_000  # positions for the simpler search
PLAY_BUDGET = 1_500
CROWDED = 8  # with more empty cells than this, playing needs no look ahead
PLACES = ("best", "2nd", "3rd", "4th")

COACH_NOTE = (
    "Each figure is how much shorter the coach expects the game to be than after the best move."
)
SIMPLE_NOTE = (
    "{limit}, so this is the advice of a simpler, weaker search. It only puts the moves in order."
)


def play(cells: tuple[int, ...], state: int, count: int) -> tuple[tuple[int, ...], int, list[int]]:
    """Follow the advice for one move or a few, at most `count`, or none if the game is over.

    Returns the cells, the random state and the directions.
    """
    if strong.fits(cells):
        return strong.play(cells, state, count)
    direction = best_of(simple.rate(cells, PLAY_BUDGET if cells.count(0) <= CROWDED else 0))
    if direction is None:
        return cells, state, []
    cells, state, _ = spawn(slide_cells(cells, direction)[0], state)
    return cells, state, [direction]


def best_of(ratings: dict[int, float]) -> int | None:
    """Ties go to the first, as they do for the bot."""
    return max(ratings, key=ratings.__getitem__, default=None)


def hint(cells: tuple[int, ...]) -> dict[str, Any]:
    is_simple = not strong.fits(cells)
    ratings = simple.rate(cells, HINT_BUDGET) if is_simple else strong.rate(cells)
    best = best_of(ratings)
    moves = []
    for direction in DIRECTIONS:
        if best is None or direction not in ratings:
            bar, label = 0.0, "not possible"
        elif math.isclose(ratings[direction], ratings[best], rel_tol=1e-12):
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
        return "The coach knows only the 4\N{MULTIPLICATION SIGN}4 game"
    return "The coach cannot count past one 32768"


def _note(cells: tuple[int, ...]) -> str:
    return COACH_NOTE if strong.fits(cells) else SIMPLE_NOTE.format(limit=limit(cells))


def _percent(loss: float) -> str:
    if loss < 0.0005:
        return "nearly as good"
    return f"\N{MINUS SIGN}{loss:.{1 if loss < 0.0995 else 0}%}"
