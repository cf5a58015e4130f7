import pytest
from playwright.sync_api import expect

from browsing import PHONE, ROOT
from elsewhere import CASES, imported, written
from py2048.game.game import Game
from py2048.game.modes import OWN
from py2048.game.rules import rules_of
from saving import play_on

WHOLE, OLD = CASES["a whole game"], CASES["the old format"]
SHORT = CASES["an unfinished game"]


def paste(tab, text):
    tab.click("Menu", "Open a replay")
    tab.page.get_by_role("textbox", name="Replay").fill(text)
    tab.click("Open")


def choose(tab, content):
    with tab.page.expect_file_chooser() as chooser:
        tab.click("Choose a file")
    chooser.value.set_files({"name": "game.txt", "mimeType": "text/plain", "buffer": content})


def expect_replay(tab, case):
    expect(tab.text(f"Move 0 of {case['moves']:,}")).to_be_visible()
    tab.slide("D")
    assert (tab.cells(), tab.number("Score")) == (case["cells"], case["score"])


def test_a_pasted_replay_is_watched_shared_and_played_on_but_never_counts(new_tab):
    tab = new_tab().open()
    own = tab.cells()
    paste(tab, WHOLE["text"] + "\n")
    expect_replay(tab, WHOLE)
    tab.reload().expect_cells(WHOLE["cells"])
    tab.click("Copy link")
    expect_replay(new_tab().open(tab.clipboard().removeprefix(tab.site)), WHOLE)

    tab.page.get_by_role("slider", name="Move").fill("700")
    tab.click("Play from here")
    tab.slide("LURDLURD")
    game = imported(WHOLE["text"])
    game.seek(700)
    for direction in (1, 4, 2, 8) * 2:
        game.play(direction)
    tab.reload().expect_cells(game.position.cells)
    assert tab.number("Best") == 0
    tab.click("Back to my game")
    assert tab.cells() == own

    other = new_tab().open()
    other.import_file(tab.export().path().read_bytes())
    expect(other.text("Imported 1 game")).to_be_visible()
    other.click("Menu", "Past games")
    other.text("imported game").click()
    other.expect_cells(game.position.cells)
    for _ in range(game.cursor - 690):
        other.page.keyboard.press("u")
    game.seek(690)
    assert (other.cells(), other.number("Best")) == (list(game.position.cells), 0)


def test_a_damaged_replay_names_its_move_and_leaves_the_board(new_tab):
    tab = new_tab(**PHONE).open()
    own, stored = tab.cells(), tab.storage()
    paste(tab, CASES["a record repeated"]["text"])
    expect(tab.alert).to_contain_text("cannot be opened: move 81 ")
    assert tab.axe() == []
    choose(tab, b"4x4-1_" + b"0" * 1_000_000)
    expect(tab.alert).to_contain_text("the limit is 1 MB")
    assert tab.storage() == stored
    tab.click("Close")
    assert tab.cells() == own
    tab.click("Menu", "Open a replay")
    choose(tab, (OLD["text"] + "\r\n").encode("utf-8-sig"))
    expect_replay(tab, OLD)


@pytest.mark.parametrize("way", ["replay", "import"])
def test_a_file_as_2048verse_saves_it_opens(tab, way):
    content = (ROOT / "tests" / "cases" / "whole-game.vrs").read_bytes()
    tab.open()
    if way == "import":
        tab.import_file(content)
    else:
        tab.click("Menu", "Open a replay")
        choose(tab, content)
    expect_replay(tab, WHOLE)


@pytest.mark.parametrize("way", ["solver", "import"])
def test_a_replay_given_to_the_solver_or_to_import_opens(tab, way):
    tab.open()
    if way == "solver":
        tab.page.get_by_role("textbox", name="Grids").fill(SHORT["text"])
        tab.click("Solve")
    else:
        tab.import_file(SHORT["text"].encode())
    expect_replay(tab, SHORT)


def test_a_large_text_is_called_too_long_only_if_it_is_a_replay(tab):
    tab.open().click("Menu", "Open a replay")
    for start, message in ('{"a": "', "neither a replay link"), ("4x4-1_", "too long"):
        fill = "(box, start) => { box.value = start + ('0'.repeat(99) + '\\n').repeat(10001) }"
        tab.page.locator("#opener-text").evaluate(fill, start)
        tab.click("Open")
        expect(tab.page.locator("#opener-error")).to_contain_text(message)


def test_closing_the_dialog_gives_up_a_long_replay(tab):
    text = written(play_on(Game(OWN, rules_of(6), 1), 5000))
    tab.open().click("Menu", "Open a replay")
    tab.page.get_by_role("textbox", name="Replay").fill(text)
    tab.page.evaluate("""() => {
        document.querySelector('[data-do="replay.open_pasted"]').click();
        window.wasOpening = !document.getElementById("opener-progress").hidden;
        document.querySelector('#opener [data-do="close"]').click() }""")
    assert tab.page.evaluate("wasOpening")
    expect(tab.page.locator("#opener-progress")).to_have_attribute("hidden", "")
    assert "#" not in tab.page.url
    tab.click("Menu", "Open a replay", "Open")
    expect(tab.text("Move 0 of 5,000")).to_be_visible()


def test_the_result_of_an_imported_game_links_to_no_start_with_other_tiles(tab):
    paste(tab.open(), WHOLE["text"])
    expect_replay(tab, WHOLE)
    tab.slide("L")
    tab.click("Play from here")
    while not tab.text("Game over").is_visible():
        tab.slide("LURD")
    tab.click("Share")
    name, *_, link = tab.clipboard().split("\n")
    assert (name, link) == ("py2048 imported 4\u00d74 game", tab.site)
