"""The page in Chromium: start-up, keys, long games, many past games and memory. About 3 minutes.

python benchmarks/page.py [start | keys | saves]
"""

import itertools
import json
import re
import sys
from statistics import median, quantiles

from report import check, finish, note

# isort: split
from browsing import ROOT, Tab, chromium, serving
from py2048.game.game import Game
from py2048.game.grid import DOWN, LEFT, RIGHT, UP
from py2048.game.modes import OWN
from py2048.game.rules import CLASSIC, rules_of
from py2048.site import release
from saving import MemoryStorage, play_on
from visits import FRAMES, gzipped_kb

FRAME_MS = 16.7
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


def site_with_bare_page():
    """Our site, the bare page, and the bare page with PyScript's plugins off, as ours has them."""
    files = release.build()
    dist = ROOT / "node_modules" / "@pyscript" / "core" / "dist"
    files |= {f"pyscript/{path.name}": path.read_bytes() for path in dist.glob("*.js")}
    config = {"interpreter": next(name for name in files if name.endswith("micropython.js"))}
    no_plugins = re.search(r"<py-config hidden>(.*?)</py-config>", files["index.html"].decode())
    bare = BARE_PAGE.format(extra="", config=json.dumps(config))
    config |= json.loads(no_plugins[1])
    barer = BARE_PAGE.format(extra=no_plugins[0], config=json.dumps(config))
    return files | {"bare.html": bare.encode(), "barer.html": barer.encode()}


def new_tab(browser, site, saved=None):
    """A tab in a fresh profile, with these records in its localStorage."""
    tab = Tab(Tab.profile(browser).new_page(), site)
    tab.page.add_init_script(PROBE + FRAMES)
    if saved is not None:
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
    note("The bare page with its plugins off", f"{barer:.0f} ms")
    check("First key, against that", ours / barer, at_most=1.5)
    names = {"index.html"} | {url.removeprefix(site).partition("?")[0] for url in loaded}
    check(f"KB gzipped before it, in {len(names)} files", gzipped_kb(files, names), at_most=350)


def saved_game(moves):
    """The records of a 6x6 game, the only size that lasts so long with a simple strategy."""
    storage = MemoryStorage()
    saved = storage.games()
    game = Game(OWN, rules_of(6), LONG_LIVED_SEED)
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
    slowest = quantiles(laid_out, n=100)[-1]
    note(
        f"A key on a {size}", f"median {median(handled):.1f} ms, {median(laid_out):.1f} with layout"
    )
    check("Its 99th percentile with layout, in ms", slowest, at_most=FRAME_MS)


def usual_keys(browser, site):
    tab = new_tab(browser, site, {}).open("#play?seed=42")
    note_keys("4x4", press(tab, ("awds" * 20 + "u" * 80) * 6))
    tab.page.context.close()


def long_game(browser, site):
    tabs = [new_tab(browser, site, saved_game(moves)).open() for moves in (100, 20_000)]
    compare_costs(tabs, "100 moves", "20,000 moves")
    tabs[1].page.context.close()
    return tabs[0]


def compare_costs(tabs, few, many):
    costs = [{"Reload": [], "Undo": [], "Move": []} for _ in tabs]
    for _ in range(7):
        for tab, cost in zip(tabs, costs, strict=True):
            cost["Reload"].append(tab.reload().page.evaluate("firstKey"))
            for name, keys in (("Undo", "u" * 64), ("Move", "awds" * 20)):
                cost[name].append(sum(whole for _, whole in press(tab, keys)) / len(keys))
    for name in costs[0]:
        small, large = (median(cost[name]) for cost in costs)
        note(name, f"{small:.2f} ms with {few}, {large:.2f} ms with {many}")
        check(f"{name} with {many}, against {few}", large / small, at_most=1.5)


def keys_and_memory(tab):
    devtools = tab.page.context.new_cdp_session(tab.page)

    def memory():
        for _ in range(3):  # Proxies are released one collection after their owners.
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


def file_of_games(count):
    """An export of that many finished games, which are twenty under many ids."""
    storage = MemoryStorage()
    saved = storage.games()
    texts = [saved.write(play_on(Game(OWN, CLASSIC, seed), 10_000)) for seed in range(20)]
    records = {key: text for key, text in storage.data.items() if key.startswith("page:")}
    records |= {f"game:{number:016x}": texts[number % 20] for number in range(count)}
    return json.dumps({"format": "py2048", "version": 1, "records": records}).encode()


def imported(browser, site, content):
    tab = new_tab(browser, site, saved_game(100)).open()
    tab.import_file(content)
    taken, frames = tab.page.evaluate(
        "frames_until(() => document.getElementById('toast').textContent.includes('Imported'))"
    )
    return tab, taken, frames


def past_games(browser, site):
    tabs = [imported(browser, site, file_of_games(count))[0] for count in (0, 1000)]
    compare_costs(tabs, "no past games", "1,000 past games")
    for tab in tabs:
        tab.page.context.close()
    content = file_of_games(19_000_000 * 1000 // len(file_of_games(1000)))
    tab, taken, frames = imported(browser, site, content)
    check(f"Seconds to import {len(content) / 1e6:.0f} MB", taken / 1000, at_most=10)
    note("Frames meanwhile", f"median {median(frames):.0f} ms, longest {max(frames):.0f} ms")
    tab.page.context.close()


if __name__ == "__main__":
    parts = sys.argv[1:] or ["start", "keys", "saves"]
    files = site_with_bare_page()
    with serving(lambda: files) as server, chromium() as browser:
        if "start" in parts:
            start_up(browser, server.address, files)
        if "keys" in parts:
            usual_keys(browser, server.address)
            keys_and_memory(long_game(browser, server.address))
        if "saves" in parts:
            past_games(browser, server.address)
    finish()
