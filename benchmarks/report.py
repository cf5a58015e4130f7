"""What the benchmarks share: printing figures beside their targets, and the C yardstick."""

import functools
import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

BASELINES = Path(__file__).parent / "baselines"
sys.path.append(str(Path(__file__).parents[1] / "tests"))  # for `browsing`, which drives the page
_missed = []


def note(name, text):
    """Print a figure that has no target."""
    print(f"       {name}: {text}", flush=True)


def check(name, value, *, at_least=None, at_most=None):
    """Print a figure beside its target, and remember a miss."""
    met = value >= at_least if at_most is None else value <= at_most
    target = f"at least {at_least:,}" if at_most is None else f"at most {at_most:,}"
    print(f"{'ok    ' if met else 'MISSED'} {name}: {value:,.2f} ({target})", flush=True)
    if not met:
        _missed.append(name)


def finish():
    """Exit, with status 1 if a target was missed."""
    sys.exit(1 if _missed else 0)


@functools.cache
def _built_playout():
    folder = tempfile.TemporaryDirectory()  # lives as long as the cache holds it
    program = Path(folder.name) / "playout"
    subprocess.run(["cc", "-O3", "-o", program, BASELINES / "playout.c"], check=True)
    return folder, program


def playout_baseline(games):
    """Run playout.c. Returns its `games`, `moves`, `mean_score` and `seconds`."""
    _, program = _built_playout()
    return json.loads(subprocess.check_output([program, str(games)]))


def two_playouts_beside_one(games):
    """What a second core adds on this machine: virtual cores may share a real one."""
    alone = playout_baseline(games)["seconds"]
    with ThreadPoolExecutor(2) as pool:
        return sum(alone / run["seconds"] for run in pool.map(playout_baseline, [games] * 2))
