import csv
import functools
import random
import subprocess
import sys
import threading
from array import array
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pytest

from engine_cases import compiled_player, finish, results_of
from py2048 import Direction, bots, play, simulate
from py2048.engine import (
    BotError,
    PolicyError,
    count_empty,
    max_tile,
    random_below,
    slide,
)
from py2048.engine.bot import Bot
from py2048.game.links import read_address

WEIGHTS = array("B", [5, 1, 0, 9])
CASES = Path(__file__).parents[2] / "cases"


def test_random_play_has_the_known_averages():
    summary = simulate("random", games=200_000, seed=1)
    assert summary.backend == "compiled"
    assert summary.mean_score == pytest.approx(1095, abs=5)
    assert summary.moves / summary.games == pytest.approx(118.4, abs=0.4)
    assert sum(summary.tiles.values()) == summary.games == 200_000
    assert summary.reached(2) == 1 and summary.reached(128) == pytest.approx(0.555, abs=0.01)


@pytest.mark.parametrize(("games", "threads"), [(10, 4), (3, 4), (1, 2), (5000, 3)])
def test_every_game_is_played_once_on_any_number_of_threads(games, threads):
    summary = simulate("random", games, seed=2, threads=threads)
    assert summary.games == games
    assert results_of(summary) == results_of(simulate("random", games, seed=2, threads=1))


@pytest.mark.parametrize("name", ["random", "corner", "greedy"])
def test_backends_agree(name):
    interpreted = simulate(name, 45, seed=3, threads=2, backend="python")
    assert interpreted.backend == "python"
    assert results_of(interpreted) == results_of(simulate(name, 45, seed=3, backend="compiled"))


def test_the_csv_holds_the_games_that_play_plays(tmp_path):
    path = tmp_path / "games.csv"
    path.write_text("old\n" * 100_000)
    summary = simulate("random", 3000, seed=4, threads=3, csv=path)
    rows = list(csv.DictReader(path.read_text().splitlines()))
    assert [int(row["game"]) for row in rows] == list(range(3000))
    assert sum(int(row["score"]) for row in rows) / 3000 == summary.mean_score
    policy = bots.load("random").policy
    for row in rows[::300]:
        game = play(policy, int(row["seed"]))
        found = [int(row[field], 0) for field in ("score", "moves", "tile", "board")]
        assert found == [game.score, game.moves, game.tile, game.board]
        assert read_address(row["address"]).seed == game.seed
    for game in (summary.best, summary.worst):
        assert play(policy, game["seed"]).score == game["score"]


def test_a_lambda_with_no_source_is_interpreted_and_told_why():
    script = """
from py2048 import Direction, simulate
summary = simulate(lambda board, failed: Direction.sample_without(failed), games=100, seed=1)
print(summary.backend, summary.moves)
"""
    done = subprocess.run([sys.executable, "-"], input=script, capture_output=True, text=True)
    assert done.stdout == f"python {simulate('random', 100, 1).moves}\n"
    assert "put it in a file" in done.stderr


def room_after(board, depth=1):
    if depth == 0:
        return count_empty(board)
    return room_after(slide(board, Direction.sample_without(0)), depth=depth - 1)


def uses_everything(board, failed, scratch, roll):
    scratch[0] += 1
    best, most = 0, -1
    for direction in Direction.without(failed):
        room = room_after(slide(board, direction)) + WEIGHTS[(roll + scratch[0]) % 4]
        if room > most:
            best, most = direction, room
    return best


def test_roll_scratch_sampling_and_recursion_compile_faithfully():
    compiled = simulate(uses_everything, 20, seed=5, threads=3, backend="compiled")
    interpreted = simulate(uses_everything, 20, seed=5, threads=1, backend="python")
    assert results_of(compiled) == results_of(interpreted)


def reads_the_corner(board, failed):
    return Direction.sample_without(failed) if board >> 60 > 7 else first_untried(failed)


