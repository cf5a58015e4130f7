"""The coach's cost beside playout.c, its speed in Chromium, and its strength.

    python benchmarks/coach.py                      cost and page, in about a minute
    python benchmarks/coach.py strength ROWS.csv    three budgets, in about half an hour

`strength` adds each game to ROWS.csv as it ends, and takes up a stopped run from there.
"""

import argparse
import csv
import json
import math
import statistics
import time
from array import array
from pathlib import Path

from report import check, finish, note, playout_baseline

# isort: split
from browsing import Tab, chromium, serving
from py2048.bots import coach
from py2048.compilers.native import compile_function
from py2048.engine import as_signed, from_grid, playout
from py2048.engine.bot import Bot
from py2048.game.grid import LETTERS
from py2048.game.position import move, opening
from py2048.simulation.native import compile_kernel
from py2048.simulation.players import CompiledPlayer
from py2048.simulation.tally import Z_95, t_95

SEED = 20481  # used for neither training nor tuning
DEFAULT = coach.BUDGET
GAMES = {30: 400, 500: 200, DEFAULT: 100}  # by budget
FIELDS = ("budget", "game", "score", "moves", "tile", "microseconds")
SAMPLES = 2000
ROUNDS = 5

START_PYODIDE = """async () => {
  const release = await (await fetch("release.json")).json();
  const address = Object.keys(release.files).find(name => name.endsWith("/pyodide.mjs"));
  const { loadPyodide } = await import(`./${address}`);
  window.python = await loadPyodide();
  const { files } = await (await fetch("py/py2048.json")).json();
  const table = await (await fetch("py/py2048/bots/coach.table")).arrayBuffer();
  files["py2048/bots/coach.table"] = new Uint8Array(table);
  for (const [name, content] of Object.entries(files)) {
    python.FS.mkdirTree(python.PATH.dirname(`${python.FS.cwd()}/${name}`));
    python.FS.writeFile(name, content);
  }
}"""
TIMERS = """
import json, time
from py2048.coaching import strong
from py2048.game.position import opening
from py2048.jobs.coaching import advise, autoplay, review

def seconds(steps):
    start = time.perf_counter()
    for _ in steps:
        pass
    return time.perf_counter() - start
"""


def player_for(budget):
    """A function from a game's number to its row. `py2048 simulate` plays the same games."""
    coach.BUDGET = budget
    bot = Bot(coach.policy)
    player = CompiledPlayer(bot, compile_kernel(bot))
    coach.BUDGET = DEFAULT

    def play(game):
        start = time.process_time()
        results = array("q")

        def playing():
            results.extend((yield from player.play(SEED, game, 1)))

        list(playing())
        ending = [
            results[at] for at in (playout.FINAL_SCORE, playout.FINAL_MOVES, playout.FINAL_TILE)
        ]
        cost = round((time.process_time() - start) * 1e6)
        return dict(zip(FIELDS, (budget, game, *ending, cost), strict=True))

    return play


def report_cost(rows):
    baseline = playout_baseline(300_000)
    seconds = sum(row["microseconds"] for row in rows) / sum(row["moves"] for row in rows) / 1e6
    name = f"a move ({seconds * 1e3:.3f} ms), in games of playout.c"
    check(name, seconds * baseline["games"] / baseline["seconds"], at_most=1500)


def wilson(hits, games):
    """The 95% interval of a share."""
    spread = Z_95 * math.sqrt(hits * (games - hits) / games + Z_95**2 / 4)
    return [(hits + Z_95**2 / 2 + sign * spread) / (games + Z_95**2) for sign in (-1, 1)]


def strength(path):
    path.touch()
    with path.open(newline="") as file:
        saved = [dict(zip(FIELDS, map(int, row), strict=True)) for row in csv.reader(file)]
    for budget, games in sorted(GAMES.items(), reverse=True):
        rows = [row for row in saved if row["budget"] == budget]
        play = player_for(budget)
        with path.open("a", newline="", buffering=1) as file:
            while len(rows) < games:
                rows.append(play(len(rows)))
                csv.writer(file).writerow(rows[-1].values())
        report_strength(budget, rows)


def report_strength(budget, rows):
    games, scores = len(rows), [row["score"] for row in rows]
    mean = statistics.fmean(scores)
    margin = t_95(games - 1) * statistics.stdev(scores) / math.sqrt(games)
    note(f"budget {budget:,}", f"{games} games, mean {mean:,.0f} ± {margin:,.0f}")
    hits = {tile: sum(row["tile"] >= tile for row in rows) for tile in (8192, 16384, 32768)}
    for tile, count in hits.items():
        low, high = wilson(count, games)
        note(f"reaching {tile}", f"{count / games:.1%} ({low:.1%} to {high:.1%})")
    report_cost(rows)
    if budget == DEFAULT:
        check("mean score", mean, at_least=270_000)
        check("percent reaching 16384", 100 * hits[16384] / games, at_least=60)


def board_of(cells):
    return as_signed(from_grid(cells[start : start + 4] for start in range(0, 16, 4)))


def page():
    """Time the search on positions from all through one game, natively and in Chromium by turns."""
    choose, scratch = compile_function(coach.choose), array("q", [0]) * coach.SCRATCH_SIZE
    position, grids, letters = opening(4, SEED), [], ""
    while made := move(position, choose(board_of(position.cells), 0, 500, scratch)):
        grids.append(position.cells)
        position, letters = made.after, letters + LETTERS[made.direction]
    grids = grids[:: max(len(grids) // SAMPLES, 1)]

    def search_all(boards, scratch):
        for board in boards:
            coach.rate_moves(board, DEFAULT, scratch)

    search_all, boards = compile_function(search_all), array("q", map(board_of, grids))
    with serving() as server, chromium() as browser:
        tab = Tab(Tab.profile(browser).new_page(), server.address)
        tab.page.goto(server.address + "release.json")  # any address of the site that is idle
        tab.page.evaluate(START_PYODIDE)

        def run(code):
            return tab.page.evaluate("code => python.runPython(code)", code)

        run(f"{TIMERS}\ngrids = json.loads('{json.dumps(grids)}')")
        note("first hint in Chromium", f"{run('seconds(advise(grids[0]))'):.2f} s")
        native, in_page = [], []
        for _ in range(ROUNDS):
            start = time.process_time()
            search_all(boards, scratch)
            native.append(time.process_time() - start)
            in_page.append(run("seconds(map(strong.rate, grids))"))
        name = f"a move in Chromium ({min(in_page) / len(grids) * 1e3:.3f} ms), over native"
        check(name, min(in_page) / min(native), at_most=1.5)
        seconds = run(f"seconds(autoplay(grids[0], opening(4, {SEED}).state, 2000))")
        note("autoplay", f"{2000 / seconds:,.0f} moves a second")
        seconds = run(f"seconds(review(4, {SEED}, None, '{letters[:1000]}'))")
        note("review of 1,000 moves", f"{seconds:.2f} s")
        seconds = max(run(f"seconds(advise(opening({size}, 1).cells))") for size in (3, 5, 6))
        check("seconds for the simpler search's hint", seconds, at_most=0.5)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="The coach's cost, page speed and strength.")
    parser.add_argument("part", nargs="?", choices=("cost", "page", "strength"))
    parser.add_argument("rows", nargs="?", type=Path)
    arguments = parser.parse_args()
    if arguments.part == "strength":
        strength(arguments.rows or parser.error("strength needs a file for its rows"))
    if arguments.part in (None, "cost"):
        report_cost(list(map(player_for(DEFAULT), range(3))))
    if arguments.part in (None, "page"):
        page()
    finish()
