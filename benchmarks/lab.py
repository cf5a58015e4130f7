"""The Lab in Chromium, beside playout.c. With `--full`, the long run is 10,000,000 games."""

import argparse
import statistics

import psutil

from bots import FOLDER
from bots import GAMES as EVERYDAY_GAMES
from report import check, finish, note, playout_baseline, two_playouts_beside_one

# isort: split
from browsing import Tab, chromium, serving
from lab_driving import Lab

GAMES = 1_000_000
ROUNDS = 5

# Milliseconds from pressing Run until the Lab says how the bot will be run.
TIME_TO_PREPARE = """() => new Promise((resolve) => {
    const [start, note] = [performance.now(), document.getElementById("lab-backend")];
    document.getElementById("lab-run").click();
    new MutationObserver(() => note.hidden || resolve(performance.now() - start))
        .observe(note, {attributes: true});
})"""


def played(lab, games, workers):
    lab.start(games, workers=workers)
    # Looking seldom leaves the cores to the workers.
    done = "document.getElementById('lab-run').ariaDisabled == 'false'"
    while not lab.page.evaluate(done):
        lab.page.wait_for_timeout(500)
        yield
    results = lab.results()
    assert (results["games"], results["backend"]) == (games, "wasm")


def speed(lab, games, workers):
    """Moves a second."""
    list(played(lab, games, workers))
    results = lab.results()
    return results["moves"] / results["seconds"]


def renderer_megabytes():
    children = psutil.Process().children(recursive=True)
    renderers = [child for child in children if "--type=renderer" in " ".join(child.cmdline())]
    return sum(child.memory_info().rss for child in renderers) / 1e6


def compare_speeds(lab):
    speed(lab, 200_000, workers=2)  # starts both workers
    rounds = []
    for _ in range(ROUNDS):
        baseline = playout_baseline(GAMES // 2)
        baseline = baseline["moves"] / baseline["seconds"]
        rounds.append((baseline, speed(lab, GAMES, 1), speed(lab, 2 * GAMES, 2)))
    baseline, one, two = map(statistics.median, zip(*rounds, strict=True))
    for name, figure in ("playout.c", baseline), ("one worker", one), ("two workers", two):
        note(name, f"{figure / 1e6:.1f} million moves a second")
    check(
        "one worker / playout.c",
        statistics.median(each[1] / each[0] for each in rounds),
        at_least=1.0,
    )
    check("two workers / one", two / one, at_least=1.7)
    second_core = statistics.median(two_playouts_beside_one(GAMES // 4) for _ in range(ROUNDS))
    note("two playout.c at once / one", f"{second_core:.2f}")


def time_preparing(lab):
    speed(lab, 200_000, workers=1)
    playing = lab.results()["seconds"]
    lab.field("Games").fill("1")
    lab.bot.select_option("greedy")
    times = []
    for _ in range(ROUNDS):
        times.append(lab.page.evaluate(TIME_TO_PREPARE) / 1000)
        lab.wait()
    lab.bot.select_option("random")
    note("compiling greedy", f"{max(times):.2f} s at worst")
    check("that / playing 200,000 random games", max(times) / playing, at_most=1)


def everyday_bots(lab):
    """`id` is outside the subset, so a line that calls it has the same bot interpreted."""
    for name, (few, many) in EVERYDAY_GAMES.items():
        source, runs = (FOLDER / f"{name}.py").read_text(encoding="utf-8"), []
        slowed = source.replace("def policy(board):", "def policy(board):\n    id(board)")
        for text, games in (slowed, few), (source, few), (source, many):
            lab.write(text)
            lab.start(games)
            lab.wait(timeout=120_000)
            runs.append(lab.results())
        assert [run["backend"] for run in runs] == ["python", "wasm", "wasm"]
        assert all(runs[0][field] == runs[1][field] for field in ("moves", "mean_score", "best"))
        slow, _, fast = (run["moves"] / run["seconds"] for run in runs)
        note(name, f"{fast:,.0f} moves/s compiled, {slow:,.0f} interpreted, the same games")
        check(f"{name}, compiled / interpreted", fast / slow, at_least=50)


def long_run(lab, games):
    memory = [renderer_megabytes() for _ in played(lab, games, workers=2)]
    quarter = max(len(memory) // 4, 1)
    early, late = max(memory[:quarter]), max(memory[-quarter:])
    note(f"{games:,} games on two workers", f"{lab.results()['seconds']:.1f} s")
    note("the page's memory", f"{early:.0f} MB in the first quarter, {late:.0f} MB in the last")
    check("last / first", late / early, at_most=1.1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true")
    parser.add_argument("--only", choices=["speed", "bots", "memory"])
    args = parser.parse_args()
    with serving() as server, chromium() as browser:
        lab = Lab(Tab(Tab.profile(browser).new_page(), server.address))
        if args.only in (None, "speed"):
            compare_speeds(lab)
            time_preparing(lab)
        if args.only in (None, "memory"):
            long_run(lab, 10_000_000 if args.full else 3_000_000)
        if args.only in (None, "bots"):
            everyday_bots(lab)
    finish()


if __name__ == "__main__":
    main()
