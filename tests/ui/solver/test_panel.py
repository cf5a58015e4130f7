import json
import re

from playwright.sync_api import expect

from browsing import ROOT, grid, reference
from py2048 import read_grids
from py2048.solver.notation import MAX_BYTES

CASES = ROOT / "tests" / "cases"
SAMPLE = (CASES / "contest-sample.in").read_text()
GRIDS = [json.loads(line) for line in (CASES / "grids.jsonl").read_text().splitlines()]
LETTERS = str.maketrans("←→↑↓", "LRUD")


def box(tab):
    return tab.page.get_by_role("textbox", name="Grids")


def answers(tab):
    return tab.page.get_by_role("list", name="Answers").get_by_role("listitem")


def flat(cases):
    return "\n".join(" ".join(map(str, case["cells"])) for case in cases)


def finished(tab):
    expect(tab.button("Copy all")).to_be_visible()
    return answers(tab).evaluate_all("all => all.map(item => +item.dataset.tile)")


def solve(tab, text):
    box(tab).fill(text)
    tab.click("Solve")
    return finished(tab)


def test_solving_pastes_and_the_board(tab):
    tab.open(grid([2, 2, 4, 8]))
    tab.click("Example", "Solve")  # before the worker has started
    expect(tab.page.get_by_role("progressbar")).to_be_visible()
    assert read_grids(box(tab).input_value()) == read_grids(SAMPLE)
    assert finished(tab) == [128, 4, 16, 128, 2048]
    tab.click("Copy all")
    assert tab.clipboard() == (CASES / "contest-sample.out").read_text()

    assert solve(tab, " ".join(SAMPLE.split())) == [128, 4, 16, 128, 2048]
    assert solve(tab, flat([GRIDS[0]] * 5)) == [GRIDS[0]["tile"]] * 5
    assert solve(tab, " \n") == [16]

    cases = [case for case in GRIDS if len(case["cells"]) == 16]
    assert solve(tab, flat(cases)) == [case["tile"] for case in cases]
    routes = answers(tab).locator(".route").all_text_contents()
    notes = answers(tab).all_text_contents()
    for case, route, note in zip(cases, routes, notes, strict=True):
        assert len(route) == case["fewest_moves"]
        end = reference(None, route.translate(LETTERS), cells=case["cells"])
        assert max(end.cells) == case["tile"]
        if case["kind"] != "edge":
            below = case["tile"] * 2 <= sum(case["cells"])
            assert ("every reachable position was tried" in note) == below


def test_bad_input_names_and_selects_its_line_and_loses_nothing(tab):
    cells = tab.open().cells()
    text = "🙂 A title\n2 4 0 0\n0 16 0 8\n12 0 0 0\n128 0 2 1024\n"
    box(tab).fill(text)
    box(tab).press("Control+Enter")
    expect(tab.alert).to_contain_text("Line 4: 12 is not a tile")
    assert box(tab).evaluate("e => e.value.slice(e.selectionStart, e.selectionEnd)") == "12 0 0 0"
    assert (box(tab).input_value(), tab.cells()) == (text, cells)
    tab.click("Example")
    tab.page.keyboard.press("Control+z")
    expect(box(tab.reload())).to_have_value(text)

    for bad, cause in (
        ("2 2 0 0\n<img/src=x> 0 0 0\n0 0 0 0\n0 0 0 0", "Line 2"),
        ("1 2 0 0\n0 4 0 3\n0 0 0 0\n7 0 1 10", "Read as exponents"),
    ):
        box(tab).fill(bad)
        tab.click("Solve")
        expect(tab.alert).to_contain_text(cause)
    assert tab.page.locator("img").count() == 0
    tab.page.get_by_label("Read as exponents").check()
    tab.click("Solve")
    assert finished(tab) == [1024]
    expect(tab.alert).to_have_count(0)


def choose(tab, content):
    with tab.page.expect_file_chooser() as chooser:
        tab.click("Open file")
    chooser.value.set_files({"name": "g.txt", "mimeType": "text/plain", "buffer": content})


