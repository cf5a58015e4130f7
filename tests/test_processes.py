import subprocess
import sys

import psutil
import pytest

from py2048.processes import started

SLEEP = [sys.executable, "-c", "import time; time.sleep(60)"]


def has_ended(pid):
    try:
        process = psutil.Process(pid)
        for _ in range(200):
            if process.status() == psutil.STATUS_ZOMBIE:
                return True
            psutil.wait_procs([process], timeout=0.05)
    except psutil.NoSuchProcess:
        return True
    return False


@pytest.mark.parametrize("parent_exits", [True, False])
@pytest.mark.parametrize("options", ["", "start_new_session=True", "env={}"])
def test_a_background_process_is_stopped(options, parent_exits):
    source = f"import subprocess; child = subprocess.Popen({SLEEP}, {options})\n"
    source += "print(child.pid, flush=True)\n" + ("" if parent_exits else "child.wait()")
    with started([sys.executable, "-c", source], stdout=subprocess.PIPE) as parent, parent.stdout:
        child = int(parent.stdout.readline())
        if parent_exits:
            parent.wait()
        assert psutil.Process(child).status() != psutil.STATUS_ZOMBIE
    assert has_ended(child) and parent.returncode is not None


def test_another_program_is_left_running():
    with started(SLEEP) as first:
        with started(SLEEP) as second:
            pass
        assert first.poll() is None and second.poll() is not None
