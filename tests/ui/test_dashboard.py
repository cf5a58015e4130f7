"""The line for a newcomer, the cost of help, and the endings."""

import pytest
from playwright.sync_api import expect

from browsing import PHONE, grid, reference

NEARLY_LOST = [0, 16, 32, 64, 128, 256, 8, 16, 32]  # a slide left ends it
WIN_AND_STUCK = [1024, 1024, 8, 16, 16, 32, 64, 128, 8, 16, 32, 64, 16, 32, 64, 128]
LOSING = "LURD" * 20  # with seed 1 on 3x3


def test_how_to_play_stays_by_the_board_until_the_first_moves(tab):
    tip = tab.open().text("Merge tiles to 2048")
    expect(tip).to_be_in_viewport(ratio=1)
    tab.slide("LURD" * 4)
    expect(tip).to_be_hidden()
    tab.click("New game")
    expect(tip).to_be_hidden()


@pytest.mark.parametrize("screen", [(360, 640), (844, 390)])
def test_the_end_is_on_the_board_with_the_figures_and_a_result_to_share(new_tab, screen):
    tab = new_tab(**PHONE | {"viewport": dict(zip(("width", "height"), screen, strict=True))})
    tab.open("#play?seed=1&size=3").slide(LOSING)
    end = reference(1, LOSING, size=3)
    card = tab.page.get_by_role("region", name="Game over")
    expect(card.locator("dd")).to_contain_text([str(end.score), "57", "0:"])
    expect(card).to_contain_text("New best")
    for shown in (tab.board, tab.button("New game")):
        expect(shown).to_be_in_viewport(ratio=0.99)
    assert card.bounding_box() == pytest.approx(tab.board.bounding_box(), abs=1)
    assert tab.axe() == []
    tab.click("Share")
    assert f"{end.score} points" in tab.clipboard() and "#play?seed=1&size=3" in tab.clipboard()
    tab.page.evaluate("() => { navigator.share = async ({text}) => { window.shared = text } }")
    tab.click("Share")
    tab.page.wait_for_function("() => window.shared?.includes('57 moves')")


def test_try_again_can_be_undone_and_a_new_game_from_a_link_leads_to_fresh_ones(tab):
    tab.open().slide("LURD")
    tab.open(grid(NEARLY_LOST, "&seed=1")).slide("L")
    lost = tab.cells()
    expect(tab.text("Merge tiles to 2048")).to_be_hidden()
    tab.click("Try again")
    assert tab.cells() == NEARLY_LOST
    tab.click("Undo")
    assert tab.cells() == lost
    tab.click("New game")
    side = tab.page.url
    while not tab.text("Game over").is_visible():
        tab.slide("LURD" * 4)
    expect(tab.button("Try again")).to_be_hidden()
    tab.click("New game")
    assert tab.page.url != side and "seed=1&" not in tab.page.url + side


def test_a_held_enter_does_not_dismiss_the_win(tab):
    tab.open(grid([1024, 1024])).page.keyboard.down("Enter")
    tab.slide("L")
    tab.page.keyboard.down("Enter")
    expect(tab.button("Keep going")).to_be_focused()
    tab.page.keyboard.up("Enter")
    tab.page.keyboard.press("Enter")
    expect(tab.button("Keep going")).to_be_hidden()


def test_a_swipe_along_a_button_does_not_press_it(tab):
    tab.open("#play?seed=42").slide("LU")
    undo = tab.button("Undo").bounding_box()
    tab.page.mouse.move(undo["x"] + 10, undo["y"] + 5)
    tab.page.mouse.down()
    tab.page.mouse.move(undo["x"] + 60, undo["y"] + 5, steps=3)
    tab.page.mouse.up()
    assert tab.cells() == list(reference(42, "LUR").cells)


