import json

import pytest
from playwright.sync_api import expect

from browsing import PHONE, ROOT, grid, reference

SAMPLE_SAVE = ROOT / "tests" / "cases" / "save-v1.json"


def use_size(tab, size):
    tab.click("Menu")
    tab.page.get_by_role("combobox", name="Size").select_option(str(size))
    tab.click("Close")


def past_games(tab):
    tab.click("Menu", "Past games")
    return tab.page.get_by_role("list", name="Past games").get_by_role("button")


def test_each_size_keeps_its_game_and_best(tab):
    tab.open()
    kept = {}
    for size in (3, 5, 6, 4):
        use_size(tab, size)
        assert (len(tab.cells()), tab.number("Best")) == (size * size, 0)
        tab.slide("LURD" * size)
        kept[size] = tab.cells(), tab.number("Best")
    for size, state in kept.items():
        use_size(tab, size)
        assert (tab.reload().cells(), tab.number("Best")) == state


def test_past_games_are_listed_replayed_and_resumed(tab):
    tab.open().slide("LURD")
    unfinished = tab.cells()
    tab.click("New game")
    tab.open("#play?seed=1&size=3").slide("L")
    tab.click("Undo")
    tab.slide("LURD" * 40)
    end = reference(1, "LURD" * 40, size=3)
    games = past_games(tab)
    expect(games).to_have_count(2)
    for text in (f"{end.score} points", f"Largest tile {max(end.cells)}", " moves", "Used undo"):
        expect(games.first).to_contain_text(text)
    expect(games.last).to_contain_text("No undo or help · unfinished")
    games.first.click()
    expect(tab.button("Step back")).to_be_enabled()
    assert tab.cells() == list(end.cells)
    past_games(tab).last.click()
    tab.expect_cells(unfinished)
    assert tab.cells() == unfinished == tab.reload().cells()


def test_saved_data_moves_to_another_browser_as_one_file(new_tab):
    old = new_tab().open()
    use_size(old, 5)
    old.slide("LURD" * 5)
    content = old.export().path().read_bytes()

    new = new_tab().open(grid([2, 2]))
    before = new.storage()
    new.import_file(content[:-5])
    expect(new.alert).to_contain_text("Nothing was imported")
    assert new.storage() == before
    new.import_file(content)
    new.expect_cells(old.cells())
    expect(new.alert).to_have_count(0)
    assert (new.reload().cells(), new.number("Best")) == (old.cells(), old.number("Best"))


def test_the_sample_save_opens_in_place(tab):
    records = json.loads(SAMPLE_SAVE.read_text(encoding="utf-8"))["records"]
    tab.open().page.evaluate(
        """records => {
            localStorage.clear();
            for (const key in records) localStorage["py2048:" + key] = records[key];
        }""",
        records,
    )
    tab.reload()
    assert (len(tab.cells()), tab.number("Score"), tab.number("Best")) == (36, 8076, 8104)
    expect(tab.page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(past_games(tab).filter(has_text="5912 points")).to_contain_text("420 moves")
    expect(tab.alert).to_have_count(0)


def test_the_open_menu_follows_a_change_of_size(tab):
    tab.open().slide("LURD")
    tab.click("Menu")
    for size, enabled in (("5", False), ("4", True)):
        tab.page.get_by_role("combobox", name="Size").select_option(size)
        expect(tab.button("Replay this game")).to_be_enabled(enabled=enabled)


def test_size_is_that_of_the_board(tab):
    tab.open("#play?seed=1&size=5").click("Menu")
    size = tab.page.get_by_role("combobox", name="Size")
    expect(size).to_have_value("5")
    size.select_option("4")
    expect(tab.page.locator("#cells td")).to_have_count(16)


@pytest.mark.parametrize(("width", "height"), [(320, 568), (360, 640), (568, 320)])
def test_the_menu_fits_a_phone_and_offers_letters_only_with_a_keyboard(new_tab, width, height):
    tab = new_tab(**PHONE | {"viewport": {"width": width, "height": height}}).open()
    tab.click("Menu")
    menu = tab.page.get_by_role("dialog", name="Menu")
    expect(menu).to_be_in_viewport(ratio=1)
    assert menu.evaluate(
        "e => [e.scrollHeight - e.clientHeight, e.scrollWidth - e.clientWidth]"
    ) == [0, 0]
    tab.unfold("Settings")
    expect(tab.page.get_by_label("Letter shortcuts")).to_be_hidden()
    tab.click("Close")
    tab.slide("L")
    tab.click("Menu")
    tab.unfold("Settings")
    expect(tab.page.get_by_label("Letter shortcuts")).to_be_visible()
