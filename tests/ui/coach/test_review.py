import functools
import json
import re

import pytest
from playwright.sync_api import expect

from browsing import SMALL_PHONE, grid, reference
from coach_cases import TRAP, as_expert
from elsewhere import CASES
from py2048 import play, review
from py2048.game.grid import BY_LETTER, LETTERS, NAMES
from py2048.game.words import marked
from shapes import can_slide


@pytest.fixture
def new_tab(new_tab):
    return lambda **options: as_expert(new_tab(**options))


@functools.cache
def lost_game():
    """A short game with two mistakes, and its review."""
    for seed in range(200):
        game = play("random", seed)
        numbers = [mistake.move for mistake in review(game).mistakes]
        if game.moves < 130 and len(numbers) == 2:
            return game, review(game)
    raise AssertionError("no such game")


@functools.cache
def careless_game():
    """A short game with several blunders that it survived, close together, and its marks."""
    game = play("random", 95)
    return game, review(game).marks


def survivable_blunder():
    """The address of a position, and a move there that is a blunder and does not end the game."""
    game, marks = careless_game()
    at = marks.index("blunder")
    cells = list(game.transcript().walk())[at][0].cells
    letter = game.transcript().moves[at]
    seed = next(s for s in range(99) if can_slide(reference(s, letter, cells=cells).cells))
    return grid(cells, f"&seed={seed}"), cells, letter


def played_and_reviewed(tab):
    game, found = lost_game()
    tab.open(f"#play?seed={game.seed}").slide(game.transcript().moves)
    tab.click("Review")
    expect(tab.page.locator("#review .accuracy")).to_have_text(f"Accuracy {found.accuracy:.1f}")
    return game, found


def worst(tab):
    return tab.page.get_by_role("list", name="Worst moves").get_by_role("button")


def title(tab):
    return tab.page.locator("#verdict-title")


def flat(rows):
    return [tile for row in rows for tile in row]


def test_a_mistake_opens_under_its_own_number_with_its_explanation_in_sight(new_tab):
    tab = new_tab(**SMALL_PHONE)
    game, found = played_and_reviewed(tab)
    expect(tab.page.get_by_role("img", name="The chance of 2048")).to_be_visible()
    expect(tab.page.locator("#review-note")).to_have_text(found.note)
    for number in (1, 0):
        mistake = found.mistakes[number]
        label = f"Move {mistake.move}: {NAMES[mistake.played]} was {marked(mistake.mark)}"
        expect(worst(tab).nth(number)).to_contain_text(label)
        worst(tab).nth(number).click()
        expect(title(tab)).to_have_text(label)
        tab.expect_cells(flat(mistake.grid))
        expect(tab.text(f"Before move {mistake.move} of {game.moves}")).to_be_attached()
        expect(tab.page.locator("#moves")).to_have_text(str(mistake.move))
        expect(tab.page.locator("#pointer")).to_have_attribute("data-move", LETTERS[mistake.best])
        expect(tab.page.locator("#verdict-text")).to_contain_text(mistake.reason or "Chance")
        expect(tab.page.locator("#verdict")).to_be_in_viewport(ratio=0.99)
        expect(tab.board).to_be_in_viewport(ratio=0.99)
    tab.click("Hint")
    for shown in (tab.page.locator("#advice-moves"), tab.board):
        expect(shown).to_be_in_viewport(ratio=0.99)
    tab.click("Show the spawn")
    expect(tab.page.locator("#verdict-spawn .spawned")).to_be_visible()
    assert tab.axe() == []

    tab.slide("L")
    expect(title(tab)).to_contain_text(f"Move {mistake.move - 1}:")
    expect(title(tab)).to_contain_text(found.marks[mistake.move - 2])
    tab.slide("R")
    tab.click("Play from here")
    expect(title(tab)).to_be_hidden()
    tab.slide(LETTERS[mistake.best])
    moves = game.transcript().moves[: mistake.move - 1] + LETTERS[mistake.best]
    tab.expect_cells(reference(game.seed, moves).cells)


def test_a_review_stands_beside_its_own_game_only(tab):
    played_and_reviewed(tab)
    card = tab.page.locator("#review")
    for elsewhere in ("Try again", "Back to my game"):  # the first has the same seed
        tab.click(elsewhere)
        expect(card).to_be_hidden()
        tab.page.go_back()
        expect(card).to_be_visible()
    worst(tab).first.click()
    expect(title(tab)).to_be_visible()
    tab.click("Back to my game")
    expect(card).to_be_hidden()
    expect(title(tab)).to_be_hidden()


