from unittest.mock import ANY

import pytest
from playwright.sync_api import expect

from browsing import LAPTOP, PHONE, grid

SCREENS = [(320, 568), (390, 844), (568, 320), (844, 390), (768, 1024), (1366, 650)]

TOO_SMALL_OR_OVERFLOWING = """() => [
    ...[...document.querySelectorAll("button, nav a, select, .check, input[type=range]")]
        .filter(e => e.checkVisibility() && (e.offsetWidth < 44 || e.offsetHeight < 44)),
    ...[...document.querySelectorAll("button, .tiles .tile, .stat")]
        .filter(e => e.scrollWidth > e.clientWidth),
].map(e => e.outerHTML.slice(0, 90))"""


@pytest.mark.parametrize(("width", "height"), SCREENS)
def test_the_whole_board_is_in_sight_and_everything_fits(new_tab, width, height):
    device = LAPTOP if width > 1000 else PHONE
    tab = new_tab(**device | {"viewport": {"width": width, "height": height}})
    first = tab.open().board.bounding_box()
    assert first["y"] >= 0 and first["y"] + first["height"] <= height
    assert first["x"] >= 0 and first["x"] + first["width"] <= width
    if width < 500:
        assert first["width"] >= 0.94 * width
    undo = tab.button("Undo").bounding_box()
    assert undo["y"] + undo["height"] <= height

    for cells in ([131072] * 2 + [65536] * 2 + [0] * 12, [1 << 29] * 36, [2048] * 9):
        tab.open(grid(cells)).expect_cells(cells)
        tab.slide("L")
        assert tab.board.bounding_box() == pytest.approx(first, abs=0.5)
        assert tab.page.evaluate(TOO_SMALL_OR_OVERFLOWING) == []
    for buttons in (["Menu", "Replay this game", "Step back"], ["Menu", "Set up a position"]):
        tab.click(*buttons)
        tab.page.wait_for_selector("html:not([data-view=play])")
        assert tab.page.evaluate(TOO_SMALL_OR_OVERFLOWING) == []
        assert tab.page.evaluate("document.documentElement.scrollWidth") <= width


FIRST_CONTROLS = """() =>
    [...document.querySelectorAll("a, button, input, select, textarea, summary")]
    .filter(e => e.checkVisibility()).map(e => e.ariaLabel || e.innerText)"""
OUT_OF_PLACE = """() => [
    ...document.documentElement.scrollWidth > innerWidth ? ["a sideways scroll"] : [],
    ...[...document.querySelectorAll("dialog[open]")].filter(e => e.scrollWidth > e.clientWidth),
    ...[...document.querySelectorAll("#ending :is(h2, p, dl, button)")].filter(e => {
        const box = e.getBoundingClientRect(), room = ending.getBoundingClientRect();
        return e.checkVisibility() && (box.left < room.left || box.right > room.right ||
            box.top < Math.max(0, room.top) || box.bottom > Math.min(innerHeight, room.bottom));
    }),
].map(e => e.outerHTML?.slice(0, 90) ?? e)"""
LOSING = "LURD" * 20
# Each view and ending has an address, the moves to make, the buttons to press, and a text to await.
VISITS = [
    ("", "LURD", ["Undo", "Hint"], "no longer counts"),
    ("", "", ["Solve", "Example", "Solve"], "5 answers"),
    ("", "", ["Menu"], "More ways to play"),
    ("", "", ["How to play"], "This list"),
    ("", "", ["Close", "Menu", "Past games"], "in play"),
    ("", "", ["Close", "Menu", "Statistics"], "Best without undo"),
    ("", "", ["Close", "Menu", "Open a replay"], "from 2048verse"),
    ("", "", ["Close", "Menu", "Replay this game"], "Play from here"),
    (grid([1024, 1024], "&seed=1&beat=1000"), "L", [], "You won, by"),
    ("#play?seed=1&size=3&beat=5380", LOSING, [], "The challenger won"),
    ("#play?seed=1&size=3&beat=8", LOSING, [], "You won, by"),
    ("#play?seed=1&size=2x4&beat=99999", LOSING * 2, [], "The challenger won"),
    (
        grid([0, 8, 16, 32, 64, 128, 32, 64, 128, 256, 512, 16], "&size=2x6"),
        "L",
        [],
        "Game over",
    ),
    (grid([2, 2]).replace("play", "puzzle"), "L", [], "Solved in par"),
    ("#daily", "", [], "Everyone gets"),
    ("#learn", "", [], "Lessons"),
    ("#edit?size=6", "", [], "Choose a cell"),
    ("#follow?grid=2,2,0,0,0,0,0,0,0", "LL", [], "Make each move"),
    ("#lab", "", [], "Games"),
]


def test_no_view_or_ending_overflows_a_small_screen(new_tab):
    tab = new_tab(**PHONE, reduced_motion="reduce").open()
    for address, moves, buttons, text in VISITS:
        if address:
            tab.open(address).reload()
        if moves:
            expect(tab.page.locator("#tiles .tile").first).to_be_visible()
        tab.slide(moves)
        tab.click(*buttons)
        expect(tab.text(text).first).to_be_visible()
        for width, height in ((640, 360), (568, 320), (375, 553), (320, 568)):
            tab.page.set_viewport_size({"width": width, "height": height})
            assert tab.page.evaluate(OUT_OF_PLACE) == [], (text, width)
            assert tab.page.evaluate("innerWidth") == width, (text, width)


def test_a_phones_first_screen_has_few_controls_and_a_solver_of_one_line(new_tab):
    tab = new_tab(**PHONE).open()
    first = ["Play", "Learn", ANY, "Menu", "New game", "Undo", "Hint", "Grids", "Solve"]
    assert tab.page.evaluate(FIRST_CONTROLS) == first
    undo = tab.button("Undo").bounding_box()
    tab.slide("LURD")
    tab.click("Undo")
    expect(tab.button("Redo")).to_be_visible()
    assert tab.button("Undo").bounding_box() == pytest.approx(undo, abs=1)

    box = tab.page.get_by_role("textbox", name="Grids")
    box.tap()
    expect(tab.button("Example")).to_be_visible()
    tab.click("Hide")
    expect(tab.button("Example")).to_be_hidden()
    tab.page.evaluate("navigator.clipboard.writeText('2 2 0\\n0 0 0\\n0 0 4')")
    tab.page.keyboard.press("Control+v")
    expect(box).to_have_value("2 2 0\n0 0 0\n0 0 4")
    expect(tab.reload().button("Example")).to_be_visible()


def test_solve_is_whole_on_a_phones_first_screen_under_a_full_width_board(new_tab):
    tab = new_tab(**PHONE).open()
    solve = tab.button("Solve").bounding_box()
    assert solve["y"] + solve["height"] <= PHONE["viewport"]["height"]
    assert tab.board.bounding_box()["width"] >= 0.94 * PHONE["viewport"]["width"]
