from playwright.sync_api import expect

from browsing import PHONE, grid
from light_worker import result_of
from py2048 import solve
from py2048.game.grid import LETTERS
from py2048.solver import puzzles
from py2048.solver.walks import InterpretedWalker

DEAD_END = [0, 2, 4, 4, 4, 4, 8, 8, 8]  # makes 32, but not after a slide right


def set_puzzle(tab, title):
    expect(tab.page.get_by_role("heading", name=title)).to_be_visible()
    cells = tab.cells()
    answer = solve([cells[at : at + 4] for at in range(0, 16, 4)])
    assert (tab.number("Make"), tab.number("Par")) == (answer.tile, len(answer.moves))
    return cells, "".join(LETTERS[direction] for direction in answer.moves)


def test_the_daily_puzzle_is_the_native_one_and_is_remembered_once_solved(new_tab):
    tab = new_tab(timezone_id="Pacific/Auckland")
    tab.page.clock.set_fixed_time("2027-03-04T20:00:00Z")
    cells, route = set_puzzle(tab.open("#puzzle"), "Today's puzzle")
    native = result_of(puzzles.daily(InterpretedWalker(), "2027-03-05"))
    assert cells == list(native.cells)

    for left in range(len(route), len(route) - 3, -1):
        tab.click("Hint")
        expect(tab.text(f"takes {left} moves")).to_be_visible()
        expect(tab.page.locator("#pointer")).to_be_visible()
        tab.slide(tab.page.locator("#pointer").get_attribute("data-move"))
    assert tab.reload().number("Moves") == 3
    tab.click("Restart")
    tab.slide(route)
    expect(tab.text("Solved in par")).to_be_visible()
    tab.click("Back to my game")
    tab.open_daily_puzzle()
    expect(tab.text(f"You solved this one in {len(route)} moves")).to_be_visible()
    tab.click("Copy link")
    assert tab.clipboard().endswith("#puzzle?date=2027-03-05")

    tab.page.clock.set_fixed_time("2027-03-05T20:00:00Z")
    tab.open_daily_puzzle()
    expect(tab.page.get_by_label("Moves", exact=True)).to_have_text("0")
    tab.slide(set_puzzle(tab, "Today's puzzle")[1])
    expect(tab.text("Daily puzzles solved: 2. Streak: 2 days.")).to_be_visible()
    tab.page.evaluate("navigator.clipboard.writeText('')")
    tab.click("Share")
    assert "🟩" in tab.clipboard() and "2 days in a row" in tab.clipboard()
    tab.click("Calendar")
    expect(tab.button("7 March")).to_be_disabled()
    assert tab.axe() == []
    tab.click("5 March, solved")
    expect(tab.page.get_by_role("heading", name="Puzzle of 2027-03-05")).to_be_visible()
    tab.open("#puzzle?date=20270305")
    expect(tab.text("Daily puzzles solved: 2.")).to_be_visible()
    assert tab.number("Moves") == len(route)


def test_endless_puzzles_links_and_dead_ends(tab):
    tab.open("#puzzle")
    for level, pars in (("Easy", range(4, 8)), ("Medium", range(8, 15)), ("Hard", range(15, 999))):
        tab.click(level)
        cells, route = set_puzzle(tab, f"{level} puzzle")
        assert len(route) in pars
    tab.slide(route)
    expect(tab.text("Solved in par")).to_be_visible()
    link = tab.page.url.removeprefix(tab.site)
    tab.click("Back to my game")
    assert set_puzzle(tab.open(link), "Hard puzzle")[0] == cells

    tab.open(grid(DEAD_END).replace("play", "puzzle"))
    tab.expect_cells(DEAD_END)
    tab.slide("R")
    expect(tab.alert).to_contain_text("can no longer be reached")
    tab.click("Undo")
    expect(tab.alert).to_have_count(0)

    for address, cause in (("?date=2027-02-30", "date"), ("?grid=2,0,0,0,0,0,0,0,4", "no slides")):
        tab.open("#puzzle" + address)
        expect(tab.alert).to_contain_text(cause)
        tab.expect_cells(DEAD_END)


def test_on_a_short_phone_help_is_in_sight_and_marks_the_puzzle_however_it_was_got(new_tab):
    tab = new_tab(**PHONE | {"viewport": {"width": 320, "height": 568}})
    tab.open(grid(DEAD_END).replace("play", "puzzle")).expect_cells(DEAD_END)
    expect(tab.button("Solve")).to_be_hidden()
    tab.slide("R")
    expect(tab.alert).to_be_in_viewport(ratio=0.95)
    tab.click("Undo", "Hint")
    expect(tab.text("A shortest route")).to_be_in_viewport(ratio=0.95)
    expect(tab.board).to_be_in_viewport(ratio=0.99)
    tab.click("Restart")
    tab.slide("R")
    tab.click("Menu", "Past games")
    expect(tab.page.get_by_role("list", name="Past games")).to_contain_text("No undo or help")

    tab.click("Close", "Undo", "Menu", "Set up a position", "Find the largest tile")
    route = tab.page.locator("#answers li").get_attribute("data-moves")
    tab.page.go_back()
    expect(tab.button("Restart")).to_be_visible()
    tab.slide(route)
    expect(tab.text("Solved with hints")).to_be_visible()


def test_a_puzzle_solved_before_its_day_does_not_count_for_that_day(tab):
    tab.page.clock.set_fixed_time("2027-03-03T12:00:00")
    tab.open("#puzzle?date=2027-03-05")
    expect(tab.page.locator("#toast")).to_contain_text("It is not 2027-03-05 yet")
    cells, route = set_puzzle(tab, "Medium puzzle")
    tab.slide(route)
    expect(tab.text("Solved in par")).to_be_visible()

    tab.page.clock.set_fixed_time("2027-03-05T12:00:00")
    assert set_puzzle(tab.open("#puzzle"), "Today's puzzle")[0] == cells
    assert "py2048:days" not in tab.storage()


def test_redo_brings_back_what_restart_took_unless_hints_gave_it(tab):
    tab.open(grid([2, 2, 4, 8]).replace("play", "puzzle"))
    _, route = set_puzzle(tab, "Easy puzzle")
    tab.slide(route)
    tab.click("Restart", *["Redo"] * len(route))
    expect(tab.text("Solved in par")).to_be_visible()
    tab.click("Undo", "Hint")
    expect(tab.text("A shortest route")).to_be_visible()
    tab.click("Restart")
    expect(tab.button("Redo")).to_be_hidden()
