"""The Gymnasium environment that holds one game."""

import operator
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from py2048.direction import Direction
from py2048.engine.convert import Start
from py2048.engine.playing import checked_seed
from py2048.engine.setup import Setup, Size
from py2048.envs.games import Games, Info, Observations, observation_space
from py2048.envs.rendering import RENDER_MODES, checked_render_mode


class GameEnv(gymnasium.Env[Observations, Any]):
    """One game of 2048. docs/environment.md describes it."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        start: Start = None,
        render_mode: str | None = None,
        illegal: str = "ignore",
        illegal_reward: float = 0.0,
        size: Size = 4,
        fours: float | None = None,
        until: int | None = None,
    ) -> None:
        setup = Setup.checked(start, size, fours, until)
        self.observation_space = observation_space(setup)
        self.action_space = gymnasium.spaces.Discrete(4)
        self.render_mode = checked_render_mode(render_mode)
        self._games = Games(1, setup, illegal, illegal_reward)
        self._mask = np.zeros(4, np.bool_)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observations, Info]:
        super().reset(seed=None if seed is None else checked_seed(seed))
        if seed is None:
            # The last seed plus one will not do: libraries give that to a neighbouring environment.
            seed = int(self.np_random.integers(1 << 53))
        observations, info = self._games.reset(np.ones(1, np.bool_), [seed], options or {})
        return observations[0], self._shown(info)

    def step(self, action: Any) -> tuple[Observations, float, bool, bool, Info]:
        if isinstance(action, Direction):
            raise TypeError("an action is 0 (left), 1 (right), 2 (up) or 3 (down), not a Direction")
        observations, rewards, over, stuck, info = self._games.step([operator.index(action)], False)
        return observations[0], float(rewards[0]), bool(over[0]), bool(stuck[0]), self._shown(info)

    def action_masks(self) -> NDArray[np.bool_]:
        """Flag the legal actions, under the name that sb3-contrib's MaskablePPO looks for."""
        return self._mask

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        drawing = self._games.rendered(0, self.render_mode)
        if self.render_mode == "human":
            print(drawing)
            return None
        return drawing

    def _shown(self, info: Info) -> Info:
        """Take the one game's `info` out of the batch's, and print the game for a human."""
        mask = info["action_mask"][0]
        self._mask = mask.astype(np.bool_)
        if self.render_mode == "human":
            self.render()
        return {
            "action_mask": mask,
            "score": int(info["score"][0]),
            "seed": int(info["seed"][0]),
            "moved": bool(info["moved"][0]),
            "afterstate": info["afterstate"][0],
        }
