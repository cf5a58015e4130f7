"""The solver's speed and memory, against baselines/plain_solver.py in the same run.

    python benchmarks/solver.py

Times are CPU times, the least of a few rounds. Needs Linux.
"""

import compileall
import json
import random
import resource
import shutil
import statistics
import subprocess
import sysconfig
import tempfile
import time
import venv
from collections import deque
from itertools import chain
from pathlib import Path

from baselines import plain_solver
from py2048 import read_grids, solve
from py2048.solver import compiled, packed, puzzles
from py2048.solver.search import BUDGET, final, search
from py2048.solver.strategy import Search
from py2048.solver.walks import InterpretedWalker
from report import BASELINES, check, finish, note
from shapes import rows_of, square

# isort: split
from light_worker import borrowed
from plain_search import tight_grid
from py2048.solver.kernel import KERNEL as SOLVER

ROOT = Path(__file__).parent.parent
CASES = [json.loads(line) for line in (ROOT / "tests/cases/grids.jsonl").read_text().splitlines()]
GRIDS = [rows_of(tuple(case["cells"])) for case in CASES if len(case["cells"]) == 16]
WIDE = [rows_of(tuple(case["cells"])) for case in CASES if case["kind"] == "wide"]
HARD = json.loads((ROOT / "tests/cases/hard-grids.json").read_text())
PUZZLES_A_LEVEL = 365

COMMAND = "import sys; from py2048.cli.main import main; sys.exit(main())"  # as pip's script does
# The kernel's own high-water mark: getrusage would include the process that started this one.
REPORT_PEAK = (
    "import atexit, sys; atexit.register(lambda: print("
    "open('/proc/self/status').read().split('VmHWM:')[1].split()[0], file=sys.stderr)); "
)


def seconds(work, rounds=3):
    """The CPU time of `work`, starting each round with no lines remembered."""
    times = []
    for _ in range(rounds):
        packed.SLID_LINES.clear()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def as_text(grids):
    return "".join(" ".join(map(str, row)) + "\n" for grid in grids for row in grid)


def run(python, *arguments, text=""):
    """Run a whole process. Returns its CPU time and what it printed."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run(
        [python, *arguments], input=text, text=True, capture_output=True, check=True, env={}
    )
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, done


def peak_megabytes(python, code, *arguments, text=""):
    _, done = run(python, "-c", REPORT_PEAK + code, *arguments, text=text)
    return int(done.stderr.split()[-1]) * 1024 / 1e6


def clean_python(folder):
    """A new venv that holds this package, byte-compiled as pip leaves it, and nothing else."""
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    shutil.copytree(ROOT / "py/py2048", packages / "py2048")
    compileall.compile_dir(packages, quiet=1)
    return Path(folder) / "bin/python"


def shortest_routes():
    works = (
        lambda: [solve(grid) for grid in GRIDS],
        lambda: [plain_solver.solve(tuple(map(tuple, grid))) for grid in GRIDS],
    )
    rounds = [[seconds(work, 1) for work in works] for _ in range(4)]  # in turn: machines drift
    ours, plain = map(min, zip(*rounds, strict=True))
    note(f"{len(GRIDS)} grids, tile and fewest moves", f"{ours:.2f} s against {plain:.2f} s")
    check("times faster than the baseline", plain / ours, at_least=4)


def contest(python):
    """Five wide grids are timed as a process; the five that try the most positions are weighed."""
    ratios = []
    for five in (WIDE[:5], WIDE[-5:]):
        text = as_text(five)
        ours = min(run(python, "-c", COMMAND, "solve", text=text)[0] for _ in range(5))
        plain = min(run(python, BASELINES / "plain_solver.py", text=text)[0] for _ in range(2))
        note("py2048 solve, five wide grids", f"{ours * 1000:.0f} ms against {plain * 1000:.0f} ms")
        ratios.append(plain / ours)
    check("times faster than the baseline, as a process", min(ratios), at_least=10)
    heaviest = sorted(GRIDS, key=lambda grid: final(search(grid, shorten=False)).positions)[-5:]
    peaks = [
        peak_megabytes(python, COMMAND, "solve", text=as_text(grids))
        for grids in (heaviest, WIDE[:5], GRIDS)
    ]
    note("bare Python", f"{peak_megabytes(python, 'pass'):.1f} MB")
    check("peak MB of py2048 solve", max(peaks), at_most=16)


def many_grids():
    dice = random.Random(1)
    tiles = [0] * 6 + [2, 2, 4, 4, 8, 16, 32, 64, 128]
    grids = [[dice.choices(tiles, k=4) for _ in range(4)] for _ in range(10_000)]

    def time_of(some):
        text = as_text(some)
        return seconds(lambda: [solve(grid) for grid in read_grids(text)], 1)

    small = statistics.mean(time_of(grids[first::10]) for first in range(10))
    large = time_of(grids)
    note("reading and solving 1,000 and 10,000 grids", f"{small:.2f} s and {large:.2f} s")
    check("10,000 grids against 1,000", large / small, at_most=12)


def setting_puzzles():
    hardest = seconds(lambda: solve(HARD["widest"]), 5)
    note(
        "the widest 4x4", f"{solve(HARD['widest']).positions:,} positions, {hardest * 1000:.0f} ms"
    )
    for level in puzzles.LEVELS:

        def time_of(seed, rounds, level=level):
            return seconds(
                lambda: deque(puzzles.endless(InterpretedWalker(), level, seed), 0), rounds
            )

        times = {seed: time_of(seed, 1) for seed in range(PUZZLES_A_LEVEL)}
        slowest = max(time_of(seed, 3) for seed in sorted(times, key=times.get)[-5:])
        note(f"{level} puzzles", f"median {statistics.median(times.values()) * 1000:.0f} ms")
        check(f"slowest of {len(times)} against the widest 4x4", slowest / hardest, at_most=1)


def whole_budget(python):
    grid = json.dumps(HARD["past the budget"])
    code = f"from py2048 import solve; assert solve({grid}).positions >= {BUDGET}"
    note("a 6x6 that uses the whole budget, CPython", f"{peak_megabytes(python, code):.0f} MB")


def share_proven():
    """On the grids that need the most: every tile takes part, each half as large as the last."""
    dice = random.Random(1)
    with borrowed(SOLVER) as kernel:
        for size, tiles in ((5, 22), (6, 22), (6, 30)):
            staircase = [2] + [2 << step for step in range(tiles - 1)]
            cells = staircase + [0] * (size * size - tiles)
            grids = [tuple(dice.sample(cells, size * size)) for _ in range(20)]
            mixed = [tight_grid(size, tiles, seed) for seed in range(20)]
            grids += [tuple(chain(*grid)) for grid in mixed]
            proven = []
            for budget in (BUDGET, compiled.BUDGET):
                searches = [
                    Search(compiled.CompiledWalker(kernel), grid, square(grid), budget)
                    for grid in grids
                ]
                for found in searches:
                    deque(found.steps(), 0)
                proven.append(sum(found.exact and found.shortest for found in searches))
            shares = f"{proven[0]} of {len(grids)} natively, {proven[1]} in the page"
            note(f"{size}x{size} with {tiles} tiles, proven shortest", shares)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        clean = clean_python(scratch)
        shortest_routes()
        contest(clean)
        many_grids()
        setting_puzzles()
        whole_budget(clean)
        share_proven()
    finish()
