"""Gymnasium environments on the engine's kernels. Importing this registers "py2048/Game-v0"."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    error.add_note("py2048.envs needs Gymnasium: pip install 'py2048[gym]'")
    raise

from py2048.envs.single import GameEnv
from py2048.envs.vector import GameVectorEnv

__all__ = ["GameEnv", "GameVectorEnv"]

gymnasium.register(
    "py2048/Game-v0",
    entry_point="py2048.envs:GameEnv",
    vector_entry_point="py2048.envs:GameVectorEnv",
)
