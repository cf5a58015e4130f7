"""Grading a class: each bot in a process of its own, with a row for each that does not finish."""

import csv
import json
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest

from engine_cases import results_of
from py2048 import Direction, bots, compare, simulate
from py2048.engine import BotError
from py2048.simulation.comparing import entries

pytestmark = pytest.mark.slow

COMMAND = [sys.executable, "-m", "py2048", "compare"]
HEAD = "import ctypes, os, sys, time\nfrom py2048 import Direction\n"
POLICY = "def policy(board, failed, scratch):\n"
RANDOM = "    return Direction.sample_without(failed)\n"

# Each has the body of a policy, which starts on line 4, its cause, and the lines that may be named.
BROKEN = {
    "syntax": ("return (", "SyntaxError", [4]),
    "raises": ("x = 1\n    {}[board]", "raised KeyError", [5]),
    "asks": ("input()", "EOFError", [4]),
    "exits": ("sys.exit(0)", "SystemExit", [4]),
    "interrupts": ("raise KeyboardInterrupt", "KeyboardInterrupt", [4]),
    "vanishes": ("os._exit(0)", "exited", [None]),
    "crashes": ("ctypes.string_at(0)", "Segmentation fault", [4]),
    "loops": ("print()\n    while True:\n        helper()", "endless loop", [5, 6]),
    "loops compiled": (
        "scratch[0] += 1\n    while scratch[0] > 100:\n        scratch[1] += 1",
        "endless loop",
        [5, 6],
    ),
    "loops on one line": ("while True: pass", "endless loop", [4]),
    "sleeps": ("time.sleep(0.01)", "it ran interpreted", [4]),
    "one operation": ("print(9 ** 9 ** (9 + board % 2))", "ran out of time", [4]),
}


def write_bot(path, body):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"{HEAD}{POLICY}    {body}\n{RANDOM}def helper():\n    return 1\n")
    return path


