import shutil
import subprocess

from browsing import ROOT


def test_an_old_python_is_named_and_leaves_nothing_behind(tmp_path):
    for name in ("Makefile", "pyproject.toml", "package-lock.json", "hatch_build.py"):
        shutil.copy(ROOT / name, tmp_path)
    old = tmp_path / "python3"
    old.write_text('#!/bin/sh\n[ "$1" = -V ] && echo Python 3.9.2\n')
    old.chmod(0o755)
    done = subprocess.run(
        ["make", "play", f"PYTHON={old}"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode != 0 and "3.11 or later" in done.stderr and "3.9.2" in done.stderr
    assert not (tmp_path / ".venv").exists()
