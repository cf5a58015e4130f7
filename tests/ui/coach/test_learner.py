"""Hints, reviews and Statistics as a player who has not yet won sees them."""

from functools import partial

from playwright.sync_api import expect

from browsing import SMALL_PHONE, grid
from py2048 import hint, play, review
from py2048.game.rules import CLASSIC
from py2048.game.transcript import Transcript
from py2048.game.words import percent
from py2048.habits.lessons import BY_NAME
from py2048.habits.rules import NOT_MEASURED

START = [128, 32, 8, 0, 2, 4, 8, 2]


def switch(tab):
    return tab.page.get_by_role("switch", name="Expert view")


def reviewed(tab, game):
    tab.open(game.transcript().address()).click("Review")
    expect(tab.page.locator("#review h3")).to_have_text("Work on this: keep the corner")


def test_a_hint_is_an_arrow_and_a_sentence_until_the_switch_is_turned_on(new_tab):
    tab = new_tab(**SMALL_PHONE).open(grid(START, "&seed=1"))
    tab.click("Hint")
    expected = hint([START[:4], START[4:], [0] * 4, [0] * 4], style="method")
    expect(tab.page.locator("#advice-note")).to_have_text(expected.reason)
    expect(tab.page.locator("#advice-note")).to_be_in_viewport(ratio=1)
    expect(tab.page.locator("#pointer")).to_have_attribute("data-move", "U")
    expect(tab.page.locator("#advice")).not_to_contain_text("%")
    assert tab.axe() == []
    switch(tab).check()
    expect(tab.page.locator("#advice-moves li")).to_have_count(4)
    tab.reload().click("Hint")
    expect(tab.page.locator("#advice-moves li")).to_have_count(4)


def test_a_win_turns_the_expert_view_on_unless_the_player_has_turned_it_off(tab):
    def win_and_ask():
        tab.open(grid([1024, 1024, 4], "&seed=1")).slide("L")
        tab.click("Keep going", "Hint")
        expect(tab.page.locator("#pointer")).to_be_visible()

    win_and_ask()
    expect(switch(tab)).to_be_checked()
    switch(tab).uncheck()
    tab.open("#play?seed=2")
    win_and_ask()
    expect(switch(tab)).not_to_be_checked()


def test_a_review_of_habits_survives_a_reload_and_a_double_tap_and_leads_to_a_lesson(new_tab):
    tab, game = new_tab(**SMALL_PHONE), play("random", 3)
    found = review(game)
    reviewed(tab, game)
    expect(tab.page.get_by_role("row", name="Keep the corner")).to_contain_text(
        percent(found.habits["corner"])
    )
    expect(tab.page.locator("#review")).not_to_contain_text("luck")
    assert tab.axe() == [] and not any("coach.kernel" in url for url in tab.requests)
    tab.reload().click("Retry my mistakes")
    title = tab.page.locator("#verdict-title")
    expect(title).to_have_text(f"Retry 1 of {len(found.slips)}: move {found.slips[0]}")
    tab.slide(game.transcript().moves[found.slips[0] - 1])
    expect(tab.page.locator("#verdict-text")).to_have_text("Try another move.")
    tab.click("Show answer")
    expect(tab.button("Play from here")).to_be_in_viewport()
    expect(tab.page.locator("#verdict-text")).to_contain_text("A good player slides")
    tab.button("Next").dblclick()
    second = f"Retry 2 of {len(found.slips)}: move {found.slips[1]}"
    expect(title).to_have_text(second)
    tab.page.wait_for_timeout(700)
    expect(title).to_have_text(second)
    tab.reload()
    expect(title).to_have_text(second)
    tab.click("Done")
    switch(tab).check()
    expect(tab.page.locator("#review .accuracy")).to_contain_text(f"{found.accuracy:.1f}")
    switch(tab).uncheck()
    tab.click("Take the lesson")
    tab.expect_cells(BY_NAME["corner"].cells)
    tab.reload()
    expect(tab.page.locator("#lesson")).to_be_visible()
    expect(tab.page.locator("#review")).to_be_hidden()
    tab.page.go_back()
    expect(tab.page.locator("#review h3")).to_be_visible()