def test_files_are_opened_or_dropped_and_faulty_ones_refused(tab):
    tab.open()
    choose(tab, SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"))
    expect(box(tab)).to_have_value(SAMPLE)
    for content, cause in (
        (("é" + SAMPLE).encode("cp1252"), "not UTF-8"),
        (b"2" * (MAX_BYTES + 1), "limit is 2 MB"),
        (SAMPLE.encode("utf-16-le"), "not UTF-8"),
    ):
        choose(tab, content)
        expect(tab.alert).to_contain_text(cause)
        assert box(tab).input_value() == SAMPLE
    dropped = tab.page.evaluate_handle("""() => {
        const data = new DataTransfer();
        data.items.add(new File(["2 2 0\\n0 0 0\\n0 0 0"], "three.txt"));
        return data;
    }""")
    box(tab).dispatch_event("drop", {"dataTransfer": dropped})
    expect(box(tab)).to_have_value("2 2 0\n0 0 0\n0 0 0")
    box(tab).evaluate("(e, length) => { e.value = '2'.repeat(length) }", MAX_BYTES + 1)
    tab.click("Solve")
    expect(tab.alert).to_contain_text("limit is 2 MB")


def test_answers_stream_in_while_the_game_goes_on_and_a_search_can_be_stopped(tab):
    tab.open("#play?seed=9")
    box(tab).evaluate("(e, text) => { e.value = text }", flat(GRIDS[:8] * 1000))
    tab.click("Solve")
    expect(answers(tab).nth(2)).to_be_attached()
    tab.slide("LURD")
    assert tab.cells() == list(reference(9, "LURD").cells)
    tab.click("Stop")
    expect(tab.text("Stopped after")).to_contain_text("of 8,000 grids")
    tab.click("Copy all")
    copied = list(map(int, tab.clipboard().split()))
    assert copied == [case["tile"] for case in GRIDS[:8] * 1000][: len(copied)] == finished(tab)
    assert solve(tab, SAMPLE) == [128, 4, 16, 128, 2048]


def test_an_answer_that_is_still_improving_can_be_chosen(tab):
    hard = json.loads((CASES / "hard-grids.json").read_text())["past the page's budget"]
    box(tab.open()).fill(str([hard] * 5))
    tab.click("Solve")
    answers(tab).first.filter(has_text="Still searching").click(delay=300)
    tab.expect_cells([tile for row in hard for tile in row])


def test_the_text_and_its_answers_stay_until_they_are_replaced(tab):
    box(tab.open(grid([2, 2, 4]))).fill("1 1 0\n0 0 0\n0 0 0\n\n3 3 4\n0 0 0\n0 0 0")
    tab.unfold("More options")
    tab.page.get_by_label("Read as exponents").check()
    tab.button("Solve").press("Enter")
    assert finished(tab) == [4, 32]
    expect(answers(tab)).to_contain_text(["Grid 1", "Grid 2"])
    answers(tab).first.evaluate("item => { item.untouched = true }")
    tab.page.keyboard.press("Enter")
    assert answers(tab).first.evaluate("item => item.untouched")
    assert finished(tab.reload()) == [4, 32]
    expect(tab.page.get_by_label("Read as exponents")).to_be_checked()
    tab.click("Menu", "Set up a position", "Find the largest tile")
    expect(tab.page.get_by_role("list", name="For the board")).to_contain_text("8 in 2 moves")
    assert finished(tab) == [4, 32]

    choose(tab, b" \n")
    expect(tab.alert).to_contain_text("That file is empty")
    choose(tab, SAMPLE.encode())
    expect(answers(tab)).to_have_count(0)
    expect(tab.button("Copy all")).to_be_hidden()
    expect(tab.alert).to_have_count(0)


def test_outputs_are_checked_and_moves_can_be_limited(tab):
    solve(tab.open(), SAMPLE + "Sample Output\n128\n4\n32\n128\n2048")
    expect(answers(tab)).to_contain_text(["Right", "Right", "the output says 32", "Right", "Right"])
    tab.text("More options").click()
    tab.page.get_by_label("Output to check").fill("64 4")
    tab.click("Solve")
    expect(tab.alert).to_contain_text("The output has 2 answers for 5 grids")
    expect(answers(tab)).to_have_count(0)
    assert tab.axe() == []
    tab.page.get_by_label("Output to check").fill("")

    box(tab).fill("20\n" + ("2 " * 20 + "\n") * 20)
    tab.click("Solve")
    expect(tab.alert).to_contain_text("Most moves")
    assert "--" not in tab.alert.text_content()
    tab.page.get_by_label("Most moves").fill("5")
    expect(tab.alert).to_have_count(0)
    tab.click("Solve")
    assert finished(tab) == [64]
    assert solve(tab, "0x120004030000701a") == [1024]
    expect(answers(tab)).to_contain_text("top left")


def test_a_search_too_large_for_the_kernel_goes_to_pyodide(tab):
    def with_a_full_kernel(route):
        text = route.fetch().text()
        assert "if progress.status == kernel.FULL:" in text
        route.fulfill(body=text.replace("if progress.status == kernel.FULL:", "if True:"))

    tab.page.context.route("**/light.json*", with_a_full_kernel)
    assert solve(tab.open(), SAMPLE) == [128, 4, 16, 128, 2048]
    assert any("pyodide" in url for url in tab.requests)


def test_a_dead_worker_is_replaced(tab):
    assert solve(tab.open(), SAMPLE)[0] == 128
    with tab.page.workers[0].expect_event("close"):
        tab.page.workers[0].evaluate("setTimeout(() => self.close())")
    assert solve(tab, "2 2 0\n0 0 0\n0 0 0") == [4]


def test_a_worker_that_cannot_start_says_so_and_the_game_goes_on(tab):
    for name in ("light.json", "worker.txt", "solver.kernel.bin"):
        tab.page.context.route(f"**/{name}*", lambda route: route.fulfill(status=404))
        tab.open("#play?seed=9").reload().click("Solve")
        expect(tab.alert).to_contain_text(re.compile("could not start|did not load"))
        tab.page.context.unroute_all()
    tab.slide("L")
    assert tab.cells() == list(reference(9, "L").cells)
    assert solve(tab, SAMPLE)[0] == 128
    tab.complaints.clear()


def test_choosing_an_answer_shows_it_and_keeps_the_game(tab):
    own = tab.open().cells()
    solve(tab, SAMPLE)
    route = answers(tab).first.locator(".route").text_content()
    answers(tab).first.click()
    start = [int(word) for word in SAMPLE.split()[:16]]
    tab.expect_cells(start)
    tab.slide("RRRL")
    tab.click("Step forward", "Step back")
    assert tab.cells() == list(reference(None, route.translate(LETTERS)[:2], cells=start).cells)
    expect(tab.page.locator("#replay-moves .current")).to_have_text(route[1])
    tab.click("Play")
    tab.expect_cells(reference(None, route.translate(LETTERS), cells=start).cells)
    assert 128 in tab.reload().cells()
    tab.click("Back to my game")
    assert tab.cells() == own
