import string

from playwright.sync_api import expect

from browsing import grid

CENTRE = [0] * 4 + [2] + [0] * 4
ENDS = {"L": 3, "R": 5, "U": 1, "D": 7}


def centred(tab):
    return tab.open(grid(CENTRE, "&spawn=off"))


def slid(tab):
    """Which way the lone tile went, if any. Puts it back."""
    cell = tab.cells().index(2)
    if cell != 4:
        tab.click("Undo")
    return next((way for way, end in ENDS.items() if end == cell), None)


def test_wasd_and_hjkl_with_or_without_caps_lock(tab):
    centred(tab)
    for key, way in zip("adwshlkjAH", "LRUDLRUDLL", strict=True):
        tab.page.keyboard.press(key)
        assert slid(tab) == way, key


def test_the_wasd_places_work_on_french_and_russian_keyboards(tab):
    devtools = centred(tab).page.context.new_cdp_session(tab.page)
    for key, code, way in (
        ("z", "KeyW", "U"),
        ("q", "KeyA", "L"),
        ("ы", "KeyS", "D"),
        ("a", "KeyQ", None),
    ):
        devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
        assert slid(tab) == way


def test_the_browser_keeps_its_shortcuts(tab):
    centred(tab).page.evaluate("""addEventListener("keydown", event => {
        window.taken ||= event.defaultPrevented;
        event.preventDefault();
    })""")
    for key in ("Alt+ArrowLeft", "Control+s", "Meta+d", "Control+l", "Control+r", "Tab", "F5"):
        tab.page.keyboard.press(key)
    assert (tab.page.evaluate("taken"), slid(tab)) == (False, None)
    tab.slide("L")
    assert tab.page.evaluate("taken")


def test_a_text_box_keeps_its_keys_until_escape(tab):
    box = centred(tab).page.get_by_role("textbox", name="Grids")
    box.click()
    tab.page.keyboard.type("wasd hjkl ur?")
    tab.slide("LL")
    tab.page.keyboard.type("2")
    assert (box.input_value(), slid(tab)) == ("wasd hjkl u2r?", None)
    tab.page.keyboard.press("Escape")
    tab.slide("R")
    assert slid(tab) == "R"


def test_no_single_key_loses_the_game(tab):
    tab.open().slide("LURD" * 3)
    cells = tab.cells()
    named = ["Enter", "Space", "Escape", "Backspace", "Delete", "Home", "End", "PageUp"]
    for key in [*string.ascii_lowercase, *string.digits, *named]:
        tab.page.keyboard.press(key)
        if tab.cells() != cells:
            tab.click("Redo" if key == "u" else "Undo")
            tab.board.focus()
        assert tab.cells() == cells, key


def test_question_mark_lists_the_keys_and_letters_can_be_turned_off(tab):
    centred(tab).page.keyboard.press("?")
    expect(tab.page.get_by_role("dialog", name="How to play")).to_contain_text("Undo")
    tab.slide("L")
    tab.page.keyboard.press("Escape")
    assert slid(tab) is None
    tab.click("Menu")
    tab.unfold("Settings")
    tab.page.get_by_label("Letter shortcuts").uncheck()
    tab.reload().page.keyboard.type("ah?")
    assert slid(tab) is None
    expect(tab.page.get_by_role("dialog")).to_be_hidden()
    tab.slide("L")
    assert slid(tab) == "L"
