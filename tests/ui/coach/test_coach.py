import json

import pytest
from playwright.sync_api import expect

from browsing import PHONE, SMALL_PHONE, grid
from coach_cases import TRAP, as_expert
from light_worker import updates_of
from py2048.jobs import coaching

# Only left and right move, and they merge the 1024s.
CROWDED = [1024, 1024, 8, 16, 16, 32, 64, 128, 8, 16, 32, 64, 16, 32, 64, 128]


@pytest.fixture
def new_tab(new_tab):
    return lambda **options: as_expert(new_tab(**options))


def pointer(tab):
    return tab.page.locator("#pointer")


def moves_made(tab):
    game_id = tab.page.evaluate("history.state")
    return json.loads(tab.storage()[f"py2048:game:{game_id}"])["cursor"]


def test_a_hint_is_the_native_advice_and_never_outlives_its_position(tab):
    tab.open("#play?seed=4").slide("LDLDRD")
    tab.click("Hint")
    expect(tab.page.locator("#advice")).to_be_visible()
    tab.click("Put away")
    tab.slide("LD")  # the answer to that request is now stale
    tab.click("Solve")
    expect(tab.button("Copy all")).to_be_visible()
    expect(pointer(tab)).to_be_hidden()

    best_before = tab.number("Best")
    tab.page.keyboard.press("i")
    *_, advice = updates_of(coaching.advise(tab.cells()))
    expect(pointer(tab)).to_be_visible()
    expect(pointer(tab)).to_have_attribute("data-move", advice["best"])
    rows = tab.page.get_by_role("list", name="How the moves compare").get_by_role("listitem")
    expect(rows).to_contain_text([option["label"] for option in advice["moves"]])
    tab.click("Put away")
    tab.slide("LURD" * 5)
    expect(pointer(tab)).to_be_hidden()
    assert tab.number("Score") > tab.number("Best") == best_before
    expect(tab.page.locator("[data-kind=assisted]")).to_be_visible()

    for address, text in (
        ("#play?seed=1&size=5", "simpler"),
        (grid([65536, 65536]), "simpler"),
        (grid([2, 2, 4, 8], "&spawn=off"), "A shortest route to 16"),
        (grid(CROWDED).replace("play", "edit"), "not possible"),
    ):
        tab.open(address)
        expect(pointer(tab)).to_be_hidden()
        tab.click("Hint")
        expect(tab.page.locator("#advice")).to_contain_text(text)

    tab.click("Back to my game", "Menu", "Set up a position", "Hint")
    expect(pointer(tab)).to_be_visible()
    tab.click("Back to my game")
    expect(tab.page.locator("[data-kind=assisted]")).to_be_visible()


def test_autoplay_has_speeds_and_any_key_takes_the_game_back(tab):
    tab.open("#play?seed=4").click("Menu", "Autoplay")
    expect(tab.button("Undo")).to_be_enabled()
    tab.page.get_by_role("slider", name="Speed").fill("4")
    expect(tab.board.get_by_role("cell", name="256").first).to_be_attached()
    tab.page.keyboard.press("x")
    expect(tab.button("Autoplay")).to_have_attribute("aria-pressed", "false")
    made = moves_made(tab)
    tab.page.wait_for_timeout(500)
    assert (moves_made(tab), tab.number("Best")) == (made, 0)

    tab.click("Autoplay", "Undo")
    expect(tab.button("Autoplay")).to_have_attribute("aria-pressed", "false")
    tab.open("#play?seed=4&size=2x3").click("Menu", "Autoplay")
    expect(tab.text("Game over")).to_be_visible()
    expect(tab.button("Autoplay")).to_have_attribute("aria-pressed", "false")


def test_a_hint_tells_of_a_win_and_gives_reasons_and_the_spawn_that_punishes(new_tab):
    tab = new_tab(**SMALL_PHONE)
    tab.open(grid([0] * 10 + [2, 4, 1024, 1024, 8, 4])).click("Hint")
    expect(tab.page.locator("#advice-title")).to_contain_text("to make 2048 and win")
    assert pointer(tab).get_attribute("data-move") in "LR"

    tab.open(grid(TRAP)).click("Hint")
    expect(tab.text("Left loses at once, whatever spawns.")).to_be_visible()
    tab.click("Show the spawn that punishes left")
    expect(tab.text("After left, a 2 in row 1, column 4 ends the game.")).to_be_visible()
    assert tab.axe() == []
    tab.slide("R")
    expect(tab.page.locator("#advice-spawn")).to_be_hidden()
    expect(tab.board).to_be_in_viewport(ratio=0.99)


