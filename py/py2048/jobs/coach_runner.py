"""Getting the coach ready in the light worker, with word to the page of each download."""

from py2048.coaching.advice import searches
from py2048.coaching.kernels import judging, simple
from py2048.game.rules import Rules
from py2048.kernels import light

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.kernels.light import Fetching, LightRunner


def borrow_coach(rules: Rules, cells: tuple[int, ...]) -> "Fetching[LightRunner]":
    """Borrow a runner that can search this grid: the coach's, or the simpler search's."""
    if not searches.fits(rules, cells):
        return (yield from light.borrow(simple.KERNEL))
    if judging.EARLY_TABLE not in light.fetched_downloads:
        yield {"status": "Loading the coach…"}
    coach = yield from light.borrow(judging.KERNEL)
    yield from coach.require(judging.EARLY_TABLE)
    yield from add_endgame_if_near(coach, cells)
    return coach


def add_endgame_if_near(coach: "LightRunner", cells: tuple[int, ...]) -> "Fetching[None]":
    """Give the coach its endgame's table, if one call could get that far from these tiles."""
    if sum(cells) + 4 * judging.MAX_PLAYED >= judging.ENDGAME_SUM:
        if judging.ENDGAME_TABLE not in light.fetched_downloads:
            yield {"status": "Loading the coach\u2019s endgame…"}
        yield from coach.require(judging.ENDGAME_TABLE)
