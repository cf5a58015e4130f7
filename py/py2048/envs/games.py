"""A row of games, as both environments hold it."""

import secrets
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from py2048.engine.board import as_signed
from py2048.engine.convert import Start, start_board, to_grid
from py2048.engine.playing import checked_seed
from py2048.envs import kernels
from py2048.envs.kernels import BOARD, FIELDS, IS_OVER, NEXT_SEED, SCORE, SEED, START

Observations = NDArray[np.uint8]
Info = dict[str, Any]
RENDER_MODES = ["ansi", "human"]


def observation_space() -> Any:
    return spaces.Box(0, 15, (4, 4), np.uint8)


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise ValueError(f"the render mode must be 'ansi', 'human' or None, not {mode!r}")
    return mode


class Games:
    """The games of one place in the row have seeds as far apart as the row is long."""

    def __init__(self, count: int, start: Start) -> None:
        self.count = count
        self._start = as_signed(start_board(start))
        self._fields = np.zeros((count, FIELDS), np.int64)
        self._fields[:, NEXT_SEED] = secrets.randbits(32) + np.arange(count)

    def reset(
        self, wanted: NDArray[np.bool_], seeds: Sequence[int | None], options: Info | None
    ) -> tuple[Observations, Info]:
        """With no `options`, as in an automatic reset, each game keeps its start position."""
        given = {
            at: checked_seed(seed)
            for at, seed in enumerate(seeds)
            if seed is not None and wanted[at]
        }
        if options is not None:
            start = as_signed(start_board(options["start"])) if "start" in options else self._start
            self._fields[wanted, START] = start
        self._fields[list(given), NEXT_SEED] = list(given.values())
        observations, masks = self._room()
        kernels.compiled(kernels.reset)(self._fields.ravel(), wanted, observations, masks)
        return self._seen(observations, masks)

    def step(
        self, actions: Any, restarts: bool
    ) -> tuple[Observations, NDArray[np.float64], NDArray[np.bool_], Info]:
        actions = np.asarray(actions)
        if actions.shape != (self.count,) or actions.dtype.kind not in "iu":
            raise ValueError(f"expected {self.count} whole-number action(s), not {actions!r}")
        if not self._fields[0, BOARD]:
            raise RuntimeError("call reset() before step()")
        observations, masks = self._room()
        rewards, over = np.empty(self.count), np.empty(self.count, np.bool_)
        actions = np.require(actions, np.int64, ["C", "W"])
        step = kernels.compiled(kernels.step)
        if not step(self._fields.ravel(), actions, restarts, observations, masks, rewards, over):
            raise ValueError("an action is 0 (left), 1 (right), 2 (up) or 3 (down)")
        seen, info = self._seen(observations, masks)
        return seen, rewards, over, info

    def end(self, which: NDArray[np.bool_]) -> None:
        """Have these games start again, as if they were over."""
        self._fields[which, IS_OVER] = 1

    def text(self, game: int) -> str:
        rows = to_grid(int(self._fields[game, BOARD]))
        lines = ["".join(f"{tile or '.':>6}" for tile in row) for row in rows]
        return "\n".join([f"Score: {self._fields[game, SCORE]}", *lines]) + "\n"

    def _room(self) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
        """New arrays at each step, because agents keep the old ones."""
        return np.empty(2 * self.count, np.int64), np.empty(self.count, np.int32)

    def _seen(self, observations: NDArray[Any], masks: NDArray[Any]) -> tuple[Observations, Info]:
        info = {
            "action_mask": masks.view(np.int8).reshape(-1, 4),
            "score": self._fields[:, SCORE].copy(),
            "seed": self._fields[:, SEED].copy(),
        }
        return observations.view(np.uint8).reshape(-1, 4, 4), info
