"""Wording that the page and its workers share."""


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def marked(mark: str) -> str:
    """A move's mark, to follow "was" or "is"."""
    return f"a {mark}" if mark in ("mistake", "blunder") else mark
