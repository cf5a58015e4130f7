import os
import subprocess
import sys
from pathlib import Path

import pytest

from plain_search import CASES

SAMPLE = [str(CASES / "contest-sample.in"), str(CASES / "contest-sample.out")]


def run(arguments, redirection):
    command = ["sh", "-c", f'exec "$@" {redirection}', "sh", sys.executable, "-m", "py2048"]
    return subprocess.run([*command, *arguments], capture_output=True, text=True, timeout=60)


@pytest.mark.slow
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize(("redirection", "cause"), [(">/dev/full", "No space"), (">&-", "closed")])
@pytest.mark.parametrize(
    "arguments",
    [
        ["--help"],
        ["solve", SAMPLE[0]],
        ["check", *SAMPLE],
        ["generate", "--kind", "random", "--seed", "1"],
        ["serve", "--port", "0", "--no-browser"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_output_that_cannot_be_written_gives_one_message(arguments, redirection, cause):
    done = run(arguments, redirection)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "standard output" in done.stderr and cause in done.stderr


def test_closed_input_is_named():
    done = run(["solve"], "<&-")
    assert (done.returncode, done.stderr) == (2, "py2048 solve: Standard input is closed.\n")


def test_with_standard_error_closed_messages_stay_out_of_the_results():
    done = run(["solve", "missing.txt"], "2>&-")
    assert (done.returncode, done.stdout) == (2, "")


@pytest.mark.slow
@pytest.mark.parametrize("code_page", ["cp1251", "cp437", "ascii"])
def test_output_is_readable_in_a_windows_code_page(code_page):
    done = subprocess.run(
        [sys.executable, "-m", "py2048", "hint"],
        input=b"2 2 0 0 0\n" + b"0 0 0 0 4\n" * 4,
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": code_page},
    )
    assert done.returncode == 0 and b"the 4x4 game" in done.stdout + done.stderr


@pytest.mark.slow
def test_a_pipe_that_closes_as_on_windows_ends_the_command_quietly():
    script = """
import argparse, errno, sys
from unittest import mock
with mock.patch("sys.platform", "win32"):
    from py2048.cli.main import main
with mock.patch("sys.stdout.write", side_effect=OSError(errno.EINVAL, "Invalid argument")):
    status = main()
sys.exit(status)
"""
    command = [sys.executable, "-c", script, "solve", SAMPLE[0]]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (141, "")


def test_the_version_is_the_one_that_the_changelog_starts_with():
    printed = subprocess.check_output([sys.executable, "-m", "py2048", "--version"], text=True)
    changelog = (Path(__file__).parents[2] / "CHANGELOG.md").read_text(encoding="utf-8")
    assert printed == f"py2048 {changelog.split('## ')[1].split()[0]}\n"
