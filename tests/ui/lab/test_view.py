"""Runs in the Lab. Each test starts Pyodide at least twice, so each covers a whole story."""

import re
from pathlib import Path

from playwright.sync_api import expect

from browsing import PHONE
from lab_driving import Lab
from py2048 import bots, compare, simulate

LOOKAHEAD = Path(__file__).parents[2] / "cases" / "bots" / "lookahead.py"
HEAD = "from py2048 import Direction\ndef policy(board, failed):\n"
RANDOM = "    return Direction.sample_without(failed)\n"


def simulated(name, games, seed, **fields):
    summary = simulate(bots.load(name).policy, games=games, seed=seed, threads=1)
    return summary.to_json() | {"bot": name} | fields


def test_two_runs_are_compared_and_match_the_command_line(tab):
    lab, seed = Lab(tab), 2**53 - 1
    expect(tab.button("Download JSON")).to_be_disabled()
    lab.run(5001, seed, workers=2)
    expect(lab.backend).to_contain_text("Compiled to WebAssembly")
    expect(lab.status).to_contain_text("Played 5,001 games")
    first = lab.results()
    assert first == simulated("random", 5001, seed, seconds=first["seconds"], backend="wasm")

    lab.bot.select_option("greedy")
    lab.run(3, seed=7, workers=2)
    second = lab.results()
    assert second == simulated("greedy", 3, 7, seconds=second["seconds"], backend="wasm")
    figures = tab.page.get_by_role("table", name="Figures")
    expect(figures.get_by_role("row", name="Games 3 5,001")).to_be_visible()
    change = f"{second['mean_score'] - first['mean_score']:+,.0f}"
    expect(tab.page.locator(".verdict")).to_contain_text(change)
    expect(tab.page.get_by_role("img", name="Histogram of scores")).to_be_visible()
    for scheme in "light", "dark":
        tab.page.emulate_media(color_scheme=scheme)
        assert tab.axe() == []

    tab.page.get_by_role("link", name="Best game").click()
    expect(tab.board).to_be_visible()
    assert f"#replay?seed={second['best']['seed']}&" in tab.page.url
    expect(tab.page.locator("#notice")).to_be_hidden()
    tab.page.go_back()
    expect(figures).to_be_visible()
    tab.reload()
    expect(figures.get_by_role("row", name="Games 3 5,001")).to_be_visible()
    lab.wait()
    assert lab.results() == second

    lab.write(LOOKAHEAD.read_text())
    lab.run(3, seed=7)
    expect(lab.backend).to_contain_text("Compiled to WebAssembly")
    paired = compare([LOOKAHEAD, "greedy"], 3, seed=7).differences["lookahead", "greedy"]
    interval = "{:+,.0f} to {:+,.0f}".format(*paired.interval).replace("-", "\N{MINUS SIGN}")
    expect(tab.page.locator(".verdict")).to_contain_text(
        f"same games, with 95% confidence: {interval}"
    )


def test_slow_and_broken_bots_on_a_small_phone(new_tab):
    tab = new_tab(**PHONE | {"viewport": {"width": 320, "height": 568}})
    lab = Lab(tab)
    lab.write(HEAD + "    print('<b>', board)\n" + RANDOM)
    lab.run(12)
    expect(lab.backend).to_contain_text("Line 3: print() cannot be compiled")
    expect(tab.page.locator(".line-slow")).to_contain_text("print")
    output = tab.page.get_by_role("region", name="Printed output")
    expect(output).to_have_text(re.compile(r"^<b> \d+.*only the first 10,000 characters", re.S))
    found = lab.results()
    assert found == simulated(
        "random", 12, 1, bot="my-random", seconds=found["seconds"], backend="python"
    )

    for line, message in [
        ("return (", "Line 3: SyntaxError"),
        ("return 1 // (board - board)", "Line 3: the policy raised ZeroDivisionError"),
        ("return policy(board, failed)", "Line 3: the policy raised RecursionError"),
        ("return [bytearray(2**30) for _ in range(9)]", "Line 3: the policy raised MemoryError"),
    ]:
        lab.write(f"{HEAD}    {line}\n")
        lab.run(12)
        expect(lab.error).to_contain_text(message)
        expect(tab.page.locator(".line-wrong")).to_contain_text(line)
    assert tab.axe() == []
    lab.write(HEAD + RANDOM)
    expect(lab.error).to_be_hidden()

    lab.write(f"{HEAD}    print('here', end='')\n    while True: pass\n")
    lab.start(12)
    expect(output).to_have_text("here")
    expect(lab.stalled).to_contain_text("endless loop", timeout=15_000)
    tab.click("Stop")
    expect(lab.status).to_contain_text("before any game had finished")
    expect(lab.stalled).to_be_hidden()
    assert lab.results() == found

    expect(lab.backend).to_be_visible()
    lab.bot.select_option("corner")
    for note in lab.backend, output, lab.status:
        expect(note).to_be_hidden()
    lab.run(1000)
    expect(lab.error).to_be_hidden()
    assert lab.results()["games"] == 1000
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 320
    tab.page.get_by_role("link", name="Best game").click()
    expect(tab.board).to_be_in_viewport(ratio=0.9)


