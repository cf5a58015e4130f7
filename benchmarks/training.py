"""The coach's speed in Chromium, the bots' accuracy, and how reliable the chances are.

python benchmarks/training.py [page | accuracy]    both, in about four minutes
python benchmarks/training.py reliability          about twenty minutes of one core
"""

import argparse
import math
import random
import time
from statistics import fmean, stdev

from report import check, finish, note

# isort: split
from browsing import Tab, chromium, serving
from coach_cases import as_expert
from py2048 import play, review
from py2048.bots import coach
from py2048.coaching.advice.goals import next_goal
from py2048.coaching.advice.review import Assessment
from py2048.coaching.advice.searches import cells_of_board
from py2048.coaching.advice.weighing import Weighing
from py2048.coaching.calibrating import kernel as trial_kernel
from py2048.coaching.calibrating import trials
from py2048.coaching.kernels import judging
from py2048.coaching.runners import compiled
from py2048.engine import is_over, max_tile, slide, spawn
from py2048.engine.playout import opening
from py2048.game.rng import advance, game_seed
from py2048.game.rules import CLASSIC, rules_of
from py2048.game.transcript import Transcript
from py2048.simulation.results.tally import Z_95
from shapes import square

SEED = 20482
ROUNDS = 3
LONG_GAME, SHORT_GAME = 20_000, 5_000  # The games that are timed have this many moves.
# The chances are checked on this many whole games, and this many dangers in each tenth.
GAMES, PER_TENTH = 50, 300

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
from py2048.simulation.compiling.backends import to_webassembly
bot = bots.load("coach")
player = CompiledPlayer(bot, to_webassembly(bot))
"""


def long_game():
    """A game of the coach at a small budget. When it loses, it goes back and tries another move."""
    dice, path, letters, may_differ = random.Random(SEED), [opening(rules_of(SEED), 0)], [], False
    while len(letters) < LONG_GAME:
        board, state = path[-1]
        if is_over(board):
            back = min(len(letters), 1 << dice.randint(3, 9))
            del path[-back:], letters[-back:]
            may_differ = True
            continue
        ratings = trials.ratings_of(board, 500)
        actions = sorted((at for at in range(4) if ratings[at]), key=lambda at: -ratings[at])
        action = dice.choice(actions[:2] if may_differ else actions[:1])
        may_differ = False
        path.append((spawn(slide(board, 1 << action), advance(state)), advance(state)))
        letters.append("LRUD"[action])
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
    game, judge, player = long_game(), compiled(judging.KERNEL), compiled(trial_kernel.KERNEL)
    seed = game_seed(SEED, 0)

    def play_as_machine_code(moves):
        start = opening(rules_of(seed), 0)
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


def weighed(board):
    return Weighing(compiled(judging.KERNEL), square(cells_of_board(board)), cells_of_board(board))


def whole_game(dice, budget):
    """Have the coach take over a weak bot's game. Returns its boards, and chances with outcomes."""
    boards = trials.coach_game(dice.choice(trials.weak_game(dice)), dice, budget)
    hints = [weighed(board) for board in boards[:-1]]
    end = max_tile(boards[-1])
    return boards, [(each.chances[each.best], end >= each.goal) for each in hints if each.goal]


def dangers(games, per_tenth, budget):
    """Moves near the ends of lost games, equally many in each tenth, each played out once."""
    starts = trials.by_part([board for game in games for board in game])
    dice, tenths = random.Random("check dangers"), [[] for _ in range(10)]
    while min(map(len, tenths)) < per_tenth:
        # Most are early, as people's games are. A late one takes long to play out.
        start = dice.choice(dice.choices(starts, (5, 2, 0.5, 0.2))[0] or starts[0])
        is_careless = dice.random() < 0.7
        lost = trials.careless_game(start, dice) if is_careless else trials.weak_game(dice)
        for board, direction in trials.dangers(lost, dice, 10):
            found = weighed(board)
            chance = found.chances.get(direction, 0)
            if found.goal == next_goal(max_tile(board)) and 0 < chance < 1:
                tenths[int(10 * chance)].append((board, direction, found.goal, chance))
    moves = [move for tenth in tenths for move in dice.sample(tenth, per_tenth)]

    def play_out(dice, move):
        board, direction, goal, chance = move
        end = trials.play_on(trials.moved(board, direction, dice), dice, budget, 10**6, goal)
        return [(chance, max_tile(end) >= goal)]

    return trials.each(play_out, "check dangers", moves)


def report_tenths(name, groups):
    """Each group is one game's positions, which share their luck, so the error is by game."""
    for tenth in range(10):
        found = [[pair for pair in each if min(int(10 * pair[0]), 9) == tenth] for each in groups]
        found = [each for each in found if each]
        pairs = [pair for each in found for pair in each]
        if len(found) < 10:
            note(f"{name}, {10 * tenth}% up", f"only {len(found)} games")
            continue
        said, reached = (fmean(column) for column in zip(*pairs, strict=True))
        misses = [sum(made - chance - reached + said for chance, made in each) for each in found]
        margin = Z_95 * math.sqrt(sum(miss**2 for miss in misses)) / len(pairs)
        figures = f"said {said:.1%}, reached {reached:.1%} ± {margin:.1%} in {len(found)} games"
        check(f"{name}, {10 * tenth}% up: {figures}", 100 * abs(reached - said), at_most=5)


def reliability(games, per_tenth, budget):
    played = trials.each(lambda dice, _: whole_game(dice, budget), "check games", range(games))
    report_tenths("Whole games", [pairs for _, pairs in played])
    report_tenths("In danger", dangers([boards for boards, _ in played], per_tenth, budget))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="The coach's page speed, accuracy and chances.")
    parser.add_argument("part", nargs="?", choices=("page", "accuracy", "reliability"))
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--per-tenth", type=int, default=PER_TENTH)
    parser.add_argument("--budget", type=int, default=coach.BUDGET, help="lower for a quick try")
    arguments = parser.parse_args()
    if arguments.part == "reliability":
        reliability(arguments.games, arguments.per_tenth, arguments.budget)
    if arguments.part in (None, "accuracy"):
        accuracy()
    if arguments.part in (None, "page"):
        page()
    finish()
