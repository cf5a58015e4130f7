"""A batch of games, as both environments hold it."""

import functools
import secrets
from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from py2048.engine.convert import rows_in_play
from py2048.engine.describing import brief
from py2048.engine.layout import laid_out
from py2048.engine.playing import checked_seed
from py2048.engine.setup import Setup
from py2048.envs.kernel import (
    BOARD,
    FIELDS,
    NEXT_SEED,
    SCORE,
    SEED,
    START,
    WASTED,
    Tables,
    stepping,
)
from py2048.envs.rendering import as_picture, as_text
from py2048.kernels.interpreted import InterpretedRunner
from py2048.kernels.machine_code import MachineCodeRunner, can_run

Observations = NDArray[np.uint8]
Flags = NDArray[np.bool_]  # It has one flag for each game.
Info = dict[str, Any]

# An episode is truncated once so many actions in a row have moved nothing, since a deterministic
# agent would repeat one for ever. A random agent does so less than once in a million million tries.
STUCK_STEPS = 100

# Batches of one size and layout share their machine code, though not their memory.
_shared_stepping = functools.lru_cache(maxsize=16)(stepping)


def observation_space(setup: Setup) -> Any:
    return spaces.Box(0, 15, (setup.rules.rows, setup.rules.columns), np.uint8)


class Games:
    """A batch of n games. When one ends, the next in its slot has its seed plus n."""

    def __init__(self, count: int, setup: Setup, illegal: str, illegal_reward: float) -> None:
        if illegal not in ("ignore", "end"):
            raise ValueError(f"illegal must be 'ignore' or 'end', not {brief(illegal)}")
        if not isinstance(illegal_reward, float | Real) or not abs(illegal_reward) < 1e308:
            raise ValueError(f"illegal_reward must be a finite number, not {brief(illegal_reward)}")
        self.count = count
        self._setup = setup
        self._layout = setup.layout
        self._illegal_ends = illegal == "end"
        self._illegal_reward = float(illegal_reward)
        self._start_runner()
        self._fields[NEXT_SEED] = secrets.randbits(32) + np.arange(count)

    def _start_runner(self) -> None:
        self._runner: MachineCodeRunner | InterpretedRunner
        if can_run():
            self._stepping = _shared_stepping(self.count, self._layout)
            self._runner = MachineCodeRunner(self._stepping.kernel)
        else:
            self._stepping, self._runner = stepping(self.count, self._layout), InterpretedRunner()
        views = Tables(*(np.asarray(self._runner.view(table)) for table in self._stepping.tables))
        self._tables = views._replace(
            observations=views.observations.view(np.uint8).reshape(-1, 4, 4),
            afterstates=views.afterstates.view(np.uint8).reshape(-1, 4, 4),
            masks=views.masks.view(np.int8).reshape(-1, 4),
            restarting=views.restarting.view(np.bool_),
            moved=views.moved.view(np.bool_),
            over=views.over.view(np.bool_),
        )
        self._fields = views.games.reshape(FIELDS, self.count)
        self._signed_fields = self._fields.view(np.int64)

    def __getstate__(self) -> dict[str, Any]:
        """A runner cannot be pickled or copied, so a copy of the games gets a new one."""
        return vars(self) | dict.fromkeys(["_runner", "_stepping", "_fields", "_signed_fields"])

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._start_runner()
        for table, content in zip(self._tables, state["_tables"], strict=True):
            table[:] = content

    def reset(
        self, wanted: Flags, seeds: Sequence[int | None], options: Info | None
    ) -> tuple[Observations, Info]:
        """Start the wanted games again. With no `options`, each keeps its start position."""
        given = {
            at: checked_seed(seed)
            for at, seed in enumerate(seeds)
            if seed is not None and wanted[at]
        }
        if options is not None:
            setup = (
                self._setup.starting_from(options["start"]) if "start" in options else self._setup
            )
            self._fields[START, wanted] = setup.start
        self._fields[NEXT_SEED, list(given)] = list(given.values())
        self._tables.restarting[:] = wanted
        with laid_out(self._layout):
            self._runner.call(self._stepping.reset)
        return self._seen()

    def step(
        self, actions: Any, restarting: Flags | bool
    ) -> tuple[Observations, NDArray[np.float64], Flags, Flags, Info]:
        """Take each game's action, except that the `restarting` games start again instead.

        The two arrays of flags say which games are over, and which are stuck.
        """
        actions, tables = np.asarray(actions), self._tables
        if actions.shape != (self.count,) or actions.dtype.kind not in "iu":
            raise ValueError(f"expected {self.count} whole-number action(s), not {actions!r}")
        if not self._fields[BOARD, 0]:
            raise RuntimeError("call reset() before step()")
        tables.actions[:], tables.restarting[:] = actions, restarting
        with laid_out(self._layout):
            if not self._runner.call(self._stepping.step):
                raise ValueError("an action is 0 (left), 1 (right), 2 (up) or 3 (down)")
        rewards, over = tables.rewards.copy(), tables.over.copy()
        if self._illegal_ends or self._illegal_reward:
            is_illegal = ~(tables.moved | tables.restarting)
            rewards += is_illegal * self._illegal_reward  # A move that does nothing has scored 0.
            if self._illegal_ends:
                over |= is_illegal
        observations, info = self._seen()
        return observations, rewards, over, self._fields[WASTED] >= STUCK_STEPS, info

    def rendered(self, game: int, mode: str) -> Any:
        """Draw one game as a picture for the mode "rgb_array", and otherwise as text."""
        draw = as_picture if mode == "rgb_array" else as_text
        return draw(
            rows_in_play(int(self._fields[BOARD, game]), self._setup.rules),
            int(self._fields[SCORE, game]),
        )

    def _seen(self) -> tuple[Observations, Info]:
        """Copy out what the agent sees. Agents keep the arrays of earlier steps."""
        in_play = np.s_[:, : self._layout.rows, : self._layout.columns]
        info = {
            "action_mask": self._tables.masks.copy(),
            "score": self._signed_fields[SCORE].copy(),
            "seed": self._signed_fields[SEED].copy(),
            "moved": self._tables.moved.copy(),
            "afterstate": self._tables.afterstates[in_play].copy(),
        }
        return self._tables.observations[in_play].copy(), info
