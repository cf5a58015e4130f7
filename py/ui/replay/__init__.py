"""Stepping through a replay or a solver's answer."""

from ui.replay.view import ReplayView

create = ReplayView
