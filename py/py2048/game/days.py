"""Calendar days, written as 2026-12-25."""

from datetime import date


def seed_of(day: str) -> int:
    """The seed of a day's game and puzzle: 20261225 for 2026-12-25."""
    return int(day.replace("-", ""))


def number_of(day: str) -> int:
    """The number of days since 0001-01-01, which was a Monday."""
    return date(int(day[:4]), int(day[5:7]), int(day[8:])).toordinal() - 1


def day_at(number: int) -> str:
    """The date that is this many days after 0001-01-01."""
    return date.fromordinal(number + 1).isoformat()


def day_before(day: str) -> str:
    return day_at(number_of(day) - 1)


def latest_day(seconds: float) -> str:
    """The date in the first time zone, 14 hours ahead of UTC, at a time since 1970."""
    return day_at(number_of("1970-01-01") + int(seconds + 14 * 3600) // 86400)


def read_day(text: str) -> str:
    """The one spelling of a date given as 2026-12-25, 2026-1-5, 20261225 or 2026-W52-5.

    MicroPython's `date.fromisoformat` reads only the first of those.
    """
    parts = text.split("-")
    plain = "".join([f"0{part}" if len(parts) == 3 and len(part) == 1 else part for part in parts])
    year, _, week = "".join(parts).partition("W")
    try:
        if len(plain) == 8 and plain.isdigit():
            return day_at(number_of(f"{plain[:4]}-{plain[4:6]}-{plain[6:]}"))
        if len(year) == 4 and len(week) in (2, 3) and week[2:] in "1234567":
            fourth = number_of(year + "-01-04")  # The 4th of January is always in week 1.
            monday = fourth - fourth % 7 + 7 * (int(week[:2]) - 1)
            if day_at(monday + 3).startswith(year):
                return day_at(monday + int(week[2:] or 1) - 1)
    except ValueError:
        pass
    raise ValueError(f"“{text[:20]}” is not a date such as 2026-12-25.")


def streak(days: set[str], today: str) -> int:
    """How many of `days` run up to today without a gap. If today is not one, up to yesterday."""
    last = number_of(today) if today in days else number_of(today) - 1
    length = 0
    while day_at(last - length) in days:
        length += 1
    return length
