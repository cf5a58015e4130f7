from playwright.sync_api import expect

from browsing import reference
from py2048.game.game import Game
from py2048.game.links import replay_address
from py2048.game.modes import OWN
from py2048.game.rules import rules_of
from saving import play_on


def test_a_game_is_shared_as_a_link_that_replays_exactly(new_tab):
    player = new_tab().open()
    start = player.cells()
    player.slide("LURD" * 10)
    end, score = player.cells(), player.number("Score")
    player.click("Menu", "Copy link")
    friend = new_tab().open(player.clipboard().removeprefix(player.site))
    friend.expect_cells(start)
    friend.slide("D")
    assert (friend.cells(), friend.number("Score"), friend.number("Best")) == (end, score, 0)

    player.click("Menu", "Replay this game")
    player.page.get_by_role("slider", name="Move").press("Home")
    assert player.cells() == start
    player.click("Back to my game")
    assert player.cells() == end


def test_a_long_replay_scrubs_resumes_and_can_be_played_on(tab):
    moves = play_on(Game(OWN, rules_of(6), 42), 1200).timeline.letters()
    tab.open(replay_address(6, 42, None, moves))
    expect(tab.text("Move 0 of 1,200")).to_be_visible()
    for cursor in (1200, 511, 700):
        tab.page.get_by_role("slider", name="Move").fill(str(cursor))
        assert tab.cells() == list(reference(42, moves[:cursor], size=6).cells)
    tab.reload()
    expect(tab.text("Move 700 of 1,200")).to_be_visible()
    tab.click("Play from here")
    tab.slide("UR")
    assert tab.cells() == list(reference(42, moves[:700] + "UR", size=6).cells)
    assert tab.number("Best") == 0


def test_a_replay_that_undo_brings_back_has_its_whole_address(tab):
    address = replay_address(4, 42, None, "LURD")
    tab.open(address).click("Step forward", "New game", "Undo")
    expect(tab.text("Move 1 of 4")).to_be_visible()
    assert tab.page.url == tab.site + address
    tab.reload()
    expect(tab.text("Move 1 of 4")).to_be_visible()


def test_there_is_no_playing_on_from_a_lost_position(tab):
    tab.open(
        replay_address(3, 1, None, play_on(Game(OWN, rules_of(3), 1), 1000).timeline.letters())
    )
    expect(tab.button("Step forward")).to_be_enabled()
    tab.slide("D")
    expect(tab.button("Play from here")).to_be_disabled()
    tab.slide("L")
    expect(tab.button("Play from here")).to_be_enabled()
