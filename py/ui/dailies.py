"""What the daily game and the daily puzzle both say about days."""

import time

from py2048.game.days import latest_day
from py2048.game.words import count
from py2048.saves.daily import pending_streak
from py2048.saves.games import SavedGames
from ui.dom import today


def has_begun(day: str) -> bool:
    """Whether a day has begun anywhere, since a friend's link may come from a later time zone."""
    return day <= latest_day(time.time())


def title_of(noun: str, day: str) -> str:
    """The heading for the "game" or the "puzzle" of a day."""
    return f"Today's {noun}" if day == today() else f"{noun[0].upper()}{noun[1:]} of {day}"


def streak_sentence(saved: SavedGames) -> str:
    days, waiting = pending_streak(saved, today())
    if waiting is None or not days:
        return f"Streak: {count(days, 'day')}."
    noun = "puzzle" if waiting.target else "game"
    return f"Streak: {count(days, 'day')}, if you finish yesterday's {noun}."