def test_retrying_lets_the_player_try_before_it_shows_the_answer(tab):
    game, found = played_and_reviewed(tab)
    first, second = found.mistakes
    pointer = tab.page.locator("#pointer")
    tab.click("Retry my mistakes")
    expect(title(tab)).to_have_text(f"Retry 1 of 2: move {first.move}")
    tab.slide(LETTERS[first.played])
    expect(title(tab)).to_contain_text(f"is {marked(first.mark)}. Try another")
    assert NAMES[first.best] not in tab.page.locator("#verdict").inner_text().lower()
    tab.expect_cells(flat(first.grid))
    expect(pointer).to_be_hidden()
    assert tab.axe() == []
    tab.click("Show answer")
    expect(pointer).to_have_attribute("data-move", LETTERS[first.best])

    tab.click("Next")
    expect(title(tab)).to_have_text(f"Retry 2 of 2: move {second.move}")
    expect(pointer).to_be_hidden()
    tab.slide(LETTERS[second.best])
    expect(title(tab)).to_contain_text("is best")
    tab.page.keyboard.press("Enter")
    expect(tab.text("You put right 1 of 2 at the first try.")).to_be_visible()
    tab.expect_cells(flat(second.grid))
    tab.page.go_back()
    tab.expect_cells(flat(game.grid))


def test_statistics_give_the_accuracy_of_a_game_reviewed_from_past_games(tab):
    game, found = lost_game()
    tab.open(f"#play?seed={game.seed}").slide(game.transcript().moves)
    key = f"py2048:game:{tab.page.evaluate('history.state')}"
    date = json.loads(tab.storage()[key])["saved"]
    tab.click("Back to my game", "Menu", "Statistics")
    expect(tab.text("Review games in the expert view")).to_be_visible()
    tab.click("Close", "Menu", "Past games")
    tab.page.locator("#history-list button").first.click()
    tab.click("Review")
    expect(tab.page.locator("#review .accuracy")).to_be_visible()
    assert json.loads(tab.storage()[key])["saved"] == date
    tab.reload().click("Menu", "Statistics")
    expect(tab.text("Review another game")).to_be_visible()
    expect(tab.page.locator("#statistics")).to_contain_text(f"{found.accuracy:.1f}")


def test_a_game_from_elsewhere_gets_the_native_review(tab):
    text = next(case["text"] for case in CASES.values() if case["text"].startswith("4x4"))
    tab.open().click("Menu", "Open a replay")
    tab.page.get_by_role("textbox", name="Replay").fill(text)
    tab.click("Open", "Review")
    expect(tab.page.locator("#review .accuracy")).to_contain_text(f"{review(text).accuracy:.1f}")
    expect(title(tab)).to_contain_text("Move 1:")


def test_a_review_can_be_stopped(tab):
    held = []
    tab.open("#play?seed=4").slide("LDR")
    tab.page.context.route("**/coach.kernel*", lambda route: held.append(route))
    tab.click("Menu", "Review this game")
    expect(tab.page.get_by_role("progressbar", name="Review")).to_be_visible()
    while not held:
        tab.page.wait_for_timeout(20)
    tab.page.locator("#review").get_by_role("button", name="Stop").click()
    tab.page.context.unroute("**/coach.kernel*")
    tab.click("Hint")
    expect(tab.page.locator("#pointer")).to_be_visible()
    expect(tab.page.locator("#review")).to_be_hidden()


def test_a_blunder_is_flagged_as_it_is_played_and_can_be_taken_back(tab):
    address, cells, letter = survivable_blunder()
    tab.open().click("Menu")
    tab.unfold("Settings")
    tab.page.get_by_role("checkbox", name="Warn me of blunders").check()
    tab.click("Close")
    tab.open(address).reload().slide(letter)
    expect(title(tab)).to_have_text(f"Move 1: {NAMES[BY_LETTER[letter]]} was a blunder")
    expect(tab.page.locator("#verdict-text")).to_contain_text("loses")
    assert tab.axe() == []
    tab.click("Take it back")
    tab.expect_cells(cells)
    expect(title(tab)).to_be_hidden()

    tab.open("#play?seed=4").slide("LDLDRD")
    expect(tab.page.locator("[data-kind=assisted]")).to_be_visible()
    assert tab.number("Score") > tab.number("Best") == 0
    tab.open("#daily")
    expect(tab.board.get_by_role("cell", name="empty")).to_have_count(14)
    expect(tab.button("Hint")).to_be_hidden()
    tab.slide("LDRU")
    expect(tab.page.locator("[data-kind=assisted]")).to_be_hidden()


