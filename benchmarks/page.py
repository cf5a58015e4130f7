"""The page in Chromium: start-up, keys, long games, memory and the solver. About three minutes."""

import gzip
import itertools
import json
import random
import re
from statistics import median, quantiles

from report import check, finish, note

# isort: split
from browsing import ROOT, Tab, chromium, serving
from py2048.game.game import Game
from py2048.game.grid import DOWN, LEFT, RIGHT, UP
from py2048.game.modes import OWN
from py2048.site import release
from saving import MemoryStorage

HALF_A_FRAME_MS = 8.3
LONG_LIVED_SEED = 42

# PyScript as it comes, handling a key in MicroPython and drawing nothing.
BARE_PAGE = """<!doctype html><title>Bare</title><link rel="icon" href="static/icon.svg">
<script type="module" src="pyscript/core.js"></script>{extra}
<script type="mpy" config='{config}'>
from pyscript import document
document.addEventListener("keydown", lambda event: setattr(document, "title", event.key))
document.documentElement.dataset.ready = ""
</script>"""

# Presses a key the moment the page is ready, and times each real key, then its layout.
PROBE = """
new MutationObserver((_, observer) => {
  observer.disconnect();
  window.loaded = performance.getEntriesByType("resource").map(entry => entry.name);
  document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowUp", code: "ArrowUp" }));
  window.firstKey = performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-ready"] });
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (...args) => {
  const made = await instantiate(...args);
  window.wasmMemory = made.instance.exports.memory;
  return made;
};
window.keyTimes = [];
addEventListener("keydown", () => { window.began = performance.now() }, true);
addEventListener("keydown", () => {
  const handled = performance.now() - began;
  document.body.offsetHeight;
  keyTimes.push([handled, performance.now() - began]);
});
"""

STALLED_WORKER = """Worker = class extends Worker {
  constructor() { super(URL.createObjectURL(new Blob([], { type: "text/javascript" }))) }
}"""

TIME_SOLVE = """async text => {
  const copy = document.getElementById("solver-copy");
  document.getElementById("grids").value = text;
  await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
  const began = performance.now();
  document.querySelector('[data-do="solver.solve"]').click();
  const frames = [];
  for (let last = began; copy.hidden; last = performance.now()) {
    await new Promise(requestAnimationFrame);
    frames.push(performance.now() - last);
  }
  return [performance.now() - began, frames];
}"""


def site_with_bare_page():
    """Our site, the bare page, and the bare page with PyScript's plugins off, as ours has them."""
    files = release.build()
    dist = ROOT / "node_modules" / "@pyscript" / "core" / "dist"
    files |= {f"pyscript/{path.name}": path.read_bytes() for path in dist.glob("*.js")}
    config = {"interpreter": next(name for name in files if name.endswith("micropython.mjs"))}
    no_plugins = re.search(r"<py-config hidden>(.*?)</py-config>", files["index.html"].decode())
    bare = BARE_PAGE.format(extra="", config=json.dumps(config))
    config |= json.loads(no_plugins[1])
    barer = BARE_PAGE.format(extra=no_plugins[0], config=json.dumps(config))
    return files | {"bare.html": bare.encode(), "barer.html": barer.encode()}


def new_tab(browser, site, saved=None):
    """A fresh profile. With `saved` data it has no worker, whose start would be the main cost."""
    tab = Tab(Tab.profile(browser).new_page(), site)
    tab.page.add_init_script(PROBE)
    if saved is not None:
        tab.page.add_init_script(STALLED_WORKER)
        tab.page.goto(site + "static/NOTICES.txt")
        tab.page.evaluate("s => { for (const k in s) localStorage['py2048:' + k] = s[k] }", saved)
    return tab


def start_up(browser, site, files):
    times = {"": [], "bare.html": [], "barer.html": []}
    for _ in range(21):
        for address in times:
            tab = new_tab(browser, site).open(address)
            times[address].append(tab.page.evaluate("firstKey"))
            if not address:
                loaded = tab.page.evaluate("loaded")
            tab.page.context.close()
    ours, bare, barer = map(median, times.values())
    note("First key, cold", f"{ours:.0f} ms; the bare page {bare:.0f} ms")
    check("First key, against the bare page", ours / bare, at_most=1.5)
    note("Against the bare page with its plugins off", f"{ours / barer:.2f} ({barer:.0f} ms)")
    names = {"index.html"} | {url.removeprefix(site).partition("?")[0] for url in loaded}
    size = sum(len(gzip.compress(files[name], 6)) for name in names)
    check(f"KB gzipped before it, in {len(names)} files", size / 1000, at_most=400)


