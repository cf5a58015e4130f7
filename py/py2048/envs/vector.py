"""The vector environment: all of its games step in one call of a kernel."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from py2048.engine.convert import Start
from py2048.engine.describing import brief
from py2048.engine.playing import checked_seed
from py2048.engine.setup import Setup, Size
from py2048.envs.games import Games, Info, Observations, observation_space
from py2048.envs.rendering import RENDER_MODES, checked_render_mode
from py2048.game.rng import MAX_SEED


class GameVectorEnv(VectorEnv[Observations, Any, NDArray[Any]]):
    """Many games of 2048. docs/environment.md describes it."""

    def __init__(
        self,
        num_envs: int = 1,
        start: Start = None,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        illegal: str = "ignore",
        illegal_reward: float = 0.0,
        size: Size = 4,
        fours: float | None = None,
        until: int | None = None,
    ) -> None:
        setup = Setup.checked(start, size, fours, until)
        if not isinstance(num_envs, int | Integral) or num_envs < 1:
            raise ValueError(f"num_envs must be a whole number from 1, not {brief(num_envs)}")
        self.num_envs = int(num_envs)
        self._mode = AutoresetMode(autoreset_mode)
        self.metadata = {
            "render_modes": RENDER_MODES,
            "render_fps": 4,
            "autoreset_mode": self._mode,
        }
        self.render_mode = checked_render_mode(render_mode)
        self.single_observation_space = observation_space(setup)
        self.single_action_space = gymnasium.spaces.Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._games = Games(self.num_envs, setup, illegal, illegal_reward)
        self._max_steps = _checked_limit(max_episode_steps)
        self._steps = np.zeros(self.num_envs, np.int64)
        self._ended = np.zeros(self.num_envs, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observations, Info]:
        """Start the games again, or only those flagged in `options["reset_mask"]`.

        A single seed goes to the first game, and each later game gets the next seed.
        """
        options = dict(options or {})
        wanted = np.array(options.pop("reset_mask", np.ones(self.num_envs)), np.bool_)
        seeds: Sequence[int | None] = [None] * self.num_envs
        if isinstance(seed, int | np.integer):
            super().reset(seed=(first := checked_seed(int(seed))))
            seeds = [first + at & MAX_SEED for at in range(self.num_envs)]
        elif seed is not None:
            seeds = list(seed)
        if len(seeds) != self.num_envs or wanted.shape != (self.num_envs,):
            raise ValueError(f"expected a seed and a reset_mask for {self.num_envs} environments")
        observations, info = self._games.reset(wanted, seeds, options)
        self._steps[wanted], self._ended = 0, self._ended & ~wanted
        return observations, self._shown(info, wanted)

    def step(
        self, actions: Any
    ) -> tuple[Observations, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        if self._mode is AutoresetMode.DISABLED and self._ended.any():
            raise RuntimeError("a game has ended: reset it with options={'reset_mask': ...}")
        observations, rewards, over, truncated, info = self._games.step(actions, self._ended)
        if self._max_steps is not None:
            self._steps = np.where(self._ended, 0, self._steps + 1)
            truncated |= self._steps >= self._max_steps
        self._ended = over | truncated
        info = self._shown(info, np.ones(self.num_envs, np.bool_))
        if self._mode is AutoresetMode.SAME_STEP and self._ended.any():
            observations, info = self._reset_at_once(observations, info)
        return observations, rewards, over, truncated, info

    def _reset_at_once(self, last: Observations, last_info: Info) -> tuple[Observations, Info]:
        """Start the ended games again, and move what was last seen of them into `info`."""
        ended = self._ended
        final = np.full(self.num_envs, None, object)
        for at in np.flatnonzero(ended):
            final[at] = last[at]
        final_info = {key: ended if key[0] == "_" else value for key, value in last_info.items()}
        observations, info = self._games.reset(ended, (), None)
        self._steps[ended], self._ended = 0, np.zeros_like(ended)
        finals = {
            "final_obs": final,
            "_final_obs": ended,
            "final_info": final_info,
            "_final_info": ended,
        }
        return observations, last_info | info | finals

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        drawings = [self._games.rendered(at, self.render_mode) for at in range(self.num_envs)]
        if self.render_mode == "human":
            print(*drawings, sep="\n")
            return None
        return tuple(drawings)

    def _shown(self, info: Info, present: NDArray[np.bool_]) -> Info:
        """Add the flags that Gymnasium expects beside each key, and print the games for a human."""
        if self.render_mode == "human":
            self.render()
        return info | {f"_{key}": present for key in info}


def _checked_limit(steps: int | None) -> int | None:
    """Check `max_episode_steps`. As in `gymnasium.make`, both None and -1 mean no limit."""
    if steps is None or steps == -1:
        return None
    if not isinstance(steps, int | Integral) or steps < 1:
        raise ValueError(
            f"max_episode_steps must be a whole number from 1, or -1 for none, not {brief(steps)}"
        )
    return int(steps)
