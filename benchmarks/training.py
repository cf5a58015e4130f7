"""The coach's speed in Chromium, and the bots' accuracy.

python benchmarks/training.py [page | accuracy]    both, in about four minutes
"""

import argparse
import random
import time
from statistics import fmean, stdev

from report import check, finish, note

# isort: split
from browsing import Tab, chromium, serving
from coach_cases import as_expert
from py2048 import play, review
from py2048.bots import coach
from py2048.coaching.advice.review import Assessment
from py2048.coaching.calibrating import kernel as trial_kernel
from py2048.coaching.calibrating import trials
from py2048.coaching.kernels import judging
from py2048.coaching.runners import compiled
from py2048.engine import is_over, legal_moves, slide, spawn
from py2048.engine.playout import opening
from py2048.game.grid import LETTERS
from py2048.game.rng import advance, game_seed
from py2048.game.rules import CLASSIC
from py2048.game.transcript import Transcript

SEED = 20482
ROUNDS = 3
TRIALS = trial_kernel.new_kernel()
LONG_GAME, SHORT_GAME = 20_000, 5_000  # The games that are timed have this many moves.

TIME_REVIEW = """async () => {
  const began = performance.now();
  document.getElementById("replay-review").click();
  do await new Promise(done => setTimeout(done, 10));
  while (!document.querySelector("#review .accuracy"));
  return (performance.now() - began) / 1000;
}"""
# The two Pythons as the workers have them, but in a worker of this script's own, where a job can be
# timed apart from drawing.
START = """async () => {
  const names = Object.keys((await (await fetch("/release.json")).json()).files);
  const load = ending => import(`/${names.find(name => name.endsWith(ending))}`);
  // Puts a bundle's Python in place, and returns the first lines of its data files.
  const unpack = async ({ FS }, bundle) => {
    const { files, data } = await (await fetch(`/py/${bundle}.json`)).json();
    for (const [name, content] of Object.entries(files)) {
      FS.mkdirTree(`${FS.cwd()}/${name}`.replace(/[^/]*$/, ""));
      FS.writeFile(name, content);
    }
    return Object.entries(data);
  };
  const kernel = await load("/kernel.js");
  self.data = new Map();
  self.light = await (await load("/micropython.js")).loadMicroPython();
  for (const [name, firstLine] of await unpack(light, "light")) {
    const { bytes } = await kernel.download(`/py/data/${name}.bin`, firstLine);
    data.set(name, name.endsWith(".kernel") ? await kernel.compile(bytes) : bytes);
  }
  self.labData = new Map();
  self.lab = await (await load("/pyodide.js")).loadPyodide();
  for (const [name, firstLine] of await unpack(lab, "py2048")) {
    const content = await (await fetch(`/py/data/${name}.bin`)).arrayBuffer();
    labData.set(name, content.slice(firstLine.length));
  }
}"""
TIME_JOB = """([name, job]) => {
  const python = self[name], began = performance.now();
  python.runPython(`steps = iter(${job})`);
  do python.runPython("going = next(steps, 0) != 0"); while (python.globals.get("going"));
  return (performance.now() - began) / 1000;
}"""
LIGHT = """
import gc, js, json
from py2048.coaching.kernels import judging, simple
from py2048.game.position import opening
from py2048.game.rules import Rules
from py2048.jobs.coaching import advise, autoplay
from py2048.kernels import light
gc.threshold(500_000)
for kernel in (judging.KERNEL, simple.KERNEL):
    loaded = js.data.get(kernel.name + ".kernel")
    light.fetched_kernels[kernel] = json.loads(loaded.layout), loaded.instance
for download in judging.KERNEL.downloads:
    light.fetched_downloads[download] = js.data.get(download.file)
"""
LAB = """
import js
from py2048 import data_files
data_files.source = lambda path: js.labData.get(path.rpartition("/")[2]).to_bytes()
from py2048 import bots
from py2048.simulation.playing.players import CompiledPlayer
from py2048.simulation.compiling.backends import choose_backend
from py2048.engine.setup import Setup
bot = bots.load("coach")
player = CompiledPlayer(bot, Setup(), choose_backend(bot, Setup().layout, "wasm").compiled)
"""


