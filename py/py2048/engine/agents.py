"""A bot made from an agent that was trained in the Gymnasium environment."""

import operator
from collections.abc import Callable
from typing import Any

from py2048.direction import Direction
from py2048.engine.adapters import MAX_TRIES
from py2048.engine.board import Board, legal_bits, rank_at
from py2048.engine.describing import brief
from py2048.engine.layout import board_size

Agent = Callable[[Any, Any], Any]  # It takes an observation and a mask, and returns an action.


class AgentPolicy:
    """A policy that shows an agent each board as the environment would. It is never compiled."""

    def __init__(self, agent: Agent, name: str) -> None:
        self.agent = agent
        self.__name__ = name

    def __call__(self, board: Board) -> Direction:
        import numpy as np  # The Lab imports this file, and has no NumPy.

        rows, columns = board_size()
        exponents = [[rank_at(board, 4 * row + at) for at in range(columns)] for row in range(rows)]
        legal = legal_bits(board)
        mask = [legal >> action & 1 for action in range(4)]
        for _ in range(MAX_TRIES):
            observation = np.array(exponents, np.uint8)
            action = _checked_action(self.agent(observation, np.array(mask, np.int8)))
            if mask[action]:
                return Direction.from_action(action)
        raise ValueError(
            f"the agent chose an action that does nothing {MAX_TRIES} times in a row, last"
            f" {action}; it must choose one whose place in the mask {mask} holds 1"
        )


def _checked_action(answer: Any) -> int:
    if isinstance(answer, Direction):
        raise TypeError("the agent returned a Direction, not an action from 0 to 3")
    try:
        return range(4).index(operator.index(answer))
    except (TypeError, ValueError):
        message = f"the agent returned {brief(answer)}, not an action from 0 to 3"
        if isinstance(answer, tuple):
            message += "; if that came from a model's `predict`, return its first item"
        raise ValueError(message) from None


def as_policy(agent: Agent, name: str | None = None) -> AgentPolicy:
    """Turn `agent(observation, mask)`, which returns an action from 0 to 3, into a policy.

    The arguments are the environment's observation and its `info["action_mask"]`. `name` is what
    reports call the bot. By default it is the function's name, or "agent" if it has none.
    """
    if not callable(agent):
        raise TypeError(f"an agent is a function of an observation and a mask, not {brief(agent)}")
    own_name = getattr(agent, "__name__", "")
    return AgentPolicy(agent, name or (own_name if own_name.isidentifier() else "agent"))
