from playwright.sync_api import expect

from browsing import grid, reference
from py2048.game.links import replay_address


def test_a_link_never_destroys_the_players_game_and_both_survive_a_reload(tab):
    tab.open().slide("LURD")
    own = tab.cells()
    assert tab.reload().cells() == own
    tab.open("#play?seed=42").expect_cells(reference(42, "").cells)
    tab.slide("LDR")
    linked = list(reference(42, "LDR").cells)
    assert tab.reload().cells() == linked
    assert tab.open("#play?seed=42").cells() == linked
    tab.click("Back to my game")
    assert tab.cells() == own == tab.reload().cells()
    tab.page.go_back()
    tab.expect_cells(linked)


def test_a_link_opened_afresh_starts_at_its_beginning(new_tab):
    first = new_tab().open("#play?seed=42")
    first.slide("LDR")
    assert new_tab(beside=first).open("#play?seed=42").cells() == list(reference(42, "").cells)
    assert first.reload().cells() == list(reference(42, "LDR").cells)


def test_a_percent_encoded_link_opens(tab):
    assert tab.open("#play?grid=" + "%2C%20".join("248000000")).cells() == [2, 4, 8] + [0] * 6


def test_a_bad_link_gets_a_message_and_changes_nothing(tab):
    tab.open("#play?seed=1").slide("LDR")
    cells, saved = tab.cells(), tab.storage()
    for address, cause in (
        (replay_address(4, 1, None, "LDRD")[:-3], "damaged or cut short"),
        (replay_address(4, None, (2,) + (0,) * 15, "RR"), "move 2 in it changes nothing"),
        ("#replay?seed=1&moves=" + "A" * 500_000, "too long"),
        (grid(["<img src=x>"] + [0] * 15), "<img src=x>"),
        ("#play?seed=%zz", "seed must be"),
    ):
        tab.page.evaluate("address => { location.hash = address }", address)
        expect(tab.alert).to_contain_text(cause)
        tab.expect_cells(cells)
        assert tab.storage() == saved and tab.page.url.endswith("#play?seed=1")
        tab.click("Dismiss")
        expect(tab.alert).to_have_count(0)


def test_a_bad_link_on_a_first_visit_leaves_a_playable_game(tab):
    tab.open("#nowhere")
    expect(tab.alert).to_contain_text("no such view")
    tab.slide("LURD")
    assert sum(tab.cells()) > 8
    tab.open("#play?seed=1")
    expect(tab.alert).to_have_count(0)


def test_a_view_whose_code_cannot_be_fetched_says_so_and_can_be_tried_again(tab):
    tab.page.route("**/py/ui/edit.json*", lambda route: route.abort(), times=1)
    tab.open("#edit")
    expect(tab.alert).to_contain_text("edit.json did not load")
    tab.complaints.clear()
    tab.open("#edit")
    expect(tab.button("Clear all")).to_be_visible()


def test_a_challenge_opened_again_goes_on_with_the_attempt_under_way(new_tab):
    first = new_tab().open("#play?seed=42&beat=500")
    first.slide("LDR")
    for address, moves in (("#play?seed=42&beat=500", "LDR"), ("#play?seed=42&beat=50", "")):
        new_tab(beside=first).open(address).expect_cells(reference(42, moves).cells)
