import pytest

from py2048.engine import BotError, PolicyError
from py2048.engine.bot import Bot


@pytest.mark.parametrize(
    ("source", "cause", "line"),
    [
        ("x = 1\ndef policy(:\n", "SyntaxError", 2),
        ("x = 1\n\nimport no_such_module\n", "ModuleNotFoundError", 3),
        ("raise SystemExit\n", "SystemExit", 1),
        ("x = 1\n", "must define a function policy", None),
        ("policy = 3\n", "a policy is a function", None),
        ("\ndef policy(): ...\n", r"takes \(board\), \(grid\) or \(board, failed\)", 2),
        ("def policy(b):\n  if b:\n\n  return 1\n", "indented block", 2),
        ("x = (1,\n  2\ny = 3]\n", "does not match", 1),
        ("def policy(board, failed, depth): ...\n", "depth", 1),
        ("SCRATCH_SIZE = 2**40\ndef policy(b, f, scratch): ...\n", "SCRATCH_SIZE", None),
    ],
)
def test_a_bad_file_is_refused_with_its_line(source, cause, line):
    with pytest.raises(BotError, match=cause) as caught:
        Bot.from_source(source, "bad")
    assert caught.value.line == line


def test_a_file_sizes_its_scratch():
    bot = Bot.from_source("SCRATCH_SIZE = 5\ndef policy(b, f, scratch, depth=2): ...", "bot")
    assert list(bot.new_scratch()) == [0] * 5


def test_an_error_in_a_policy_has_the_innermost_line_of_the_file():
    source = "def helper():\n    return [][0]\ndef policy(board, failed):\n    return helper()\n"
    bot = Bot.from_source(source, "bot")
    with pytest.raises(PolicyError, match="IndexError") as caught:
        bot.choose(1, 0, bot.new_scratch(), seed=1)
    assert caught.value.line == 2


def test_a_file_may_hold_a_dataclass_and_a_main_block():
    source = """
from __future__ import annotations
from dataclasses import dataclass
@dataclass
class Settings:
    direction: int = 4
def policy(board, failed):
    return Settings().direction
if __name__ == "__main__":
    raise RuntimeError
"""
    bot = Bot.from_source(source, "bot")
    assert bot.choose(1, 0, bot.new_scratch(), seed=1) == 4


@pytest.mark.parametrize(
    ("parameters", "takes_failed", "takes_grid"),
    [
        ("board", False, False),
        ("grid, scratch, roll", False, True),
        ("board, depth=2", False, False),
        ("board, *, verbose=False", False, False),
        ("grid, failed", True, False),
        ("b, tried=0", True, False),
        ("*arguments", True, False),
    ],
)
def test_a_policys_parameters_say_what_it_is_given(parameters, takes_failed, takes_grid):
    bot = Bot.from_source(f"def policy({parameters}): ...", "bot")
    assert (bot.takes_failed, bot.takes_grid) == (takes_failed, takes_grid)
