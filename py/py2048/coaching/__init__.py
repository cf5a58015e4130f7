"""Hints and reviews for the page, from the coach bot or, where it cannot help, a simpler search."""
