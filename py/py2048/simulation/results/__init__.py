"""Counting finished games, and the reports on them."""