def shifts_the_board_out(board, failed):
    while board:
        board >>= 4
    return first_untried(failed)


def first_untried(failed):
    return ~int(failed) & int(failed) + 1


@pytest.mark.parametrize("policy", [reads_the_corner, shifts_the_board_out])
def test_a_board_with_its_top_bit_set_is_as_positive_as_in_python(policy):
    run = functools.partial(simulate, policy, 12, 6, 1, start=0x9000_0000_0000_0011)
    assert results_of(run(backend="compiled")) == results_of(run(backend="python"))


def uses_random(board, failed):
    return random.choice(list(Direction.without(failed)))


def uses_numpy_random(board, failed):
    return np.random.choice(list(Direction.without(failed)))


def test_numpys_generator_is_seeded_for_each_game_and_then_put_back():
    np.random.seed(5)
    one, two = (simulate(uses_numpy_random, 6, seed=1, threads=count) for count in (1, 2))
    assert (one.moves, one.mean_score) == (two.moves, two.mean_score)
    assert np.random.random() == np.random.RandomState(5).random()


def test_a_count_may_be_a_whole_float():
    assert simulate("corner", games=1e2).games == 100
    for games in (2.5, "5", float("inf")):
        with pytest.raises(TypeError, match="number of games must be a whole number"):
            simulate("corner", games=games)


def test_the_reason_for_interpreting_names_no_line_of_ours(capsys):
    with pytest.raises(PolicyError, match="returned 'sideways'"):
        simulate(lambda board, failed: print() or "sideways", 1)
    message = capsys.readouterr().err
    assert "runs interpreted" in message
    assert "playout.py" not in message


@pytest.mark.parametrize(
    ("policy", "reason"),
    [
        (uses_random, "use `random_below"),
        (functools.partial(uses_random), "cannot be compiled"),
    ],
)
def test_what_cannot_be_compiled_runs_interpreted_and_says_why(policy, reason, capsys):
    before = random.getstate()
    summary = simulate(policy, 12, seed=6, threads=2)
    [line] = capsys.readouterr().err.splitlines()
    assert summary.backend == "python" and reason in line and "one core" not in line
    assert results_of(summary) == results_of(simulate(policy, 12, 6, 1, backend="python"))
    assert random.getstate() == before
    with pytest.raises(BotError, match=reason):
        simulate(policy, 1, backend="compiled")


def test_a_fault_only_of_the_compiled_policy_restarts_the_run_interpreted(capsys, tmp_path):
    def policy(board, failed, scratch):
        scratch[0] += 1
        has_wrapped = scratch[0] > 200 and scratch[0] << 70 == 0
        return 0 if has_wrapped else first_untried(failed)

    summary = simulate(policy, 60, seed=1, threads=1, csv=tmp_path / "games.csv")
    [line] = capsys.readouterr().err.splitlines()
    assert f"line {policy.__code__.co_firstlineno + 2}: an integer may not fit" in line
    assert results_of(summary) == results_of(simulate(policy, 60, 1, 1, backend="python"))
    assert len((tmp_path / "games.csv").read_text().splitlines()) == 61


def test_a_policy_that_cannot_be_sent_runs_here(capsys):
    lock, calls = threading.Lock(), []

    def policy(board, failed):
        with lock:
            calls.append(board)
        return Direction.sample_without(failed)

    summary = simulate(policy, 5, seed=7, threads=2)
    assert "one core" in capsys.readouterr().err and len(calls) > summary.moves
    assert results_of(summary) == results_of(simulate("random", 5, seed=7))


def misbehaving(board, failed, scratch):
    """Sound until a game's 200th turn."""
    scratch[0] += 1
    if scratch[0] > 200:
        kind = (board & 0xFFFFFFFF) % 7
        if kind == 0:
            return scratch[len(scratch)]
        if kind == 1:
            return 5
        if kind == 2:
            return 1 // (kind - 2)
        if failed:
            return failed & -failed
    return first_untried(failed)


