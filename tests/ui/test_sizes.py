import pytest
from playwright.sync_api import expect

from browsing import SMALL_PHONE, reference
from elsewhere import read_cases
from py2048.game.rules import OFFERED


def choose_size(tab, size):
    tab.click("Menu")
    tab.page.get_by_role("combobox", name="Size").select_option(size)
    tab.click("Close")


def test_each_offered_size_has_its_own_game_best_and_winning_tile(tab):
    tab.open()
    games = {}
    for rules in OFFERED:
        choose_size(tab, str(rules))
        expect(tab.board.get_by_role("row")).to_have_count(rules.rows)
        expect(tab.text(f"Merge tiles to {rules.winning_tile}.")).to_be_visible()
        tab.slide("LDRU" * 3)
        games[str(rules)] = tab.cells(), tab.number("Score")
    for size in ("2x4", "4", "3x4"):
        choose_size(tab, size)
        assert (tab.reload().cells(), tab.number("Best")) == games[size]
    tab.click("Menu", "Statistics")
    expect(tab.page.get_by_role("combobox", name="Statistics for")).to_have_value("3x4")


def test_other_odds_come_by_address_and_never_count_for_best(tab):
    tab.open("#play?seed=42&size=4x3@50").slide("LDRU" * 5)
    tab.reload().expect_cells(reference(42, "LDRU" * 5, "4x3@50").cells)
    assert tab.number("Score") > tab.number("Best") == 0
    cells = tab.cells()
    tab.click("Menu", "Copy link")
    tab.open(tab.clipboard().removeprefix(tab.site))
    expect(tab.button("Play from here")).to_be_visible()
    tab.slide("D")
    tab.expect_cells(cells)


def test_256_wins_on_3x3(tab):
    tab.open("#play?grid=128,128,0,0,0,0,0,0,0&seed=1").click("Hint")
    expect(tab.text("to make 256 and win")).to_be_visible()
    tab.slide("L")
    expect(tab.text("256! You win")).to_be_visible()


def test_autoplay_finishes_a_rectangle_and_leaves_nothing_to_review(tab):
    tab.open("#play?seed=3&size=2x3").click("Menu", "Autoplay")
    tab.page.locator("#pace-speed").fill("4")
    tab.click("Review")
    expect(tab.page.locator("#review")).to_contain_text("Autoplay made every move")


def test_a_rectangle_from_2048verse_opens_and_solves(tab):
    case = next(case for case in read_cases("rectangles") if case["size"] == "2x4")
    box = tab.open().page.get_by_role("textbox", name="Grids")
    box.fill(case["replay"])
    tab.click("Solve")
    expect(tab.button("Play from here")).to_be_visible()
    tab.slide("D")
    tab.expect_cells([tile for row in case["grid"] for tile in row])
    box.fill("")
    tab.click("Solve")
    expect(tab.page.locator("#answers li")).to_have_attribute("data-tile", "128")


def test_a_rectangle_is_followed(tab):
    tab.open("#follow?grid=2,0,0,2,0,0&size=2x3").slide("D")
    tab.click("Row 1, column 3: empty")
    tab.reload().expect_cells([0, 0, 2, 4, 0, 0])


@pytest.mark.parametrize(("width", "height"), [(320, 568), (568, 320)])
def test_every_cell_is_square_and_in_sight_with_its_tile_on_it(new_tab, width, height):
    tab = new_tab(**SMALL_PHONE | {"viewport": {"width": width, "height": height}})
    for rows, columns in ((2, 2), (2, 4), (4, 3), (6, 2)):
        cells = [0] * (rows * columns - 1) + [2]
        tab.open(f"#edit?grid={','.join(map(str, cells))}&size={rows}x{columns}")
        tab.expect_cells(cells)
        expect(tab.board).to_be_in_viewport(ratio=1)
        cell = tab.board.get_by_role("cell").last.bounding_box()
        tile = tab.page.locator("#tiles .tile").bounding_box()
        assert cell["width"] == pytest.approx(cell["height"], abs=1.5)
        for start, length in (("x", "width"), ("y", "height")):
            middle = cell[start] + cell[length] / 2
            assert tile[start] + tile[length] / 2 == pytest.approx(middle, abs=2)


def test_one_press_states_the_size_of_a_pasted_rectangle(tab):
    box = tab.open().page.get_by_role("textbox", name="Grids")
    box.fill("2 2 4 0\n0 0 0 8\n0 0 0 0\n\n4 4 0 0\n0 0 0 0\n0 0 0 0")
    tab.click("Solve")
    expect(tab.alert).to_contain_text("has 3 rows, not 4")
    tab.click("Solve as 3\u00d74")
    answers = tab.page.locator("#answers li")
    expect(answers).to_have_count(2)
    expect(tab.button("Solve as 3\u00d74")).to_be_hidden()
    tab.reload()
    answers.first.get_by_role("button").click()
    tab.expect_cells([2, 2, 4, 0, 0, 0, 0, 8, 0, 0, 0, 0])
    expect(tab.board.get_by_role("row")).to_have_count(3)
