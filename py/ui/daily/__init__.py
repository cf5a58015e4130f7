"""The daily game: one seed for everyone, and one attempt."""

from ui.daily.view import DailyView

create = DailyView
