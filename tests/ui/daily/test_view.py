from playwright.sync_api import expect

from browsing import reference


def test_the_daily_game_has_one_seed_one_attempt_and_no_undo_or_help(tab):
    tab.page.clock.set_fixed_time("2027-03-05T12:00:00")
    tab.open("#daily")
    expect(tab.page.get_by_role("heading", name="Today's game")).to_be_visible()
    tab.slide("LURD")
    tab.page.keyboard.type("ui")
    cells = list(reference(20270305, "LURD").cells)
    assert tab.cells() == cells
    expect(tab.button("Solve")).to_be_hidden()
    for name in ("Undo", "Hint", "Autoplay"):
        expect(tab.button(name)).to_be_hidden()
    tab.click("Menu")
    expect(tab.button("Past games")).to_be_visible()
    for name in ("Replay this game", "Autoplay"):
        expect(tab.button(name)).to_be_hidden()
    tab.click("Close", "Back to my game")
    tab.open("#daily?date=20270305").expect_cells(cells)
    assert tab.axe() == []

    while not tab.text("Game over").is_visible():
        tab.slide("LRLRUD" * 5)
    expect(tab.button("Try again")).to_be_hidden()
    tab.click("Share")
    shared = tab.clipboard()
    assert shared.startswith("py2048 daily game 2027-03-05\n") and "help" not in shared
    assert shared.endswith(f"#daily?date=2027-03-05&beat={tab.number('Score')}")


def test_autoplay_on_a_copy_of_its_board_marks_it_as_assisted(tab):
    tab.open("#daily")
    expect(tab.page.get_by_role("heading", name="Today's game")).to_be_visible()
    tab.slide("LURD")
    cells = tab.cells()
    tab.click("Menu", "Set up a position", "Play with new tiles", "Menu", "Autoplay")
    expect(tab.button("Undo")).to_be_enabled()
    tab.open("#daily").expect_cells(cells)
    expect(tab.page.get_by_label("Best assisted")).to_be_visible()


def test_a_game_opens_only_once_its_day_has_begun_somewhere(new_tab):
    tab = new_tab(timezone_id="America/Los_Angeles")
    tab.page.clock.set_fixed_time("2027-03-05T09:59:00Z")
    for date in ("2027-03-06", "20270306", "2027-W09-6"):
        tab.open("#daily?date=" + date)
        expect(tab.alert).to_contain_text("the game of 2027-03-06 opens on that day")
        tab.click("Dismiss")
    assert not [key for key in tab.storage() if "daily" in key]
    tab.open("#daily?date=2027-03-04").expect_cells(reference(20270304, "").cells)
    tab.page.clock.set_fixed_time("2027-03-05T10:01:00Z")
    tab.open("#daily?date=2027-03-06").expect_cells(reference(20270306, "").cells)


def test_the_players_own_link_never_replaces_a_friends_challenge(tab):
    tab.page.clock.set_fixed_time("2027-03-05T12:00:00")
    tab.open("#daily?date=2027-03-05&beat=99999").expect_cells(reference(20270305, "").cells)
    while not tab.text("Game over").is_visible():
        tab.slide("LRLRUD" * 5)
    for address in (f"#daily?date=2027-03-05&beat={tab.number('Score')}", "#daily"):
        tab.open(address).reload()
        expect(tab.text("The challenger won, by 99,999")).to_be_visible()
