import re

import pytest
from playwright.sync_api import expect

from browsing import PHONE
from py2048.game.game import Game
from py2048.game.modes import DAILY
from py2048.game.rules import CLASSIC
from py2048.saves.daily import remember_day
from saving import MemoryStorage, exported, play_on

NOON = 1804248000_000  # This is noon on 2027-03-05, in UTC.
DAY = 86_400_000


def today_tab(tab):
    return tab.page.get_by_role("button", name=re.compile("^Today:"))


def daily(storage, days_ago, moves=9999, late=0):
    """Save a daily game, finished unless `moves` is small, and return its score."""
    label = f"2027-03-{5 - days_ago:02d}"
    game = play_on(Game(DAILY, CLASSIC, int(label.replace("-", ""))), moves)
    game.id, game.label = f"daily-{label}", label
    storage.games().save(game)
    game.saved = NOON + (late - days_ago) * DAY
    storage.games().amend(game)
    return game.position.score


@pytest.fixture
def tab(new_tab):
    tab = new_tab(**PHONE, timezone_id="UTC")
    tab.page.clock.set_fixed_time(NOON / 1000)
    return tab


def test_the_first_screen_leads_to_both_dailies_and_keeps_solve_in_sight(tab):
    tab.open()
    expect(tab.button("Solve")).to_be_in_viewport(ratio=1)
    expect(today_tab(tab)).to_be_in_viewport(ratio=1)
    for name, heading in (("Daily game", "Today's game"), ("Daily puzzle", "Today's puzzle")):
        today_tab(tab).click()
        expect(tab.text("Streak: 0 days. The next ones open in 12 h 0 min.")).to_be_visible()
        assert tab.axe() == []
        tab.page.get_by_role("dialog").get_by_role("button", name=name).click()
        expect(tab.page.get_by_role("heading", name=heading)).to_be_visible()
    tab.click("Menu")
    tab.unfold("More ways to play")
    expect(tab.button("Lab")).to_be_visible()


def test_a_finished_game_is_compared_and_counts_for_the_streak(tab):
    storage = MemoryStorage()
    scores = [daily(storage, 1), daily(storage, 3, late=1)]
    daily(storage, 4, moves=5)
    remember_day(storage.games().store, "2027-03-03", 9, "2027-03-03")
    tab.open().import_file(exported(storage.past()).encode())
    before = "Today: 2 day streak, game not done, puzzle not done"
    expect(today_tab(tab)).to_have_accessible_name(before)

    tab.open("#daily?beat=10")
    expect(tab.page.get_by_role("heading", name="Today's game: beat 10")).to_be_visible()
    while not tab.text("Game over").is_visible():
        tab.slide("LRLRUD" * 5)
    score = tab.number("Score")
    rows = tab.page.get_by_role("list", name="How your score compares").get_by_role("listitem")
    expected = [
        f"This game {score:,}",
        f"Your past best {max(scores):,}",
        f"Your past average {round(sum(scores) / 2):,}",
    ]
    for _ in range(2):
        expect(rows).to_have_text(expected)
        expect(tab.text("Streak: 3 days. The next game opens in 12 h 0 min.")).to_be_visible()
        expect(tab.text(f"You won, by {score:,} to 10.")).to_be_visible()
        assert tab.axe() == []
        tab.reload()
    after = "Today: 3 day streak, game done, puzzle not done"
    expect(today_tab(tab.open())).to_have_accessible_name(after)
    tab.page.clock.set_fixed_time((NOON + 2 * DAY) / 1000)
    today_tab(tab).click()
    expect(tab.text("Streak: 0 days")).to_be_visible()


def test_a_game_begun_on_its_day_keeps_the_streak_across_midnight(tab):
    storage = MemoryStorage()
    daily(storage, 1)
    tab.open().import_file(exported(storage.past()).encode())
    expect(tab.text("Imported 1 game")).to_be_visible()
    tab.open("#daily")
    expect(tab.page.get_by_role("heading", name="Today's game")).to_be_visible()
    tab.slide("LURD")
    tab.page.clock.set_fixed_time((NOON + DAY) / 1000)
    tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(tab.page.get_by_role("heading", name="Game of 2027-03-05")).to_be_visible()
    expect(tab.text("Streak: 1 day, if you finish yesterday's game.")).to_be_visible()
    today_tab(tab.open()).click()
    tab.page.get_by_role("button", name="Yesterday's game").click()
    while not tab.text("Game over").is_visible():
        tab.slide("LRLRUD" * 5)
    expect(tab.text("Streak: 2 days. Today's game is open.")).to_be_visible()
