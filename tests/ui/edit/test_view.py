import pytest
from playwright.sync_api import expect

from browsing import PHONE


def test_a_position_is_typed_then_copied_solved_and_played(tab):
    own = tab.open().cells()
    tab.click("Menu", "Set up a position", "Clear all")
    expect(tab.button("Play with no new tiles")).to_be_disabled()
    for keys in ("1024", "1024", "8+", "8-"):
        tab.page.keyboard.type(keys)
        tab.slide("R")
    tab.slide("D")
    tab.page.keyboard.type("64")
    tab.page.keyboard.press("Delete")
    cells = [1024, 1024, 16, 4] + [0] * 12
    assert tab.cells() == cells == tab.reload().cells()

    tab.click("Copy", "As text")
    assert tab.clipboard() == "1024 1024 16 4\n" + "0 0 0 0\n" * 3
    tab.page.get_by_role("textbox", name="Grids").fill("not this")
    tab.click("Find the largest tile")
    expect(tab.page.locator("#answers li")).to_have_attribute("data-tile", "2048")
    for button, tiles in (("Play with no new tiles", 4), ("Play with new tiles", 5)):
        tab.click(button)
        tab.slide("D")
        assert sum(map(bool, tab.cells())) == tiles
        tab.page.go_back()
        tab.expect_cells(cells)
    tab.click("Back to my game")
    assert tab.cells() == own


def test_a_position_is_tapped_in_resized_and_linked(new_tab):
    tab = new_tab(**PHONE).open("#edit?size=3")
    tab.button("Row 2, column 2: empty").tap()
    tab.button("32").tap()
    tab.button("Row 2, column 2: 32").tap()
    tab.page.get_by_role("combobox", name="Size").select_option("5")
    cells = [0] * 6 + [64] + [0] * 18
    tab.expect_cells(cells)
    tab.click("Copy", "As a link")
    new_tab().open(tab.clipboard().removeprefix(tab.site)).expect_cells(cells)


def test_the_editor_changes_nothing_unasked_and_can_undo(tab):
    start = [2] + [0] * 14 + [8]
    tab.open("#edit?grid=" + ",".join(map(str, start))).click("Row 1, column 1: 2")
    assert tab.cells() == start
    tab.page.keyboard.type("2046")
    expect(tab.text("2046 is not a tile")).to_be_visible()
    assert tab.cells() == start
    tab.slide("R")
    tab.page.keyboard.type("128")
    typed = tab.cells()
    tab.page.get_by_role("combobox", name="Size").select_option("3")
    expect(tab.text("1 tile did not fit")).to_be_visible()
    for button, cells in (("Undo", typed), ("Undo", start), ("Redo", typed)):
        tab.click(button)
        assert tab.cells() == cells
    assert tab.reload().cells() == typed


def test_enter_ends_a_typed_number_and_changes_nothing(tab):
    tab.open("#edit?size=3").click("Row 1, column 2: empty")
    for earlier_button in ([], ["Double"], ["8"]):
        tab.click(*earlier_button)
        tab.page.keyboard.type("32")
        for key in ("Enter", "Enter", "Space"):
            tab.page.keyboard.press(key)
        assert tab.cells() == [0, 32] + [0] * 7
    tab.page.keyboard.type("4")
    assert tab.cells()[1] == 4 and tab.axe() == []


@pytest.mark.parametrize(("width", "height"), [(360, 600), (320, 568), (568, 320), (1366, 650)])
def test_the_palette_is_in_sight_with_the_board(new_tab, width, height):
    tab = new_tab(**PHONE | {"viewport": {"width": width, "height": height}}).open("#edit")
    expect(tab.page.get_by_role("group", name="Tiles")).to_be_in_viewport(ratio=1)
    expect(tab.board).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("choice", ["3x4", None])
def test_after_a_pointer_has_used_the_sizes_the_keys_are_for_the_board(tab, choice):
    sizes = tab.open("#edit?size=3").page.get_by_role("combobox", name="Size")
    sizes.dispatch_event("pointerdown")
    sizes.focus()
    if choice:
        sizes.select_option(choice)
    tab.slide("R")
    tab.page.keyboard.type("32")
    tab.expect_cells([0, 32] + [0] * (10 if choice else 7))


def test_stepping_through_the_sizes_by_keyboard_is_one_edit_that_cuts_nothing_on_the_way(tab):
    start = [0] * 15 + [8]
    tab.open("#edit?grid=" + ",".join(map(str, start)))
    tab.page.get_by_role("combobox", name="Size").focus()
    tab.slide("D" * 5)  # This passes 5x2 and 5x3, which have no fourth column.
    tab.expect_cells(start + [0] * 4)
    tab.click("Undo")
    tab.expect_cells(start)
    expect(tab.button("Undo")).to_be_disabled()


def test_one_undo_takes_back_one_edit(tab):
    tab.open("#edit?size=2x3").click("16")
    tab.page.keyboard.type("128")  # Its first digit changes nothing.
    tab.click("Undo")
    tab.expect_cells([16] + [0] * 5)


def test_find_leaves_a_text_that_is_being_read_alone(tab):
    tab.open("#edit?grid=2,2,0,4,0,0&size=2x3").click("Find the largest tile")
    expect(tab.page.locator("#answers li")).to_have_attribute("data-tile", "8")
    tab.page.get_by_role("textbox", name="Grids").fill("2 2 0\n0 0 0\n0 0 0\n" * 30)
    tab.page.evaluate("""for (const intent of ["solver.solve", "edit.solve"])
        document.querySelector(`[data-do="${intent}"]`).click()""")
    expect(tab.page.locator("#board-answer li")).to_have_attribute("data-tile", "8")
    expect(tab.page.locator("#answers li")).to_have_count(30)
