"""What a worker can be asked.

A job is a generator function in a module of this package, named "module.function" by the page.
It takes JSON values as keyword arguments and yields dicts of ready-to-show JSON values. It can be
stopped at any yield, so it yields often, `None` when it has nothing to say.
"""

from collections.abc import Iterator
from typing import Any

Updates = Iterator[dict[str, Any] | None]


class JobError(Exception):
    """A failure to show to the visitor as it stands, with the line of their text at fault."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line
