"""The browser's localStorage, as the `Storage` that saves/store.py expects."""

import json

from pyscript import window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PREFIX = "py2048:"

_attempt = window.py2048.attempt


def _call(path: str, *arguments: object) -> "Any":
    result = _attempt(path, *arguments)
    if result is False:
        raise OSError(path)
    return result


# A tab keeps this item of sessionStorage while a review is open, so that a reload can reopen it.
OPEN_REVIEW = "py2048 review"
OPEN_CHANCES = "py2048:chances"  # In sessionStorage, this has the game whose chances are on.


class BrowserStorage:
    def get(self, key: str) -> "str | None":
        text: str | None = _call("localStorage.getItem", PREFIX + key)
        return text

    def put(self, key: str, text: str) -> None:
        _call("localStorage.setItem", PREFIX + key, text)

    def remove(self, key: str) -> None:
        _call("localStorage.removeItem", PREFIX + key)

    def names(self) -> list[str]:
        keys = json.loads(window.JSON.stringify(window.Object.keys(_call("localStorage.valueOf"))))
        return [key[len(PREFIX) :] for key in keys if key.startswith(PREFIX)]
