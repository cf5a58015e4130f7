"""Hints, autoplay and review."""

from ui.coach.coach import Coach

create = Coach