def test_autoplay_stops_for_a_key_on_its_slider_a_tap_and_any_swipe(new_tab):
    tab = new_tab(**PHONE).open("#play?seed=4")
    slider = tab.page.get_by_role("slider", name="Speed")
    box = tab.board.bounding_box()

    def press_on_slider(key):
        return lambda: (slider.click(position={"x": 2, "y": 20}), tab.page.keyboard.press(key))

    def swipe_beside_board():
        tab.page.mouse.move(box["x"] - 4, box["y"] + 100)
        tab.page.mouse.down()
        tab.page.mouse.move(box["x"] + 60, box["y"] + 100, steps=3)
        tab.page.mouse.up()

    keys = map(press_on_slider, ("ArrowRight", "Home", "End", "PageDown"))
    for interrupt in (*keys, tab.board.tap, swipe_beside_board):
        if not tab.button("Autoplay").is_visible():
            tab.click("Menu")
        tab.click("Autoplay")
        expect(tab.text("Any key takes")).to_be_visible()
        interrupt()
        expect(tab.button("Autoplay")).to_have_attribute("aria-pressed", "false")

    tab.click("Autoplay")
    while not slider.evaluate("slider => slider === document.activeElement"):
        tab.page.keyboard.press("Tab")
    tab.slide("R")
    expect(slider).to_have_attribute("aria-valuetext", "Steady")
    expect(tab.button("Autoplay")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize(
    ("missing", "buttons", "result"),
    [
        ("coach.kernel", ["Hint"], "#pointer"),
        ("coach.json", ["Hint"], "#pointer"),
        ("coach.kernel", ["Menu", "Autoplay"], "#pace-note:has-text('Any key')"),
        ("coach.kernel", ["Menu", "Review this game"], "#review .accuracy"),
    ],
)
def test_a_coach_that_does_not_load_says_so_and_offers_to_try_again(tab, missing, buttons, result):
    tab.open("#play?seed=4").slide("LDR")
    tab.page.context.route(f"**/{missing}*", lambda route: route.abort())
    tab.click(*buttons)
    expect(tab.alert).to_contain_text("did not load. Check your connection")
    tab.page.context.unroute(f"**/{missing}*")
    tab.click("Try again")
    expect(tab.page.locator(result)).to_be_visible()
    expect(tab.alert).to_be_hidden()
    tab.complaints.clear()


def test_hint_takes_the_game_back_from_autoplay(tab):
    tab.open("#play?seed=4").click("Menu", "Autoplay")
    expect(tab.button("Undo")).to_be_enabled()
    tab.click("Hint")
    expect(tab.button("Autoplay")).to_have_attribute("aria-pressed", "false")
    expect(pointer(tab)).to_be_visible()


@pytest.mark.parametrize("screen", [(320, 568), (360, 640), (844, 390)])
def test_on_a_short_phone_all_four_chances_and_their_goal_are_in_sight(new_tab, screen):
    tab = new_tab(**PHONE | {"viewport": dict(zip(("width", "height"), screen, strict=True))})
    for address in ("#play?seed=4", grid(TRAP), grid([0] * 10 + [2, 4, 1024, 1024, 8, 4])):
        tab.open(address)
        expect(pointer(tab)).to_be_hidden()
        tab.click("Hint")
        expect(pointer(tab)).to_be_visible()
        chances = tab.page.get_by_role("list", name="How the moves compare")
        for shown in (tab.board, chances, tab.page.locator("#advice-goal")):
            expect(shown).to_be_in_viewport(ratio=0.99)
        assert chances.evaluate("list => list.scrollWidth <= list.clientWidth")


def test_chances_stay_on_through_moves_undo_and_a_reload_but_not_into_another_game(tab):
    def expect_current():
        *_, advice = updates_of(coaching.advise(tab.cells()))
        expect(pointer(tab)).to_be_visible()
        expect(pointer(tab)).to_have_attribute("data-move", advice["best"])
        expect(tab.page.locator("#advice-moves li")).to_contain_text(
            [option["label"] for option in advice["moves"]]
        )

    tab.open(grid(TRAP, "&seed=2")).click("Hint")
    for step in (lambda: tab.slide("R"), lambda: tab.click("Undo"), tab.reload):
        step()
        expect_current()
    tab.slide("L")
    expect(tab.text("Game over")).to_be_visible()
    expect(tab.page.locator("#advice")).to_be_hidden()
    tab.click("Undo")
    expect_current()
    tab.click("Put away")
    tab.reload().slide("R")
    expect(tab.page.locator("#advice")).to_be_hidden()
    tab.click("Hint", "New game")
    tab.slide("LDR")
    expect(tab.page.locator("#advice")).to_be_hidden()
    expect(tab.page.locator("[data-kind=assisted]")).to_be_hidden()
