"""Hints, autoplay, review and practice."""

from ui.coach.coach import Coach

create = Coach