def test_compiled_faults_are_the_errors_that_play_gives():
    faults = set()
    bot = Bot(misbehaving)
    player = compiled_player(bot)
    for seed in range(100):
        try:
            finish(player.play(seed, 0, 1))
        except PolicyError as error:
            with pytest.raises(PolicyError) as interpreted:
                play(misbehaving, error.seed)
            assert (str(error), error.line) == (str(interpreted.value), interpreted.value.line)
            faults.add(error.fault.split(":")[0].split(",")[0].split(" again")[-1])
    assert faults == {
        "raised IndexError",
        "raised ZeroDivisionError",
        "returned 5",
        " after it had failed",
    }


@pytest.mark.parametrize("backend", ["compiled", "python"])
def test_a_fault_among_many_games_names_its_own_seed(backend):
    def policy(board, failed):
        return 0 if max_tile(board) == 256 else Direction.sample_without(failed)

    with pytest.raises(PolicyError, match="not a direction") as caught:
        simulate(policy, 5000, seed=1, threads=2, backend=backend)
    with pytest.raises(PolicyError) as replayed:
        play(policy, caught.value.seed)
    assert str(replayed.value) == str(caught.value)


@pytest.mark.parametrize(
    "pool",
    [ThreadPoolExecutor, functools.partial(ProcessPoolExecutor, mp_context=get_context("spawn"))],
)
def test_any_executor_gives_the_same_results_and_stays_open(pool):
    with pool(2) as executor:
        compiled = simulate("corner", 3000, seed=8, executor=executor)
        interpreted = simulate(lambda b, f: uses_random(b, f), 9, seed=8, executor=executor)
    assert results_of(compiled) == results_of(simulate("corner", 3000, seed=8))
    assert results_of(interpreted) == results_of(simulate(uses_random, 9, seed=8, threads=1))


