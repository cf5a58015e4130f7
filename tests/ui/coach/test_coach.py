import json

from playwright.sync_api import expect

from browsing import grid, reference
from native_kernels import updates_of
from py2048.game.grid import BY_LETTER
from py2048.game.position import move
from py2048.jobs import coaching

# Only left and right move, and they merge the 1024s.
CROWDED = [1024, 1024, 8, 16, 16, 32, 64, 128, 8, 16, 32, 64, 16, 32, 64, 128]


def pointer(tab):
    return tab.page.locator("#pointer")


def moves_made(tab):
    game_id = tab.page.evaluate("history.state")
    return json.loads(tab.storage()[f"py2048:game:{game_id}"])["cursor"]


def test_a_hint_is_the_native_advice_and_never_outlives_its_position(tab):
    tab.open("#play?seed=4").slide("LDLDRD")
    tab.click("Hint")
    expect(tab.page.locator("#advice")).to_be_visible()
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
    tab.slide("LURD" * 5)
    expect(pointer(tab)).to_be_hidden()
    assert tab.number("Score") > tab.number("Best") == best_before
    expect(tab.page.locator(".assisted")).to_be_visible()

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
    expect(tab.page.locator(".assisted")).to_be_visible()


def test_autoplay_has_speeds_and_any_key_takes_the_game_back(tab):
    tab.open("#play?seed=4").click("Autoplay")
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
    tab.open("#play?seed=4&size=3").click("Autoplay")
    expect(tab.text("Game over")).to_be_visible()
    expect(tab.button("Autoplay")).to_have_attribute("aria-pressed", "false")


def test_a_review_shows_the_worst_moves_and_play_goes_on_from_one(tab):
    tab.open("#play?seed=42").slide("LURD" * 120)
    final = tab.cells()
    tab.click("Review")
    expect(tab.page.get_by_role("img", name="The outlook")).to_be_visible()
    moves = ""
    position = reference(42, "")
    for letter in "LURD" * 120:
        if made := move(position, BY_LETTER[letter]):
            position, moves = made.after, moves + letter
    *_, review = updates_of(coaching.review(4, 42, None, moves))
    worst = tab.page.get_by_role("list", name="Worst moves").get_by_role("button")
    expect(worst).to_have_text([mistake["label"] for mistake in review["worst"]])
    for number in (1, 0):
        worst.nth(number).click()
        mistake = review["worst"][number]
        tab.expect_cells(reference(42, moves[: mistake["index"]]).cells)
        expect(pointer(tab)).to_be_visible()
        expect(pointer(tab)).to_have_attribute("data-move", mistake["better"])
    tab.click("Play from here")
    tab.slide(mistake["better"])
    assert tab.cells() == list(reference(42, moves[: mistake["index"]] + mistake["better"]).cells)
    tab.page.evaluate("history.go(-3)")
    tab.expect_cells(final)
