"""How soon the page answers, from a cold start and against release 1250166. About 4 minutes.

python benchmarks/answers.py [cold | warm]

The release is exported from this repository's history, and served in the same run.
"""

import json
import random
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from statistics import median

from report import check, finish, note

# isort: split
from browsing import ROOT, Tab, chromium, serving
from py2048.site import release
from visits import FRAMES, gzipped_kb

RELEASE = "1250166"
HARD = json.loads((ROOT / "tests/cases/hard-grids.json").read_text())

# Presses these buttons the moment the page is ready, and notes when `wanted` first shows.
COLD = """new MutationObserver((_, observer) => {
  if (!window.firstKey && "ready" in document.documentElement.dataset) {
    window.firstKey = performance.now();
    for (const intent of %s) document.querySelector(`[data-do="${intent}"]`).click();
  }
  if (document.querySelector(%s)) { window.shown = performance.now(); observer.disconnect() }
}).observe(document, { subtree: true, attributes: true, childList: true })"""
FIRSTS = {
    "answer": ("", ["solver.example", "solver.solve"], "#answers li", 2.5),
    "daily puzzle": ("#puzzle", [], "[data-view=puzzle] #tiles .tile", 2.5),
    "hint": ("", ["coach.hint"], "#pointer:not([hidden])", 3),
}
SOLVE = """async text => {
  document.getElementById("grids").value = text;
  await new Promise(done => requestAnimationFrame(() => setTimeout(done, 50)));
  const began = performance.now();
  document.querySelector('[data-do="solver.solve"]').click();
  return frames_until(() => !document.getElementById("solver-copy").hidden, began);
}"""


def released_site():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        subprocess.run(["git", "archive", RELEASE, "-o", folder / "old.tar"], cwd=ROOT, check=True)
        with tarfile.open(folder / "old.tar") as sources:
            sources.extractall(folder, filter="data")
        shutil.copytree(ROOT / "static/vendor", folder / "static/vendor")
        command = [sys.executable, "-S", "-m", "py2048", "export", folder / "site"]
        subprocess.run(command, cwd=folder / "py", check=True, capture_output=True)
        paths = [path for path in (folder / "site").rglob("*") if path.is_file()]
        return {path.relative_to(folder / "site").as_posix(): path.read_bytes() for path in paths}


class Counted(dict):
    """A site's files, noting which are asked for."""

    def __init__(self, files):
        super().__init__(files)
        self.asked = []

    def get(self, name):
        self.asked += [name] * (name in self)
        return super().get(name)


def cold(browser, site, files):
    times = {name: [] for name in FIRSTS}
    keys = []
    for _ in range(7):
        for name, (address, intents, wanted, _) in FIRSTS.items():
            tab = Tab(Tab.profile(browser, service_workers="allow").new_page(), site)
            tab.page.add_init_script(COLD % (json.dumps(intents), json.dumps(wanted)))
            tab.page.goto(site + address)
            times[name].append(tab.page.wait_for_function("() => window.shown").json_value())
            keys += [] if address else [tab.page.evaluate("firstKey")]
            tab.page.context.close()
    note("First key", f"{median(keys):.0f} ms")
    for name, (*_, most) in FIRSTS.items():
        note(f"First {name}", f"{median(times[name]):.0f} ms")
        check(
            f"First {name}, against the first key", median(times[name]) / median(keys), at_most=most
        )
    note("The coach's download", f"{len(files['py/coach.kernel']) / 1e6:.2f} MB")

    files.asked.clear()
    tab = Tab(Tab.profile(browser, service_workers="allow").new_page(), site).open()
    tab.slide("LURD")
    tab.click("Example", "Solve")
    tab.page.wait_for_function("() => navigator.serviceWorker.controller")
    tab.page.wait_for_timeout(4000)
    check("KB gzipped for playing and solving", gzipped_kb(files, files.asked), at_most=1000)
    tab.page.context.close()


def warm(browser, site, old_site):
    tiles = random.Random(1)
    many = [tiles.choices([0, 0, 2, 4, 8, 16, 32, 64], k=16) for _ in range(1000)] * 10
    tabs = [Tab(Tab.profile(browser).new_page(), each) for each in (site, old_site)]
    for tab in tabs:
        tab.page.add_init_script(FRAMES)
        tab.open().click("Example", "Solve")
        tab.button("Copy all").wait_for()

    def solve(text, rounds, target):
        """Each round's text differs, or the page would keep the answers that it has."""
        runs = [[tab.page.evaluate(SOLVE, text + "\n" * n) for tab in tabs] for n in range(rounds)]
        ours, old = (median(run[side][0] for run in runs) for side in (0, 1))
        note(target[0], f"{ours:.0f} ms, against {old:.0f} ms")
        check(f"{target[0]}, times faster than the release", old / ours, at_least=target[1])
        return runs[0][0][1]

    solve(str(HARD["widest"]), 7, ("The widest 4x4", 10))
    solve(str(HARD["past the page's budget"]), 1, ("A 6x6 at the full budget", 10))
    frames = solve("\n".join(" ".join(map(str, cells)) for cells in many), 1, ("10,000 grids", 5))
    note("Median frame meanwhile", f"{median(frames):.0f} ms")
    check("Longest frame meanwhile, ms", max(frames), at_most=100)


if __name__ == "__main__":
    parts = sys.argv[1:] or ["cold", "warm"]
    files = Counted(release.build())
    with serving(lambda: files) as server, chromium() as browser:
        if "cold" in parts:
            cold(browser, server.address, files)
        if "warm" in parts:
            old = released_site()
            with serving(lambda: old) as old_server:
                warm(browser, server.address, old_server.address)
    finish()