def test_stop_keeps_the_finished_games_and_stuck_or_crashed_workers_are_replaced(tab):
    lab = Lab(tab)
    lab.start(10**9)
    expect(lab.status).to_contain_text("a second")
    expect(tab.page.get_by_role("img", name="Histogram of scores")).to_be_visible()
    tab.click("Stop")
    lab.wait()
    stopped = lab.results()
    assert stopped["interrupted"]
    assert 0 < stopped["games"] == sum(stopped["tiles"].values())
    expect(lab.status).to_contain_text(f"Stopped after {stopped['games']:,} game")

    # This passes the check, which has no such board, and then hangs.
    lab.write(HEAD + "    while board & 0xFFFF == 0x1234: pass\n" + RANDOM)
    lab.start(10**9)
    expect(lab.backend).to_contain_text("Compiled")
    expect(lab.stalled).to_contain_text("endless loop", timeout=15_000)
    with tab.page.expect_event("worker"):  # its replacement
        tab.click("Stop")
        lab.wait()
        lab.bot.select_option("random")
        lab.run(100)
    assert lab.results()["games"] == 100

    # Only compiled code fails on such a board, so the run starts again in the interpreter.
    lab.write(HEAD + "    if board & 0xFFFF == 0x1234: x = 1 // (board << 64)\n" + RANDOM)
    lab.run(60, seed=5)
    expect(lab.backend).to_contain_text("Line 3: an integer may not fit in 64 bits")
    assert lab.results()["moves"] == simulated("random", 60, 5)["moves"]

    lab.write(f"import os\n{HEAD}    os._exit(1)\n")
    lab.run(1)
    expect(lab.error).to_contain_text("stopped unexpectedly")
    lab.bot.select_option("random")
    lab.run(10)
    assert lab.results()["games"] == 10
    tab.complaints.clear()  # Pyodide's own report of the crash


def test_a_bot_that_hangs_as_it_loads_is_not_blamed_on_python_starting(tab):
    lab = Lab(tab)
    lab.write(f"while True: pass\n{HEAD}{RANDOM}")
    lab.start(1)
    expect(lab.stalled).to_contain_text("still being prepared", timeout=90_000)
    expect(lab.stalled).not_to_contain_text("endless loop")
    expect(lab.status).to_have_text("Preparing the bot…")
    tab.click("Stop")
    lab.wait()
    expect(tab.button("Download JSON")).to_be_disabled()


def test_a_bot_that_is_slow_to_load_gets_no_warning_and_its_notes_go_with_it(tab):
    lab = Lab(tab)
    slow = "import time\nend = time.time() + 7\nwhile time.time() < end: pass\nprint('loaded')\n"
    lab.write(slow + HEAD + RANDOM)
    lab.start(10**9)
    expect(lab.status).to_have_text("Preparing the bot…")
    output = tab.page.get_by_role("region", name="Printed output")
    while not output.is_visible():
        assert not lab.stalled.is_visible()
        tab.page.wait_for_timeout(200)
    expect(lab.backend).to_contain_text("Compiled")
    lab.bot.select_option("corner")
    tab.click("Stop")
    lab.wait()
    expect(lab.backend).to_be_hidden()
    expect(output).to_be_hidden()


def test_a_bad_number_is_named_and_nothing_runs(tab):
    lab = Lab(tab)
    for numbers, name in [((0, 1, 1), "Games"), ((1, 2**53, 1), "Seed"), ((9, 1, 1.5), "Workers")]:
        lab.start(*numbers)
        expect(lab.error).to_contain_text(f"{name} must be a whole number")
        expect(lab.field(name)).to_be_focused()
        expect(tab.button("Stop")).to_be_disabled()


def test_the_lab_loads_only_when_opened_and_takes_no_code_from_a_link(tab):
    tab.open()
    assert not [url for url in tab.requests if re.search("lab|editor|codemirror", url)]
    lab = Lab(tab, "#lab?source=print(1)&code=print(1)&bot=greedy&run=1")
    expect(lab.editor).to_contain_text("sample_without")
    expect(lab.editor).not_to_contain_text("print")
    expect(lab.status).to_be_hidden()


def test_two_workers_keep_their_lines_whole_and_a_bot_that_remembers_repeats(tab):
    lab = Lab(tab)
    output = tab.page.get_by_role("region", name="Printed output")
    lab.write(f"{HEAD}    if not failed: print('a', 'b', 'c')\n{RANDOM}")
    lab.run(4, workers=2)
    assert set(output.inner_text().splitlines()) == {"a b c"}

    turn = "    global turns\n    turns += 1\n    moves = list(Direction.without(failed))\n"
    lab.write(f"{HEAD}{turn}    return moves[turns % len(moves)]\nturns = 0\n")
    lab.run(6, workers=2)
    expect(lab.backend).to_contain_text("played in order on one core")
    in_order = lab.results()["moves"]
    lab.run(6, workers=1)
    assert lab.results()["moves"] == in_order

    lab.write(f"{HEAD}    return 0\n")
    lab.run(1)
    expect(lab.error).to_contain_text("not a direction")
    expect(lab.backend).to_be_hidden()
