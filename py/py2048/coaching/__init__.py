"""Hints and reviews, from the coach bot or, where it cannot help, a simpler search."""
