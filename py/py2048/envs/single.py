"""The Gymnasium environment."""

import operator
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from py2048.direction import Direction
from py2048.engine.convert import Start
from py2048.engine.playing import checked_seed
from py2048.envs.games import (
    RENDER_MODES,
    Games,
    Info,
    Observations,
    checked_render_mode,
    observation_space,
)


class GameEnv(gymnasium.Env[Observations, Any]):
    """One game of 2048. docs/environment.md describes it."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(self, start: Start = None, render_mode: str | None = None) -> None:
        self.observation_space = observation_space()
        self.action_space = gymnasium.spaces.Discrete(4)
        self.render_mode = checked_render_mode(render_mode)
        self._games = Games(1, start)
        self._mask = np.zeros(4, np.bool_)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observations, Info]:
        super().reset(seed=None if seed is None else checked_seed(seed))
        if seed is None:  # not the last seed plus one, which a neighbouring environment has played
            seed = int(self.np_random.integers(1 << 53))
        observations, info = self._games.reset(np.ones(1, np.bool_), [seed], options or {})
        return observations[0], self._shown(info)

    def step(self, action: Any) -> tuple[Observations, float, bool, bool, Info]:
        if isinstance(action, Direction):
            raise TypeError("an action is 0 (left), 1 (right), 2 (up) or 3 (down), not a Direction")
        observations, rewards, over, info = self._games.step([operator.index(action)], False)
        return observations[0], float(rewards[0]), bool(over[0]), False, self._shown(info)

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that sb3-contrib's MaskablePPO looks for."""
        return self._mask

    def render(self) -> Any:
        if self.render_mode == "human":
            print(self._games.text(0))
        return self._games.text(0) if self.render_mode == "ansi" else None

    def _shown(self, info: Info) -> Info:
        mask = info["action_mask"][0]
        self._mask = mask.astype(np.bool_)
        if self.render_mode == "human":
            self.render()
        return {"action_mask": mask, "score": int(info["score"][0]), "seed": int(info["seed"][0])}
