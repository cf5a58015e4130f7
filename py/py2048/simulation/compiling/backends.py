"""Choosing how a bot is run: compiled if it is in the subset, and otherwise interpreted."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from py2048.batches.messages import Obstacle
from py2048.compilers.translator import Unsupported
from py2048.engine.bot import Bot
from py2048.engine.describing import Place, describe, imported_place, line_in, places_of
from py2048.engine.errors import BotError, PolicyError
from py2048.engine.layout import Layout
from py2048.kernels.record import Kernel
from py2048.kernels.runner import CompiledRunner
from py2048.kernels.webassembly import WebAssemblyRunner
from py2048.simulation.compiling.compiled_bot import CompiledBot, CompiledOnlyError

# These are the names of the back ends: machine code, WebAssembly in the Lab, and the interpreter.
COMPILED, WASM, PYTHON = "compiled", "wasm", "python"

_PACKAGE = Path(__file__).parents[2]
# This says what to call in place of the package's code that is not for bots, by its first folder.
_INSTEAD = {
    "solver": "`py2048.slide` and `py2048.solve` cannot be compiled: use `py2048.engine.slide`",
    "coaching": "`py2048.hint` cannot be compiled: start from a copy of the bot `coach`",
    "simulation": "`py2048.play` and `py2048.simulate` cannot be compiled: use `rollout`",
}


class Backend(NamedTuple):
    """How a bot is run. If it is interpreted against the caller's wish, `obstacles` says why."""

    name: str = PYTHON
    compiled: CompiledBot | None = None
    obstacles: Sequence[Obstacle] = ()


def checked_backend(name: object) -> None:
    if name not in (None, COMPILED, PYTHON):
        raise ValueError(f"the backend must be 'compiled' or 'python', not {name!r}")


def _machine_code_runner(kernel: Kernel) -> CompiledRunner:
    """Turn a failure of llvmlite, or a system that forbids machine code, into a refusal."""
    try:
        from py2048.kernels.machine_code import MachineCodeRunner

        return MachineCodeRunner(kernel)
    except (ImportError, OSError, RuntimeError, AttributeError) as error:
        cause = describe(error).partition("\n")[0]
        raise Unsupported(f"llvmlite cannot be used ({cause})") from error


def choose_backend(bot: Bot, layout: Layout, wanted: str = COMPILED) -> Backend:
    """Compile a bot for the wanted back end, and settle for the interpreter if that is refused."""
    if wanted == PYTHON:
        return Backend()
    if bot.is_agent:
        return Backend(obstacles=[{"reason": "an agent is never compiled", "line": None}])
    new_runner = WebAssemblyRunner if wanted == WASM else _machine_code_runner
    try:
        return Backend(wanted, CompiledBot(bot, layout, new_runner))
    except Unsupported as refusal:
        return Backend(obstacles=_obstacles_in(refusal, bot))


def after_fault(error: PolicyError, bot: Bot) -> Backend:
    """Decide what to do after a compiled policy has failed in a game.

    If the interpreted policy does not fail there, return the interpreter, on which the run must
    start again. Otherwise raise the error, with a line from compiled code if it had none.
    """
    cause = error.__cause__
    if isinstance(cause, Unsupported):
        (obstacle,) = _obstacles_in(cause, bot)
    else:
        obstacle = _obstacle(str(error), places_of(cause) if cause else [], bot)
    if not isinstance(error, CompiledOnlyError):
        error.line = error.line or (obstacle["line"] if isinstance(cause, Unsupported) else None)
        raise error
    return Backend(obstacles=[obstacle])


def _obstacles_in(refusal: Unsupported, bot: Bot) -> list[Obstacle]:
    """List a refusal's obstacles, each once: those in imported files, then the rest by line."""
    found = [_obstacle(each.reason, each.places, bot) for each in refusal.obstacles]
    distinct = {(each["line"], each["reason"]): each for each in found}
    return sorted(distinct.values(), key=lambda each: each["line"] or 0)


def _obstacle(reason: str, places: Sequence[Place], bot: Bot) -> Obstacle:
    """An obstacle's `line` is in the bot's own file, so one in another file has it in its text."""
    files = [name for name, _ in places]
    for name in files[: files.index(bot.filename)] if bot.filename in files else ():
        if Path(name).is_relative_to(_PACKAGE) and Path(name).parent.name != "compiling":
            reason = _INSTEAD.get(Path(name).relative_to(_PACKAGE).parts[0], reason)
    if imported := imported_place(bot.filename, places):
        name, line = imported
        return {"reason": f"{name}, line {line}: {reason}", "line": None}
    return {"reason": reason, "line": line_in(bot.filename, places)}


def describe_obstacles(obstacles: Sequence[Obstacle]) -> str:
    """Write one obstacle as part of a line, or several on indented lines of their own."""
    texts = [
        each["reason"] if each["line"] is None else f"line {each['line']}: {each['reason']}"
        for each in obstacles
    ]
    return texts[0] if len(texts) == 1 else "".join(f"\n  {text}" for text in texts)


def announce_interpreter(bot: Bot, backend: Backend, insists: bool) -> None:
    """Say why a bot is not compiled, if it is not: in an error if the caller insists that it is."""
    if backend.obstacles:
        reason = describe_obstacles(backend.obstacles)
        if insists:
            raise BotError(f"the policy cannot be compiled: {reason}")
        message = f"py2048: {bot.name} runs interpreted: {reason}"
        print(message.replace(" \n", "\n"), file=sys.stderr)
