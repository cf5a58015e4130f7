import pytest
from playwright.sync_api import expect

import py2048
from coach_cases import as_expert
from py2048.coaching.advice.hints import UNKNOWN
from py2048.coaching.advice.review import GAP
from py2048.game.rules import CLASSIC
from py2048.game.transcript import Transcript

EARLY = [4, 2] + [0] * 14
LATE = [2048, 4096, 8192, 16384, 1024, 512, 32, 8, 2, 4, 8, 0, 0, 2, 0, 0]


@pytest.fixture
def new_tab(new_tab):
    return lambda **options: as_expert(new_tab(**options))


def hint_on(tab, cells):
    tab.open("#play?grid=" + ",".join(map(str, cells)))
    tab.click("Hint")


def test_only_an_endgame_needs_its_table_and_gets_the_native_advice(tab):
    tab.page.context.route("**/endgame.table*", lambda route: route.abort())
    hint_on(tab, EARLY)
    expect(tab.page.locator("#pointer")).to_be_visible()

    hint_on(tab, LATE)
    expect(tab.alert).to_contain_text("did not load. Check your connection")
    tab.page.context.unroute("**/endgame.table*")
    tab.click("Try again")
    expect(tab.page.locator("#pointer")).to_be_visible()
    native = py2048.hint([LATE[at : at + 4] for at in range(0, 16, 4)])
    expect(tab.page.locator("#advice")).to_contain_text(f"{native.chance:.0%}")
    tab.complaints.clear()


def test_a_move_that_breaks_the_order_has_no_chance_and_leaves_a_gap_in_the_chart(tab):
    hint_on(tab, LATE)
    expect(tab.page.locator("#advice-moves li", has_text="down")).to_contain_text(UNKNOWN)
    tab.open(Transcript(CLASSIC, 1, tuple(LATE), "LDR").address()).click("Review")
    expect(tab.page.locator("#review-note")).to_contain_text(GAP)
    line = tab.page.locator("#review polyline")
    expect(line).to_have_count(1)
    assert [point.split(",")[0] for point in line.get_attribute("points").split()] == ["0", "0.5"]