def saved_game(moves):
    """A 6x6 game, the only size that lasts so long with a simple strategy."""
    storage = MemoryStorage()
    saved = storage.games()
    game = Game(OWN, 6, LONG_LIVED_SEED)
    for direction in itertools.islice(itertools.cycle((LEFT, UP, RIGHT, DOWN)), 2 * moves):
        if game.cursor < moves:
            game.play(direction)
    assert game.cursor == moves
    game.kept_going = True
    saved.make_current(game)
    saved.store.save("settings", {"size": 6, "theme": "system", "letters": True})
    return storage.data


def press(tab, keys):
    """The milliseconds that each key took: to handle, and with the layout that follows."""
    tab.page.evaluate("keyTimes = []")
    for key in keys:
        tab.page.keyboard.press(key)
    return tab.page.evaluate("keyTimes")


def note_keys(size, times):
    handled, laid_out = zip(*times, strict=True)
    check(f"Median ms to handle a key on a {size}", median(handled), at_most=HALF_A_FRAME_MS)
    note("Its 99th percentile", f"{quantiles(handled, n=100)[-1]:.1f} ms")
    note("Median with the browser's layout", f"{median(laid_out):.1f} ms")


def usual_keys(browser, site):
    tab = new_tab(browser, site, {}).open("#play?seed=42")
    note_keys("4x4", press(tab, ("awds" * 20 + "u" * 80) * 6))
    tab.page.context.close()


def long_game(browser, site):
    tabs = [new_tab(browser, site, saved_game(moves)).open() for moves in (100, 20_000)]
    costs = [{"Reload": [], "Undo": [], "Move": []} for _ in tabs]
    for _ in range(7):
        for tab, cost in zip(tabs, costs, strict=True):
            cost["Reload"].append(tab.reload().page.evaluate("firstKey"))
            for name, keys in (("Undo", "u" * 64), ("Move", "awds" * 20)):
                cost[name].append(sum(whole for _, whole in press(tab, keys)) / len(keys))
    for name in costs[0]:
        new, long = (median(cost[name]) for cost in costs)
        note(name, f"{new:.2f} ms in a game of 100 moves, {long:.2f} ms in one of 20,000")
        check(f"{name} in the long game, against the new one", long / new, at_most=1.5)
    tabs[1].page.context.close()
    return tabs[0]


def keys_and_memory(tab):
    devtools = tab.page.context.new_cdp_session(tab.page)

    def memory():
        for _ in range(3):  # proxies are released a collection after their owners
            devtools.send("HeapProfiler.collectGarbage")
            press(tab, "as")
        return {
            "JavaScript heap bytes": devtools.send("Runtime.getHeapUsage")["usedSize"],
            "DOM nodes": devtools.send("Memory.getDOMCounters")["nodes"],
            "MicroPython memory bytes": tab.page.evaluate("wasmMemory.buffer.byteLength"),
            "proxies": tab.page.evaluate("proxy_js_ref_map.size + proxy_js_map.size"),
        }

    press(tab, "awdsawdsur" * 100)
    before = memory()
    times = press(tab, "awdsawdsur" * 500)
    after = memory()
    note_keys("6x6", times)
    for name in before:
        note(name, f"{before[name]:,} before 5,000 keys, {after[name]:,} after")
        check(f"Growth in {name}", after[name] / before[name], at_most=1.25)
    tab.page.context.close()


def solver(browser, site):
    tab = new_tab(browser, site).open()

    def solve(grids):
        text = "\n".join(" ".join(map(str, cells)) for cells in grids)
        return tab.page.evaluate(TIME_SOLVE, text)

    cases = ROOT / "tests" / "cases"
    known = [json.loads(line)["cells"] for line in (cases / "grids.jsonl").read_text().splitlines()]
    known = [cells for cells in known if len(cells) == 16]
    solve(known)
    note("The slowest 4x4 of grids.jsonl", f"{max(solve([c])[0] for c in known):.0f} ms")
    widest = json.loads((cases / "hard-grids.json").read_text())["widest"]
    note("The widest 4x4 known", f"{solve([[t for row in widest for t in row]])[0]:.0f} ms")

    tiles = random.Random(1)
    grids = [tiles.choices([0, 0, 2, 4, 8, 16, 32, 64], k=16) for _ in range(1000)]
    (few, _), (many, frames) = solve(grids), solve(grids * 10)
    note("Random grids", f"1,000 in {few / 1000:.1f} s, 10,000 in {many / 1000:.1f} s")
    note("Frames meanwhile", f"median {median(frames):.0f} ms, longest {max(frames):.0f} ms")
    check("10,000 grids against 1,000", many / few, at_most=12)


if __name__ == "__main__":
    files = site_with_bare_page()
    with serving(lambda: files) as server, chromium() as browser:
        start_up(browser, server.address, files)
        usual_keys(browser, server.address)
        keys_and_memory(long_game(browser, server.address))
        solver(browser, server.address)
    finish()