@pytest.mark.parametrize(
    "arguments",
    [{"games": 0}, {"threads": 0}, {"seed": -1}, {"backend": "wasm"}, {"threads": 10**6}],
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(ValueError, match=next(iter(arguments))):
        simulate("random", **arguments)


@pytest.mark.parametrize("executor", [3, 0, "processes", True])
def test_what_is_no_executor_is_named(executor):
    with pytest.raises(TypeError, match=r"executor must be a .* use threads="):
        simulate("random", executor=executor)


def test_the_parts_that_the_page_uses_load_no_heavy_library():
    script = """
import sys, py2048.bots, py2048.simulation.playing.plan, py2048.simulation.results.summary
py2048.play(py2048.bots.load("greedy").policy)
print({"llvmlite", "numpy", "rich", "loky", "multiprocessing"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_every_obstacle_is_listed_with_its_line(tmp_path, capsys):
    (tmp_path / "bot.py").write_text(
        "from py2048.engine import legal_moves\ndef policy(board):\n    seen = str(board)\n"
        "    print(end='')\n"
        "    return max(legal_moves(board))\n"
    )
    assert simulate(tmp_path / "bot.py", 1).backend == "python"
    head, *lines = capsys.readouterr().err.splitlines()
    assert head == "py2048: bot runs interpreted:"
    assert [line.split(" cannot")[0] for line in lines] == [
        "  line 3: `str()`",
        "  line 4: `print()`",
    ]


HELPERS = """\
from py2048.engine import legal_moves


def choose(board):
    {}
    return max(legal_moves(board))
"""


@pytest.mark.parametrize(
    ("name", "statement", "bot", "reason"),
    [
        ("a", "print(end='')", "def policy(board):\n    return choose(board)", "`print()` cannot"),
        ("b", "print(end='')", "policy = choose", "`print()` cannot"),
        ("c", "2 ** (board % 2 - 1)", "policy = lambda board: choose(board)", "a negative power"),
    ],
)
def test_an_obstacle_in_an_imported_file_has_that_file_and_line(
    name, statement, bot, reason, tmp_path, capsys
):
    (tmp_path / f"helpers_{name}.py").write_text(HELPERS.format(statement))
    (tmp_path / "bot.py").write_text(f"from helpers_{name} import choose\n{bot}")
    assert simulate(tmp_path / "bot.py", 1).backend == "python"
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith(f"py2048: bot runs interpreted: helpers_{name}.py, line 5: {reason}")


def guesses(grid, roll):
    action = (roll + grid[0][0] + random_below(4)) % 4
    return (
        Direction.from_action(action, order="URDL") if roll & 4 else Direction.from_action(action)
    )


@pytest.mark.parametrize("start", [None, [[512, 256, 0, 0]] + [[0] * 4] * 3, 0x1212212112122121])
def test_a_policy_without_failed_and_a_start_position_compile_faithfully(start):
    compiled = simulate(guesses, 5, 1, 1, start=start, backend="compiled")
    assert results_of(compiled) == results_of(
        simulate(guesses, 5, 1, 1, start=start, backend="python")
    )
    assert play(guesses, compiled.best["seed"], start=start).score == compiled.best["score"]
    assert f"{compiled.mean_score:,.1f}" in compiled._repr_html_()


def test_a_compiled_policy_that_will_not_move_gets_the_interpreters_error():
    with pytest.raises(PolicyError, match="does nothing 100 times"):
        simulate(lambda board: Direction.LEFT, 5, backend="compiled")


@pytest.mark.parametrize("name", ["large_bonus", "numpy_weights"])
def test_bots_that_once_differed_when_compiled_play_pythons_games(name):
    run = functools.partial(simulate, CASES / f"{name}.py", 25, 1, 1)
    assert results_of(run()) == results_of(run(backend="python"))


def counts_then_fails(board, failed, scratch):
    scratch[0] += 1
    return first_untried(failed) // (scratch[0] != 30)


def test_a_fault_is_repeated_from_the_scratch_as_it_was_before_the_turn():
    with pytest.raises(PolicyError, match="raised ZeroDivisionError"):
        simulate(counts_then_fails, 1, 1, backend="compiled")


@pytest.mark.parametrize("backend", [None, "python"])
def test_a_float_is_no_direction_on_any_back_end(backend):
    with pytest.raises(PolicyError, match=r"returned \d\.0, which is not a direction"):
        simulate(lambda board, failed: first_untried(failed) / 1, 1, 1, backend=backend)


def test_a_bot_that_calls_the_solvers_slide_is_pointed_to_the_engines(tmp_path, capsys):
    (tmp_path / "bot.py").write_text(
        "from py2048 import Direction, slide\ndef policy(grid):\n"
        "    return next(each for each in Direction if slide(grid, each).grid != grid)\n"
    )
    assert simulate(tmp_path / "bot.py", 1).backend == "python"
    [line] = capsys.readouterr().err.splitlines()
    assert "line 3: `py2048.slide`" in line and line.endswith("use `py2048.engine.slide`")


def test_where_machine_code_is_forbidden_everything_is_interpreted():
    script = """
import gymnasium, llvmlite.binding, py2048, py2048.envs
from py2048.coaching import runners
def forbid(): raise OSError(1, "cannot allocate executable memory")
llvmlite.binding.check_jit_execution = forbid
llvmlite.binding.create_mcjit_compiler = None
runners.MOST_INTERPRETED = 0
env = gymnasium.make("py2048/Game-v0")
env.reset(seed=1)
print(py2048.simulate("corner", 2, threads=1).backend, env.step(0)[4]["moved"])
print(py2048.hint([[2, 4, 8, 16]] + [[0] * 4] * 3, style="method").best.name)
"""
    done = subprocess.run([sys.executable, "-"], input=script, capture_output=True, text=True)
    assert done.stdout == "python True\nDOWN\n" and "forbids executable memory" in done.stderr