def test_a_review_goes_once_its_moves_are_undone_and_replaced(tab):
    tab.open("#play?seed=4").slide("LDRDLDRD")
    tab.click("Menu", "Review this game")
    accuracy = tab.page.locator("#review .accuracy")
    expect(accuracy).to_be_visible()
    tab.slide("LDR")
    tab.page.keyboard.type("uuuuuu")
    expect(accuracy).to_be_visible()
    tab.slide("URUL" * 3)
    expect(accuracy).to_be_hidden()


def test_a_move_that_hint_gave_away_is_not_found_at_the_first_try(tab):
    _, found = played_and_reviewed(tab)
    tab.click("Retry my mistakes")
    asks = (tab.button("Hint").click, lambda: tab.page.keyboard.press("i"))
    for mistake, ask in zip(found.mistakes, asks, strict=True):
        expect(title(tab)).to_contain_text(f"move {mistake.move}")
        ask()
        expect(title(tab)).to_contain_text(f"Move {mistake.move}:")
        expect(tab.page.locator("#pointer")).to_have_attribute("data-move", LETTERS[mistake.best])
        tab.slide(LETTERS[mistake.best])
        tab.click("Next")
    expect(tab.text("You put right 0 of 2 at the first try.")).to_be_visible()


def test_answering_a_warning_on_a_short_phone_brings_the_scores_back(new_tab):
    address, _, letter = survivable_blunder()
    tab = new_tab(**SMALL_PHONE).open(address)
    tab.click("Menu")
    tab.unfold("Settings")
    tab.page.get_by_role("checkbox", name="Warn me of blunders").check()
    tab.click("Close")
    for button, moves in (("Take it back", 0), ("Keep it", 1)):
        tab.slide(letter)
        expect(tab.button(button)).to_be_in_viewport(ratio=0.99)
        tab.click(button)
        expect(title(tab)).to_be_hidden()
        expect(tab.button("Menu")).to_be_in_viewport(ratio=1)
        assert tab.number("Moves") == moves


def test_no_warning_comes_under_game_over_or_soon_after_one_that_was_kept(tab):
    game, marks = careless_game()
    blunders = [number for number, mark in enumerate(marks, 1) if mark == "blunder"]
    assert len(blunders) > 1 and blunders[-1] - blunders[0] < 20
    tab.open().click("Menu")
    tab.unfold("Settings")
    tab.page.get_by_role("checkbox", name="Warn me of blunders").check()
    tab.open(grid(TRAP, "&seed=1")).reload().slide("L")
    expect(tab.text("Game over")).to_be_visible()
    tab.open(f"#play?seed={game.seed}")
    warnings = set()
    for number, letter in enumerate(game.transcript().moves, 1):
        tab.slide(letter)
        if number == blunders[0]:
            expect(title(tab)).to_be_visible()
        if number in blunders:
            tab.page.wait_for_timeout(300)
            warnings |= set(title(tab).filter(visible=True).all_text_contents())
    assert [warning.partition(":")[0] for warning in warnings] == [f"Move {blunders[0]}"]
    expect(tab.text("Game over")).to_be_visible()
    expect(title(tab)).to_be_hidden()


def test_a_review_opens_at_the_last_tile_being_built(new_tab):
    game = play("greedy", 1, start=[[1024, 1024, 512, 256], [4, 2, 0, 0], [0] * 4, [0] * 4])
    first, last = review(game).stages
    tab = new_tab(**SMALL_PHONE).open(game.transcript().address())
    tab.click("Review")
    chart = tab.page.locator("#review .chart")
    expect(chart).to_have_accessible_name(re.compile(f"The chance of 4096 over {last.moves} "))
    assert tab.axe() == []
    button = tab.button(f"2048 {first.accuracy:.1f}")
    button.click()
    expect(chart).to_have_accessible_name(re.compile(f"The chance of 2048 over {first.moves} "))
    expect(button).to_be_focused()
