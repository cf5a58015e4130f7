"""Perfect play in the page."""

from playwright.sync_api import expect

from browsing import SMALL_PHONE
from coach_cases import as_expert
from py2048 import hint, play, review
from py2048.game.grid import LETTERS
from py2048.game.words import percent

GRID = [[32, 8, 4], [2, 0, 2]]
ADDRESS = "#play?size=2x3&seed=1&grid=32,8,4,2,0,2"


def test_an_estimate_comes_first_and_the_exact_chances_follow(new_tab):
    tab, held = as_expert(new_tab(**SMALL_PHONE)).open(ADDRESS), []
    assert not any("perfect" in url for url in tab.requests)
    tab.page.context.route("**/perfect.kernel*", lambda route: held.append(route))
    tab.click("Hint")
    expect(tab.page.locator("#advice-note")).to_contain_text("estimate")
    expect(tab.page.locator("#pointer")).to_be_visible()
    while not held:
        tab.page.wait_for_timeout(20)
    held[0].continue_()
    expected = hint(GRID)
    expect(tab.page.locator("#advice-goal")).to_have_text("Exact chance of 64")
    expect(tab.page.locator("#advice-moves .best")).to_contain_text(percent(expected.chance))
    expect(tab.page.locator("#pointer")).to_have_attribute("data-move", LETTERS[expected.best])
    assert tab.axe() == []
    tab.page.get_by_role("switch", name="Expert view").uncheck()
    expect(tab.page.locator("#advice-note")).to_contain_text("exact chance of 64")
    tab.click("Autoplay")
    expect(tab.text("This is perfect play.")).to_be_visible()


def test_without_the_memory_the_estimates_stay(tab):
    def starve(route):
        source = route.fetch().text()
        full = (
            "if (new WebAssembly.Instance(module).exports.memory.buffer.byteLength > 1e8) throw 0;"
        )
        route.fulfill(
            body=source.replace("({ exports } =", f"{full} ({{ exports }} ="),
            content_type="text/javascript",
        )

    tab.page.context.route("**/kernel.js*", starve)
    tab.open(ADDRESS).click("Hint")
    expect(tab.page.locator("#advice-note")).to_contain_text("estimate. There is not enough memory")
    expect(tab.page.locator("#pointer")).to_be_visible()


def test_a_review_is_exact_and_its_mistakes_can_be_retried(tab):
    game = play("greedy", 1, size="2x3")
    found = review(game)
    as_expert(tab).open(game.transcript().address()).click("Review")
    expect(tab.page.locator("#review-note")).to_have_text(found.note)
    tab.click("Retry my mistakes")
    title = tab.page.locator("#verdict-title")
    expect(title).to_contain_text("Retry 1 of")
    tab.reload()
    expect(title).to_contain_text("Retry 1 of")
    number = int(title.text_content().split()[-1])
    tab.slide(LETTERS[next(each.best for each in found.mistakes if each.move == number)])
    expect(title).to_contain_text("is best")
    expect(tab.page.locator("#verdict-text")).to_contain_text("Exact chance of 64")
