from py2048.game.days import day_at, latest_day, number_of, read_day
from saving import message_of


def test_every_spelling_of_a_date_gives_the_same_day():
    for text in ("2027-01-03", "2027-1-3", "20270103", "2026-W53-7", "2026W537"):
        assert read_day(text) == "2027-01-03", text
    assert read_day("2026-W52") == "2026-12-21"


def test_what_is_no_date_is_refused():
    for text in ("", "2027-02-29", "2027-13-01", "0000-01-01", "2027-W53-1", "2026-W01-8", "today"):
        assert "not a date" in message_of(ValueError, read_day, text), text


def test_days_are_numbered_from_a_monday():
    assert number_of("2026-12-25") % 7 == 4
    assert day_at(number_of("2028-02-28") + 2) == "2028-03-01"


def test_a_day_has_begun_once_it_has_in_the_first_time_zone():
    ten_in_utc = 1804240800  # This is on 2027-03-05.
    assert [latest_day(ten_in_utc + step) for step in (-1, 0)] == ["2027-03-05", "2027-03-06"]
