from py2048.saves.daily import remember_day, solved_days, streak_of
from saving import MemoryStorage


def test_spellings_of_one_date_in_an_old_save_are_one_day():
    store = MemoryStorage().games().store
    store.save("days", {"days": {"2026-12-25": 9, "20261225": 8, "2026-W52-5": 10}})
    assert solved_days(store)["days"] == {"2026-12-25": 8}


def test_a_streak_counts_days_solved_on_the_day_and_waits_for_today():
    store = MemoryStorage().games().store
    for day in ("2026-12-29", "2026-12-31", "2027-01-01"):
        remember_day(store, day, 9, day)
    for day in ("2026-12-30", "2026-12-31"):
        remember_day(store, day, 8, "2027-01-01")
    assert [streak_of(store, f"2027-01-0{day}") for day in (1, 2, 3)] == [2, 2, 0]
