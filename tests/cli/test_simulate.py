import json
import os
import pty
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress

import psutil
import pytest

from py2048 import bots, play, simulate
from py2048.cli.main import main
from py2048.engine import PolicyError
from py2048.engine.bot import Bot

COMMAND = [sys.executable, "-m", "py2048", "simulate"]
IMPATIENT = """
import sys, py2048.cli.main, py2048.simulation.running.tasks
py2048.simulation.running.tasks.STALL_SECONDS = 1
sys.exit(py2048.cli.main.main())
"""


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    return lambda *arguments: (main(["simulate", *arguments]), *capsys.readouterr())


def test_json_is_one_object_with_the_summary(run):
    status, out, err = run("--games", "1,000", "--seed", "1", "--json", "-t", "2")
    report = json.loads(out)
    assert (status, err, out.count("\n")) == (0, "", 1)
    assert report | {"seconds": 0} == simulate("random", 1000, 1).to_json() | {"seconds": 0}
    assert (report["bot"], report["backend"], report["games"]) == ("random", "compiled", 1000)
    assert report["seconds"] > 0 and report["tiles"]["128"] > 400


def test_the_report_has_every_part(run):
    _, out, _ = run("--bot", "Greedy", "-c", "1e3", "--seed", "1")
    summary = simulate("greedy", 1000, 1)
    for part in (
        "greedy: 1,000 games, seed 1",
        f"{summary.mean_score:,.1f} (95% confidence interval {summary.mean_interval[0]:,.1f}",
        f"50%: {summary.percentiles[50]:,}",
        f"{summary.reached(256):.3%}",
        f"(seed {summary.best['seed']})",
        f"(seed {summary.worst['seed']})",
        "moves/s",
        "#" * 40,
    ):
        assert part in out
    assert "1 game, seed" in run("-c", "1")[1]


def test_two_games_give_no_interval_below_zero(run):
    assert "(95% confidence interval 0.0 to " in run("-c", "2", "--seed", "1")[1]
    assert "(0 to " in simulate("random", 2, seed=1)._repr_html_()


def test_a_file_saved_on_windows_plays_like_the_bot_it_copies(run, tmp_path):
    (tmp_path / "my bot.py").write_text(bots.source("corner"), "utf-8-sig", newline="\r\n")
    _, out, err = run("--bot", "my bot.py", "--seed", "2", "--json")
    report = json.loads(out)
    assert (report["bot"], report["backend"], err) == ("my bot", "compiled", "")
    assert report["moves"] == simulate("corner", seed=2).moves


@pytest.mark.parametrize("threads", ["1", "2"])
def test_a_bot_may_import_its_neighbours_and_print(tmp_path, threads):
    (tmp_path / "neighbour.py").write_text(bots.source("corner"))
    (tmp_path / "bot.py").write_text(
        "import neighbour\nprint('loading')\n"
        "def policy(board, failed):\n    print('thinking')\n"
        "    return neighbour.policy(board, failed)\n"
    )
    arguments = ["--bot", tmp_path / "bot.py", "-c", "2", "-t", threads, "--json"]
    done = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True)
    assert json.loads(done.stdout)["games"] == 2
    assert "thinking" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-c", "0"], "games must be"),
        (["-t", "-1"], "threads must be"),
        (["--seed", "-1"], "seed must be"),
        (["--bot", "clever"], "random, corner, greedy"),
        (["--bot", "missing.py"], "missing.py: cannot read"),
        (["--bot", "broken.py"], "broken.py, line 2: SyntaxError"),
        (["--bot", "binary.py"], "not UTF-8"),
        (["--bot", "raises.py", "-t", "1"], "raises.py, line 2: the policy raised KeyError"),
        (["--bot", "raises.py", "--csv", "raises.py"], "a file of its own"),
        (["--csv", "no/such/folder.csv"], "no/such/folder.csv"),
    ],
)
def test_bad_input_is_a_message_and_loses_nothing(run, tmp_path, arguments, cause):
    (tmp_path / "broken.py").write_text("x = 1\ndef policy(:\n")
    (tmp_path / "binary.py").write_bytes(b"\xff\xfex\x00")
    (tmp_path / "raises.py").write_text("TABLE = {}\npolicy = lambda board, failed: TABLE[board]\n")
    (tmp_path / "kept.csv").write_text("kept")
    status, out, err = run("--csv", "kept.csv", *arguments)
    assert (status, out) == (2, "")
    assert cause in err.splitlines()[-1]
    assert (tmp_path / "kept.csv").read_text() == "kept"


def reset_signals():
    """A test run in the background, or under nohup, ignores these."""
    for number in signal.SIGINT, signal.SIGHUP:
        signal.signal(number, signal.SIG_DFL)


