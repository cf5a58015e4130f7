"""Saved text by key, over a storage that may be full, blocked, damaged or from a newer release.

Whatever goes wrong, reads and writes go on working in memory, and nothing stored is lost.
"""

import json

from py2048.game.digest import digest
from py2048.saves.keys import kind_of
from py2048.saves.records import checked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Protocol, TypeVar

    T = TypeVar("T")

    class Storage(Protocol):
        """Text by key. Any of these methods may raise an exception."""

        def get(self, key: str) -> str | None: ...
        def put(self, key: str, text: str) -> None: ...
        def remove(self, key: str) -> None: ...
        def names(self) -> list[str]: ...


VERSION = 1

DAMAGED = "Some saved data was damaged. It is kept aside, and Export in the menu includes it."
NEWER = "Your save is from a newer version and is left untouched. This game will not be saved."

# A page is written before its game, and a game before the records that name it.
_WRITING_ORDER = {"damaged": 0, "page": 1, "game": 2}


class NewerError(Exception):
    """The record was written in a format that this release does not know."""


# What reading a damaged record can raise. RuntimeError comes from JSON that is nested too deeply.
DAMAGE = (ValueError, KeyError, TypeError, AttributeError, RuntimeError)
UNREADABLE = DAMAGE + (NewerError,)


def text_of(record: "dict[str, Any]") -> str:
    """A record as it is stored: JSON, with the format's version."""
    return json.dumps(dict(record, version=VERSION), separators=(",", ":"))


def parse(text: str) -> "dict[str, Any]":
    """Read a record's JSON and check its version."""
    record: dict[str, Any] = json.loads(text)
    if record["version"] > VERSION:
        raise NewerError
    if record["version"] != VERSION:
        raise ValueError("version")
    return record


class Store:
    """Reads and writes records. `notify` is given any notice that the player should see."""

    def __init__(self, storage: "Storage", notify: "Callable[[str], None]") -> None:
        self._storage = storage
        self._notify = notify
        self._told: set[str] = set()
        self._unsaved: dict[str, str] = {}
        self.frozen = False  # Once a newer release's record is met, nothing is written.
        # This is called when saving stops working, and when it works again.
        self.on_saving: Callable[[bool], object] = lambda saving: None
        self._was_saving = True

    @property
    def saving(self) -> bool:
        """Whether everything written has reached the storage."""
        return not self._unsaved

    def read(self, key: str) -> "str | None":
        if key in self._unsaved:
            return self._unsaved[key]
        try:
            return self._storage.get(key)
        except Exception:
            return None

    def write(self, key: str, text: str) -> None:
        """Store the text, and with it anything that could not be stored earlier."""
        self._unsaved[key] = text
        self.flush()

    def flush(self) -> None:
        """Try again to store what is held only in memory."""
        try:
            for name in sorted(self._unsaved, key=lambda k: _WRITING_ORDER.get(kind_of(k), 3)):
                if not self.frozen:
                    self._storage.put(name, self._unsaved[name])
                    del self._unsaved[name]
        except Exception:
            pass
        if self.saving != self._was_saving:
            self._was_saving = self.saving
            self.on_saving(self.saving)

    def remove(self, key: str) -> None:
        self._unsaved.pop(key, None)
        try:
            if not self.frozen:
                self._storage.remove(key)
        except Exception:
            pass  # Blocked storage holds nothing to remove.
        self.flush()

    def names(self, prefix: str = "") -> list[str]:
        """The keys that start with `prefix`, in order."""
        try:
            stored = self._storage.names()
        except Exception:
            stored = []
        return sorted([key for key in set(stored + list(self._unsaved)) if key.startswith(prefix)])

    def load(self, key: str, reader: "Callable[[dict[str, Any]], T]") -> "T | None":
        """Read a record. None if it is missing, from a newer release, or damaged and put aside."""
        text = self.read(key)
        if text is None:
            return None
        try:
            return reader(checked(kind_of(key), parse(text)))
        except NewerError:
            self.frozen = True
            self.tell(NEWER)
        except DAMAGE:
            self.put_aside(key, text)
            self.tell(DAMAGED)
        return None

    def put_aside(self, key: str, text: str) -> None:
        """Move a damaged record to a key of its own, where Export finds it."""
        self.write(f"damaged:{key}:{digest(text, 8)}", text)
        if self.saving:
            self.remove(key)

    def settings(self) -> "dict[str, Any]":
        return self.load("settings", dict) or checked("settings", {})

    def chosen_settings(self) -> "dict[str, Any]":
        """The settings that are stored. Any other has never been chosen."""
        return parse(self.read("settings") or "") if self.load("settings", dict) else {}

    def change_settings(self, changes: "dict[str, Any]") -> None:
        self.save("settings", dict(self.chosen_settings(), **changes))

    def save(self, key: str, record: "dict[str, Any]") -> str:
        """Write a record. Returns its text."""
        text = text_of(record)
        self.write(key, text)
        return text

    def tell(self, notice: str) -> None:
        """Give the player a notice, unless this tab has already given it."""
        if notice not in self._told:
            self._told.add(notice)
            self._notify(notice)