def test_every_kind_of_broken_bot_gets_its_cause_and_line_and_the_rest_are_ranked(tmp_path):
    files = [write_bot(tmp_path / f"{name}.py", body) for name, (body, *_) in BROKEN.items()]
    files += [write_bot(tmp_path / "prints.py", "os.write(1, b'noise')"), "missing.py", "greedy"]
    options = ["--keep-going", "--time-limit", "3", "-c", "20", "--seed", "1", "--json"]
    done = subprocess.run(
        [*COMMAND, *files, *options, "--csv", tmp_path / "class.csv"],
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (1, "")
    report = json.loads(done.stdout)
    assert [each["bot"] for each in report["failures"]] == [*BROKEN, "missing"]
    with open(tmp_path / "class.csv", encoding="utf-8-sig") as file:
        rows = {row["bot"]: row for row in csv.DictReader(file)}
    for failure, (_, cause, lines) in zip(report["failures"], BROKEN.values(), strict=False):
        assert cause in failure["error"] and failure["line"] in lines, failure
        row = rows[failure["bot"]]
        assert cause in row["error"] and (row["rank"], row["mean_score"]) == ("", "")
    for rank, (name, same) in enumerate([("greedy", "greedy"), ("prints", "random")], 1):
        assert (rows[name]["rank"], rows[name]["error"]) == (str(rank), "")
        assert float(rows[name]["mean_score"]) == simulate(same, 20, 1).mean_score


def test_students_files_of_the_same_names_do_not_mix(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for student, copied in ("ann", "greedy"), ("bob", "corner"):
        (tmp_path / student).mkdir()
        (tmp_path / student / "parts.py").write_text(bots.source(copied))
        (tmp_path / student / "bot.py").write_text("from parts import policy\n")
    found = compare(["ann/bot.py", "bob/bot.py"], 200, 1, keep_going=True)
    plain = compare(["greedy", "corner"], 200, 1)
    assert found.differences["ann/bot.py", "bob/bot.py"] == plain.differences["greedy", "corner"]


def test_policies_are_sent_and_with_no_limit_a_loop_still_ends(tmp_path, monkeypatch):
    monkeypatch.setattr(entries, "STALL_SECONDS", 2)
    (tmp_path / "hangs.py").write_text("x = 1\nwhile True: pass\n")
    lock = threading.Lock()
    given = [
        lambda board, failed: Direction.sample_without(failed),
        lambda board: lock,
        tmp_path / "hangs.py",
        write_bot(tmp_path / "loops.py", "while print() is None: pass"),
    ]
    found = compare(given, 50, 1, keep_going=True)
    assert results_of(found.summaries[0]) == results_of(simulate("random", 50, 1))
    unsent, hangs, loops = (failure.message for failure in found.failures)
    assert (
        "cannot be sent" in unsent and hangs == "line 2: ran out of time: still loading after 2 s"
    )
    assert loops.startswith("line 4: made no move for")
    assert found.winner is None and str(found).endswith("Only <lambda> finished.")
    assert "still loading" in found._repr_html_()


def test_a_time_limit_alone_stops_at_the_first_failure_and_keeps_an_older_file(tmp_path):
    slow, older = write_bot(tmp_path / "slow.py", "time.sleep(1)"), tmp_path / "older.csv"
    older.write_text("kept")
    with pytest.raises(BotError, match="ran out of time after 0 of 5 games") as caught:
        compare([slow, "random"], 5, time_limit=0.5, csv=older)
    assert (caught.value.bot, caught.value.line, older.read_text()) == ("slow", 4, "kept")


def test_when_no_bot_finishes_there_is_no_table():
    found = compare(["one.py", "two.py"], keep_going=True, seed=1)
    assert "Mean score" not in str(found) and found.to_json()["verdict"] == "No bot finished."
    with ThreadPoolExecutor() as pool, pytest.raises(ValueError, match="executor"):
        compare(["random", "greedy"], keep_going=True, executor=pool)


def test_names_stay_text_in_a_spreadsheet(tmp_path):
    names = ["=1+1", "@SUM(A1)", "-2", " +x", "007", "3-1", 'Zoë, "Z"', "01_ann"]
    for name in names:
        (tmp_path / f"{name}.py").write_text(bots.source("corner"))
    files = [tmp_path / f"{name}.py" for name in names]
    compare(files, 1, 1, backend="python", csv=tmp_path / "class.csv")
    with open(tmp_path / "class.csv", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["bot"] for row in rows] == [f"'{name}" for name in names[:6]] + names[6:]
    assert {row["rank"] for row in rows} == {"1"}


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_bot_outlives_the_command(tmp_path, how):
    body = "open(__file__ + '.playing', 'w').close()\n    while True: pass"
    files = [write_bot(tmp_path / f"{name}.py", body) for name in "ab"]
    with subprocess.Popen(
        [*COMMAND, *files, "--time-limit", "60", "-t", "2"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while len(list(tmp_path.glob("*.playing"))) < 2:
            assert process.poll() is None
            time.sleep(0.05)
        children = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(how)
        assert b"Traceback" not in process.communicate(timeout=30)[1]
    deadline = time.monotonic() + 20
    while any(map(is_alive, children)):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_bots_background_process_ends_with_it_and_holds_no_output_open(tmp_path):
    marker = tmp_path / "pid"
    (tmp_path / "starter.py").write_text(
        f"{HEAD}import subprocess\n"
        "child = subprocess.Popen(['sleep', '300'], start_new_session=True, close_fds=False)\n"
        f"open({str(marker)!r}, 'w').write(str(child.pid))\n{POLICY}{RANDOM}"
    )
    words = [*COMMAND, tmp_path / "starter.py", "random", "--keep-going", "-c", "2"]
    assert subprocess.run(words, capture_output=True, timeout=120).returncode == 0
    with suppress(psutil.NoSuchProcess):
        assert psutil.Process(int(marker.read_text())).status() == psutil.STATUS_ZOMBIE
