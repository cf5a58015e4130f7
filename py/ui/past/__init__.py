"""Older games: the archive, Past games, Statistics, and export and import."""

from ui.past.part import Past

create = Past