def long_game():
    """A game of the coach at a small budget. When it loses, it goes back and tries another move."""
    dice, path, letters, may_differ = random.Random(SEED), [opening(SEED, 0)], [], False
    runner = compiled(TRIALS)
    while len(letters) < LONG_GAME:
        board, state = path[-1]
        if is_over(board):
            back = min(len(letters), 1 << dice.randint(3, 9))
            del path[-back:], letters[-back:]
            may_differ = True
            continue
        chosen = runner.call(trial_kernel.play, board, state, 500, 1, trials.NO_GOAL).board
        options = {each: spawn(slide(board, each), advance(state)) for each in legal_moves(board)}
        best = next(each for each in options if options[each] == chosen)
        direction = dice.choice([best, *options]) if may_differ else best
        may_differ = False
        path.append((options[direction], advance(state)))
        letters.append(LETTERS[direction])
    return Transcript(CLASSIC, SEED, None, "".join(letters))


def seconds_of(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def compare(name, in_page, as_machine_code):
    """Run both by turns, and compare the quickest of each. Both return their time in seconds."""
    turns = [(in_page(), as_machine_code()) for _ in range(ROUNDS)]
    ours, baseline = map(min, zip(*turns, strict=True))
    figures = f"{name} ({ours:.2f} s), over machine code ({baseline:.2f} s)"
    check(figures, ours / baseline, at_most=1.5)


def page():
    """Machine code is timed without compiling it, and its review without checking the moves."""
    game, judge, player = long_game(), compiled(judging.KERNEL), compiled(TRIALS)
    seed = game_seed(SEED, 0)

    def play_as_machine_code(moves):
        start = opening(seed, 0)
        arguments = (*start, coach.BUDGET, moves, trials.NO_GOAL)
        return seconds_of(lambda: player.call(trial_kernel.play, *arguments))

    with serving() as server, chromium() as browser:
        tab = Tab(Tab.profile(browser).new_page(), server.address)
        as_expert(tab)
        tab.open(game.address())
        tab.button("Review").wait_for()
        compare(
            f"A review of {LONG_GAME:,} moves",
            lambda: tab.page.evaluate(TIME_REVIEW),
            lambda: seconds_of(lambda: list(Assessment(game).go_through(judge))),
        )
        check("Its seconds", tab.page.evaluate(TIME_REVIEW), at_most=20)
        shown = float(tab.page.locator("#review .accuracy b").text_content())
        check("By which its accuracy differs", abs(shown - review(game).accuracy), at_most=0)

        tab.page.goto(server.address + "release.json")  # any address of the site that is idle
        with tab.page.expect_worker() as started:
            tab.page.evaluate("window.worker = new Worker('static/kernel.js', { type: 'module' })")
        worker = started.value
        worker.evaluate(START)
        worker.evaluate("([a, b]) => { light.runPython(a); lab.runPython(b) }", [LIGHT, LAB])

        def timed(python, job):
            return worker.evaluate(TIME_JOB, [python, job])

        start = f"opening(Rules(4, 4), {seed})"
        compare(
            f"{SHORT_GAME:,} moves of Autoplay",
            lambda: timed("light", f"autoplay({start}.cells, {start}.state, {SHORT_GAME})"),
            lambda: play_as_machine_code(SHORT_GAME),
        )
        compare(
            "A game in the Lab",
            lambda: timed("lab", f"player.play({SEED}, 0, 1)"),
            lambda: play_as_machine_code(10**6),
        )
        hints = [
            timed("light", f"advise(opening(Rules({n}, {n}), 1).cells, 0, '{n}')")
            for n in (3, 5, 6)
        ]
        check("Seconds for the simpler search's hint", max(hints), at_most=0.5)


def accuracy():
    means = []
    for bot in ("random", "corner", "greedy"):
        found = [review(play(bot, game_seed(SEED, game))).accuracy for game in range(50)]
        note(f"Accuracy of {bot}", f"{fmean(found):.1f}, standard deviation {stdev(found):.1f}")
        means.append(fmean(found))
    check("By which greedy is above random", means[2] - means[0], at_least=15)
    check("By which the coach, at 100, is above greedy", 100 - means[2], at_least=15)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="The coach's speed in the page, and accuracy.")
    parser.add_argument("part", nargs="?", choices=("page", "accuracy"))
    arguments = parser.parse_args()
    if arguments.part in (None, "accuracy"):
        accuracy()
    if arguments.part in (None, "page"):
        page()
    finish()
