"""Perfect play: the published results, speed against baselines/perfect.cpp, and the page's waits.

    python benchmarks/perfect.py [library] [page]

Needs Linux and a C++ compiler.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from py2048 import simulate
from report import BASELINES, check, finish, note

# isort: split
from browsing import KEYS, Tab, chromium, serving
from coach_cases import as_expert
from py2048.site import release

LINES = (Path(__file__).parents[1] / "tests/cases/perfect.jsonl").read_text().splitlines()
CASES = {(case["size"], case["goal"]): case for case in map(json.loads, LINES)}
SOLVE = """import json, sys, py2048
case = json.loads(sys.argv[1])
solved = py2048.perfect(case["size"], case["goal"])
moves = [{way.name.lower(): value for way, value in solved.moves(each["grid"]).items()}
         for each in case["positions"]]
print(json.dumps([solved.opening, solved.afterstates, moves]))"""
# This presses a key, and gives the milliseconds until the exact chances of the next position show.
TIME_A_HINT = """key => new Promise((resolve) => {
    const start = performance.now(), pointer = document.getElementById("pointer");
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    new MutationObserver((_, observer) => {
        if (pointer.hidden) return;
        observer.disconnect();
        resolve(performance.now() - start);
    }).observe(pointer, { attributes: true });
})"""


def run(*command):
    """Run a process. Returns its JSON, its CPU seconds and its peak megabytes."""
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as process:
        printed = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    return json.loads(printed), usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def solved(goal):
    """Check 3x3 against its known values. Returns the whole process's seconds and megabytes."""
    case = CASES.get(("3x3", goal)) or {"size": "3x3", "goal": goal, "positions": []}
    (opening, count, moves), *cost = run(sys.executable, "-c", SOLVE, json.dumps(case))
    known = case if "opening" in case else {"opening": 0.011338, "afterstates": 18_414_626}
    errors = [abs(opening - known["opening"])]
    for found, position in zip(moves, case["positions"], strict=True):
        errors += [abs(found[name] - value) for name, value in position["moves"].items()]
    name = f"3x3, {goal or 'score'}"
    note(name, f"{opening:.6f} from {count:,} boards, in {cost[0]:.1f} s and {cost[1]:.0f} MB")
    check(f"{name}: boards miscounted", abs(count - known["afterstates"]), at_most=0)
    check(f"{name}: largest error", max(errors), at_most=0.0001 if goal else 0.005)
    return cost


def library():
    with tempfile.TemporaryDirectory() as folder:
        program = f"{folder}/perfect"
        subprocess.run(["c++", "-O2", "-o", program, BASELINES / "perfect.cpp"], check=True)
        _, baseline, _ = run(program, "3", "3", "0.1", "512")
    note("the baseline for 512", f"{baseline:.1f} s")
    check("time for 512 against the baseline's", solved(512)[0] / baseline, at_most=0.5)
    check("peak MB for the score", solved(None)[1], at_most=500)
    solved(256)
    solved(1024)
    summary = simulate("perfect", games=100_000, seed=1, size="2x4")
    note("the bot's mean over 100,000 games of 2x4", f"{summary.mean_score:,.2f}")
    error = summary.score_deviation / summary.games**0.5
    gap = abs(summary.mean_score - CASES["2x4", None]["opening"]) / error
    check("standard errors from the table's mean", gap, at_most=3)


def browser_megabytes():
    children = psutil.Process().children(recursive=True)
    return sum(child.memory_full_info().pss for child in children) / 1e6


def is_browser_busy():
    """Watch the browser's processes for a second."""
    children = psutil.Process().children(recursive=True)
    before = sum(child.cpu_times().user for child in children)
    time.sleep(1)
    return sum(child.cpu_times().user for child in children) - before > 0.1


def first_exact_hint(tab):
    start = time.perf_counter()
    tab.click("Hint")
    tab.page.wait_for_selector("#advice-goal:has-text('Exact')")
    return time.perf_counter() - start


def page():
    files = release.build()
    for size, most_seconds in (("2x4", 2), ("3x3", 12)):
        with serving(lambda: files) as server, chromium() as browser:
            tab = as_expert(Tab(Tab.profile(browser).new_page(), server.address))
            tab.open(f"#play?seed=1&size={size}")
            before = peak = browser_megabytes()
            check(
                f"{size}: seconds to the first exact hint",
                first_exact_hint(tab),
                at_most=most_seconds,
            )
            while is_browser_busy():  # The last tile's table is still being worked out.
                peak = max(peak, browser_megabytes())
            check(f"{size}: MB that the browser grew by", peak - before, at_most=250)
            pointer = tab.page.locator("#pointer")
            times = sorted(
                tab.page.evaluate(TIME_A_HINT, KEYS[pointer.get_attribute("data-move")])
                for _ in range(100)
            )
            note(f"{size}: ms from a key to its exact chances", f"median {times[50]:.0f}")
            check(f"{size}: the slowest of 100, in ms", times[-1], at_most=50)
            tab.click("Put away")
            note(f"{size}: after a reload", f"{first_exact_hint(tab.reload()):.1f} s")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("library", "page"):
        {"library": library, "page": page}[part]()
    finish()
