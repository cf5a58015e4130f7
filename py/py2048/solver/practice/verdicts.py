"""Judge a program's answers, in the words that the command and the page share.

This file also runs under MicroPython.
"""

from py2048.game.grid import is_tile
from py2048.game.words import count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from py2048.solver.search import Answer
    from py2048.solver.strategy import Search

RIGHT, WRONG, UNSETTLED = "right", "wrong", "not settled"


def verdict_on(given: "int | str", ours: "Answer | Search") -> str:
    """Judge one answer. It is not settled if our search ended with no proof either way."""
    if ours.exact:
        return RIGHT if given == ours.tile else WRONG
    possible = isinstance(given, int) and is_tile(given) and ours.tile <= given <= ours.bound
    return UNSETTLED if possible else WRONG


def as_written(given: "int | str") -> str:
    """Return an answer for use in a sentence, with quotation marks if it is not a number."""
    return str(given) if isinstance(given, int) else f"“{given}”"


def reason_against(given: "int | str", ours: "Answer | Search", max_moves: "int | None") -> str:
    """Say why an answer is not right. For too small a tile this is empty: our route shows why."""
    if isinstance(given, str):
        return "That is not a whole number."
    if given < ours.tile:
        return ""
    if given > ours.bound and (ours.tile == ours.bound or not ours.exact):
        return f"The tiles add up to too little for any tile above {ours.bound}."
    if not ours.exact:
        return f"The search ended after {ours.positions:,} positions, with no proof."
    within = "" if max_moves is None else f" within {count(max_moves, 'move')}"
    tried = f"Every position{within} was tried, {ours.positions:,} in all"
    return f"{tried}, and none has a larger tile."
