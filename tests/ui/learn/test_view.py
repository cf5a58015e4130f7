from playwright.sync_api import expect

from browsing import SMALL_PHONE
from py2048.bots import method
from py2048.game.grid import LETTERS
from py2048.game.rules import USUAL_FOURS
from py2048.habits.lessons import BY_NAME, LESSONS


def news(tab):
    return tab.page.locator("#lesson-news")


def pass_lesson(tab, lesson):
    while not lesson.is_passed(tuple(tab.cells())):
        tab.slide(LETTERS[method.choose(tab.cells(), 4, 4, USUAL_FOURS)])
    expect(news(tab)).to_contain_text("You did it")


def test_a_slip_stops_the_lesson_and_offers_another_try(new_tab):
    tab, lesson = new_tab(**SMALL_PHONE).open("#play?seed=1"), LESSONS[0]
    tab.click("Menu", "How to play", "Learn to win, in short lessons")
    tab.expect_cells(lesson.cells)
    expect(tab.page.locator("#lesson-goal")).to_be_in_viewport(ratio=1)
    tab.slide("D")
    expect(news(tab)).to_contain_text("Down pulls the 64 out of its corner.")
    expect(tab.button("Try again")).to_be_in_viewport(ratio=1)
    assert tab.axe() == []
    slipped = tab.cells()
    tab.slide("U")
    assert tab.cells() == slipped
    tab.click("Take it back")
    tab.expect_cells(lesson.cells)
    tab.slide("D")
    tab.reload().expect_cells(lesson.cells)
    tab.click("Redo")
    expect(news(tab)).to_contain_text("Down pulls the 64 out of its corner.")
    tab.click("Hint")
    tab.expect_cells(lesson.cells)
    expect(tab.page.locator("#pointer")).to_be_visible()
    tab.slide("UD")
    tab.click("Try again")
    tab.expect_cells(lesson.cells)
    assert tab.number("Moves") == 0


def test_passing_is_remembered_and_a_lesson_is_no_game_of_the_players(tab):
    tab.open().slide("LD")
    own = tab.cells()
    tab.open("#learn?lesson=finish").expect_cells(BY_NAME["finish"].cells)
    pass_lesson(tab, BY_NAME["finish"])
    tab.click("Next lesson")
    tab.expect_cells(LESSONS[0].cells)
    pass_lesson(tab, LESSONS[0])
    tab.reload()
    expect(tab.page.locator("#lesson-list .passed")).to_have_count(2)
    tab.click("Back to my game")
    tab.expect_cells(own)
    assert tab.number("Best") < 100
    tab.open("#learn").expect_cells(LESSONS[1].cells)
    tab.click("Hint")
    expect(tab.page.locator("#advice-note")).to_contain_text("top row")
    tab.click("Menu", "Past games")
    expect(tab.text("1 game. Choose one")).to_be_visible()


def test_an_unknown_lesson_names_the_known_ones(tab):
    tab.open("#learn?lesson=<b>")
    expect(tab.alert).to_contain_text("the lessons are corner, row, chain")


def test_an_endgame_has_the_chances_on_even_for_a_learner(new_tab):
    tab = new_tab(**SMALL_PHONE).open("#learn")
    tab.click("The way to 8192")
    tab.expect_cells(BY_NAME["8192"].cells)
    for letter in "LU":
        expect(tab.page.locator("#pointer")).to_be_visible()
        expect(tab.page.locator("#advice-moves")).to_be_in_viewport(ratio=0.99)
        tab.slide(letter)
    assert tab.number("Moves") == 2 and tab.axe() == []
    tab.click("The corner")
    tab.expect_cells(LESSONS[0].cells)
    expect(tab.page.locator("#advice")).to_be_hidden()
