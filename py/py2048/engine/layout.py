"""The rules of the run under way, in the form that the board's helpers use.

A board smaller than 4x4 sits in the top left of the same 64 bits, and its other cells stay empty.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from py2048.game.grid import exponent_of
from py2048.game.rules import CLASSIC, Rules


class Layout(NamedTuple):
    rows: int
    columns: int
    cells: int  # This is a board with a 1 in each cell that is in play.
    fours: float
    four_threshold: int
    last_rank: int  # A game stops when it makes a tile with this exponent. For 0, it plays on.


def layout_of(rules: Rules, until: int = 0) -> Layout:
    row = "1" * rules.columns + "0" * (4 - rules.columns)
    cells = int((row * rules.rows).ljust(16, "0"), 16)
    odds = rules.fours, rules.four_threshold
    return Layout(rules.rows, rules.columns, cells, *odds, exponent_of(until))


USUAL = layout_of(CLASSIC)
current: ContextVar[Layout] = ContextVar("layout", default=USUAL)


def layout() -> Layout:
    """Give the layout of the game that is being played. In compiled code it is a constant."""
    return current.get()


def _usual_layout() -> Layout:
    return USUAL


layout.when_compiled = _usual_layout  # type: ignore[attr-defined]


@contextmanager
def laid_out(wanted: Layout) -> Iterator[None]:
    """Have the interpreted helpers follow a layout for a while."""
    outer = current.set(wanted)
    try:
        yield
    finally:
        current.reset(outer)


def board_size() -> tuple[int, int]:
    """Give the rows and the columns that are in play."""
    return layout().rows, layout().columns