def test_a_reload_neither_forgets_a_shown_answer_nor_loses_the_review_of_my_game(tab):
    tab.open()
    while not tab.text("Game over").is_visible():
        tab.slide("LURD")
    tab.click("Review", "Retry my mistakes")
    title, pointer = tab.page.locator("#verdict-title"), tab.page.locator("#pointer")
    expect(title).to_contain_text("Retry 1 of")
    retries = int(title.inner_text().split()[3].rstrip(":"))
    tab.click("Show answer")
    expect(pointer).to_be_visible()
    answer = pointer.get_attribute("data-move")
    tab.reload()
    expect(title).to_contain_text("Retry 1 of")
    tab.slide(answer)
    tab.click("Next")
    for _ in range(retries - 1):
        tab.click("Show answer", "Next")
    expect(tab.text(f"You put right 0 of {retries}")).to_be_visible()
    tab.click("Take the lesson")
    expect(tab.page.locator("#lesson")).to_be_visible()
    tab.reload().click("Back to my game")
    expect(tab.page.locator("#review h3")).to_be_visible()


def test_a_review_leaves_out_autoplay_even_after_a_reload(tab):
    tab.open("#play?seed=1&size=2x5").slide("LURD")
    tab.click("Menu", "Autoplay")
    tab.page.locator("#pace-speed").fill("4")
    expect(tab.page.locator("#pace")).to_be_hidden()
    tab.reload().click("Review")
    expect(tab.page.locator("#review")).to_contain_text("Autoplay's moves are left out.")
    expect(tab.page.locator("#review h3")).to_contain_text("Too early")
    expect(tab.button("Retry my mistakes")).to_be_hidden()


def test_playing_on_from_a_replay_charts_no_move_twice(tab):
    game = play("corner", 4)
    tab.open(f"#play?seed={game.seed}").slide(game.transcript().moves)
    tab.open(game.transcript().address()).slide("DLL")
    tab.click("Play from here")
    expect(tab.button("Undo")).to_be_visible()
    tab.slide(game.transcript().moves[-2])
    tab.click("Menu", "Statistics")
    label = f"Keep the corner, oldest game first: {percent(review(game).habits['corner'])}"
    expect(tab.page.get_by_role("img", name=label, exact=True)).to_be_visible()


def test_a_review_finds_no_fault_with_a_sound_move_and_says_which_habits_it_left_out(tab):
    """The method's first move here leaves the 4 outside the corners, and left does not."""
    start = (0, 4, 0, 2) + (0,) * 12
    tab.open(Transcript(CLASSIC, 1, start, "L").address()).click("Review")
    expect(tab.page.locator("#verdict-text")).to_have_text("A good player would do the same.")
    game = next(
        game for game in map(partial(play, "random"), range(99)) if is_seldom_in_a_corner(game)
    )
    reviewed(tab, game)
    expect(tab.page.get_by_role("table", name="Habits").get_by_role("row")).to_have_count(3)
    expect(tab.page.locator("#review")).to_contain_text(NOT_MEASURED)


def is_seldom_in_a_corner(game):
    judged = review(game).judged
    return judged["row"] < 20 <= judged["corner"]


def test_a_3x3_game_is_reviewed_from_its_ending(tab):
    tab.open("#play?seed=1&size=3")
    while not tab.text("Game over").is_visible():
        tab.slide("LURD")
    tab.click("Review")
    expect(tab.page.locator("#review h3")).to_be_visible()


def test_statistics_chart_the_habits_of_assisted_games_too(tab):
    games = [play("random", 3), play("corner", 4)]
    for number, game in enumerate(games):
        tab.open(f"#play?seed={game.seed}")
        if number == 0:
            tab.click("Hint")
            expect(tab.page.locator("#pointer")).to_be_visible()
        tab.slide(game.transcript().moves)
    tab.click("Menu", "Statistics")
    first, second = (percent(review(game).habits["corner"]) for game in games)
    label = f"Keep the corner, oldest game first: {first} assisted, {second}"
    expect(tab.page.get_by_role("img", name=label)).to_be_visible()
    expect(tab.page.locator(".figures div").first).to_have_text("Games, 1 assisted2")
    assert tab.number("Best") == games[1].score and tab.axe() == []


def test_the_review_of_a_game_that_made_4096_opens_in_the_expert_view(tab):
    tab.open(Transcript(CLASSIC, 1, (2048, 2048) + (0,) * 14, "LR").address()).click("Review")
    expect(tab.page.locator("#review .accuracy")).to_be_visible()
    switch(tab).uncheck()
    expect(tab.page.locator("#review h3")).to_be_visible()
