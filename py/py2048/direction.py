"""Directions as the library's users see them."""

import random
from array import array
from contextvars import ContextVar
from enum import IntFlag

from py2048.game import grid
from py2048.game.rng import BOT_STREAM, advance, first_state, pick

ALL_DIRECTIONS = 15

# The state of the bot's random stream in the game being interpreted; None outside a game.
bot_stream: ContextVar[int | None] = ContextVar("bot_stream", default=None)

# For each set of failed directions but the full one, the others repeated to fill twelve places:
# twelve divides evenly among one, two, three or four.
_UNTRIED = array("B")
for _failed in range(ALL_DIRECTIONS):
    _UNTRIED.extend(([each for each in grid.DIRECTIONS if not each & _failed] * 12)[:12])
_UNTRIED.extend([0] * 12)


def pick_untried(failed: int, state: int) -> int:
    """The draw in `state` as a direction that is not in `failed`. This is a kernel."""
    return _UNTRIED[(failed & ALL_DIRECTIONS) * 12 + pick(state, 12)]


def load_stream() -> int:
    """The state of the bot's stream; outside a game, a random one. Compilers replace this."""
    state = bot_stream.get()
    return first_state(random.getrandbits(32), BOT_STREAM) if state is None else state


def store_stream(state: int) -> None:
    if bot_stream.get() is not None:
        bot_stream.set(state)


def draw() -> int:
    """Advance the bot's stream, and return its state. This is a kernel."""
    state = advance(load_stream())
    store_stream(state)
    return state


class Direction(IntFlag):
    """A direction, or a set of them: `Direction.LEFT in failed`."""

    LEFT = grid.LEFT
    RIGHT = grid.RIGHT
    UP = grid.UP
    DOWN = grid.DOWN

    def __contains__(self, other: int) -> bool:
        """Plain integers count too, as they must in compiled code."""
        return int(other) & int(self) == other

    @staticmethod
    def from_action(action: int) -> "Direction":
        """0 is left, 1 right, 2 up and 3 down, as in replay links and the environment."""
        if not 0 <= action < 4:
            raise ValueError("an action is 0 (left), 1 (right), 2 (up) or 3 (down)")
        return Direction(1 << action)

    @staticmethod
    def without(failed: int) -> "Direction":
        """The set of the directions that are not in `failed`."""
        return SETS[~int(failed) & ALL_DIRECTIONS]

    @staticmethod
    def sample_without(failed: int) -> "Direction":
        """A random direction that is not in `failed`. In a game, its seed decides which."""
        if not Direction.without(failed):
            raise ValueError("all four directions have failed")
        return SETS[pick_untried(int(failed), draw())]


SETS = tuple(Direction(bits) for bits in range(ALL_DIRECTIONS + 1))  # quicker than Direction(bits)
