"""Short fingerprints, which name the pages of a save and reveal a damaged link."""

from hashlib import sha256


def digest(text: str, length: int) -> str:
    """The first `length` hex digits of the text's SHA-256."""
    return sha256(text.encode()).digest().hex()[:length]