@pytest.mark.parametrize("options", [{}, PHONE | {"viewport": {"width": 375, "height": 553}}])
def test_a_double_tap_on_an_ending_does_one_thing(new_tab, options):
    tab = new_tab(**options)

    def twice(name):
        tab.button(name).click(trial=True)
        box = tab.button(name).bounding_box()
        for _ in range(2):
            (tab.page.touchscreen.tap if options else tab.page.mouse.click)(
                box["x"] + 9, box["y"] + 9
            )

    tab.open(grid(WIN_AND_STUCK)).slide("L")
    twice("Keep going")
    expect(tab.text("Game over")).to_be_visible()
    assert tab.cells()[0] == 2048
    twice("New game")
    fresh = tab.cells()
    assert sum(map(bool, fresh)) == 2
    expect(tab.button("Autoplay")).to_be_hidden()
    tab.slide("LURD")
    assert tab.cells() != fresh


def test_a_first_large_tile_gets_a_moment_that_delays_no_key(tab):
    start = [256, 256, 0, 0, 0, 0, 0, 256, 0, 0, 0, 256, 0, 0, 0, 0]
    tab.open(grid(start, "&spawn=off")).slide("LR")
    expect(tab.text("512!")).to_be_visible()
    assert tab.cells()[3] == 512
    expect(tab.text("512!")).to_be_hidden()
    tab.slide("D")
    assert tab.cells().count(512) == 2 and not tab.text("512!").is_visible()


def test_in_a_challenge_the_win_waits_until_the_score_is_beaten(tab):
    tab.open(grid([1024, 1024, 0, 0, 0, 0, 0, 8, 0, 0, 0, 8, 0, 0, 0, 0], "&spawn=off&beat=2050"))
    tab.slide("L")
    expect(tab.text("You win")).to_be_hidden()
    tab.slide("D")
    expect(tab.text("2048! You win")).to_be_visible()


def test_the_first_hint_says_its_cost_and_an_assisted_game_shows_a_best_of_its_own(tab):
    cost = tab.text("no longer counts for Best")
    tab.open("#play?seed=42").slide("LURD" * 3)
    best = tab.number("Best")
    expect(tab.page.get_by_label("Best assisted")).to_be_hidden()
    tab.click("Hint")
    expect(cost).to_be_visible()
    tab.slide("LURD" * 5)
    score = tab.number("Score")
    assert (tab.number("Best"), tab.number("Best assisted")) == (best, score)
    tab.click("New game", "Hint")
    expect(tab.page.get_by_label("Best assisted")).to_have_text(str(score))
    expect(cost).to_be_hidden()


def test_a_win_can_be_shared_before_the_game_goes_on(tab):
    tab.open(grid([1024, 1024])).slide("L")
    tab.click("Share")
    assert "2,048 points, largest tile 2048" in tab.clipboard()
    rows = tab.clipboard().split("\n")[2:-1]
    assert [len(row) for row in rows] == [4] * 4
    assert rows[0][0] == "🟨" and sorted("".join(rows)[1:]) == ["⬛"] * 14 + ["⬜"]
    expect(tab.button("Keep going")).to_be_visible()


def test_a_shared_link_is_a_challenge_that_says_who_won(new_tab):
    moves = "LURD" * 20
    score = reference(1, moves, size=3).score
    sender = new_tab().open("#play?seed=1&size=3")
    sender.slide(moves)
    sender.click("Share")
    address = sender.clipboard().split()[-1].removeprefix(sender.site)
    assert address == f"#play?seed=1&size=3&beat={score}"

    tab = new_tab().open(address)
    expect(tab.text(f"Challenge: beat {score}")).to_be_visible()
    tab.reload().slide(moves)
    expect(tab.text(f"A tie, at {score}.")).to_be_visible()
    tab.click("Try again")
    expect(tab.text(f"Challenge: beat {score}")).to_be_visible()
    tab.open("#play?seed=1&size=3&beat=5380").slide(moves)
    expect(tab.text(f"The challenger won, by 5,380 to your {score}.")).to_be_visible()
    tab.open("#play?seed=1&size=3&beat=8").slide(moves)
    tab.click("Undo", "Redo")
    expect(tab.text(f"You won, by {score} to 8, with undo.")).to_be_visible()
    tab.open("#play?seed=1&beat=lots")
    expect(tab.alert).to_contain_text("beat must be a whole number")
