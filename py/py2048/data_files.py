"""The package's files that are not Python, such as the coach's table."""

from collections.abc import Callable
from pathlib import Path


def _from_disk(name: str) -> bytes:
    return (Path(__file__).parent / name).read_bytes()


# A worker starts with the Python files alone, and points this at the site instead.
source: Callable[[str], bytes] = _from_disk


def read(name: str) -> bytes:
    """The bytes of a file, named by its path within the package."""
    return source(name)