@contextmanager
def started(*arguments, stderr=subprocess.PIPE):
    """The command in a process group of its own, as at a terminal."""
    with subprocess.Popen(
        [sys.executable, "-c", IMPATIENT, "simulate", "--json", *arguments],
        stdout=subprocess.PIPE,
        stderr=stderr,
        text=True,
        start_new_session=True,
        env=os.environ | {"TERM": "xterm", "COLUMNS": "120"},
        preexec_fn=reset_signals,
    ) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)


def press_ctrl_c(process):
    os.killpg(process.pid, signal.SIGINT)
    out, err = process.communicate(timeout=60)
    assert process.returncode == 130
    return json.loads(out), err


# No compiler takes a policy that changes a global dict, so this one is interpreted.
CHANGES_A_DICT = """
LAST = {}
def policy(board, failed, plain=policy):
    LAST["board"] = board
    return plain(board, failed)
"""


@pytest.mark.parametrize("extra", ["", CHANGES_A_DICT], ids=["compiled", "interpreted"])
def test_ctrl_c_reports_the_games_finished(tmp_path, extra):
    (tmp_path / "bot.py").write_text(bots.source("random") + extra)
    rows = tmp_path / "games.csv"
    with started("--bot", tmp_path / "bot.py", "-c", "1e12", "-t", "2", "--csv", rows) as process:
        while not (rows.exists() and rows.stat().st_size > 1000):
            assert process.poll() is None
            time.sleep(0.05)
        report, err = press_ctrl_c(process)
    assert report["backend"] == ("python" if extra else "compiled")
    assert report["interrupted"] and report["games"] == len(rows.read_text().splitlines()) - 1
    assert f"Stopped after {report['games']:,} of" in err and "Traceback" not in err


STUCK_BOT = """
from py2048 import Direction

def policy(board, failed, scratch):
    scratch[0] += 1
    while scratch[0] > 250:
        scratch[1] += 1
    return ~int(failed) & int(failed) + 1
"""


def read_to_the_end(screen):
    """As a terminal does. Unread, its small buffer fills and the command waits to write."""
    with suppress(OSError):
        while os.read(screen, 1000):
            pass


def test_a_terminal_gets_a_bar_and_ctrl_c_ends_even_an_endless_move(tmp_path):
    (tmp_path / "stuck.py").write_text(STUCK_BOT)
    screen, terminal = pty.openpty()
    with started("--bot", tmp_path / "stuck.py", "-c", "5000", stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while b"/5,000 games" not in shown or b"Ctrl-C stops" not in shown:
            shown += os.read(screen, 1000)
        reader = threading.Thread(target=read_to_the_end, args=[screen], daemon=True)
        reader.start()
        report, _ = press_ctrl_c(process)
    reader.join(60)
    os.close(screen)
    assert (report["backend"], report["interrupted"]) == ("compiled", True)
    seed = int(re.search(rb"no move for 1 s \(seed (\d+)", shown)[1])
    endless = STUCK_BOT.replace("scratch[1] += 1", "raise RuntimeError")
    with pytest.raises(PolicyError, match="RuntimeError"):
        play(Bot.from_source(endless, "stuck", "<stuck>").policy, seed)


FAILS_LATE = """
import itertools
from py2048 import Direction
turns = itertools.count()
def policy(board, failed):
    return Direction.sample_without(failed) if next(turns) < 2000 else 0
"""


def test_a_run_that_fails_half_way_leaves_no_rows_and_an_older_file_as_it_was(run, tmp_path):
    (tmp_path / "bot.py").write_text(FAILS_LATE)
    (tmp_path / "older.csv").write_text("kept")
    status, _, err = run("--bot", "bot.py", "-t", "1", "--csv", "older.csv")
    assert status == 2 and err.endswith("older.csv is as it was\n")
    assert run("--bot", "bot.py", "-t", "1", "--csv", "new.csv")[0] == 2
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bot.py", "older.csv"]
    assert (tmp_path / "older.csv").read_text() == "kept"


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGHUP])
def test_a_run_that_is_told_to_end_leaves_no_partial_file(tmp_path, how):
    rows = tmp_path / "games.csv"
    rows.write_text("kept")
    with started("-c", "1e12", "--csv", rows) as process:
        while not any(path.stat().st_size for path in tmp_path.glob("*.partial")):
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(how)
        process.communicate(timeout=30)
    assert process.returncode == 128 + how
    assert list(tmp_path.iterdir()) == [rows] and rows.read_text() == "kept"


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_no_process_outlives_a_run_that_is_ended(tmp_path, how):
    (tmp_path / "bot.py").write_text(FAILS_LATE.replace("2000", "1e99"))
    rows = tmp_path / "games.csv"
    with started("--bot", tmp_path / "bot.py", "-c", "1e9", "-t", "2", "--csv", rows) as process:
        while not (rows.exists() and rows.stat().st_size):
            assert process.poll() is None
            time.sleep(0.05)
        children = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(how)
        process.communicate(timeout=30)  # the children hold its pipes open until they end
    assert len(children) >= 2 and process.returncode in (128 + how, -how)
