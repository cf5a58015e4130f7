from playwright.sync_api import expect

from browsing import SMALL_PHONE

START = [2, 2, 0, 0] + [0] * 8 + [0, 0, 0, 8]
ADDRESS = "#follow?grid=" + ",".join(map(str, START))
SLID = [4, 0, 0, 0] + [0] * 8 + [8, 0, 0, 0]


def with_tile(cells, cell, tile):
    return [*cells[:cell], tile, *cells[cell + 1 :]]


def cell(tab, number):
    return tab.board.get_by_role("cell").nth(number)


def hint(tab):
    return tab.page.get_by_role("heading", name="Slide ")


def test_a_move_is_a_slide_and_a_tap_with_the_board_and_the_hint_in_sight(new_tab):
    tab = new_tab(**SMALL_PHONE).open(ADDRESS)
    expect(hint(tab)).to_be_in_viewport(ratio=1)
    place = tab.board.bounding_box()
    tab.slide("L")
    assert (tab.cells(), tab.number("Score")) == (SLID, 4)
    expect(tab.text("Where did the new tile land?")).to_be_in_viewport(ratio=1)
    expect(hint(tab)).to_be_hidden()
    expect(tab.button("Hint")).to_be_disabled()
    tab.slide("U")
    tab.reload().expect_cells(SLID)
    for number, tile in ((6, 2), (6, 4), (7, 2)):
        cell(tab, number).tap()
        assert tab.cells() == with_tile(SLID, number, tile)
        expect(hint(tab)).to_be_in_viewport(ratio=1)
        assert tab.board.bounding_box() == place
    assert tab.axe() == []
    tab.click("Undo")
    assert tab.cells() == START and tab.number("Best") == 0


def test_the_keyboard_alone_follows_a_game(tab):
    tab.open(ADDRESS).expect_cells(START)
    tab.slide("L")
    expect(tab.button("Row 1, column 2: empty")).to_be_focused()
    expect(tab.page.get_by_role("status").last).to_contain_text("where the new tile landed")
    tab.slide("D")
    for key, tile in (("Enter", 2), ("Enter", 4), ("2", 2), ("4", 4)):
        tab.page.keyboard.press(key)
        assert tab.cells() == with_tile(SLID, 5, tile)
    expect(cell(tab, 5)).to_have_accessible_name("4")
    tab.slide("L")
    assert (tab.cells()[4], tab.number("Moves")) == (4, 2)


def test_it_is_one_game_from_the_menu_through_a_correction_to_its_link(new_tab):
    tab = new_tab(**SMALL_PHONE).open()
    own = tab.cells()
    tab.click("Menu", "Follow a game", "Row 1, column 4: empty", "16")
    expect(tab.button("Start following")).to_be_in_viewport(ratio=1)
    tab.click("Start following")
    expect(hint(tab)).to_be_visible()
    tab.slide("L")
    cell(tab, 15).tap()
    tab.click("Correct a cell", "Row 1, column 1: 16", "64")
    tab.reload().click("Go on following")
    expect(tab.button("Correct a cell")).to_be_visible()
    assert (tab.cells(), tab.number("Moves")) == ([64] + [0] * 14 + [2], 1)
    tab.slide("U")
    cell(tab, 8).tap()
    cells = tab.cells()

    tab.click("Menu", "Copy link")
    replay = new_tab().open(tab.clipboard().removeprefix(tab.site))
    expect(replay.text("Move 0 of 2")).to_be_visible()
    replay.slide("RR")
    assert replay.cells() == cells

    tab.click("Back to my game")
    assert tab.cells() == own and tab.board.get_by_role("button").count() == 0
    tab.click("Menu", "Past games")
    games = tab.page.get_by_role("list", name="Past games").get_by_role("button")
    expect(games).to_contain_text(["followed game"])
    expect(games).to_have_count(1)
    tab.click("Close", "Menu", "Follow a game")
    tab.expect_cells(cells)
    tab.click("Undo", "Undo", "Redo", "Redo")
    assert tab.cells() == cells


def test_the_editor_leads_to_it(tab):
    tab.open(ADDRESS.replace("follow", "edit")).click("Follow this game")
    expect(hint(tab)).to_be_visible()
    assert tab.page.url.endswith(ADDRESS)


def follow_moves(tab, count):
    while (moves := tab.number("Moves")) < count:
        for letter in "LRUD":
            if tab.number("Moves") == moves:
                tab.slide(letter)
        tab.page.keyboard.press("2")


def test_undone_moves_outlast_a_touch_and_a_long_game_outlasts_a_slide(tab):
    tab.open("#follow?grid=2" + ",0" * 35)
    expect(hint(tab)).to_be_visible()
    follow_moves(tab, 35)
    end = tab.cells()
    tab.page.keyboard.type("u" * 5)
    cell(tab, tab.cells().index(0)).click()
    tab.page.keyboard.type("r" * 5)
    assert tab.cells() == end
    tab.page.keyboard.type("u" * 32)
    follow_moves(tab, 4)
    tab.click("Menu", "Past games")
    tab.page.get_by_role("button", name="35 moves").click()
    tab.expect_cells(end)


def test_no_editor_from_before_a_move_can_overwrite_the_board(tab):
    tab.open(ADDRESS).click("Correct a cell", "16", "Go on following")
    expect(tab.button("Correct a cell")).to_be_visible()
    tab.page.go_back()
    tab.click("Correct a cell")
    expect(tab.button("Go on following")).to_be_visible()
    tab.page.go_back()
    expect(tab.button("Correct a cell")).to_be_visible()
    follow_moves(tab, 1)
    cells = tab.cells()
    assert 16 in cells
    tab.page.go_forward()
    expect(tab.text("The game has moved on")).to_be_visible()
    assert tab.cells() == cells
    expect(tab.button("Go on following")).to_be_hidden()


def test_a_2_that_would_end_the_game_can_still_be_made_a_4(new_tab):
    address = "#follow?grid=0,8,16,4,16,32,64,128,8,16,32,64,2,4,8,16"
    tab = new_tab(**SMALL_PHONE).open(address)
    expect(hint(tab)).to_be_visible()
    place = tab.board.bounding_box()
    tab.page.keyboard.type("aw")
    expect(tab.text("First tap the cell")).to_be_visible()
    cell(tab, 3).tap()
    expect(tab.text("Was it a 4?")).to_be_in_viewport(ratio=1)
    expect(tab.text("Game over")).to_be_hidden()
    cell(tab, 3).tap()
    assert (tab.cells()[3], tab.board.bounding_box()) == (4, place)

    again = new_tab(beside=tab).open(address)
    again.expect_cells(tab.cells())
    cell(again, 3).tap()
    again.click("It was a 2")
    expect(again.text("Game over")).to_be_visible()
