import json

import pytest
from playwright.sync_api import expect


def test_two_tabs_follow_each_other(new_tab):
    first = new_tab().open()
    second = new_tab(beside=first).open()
    first.slide("LURD" * 5)
    second.expect_cells(first.cells())
    expect(second.text("another tab")).to_be_visible()
    second.slide("LURD" * 2)
    first.expect_cells(second.cells())
    cells, best = second.cells(), second.number("Best")
    first.click("New game")
    second.expect_cells(first.cells())
    second.click("Undo")
    assert (first.reload().cells(), first.number("Best")) == (cells, best)
    second.click("Menu")
    second.page.get_by_label("Size").select_option("5")
    first.expect_cells(second.cells())


def test_a_tab_that_missed_the_news_catches_up_before_it_writes(new_tab):
    asleep = new_tab()
    asleep.page.add_init_script("addEventListener('storage', e => e.stopImmediatePropagation())")
    busy = new_tab(beside=asleep.open()).open()
    busy.slide("LURD" * 10)
    saved, total = busy.storage(), sum(busy.cells())
    asleep.page.wait_for_function(
        "saved => Object.keys(saved).every(key => localStorage[key] == saved[key])", arg=saved
    )
    asleep.slide("LR")
    assert sum(asleep.cells()) >= total and asleep.number("Best") >= busy.number("Score") > 0


def test_a_damaged_save_is_kept_aside(tab):
    tab.open().slide("LURD" * 3)
    tab.page.evaluate("for (const key of Object.keys(localStorage)) localStorage[key] = '{' + key")
    before = tab.storage()
    tab.reload().slide("LURD")
    expect(tab.alert).to_contain_text("damaged")
    assert set(before.values()) <= set(tab.storage().values())
    assert tab.cells() == tab.reload().cells()
    expect(tab.alert).to_have_count(0)


def test_a_newer_save_is_left_untouched(tab):
    tab.open().slide("LURD" * 3)
    newer = {k: json.dumps(json.loads(text) | {"version": 2}) for k, text in tab.storage().items()}
    tab.page.evaluate("newer => Object.assign(localStorage, newer)", newer)
    tab.reload().slide("LURD")
    expect(tab.alert).to_contain_text("newer version")
    assert sum(tab.cells()) > 8
    tab.click("New game")
    assert tab.storage() == newer


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied') }})",
        """for (let size = 1 << 22, n = 0; size; n++)
            try { localStorage["filler" + n] = "x".repeat(size) } catch { size >>= 1 }""",
    ],
    ids=["blocked", "full"],
)
def test_without_storage_the_game_plays_on(tab, script):
    tab.page.add_init_script(script)
    start = tab.open().cells()
    expect(tab.alert).to_contain_text("not being saved")
    tab.slide("LURD")
    assert tab.cells() != start
    tab.page.keyboard.type("uuuu")
    assert tab.cells() == start
