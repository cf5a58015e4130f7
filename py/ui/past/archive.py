"""The browser's IndexedDB, as the `Archive` that saves/past.py expects."""

import json

from pyscript import js_import, window

from ui.dom import RELEASE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class BrowserArchive:
    def __init__(self) -> None:
        self.opened = False
        self._glue: Any = None

    async def get(self, keys: list[str]) -> dict[str, str]:
        return {key: text for key, text in zip(keys, await self._call("get", keys)) if text}

    async def scan(self, prefix: str, after: str, count: int) -> list[list[str]]:
        entries: list[list[str]] = await self._call("scan", prefix, after, count)
        return entries

    async def change(self, put: dict[str, str], remove: list[str]) -> None:
        await self._call("change", put, remove)

    async def _call(self, name: str, *arguments: object) -> "Any":
        try:
            if self._glue is None:
                address = window.URL.new(f"static/archive.js{RELEASE}", window.location.href).href
                (self._glue,) = await js_import(address)
            text = await self._glue.call(name, json.dumps(arguments))
        except Exception as error:
            raise OSError(str(error)) from None
        self.opened = True
        return json.loads(text)
