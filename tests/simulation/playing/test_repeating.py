"""One seed gives one result, whatever the threads, or else the run says why not."""

import itertools
import json
import os
import subprocess
import sys

import pytest

from engine_cases import results_of
from py2048 import simulate
from py2048.engine.bot import Bot
from py2048.simulation.playing.repeating import fingerprint

HEAD = "import functools, itertools, random, threading\nfrom py2048 import Direction\n"
IN_ORDER = "    return next(each for each in ORDER if each not in failed)\n"
ROTATED = "    return list(Direction.without(failed))[{} % len(Direction.without(failed))]\n"
POLICY = "def policy(board, failed):\n"

DRAWS_WHILE_LOADING = f"ORDER = random.sample(list(Direction), 4)\n{POLICY}{IN_ORDER}"
NUMPY_WHILE_LOADING = (
    "import numpy\nORDER = [Direction(1 << int(at)) for at in numpy.random.permutation(4)]\n"
    f"{POLICY}    print(end='')\n{IN_ORDER}"
)
NAMES = "{'LEFT', 'RIGHT', 'UP', 'DOWN'}"
SET_WHILE_LOADING = f"ORDER = [Direction[name] for name in {NAMES}]\n{POLICY}{IN_ORDER}"
SET_WHILE_PLAYING = f"{POLICY}    ORDER = [Direction[name] for name in {NAMES}]\n{IN_ORDER}"
REMEMBERING = {
    "a global": f"N = 0\n{POLICY}    global N\n    N += 1\n{ROTATED.format('N')}",
    "a list": f"SEEN = []\n{POLICY}    SEEN.append(1)\n{ROTATED.format('len(SEEN)')}",
    "a counter": f"N = itertools.count()\n{POLICY}{ROTATED.format('next(N)')}",
    "a generator": f"N = (n for n in range(10**9))\n{POLICY}{ROTATED.format('next(N)')}",
    "its own dice": f"DICE = random.Random(1)\n{POLICY}{ROTATED.format('DICE.randrange(12)')}",
    "a default": "def count(seen=[]):\n    seen.append(1)\n    return len(seen)\n"
    f"{POLICY}{ROTATED.format('count()')}",
    "a class": "class Bot:\n    n = 0\n    def move(self, board, failed):\n        Bot.n += 1\n"
    f"    {ROTATED.format('Bot.n')}policy = Bot().move\n",
}


def written(folder, source):
    (folder / "bot.py").write_text(HEAD + source)
    return folder / "bot.py"


@pytest.mark.parametrize(
    "source", [DRAWS_WHILE_LOADING, NUMPY_WHILE_LOADING, SET_WHILE_LOADING, SET_WHILE_PLAYING]
)
def test_a_bot_plays_the_same_games_in_every_run(source, tmp_path):
    words = [sys.executable, "-m", "py2048", "simulate", "--bot", written(tmp_path, source)]
    words += ["--seed=1", "-c6", "--json"]
    reports = [
        subprocess.check_output([*words, f"-t{threads}"], env=os.environ | {"PYTHONHASHSEED": seed})
        for threads, seed in ((1, "1"), (2, "2"), (1, "3"))
    ]
    assert len({json.loads(each)["moves"] for each in reports}) == 1


@pytest.mark.parametrize("name", REMEMBERING)
def test_whatever_a_bot_remembers_in_changes_its_fingerprint(name):
    bot = Bot.from_source(HEAD + REMEMBERING[name], "bot", "<remembering>")
    before = fingerprint(bot)
    assert fingerprint(bot) == before
    bot.choose(1, 0, None, 0)
    assert fingerprint(bot) != before


def test_a_bot_that_remembers_is_played_in_order_and_told_so(tmp_path, capsys):
    path = written(tmp_path, REMEMBERING["a list"])
    one, two = (results_of(simulate(path, 12, 1, threads)) for threads in (1, 2))
    assert one == two and capsys.readouterr().err.count("played in order on one core") == 1


def test_a_function_that_remembers_is_played_from_a_copy_on_several_threads():
    turns = itertools.count()

    def policy(board, failed):
        untried = [each for each in (1, 2, 4, 8) if not each & failed]
        return untried[next(turns) % len(untried)]

    assert results_of(simulate(policy, 12, 1, 2)) == results_of(simulate(policy, 12, 1, 1))


def test_a_cache_a_lock_and_the_seeded_generator_keep_every_core(tmp_path, capsys):
    source = (
        "from random import randrange\nLOCK = threading.Lock()\n"
        f"@functools.cache\ndef low(board): return board % 7\n{POLICY}    with LOCK: pass\n"
        + ROTATED.format("(low(board) + randrange(3))")
    )
    simulate(written(tmp_path, source), 12, 1, 2)
    assert "one core" not in capsys.readouterr().err


def test_a_run_says_when_no_seed_can_make_it_repeat(tmp_path, capsys):
    source = DRAWS_WHILE_LOADING.replace("random.sample", "random.Random().sample")
    simulate(written(tmp_path, source), 1, 1, 1)
    assert "line 3: no seed decides what `random.Random()` gives" in capsys.readouterr().err


def test_a_scripts_set_of_strings_keeps_one_order(tmp_path):
    script = written(
        tmp_path,
        f"NAMES = {NAMES}\n{POLICY}    ORDER = [Direction[name] for name in NAMES]\n{IN_ORDER}"
        "import py2048\nprint(py2048.simulate(policy, 4, 1, 1).moves)\n",
    )
    settings = [os.environ | {"PYTHONHASHSEED": seed} for seed in "123"]
    assert (
        len({subprocess.check_output([sys.executable, script], env=env) for env in settings}) == 1
    )


def test_on_one_thread_a_function_is_called_here_though_its_script_has_sets():
    seen = set()

    def policy(board, failed):
        seen.add(board)
        return next(each for each in (1, 2, 4, 8) if not each & failed)

    assert simulate(policy, 2, 1, 1).moves <= len(seen)
