"""Parts of the page that load when first used: each is a folder of ui/ with a `create(app)`.

A part's markup.html is a list of <template data-into="ID"> whose contents are appended to those
elements, and its style.css, if any, is added to the page.
"""

import asyncio
import json
import os
import sys

from pyscript import document, window

from py2048.game.links import Link
from ui import messages
from ui.dom import RELEASE, by_id

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ui.app import App


class View:
    """A part that an address opens."""

    def __init__(self, app: "App") -> None:
        self.app = app

    def open(self, link: Link) -> None:
        """Start from an address for which no game is saved yet."""

    def enter(self) -> None:
        """The view is shown, with its saved game on the board."""

    def leave(self) -> None:
        """Something else is about to be shown."""

    def steer(self, direction: int) -> None:
        """An arrow key or a swipe."""
        self.app.play.move(direction)


class Parts:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._loaded: dict[str, Any] = {}
        self._waiting: dict[str, list[Callable[[Any], object]]] = {}

    def use(self, name: str, then: "Callable[[Any], object]") -> None:
        """Call `then` with the part, once it has loaded, or with None if it could not."""
        if name not in self._loaded and f"ui.{name}" in sys.modules:
            self._create(name)
        if name in self._loaded:
            then(self._loaded[name])
        elif name in self._waiting:
            self._waiting[name].append(then)
        else:
            self._waiting[name] = [then]
            asyncio.create_task(self._load(name))

    def _create(self, name: str) -> None:
        self._loaded[name] = __import__(f"ui.{name}", None, None, ["create"]).create(self._app)

    async def _load(self, name: str) -> None:
        try:
            response = await window.fetch(f"py/ui/{name}.json{RELEASE}")
            bundle = json.loads(await response.text())
        except Exception:
            messages.alert(f"py/ui/{name}.json did not load. Check your connection and try again.")
        else:
            if bundle["release"] == RELEASE:
                _install(bundle["files"])
                self._create(name)
            else:
                messages.alert("A new version of the page is out. Reload to go on.")
        for then in self._waiting.pop(name):
            then(self._loaded.get(name))


def _install(files: dict[str, str]) -> None:
    for path, text in files.items():
        if path.endswith(".css"):
            style = document.createElement("style")
            style.textContent = text
            document.head.append(style)
        elif path.endswith(".html"):
            holder = document.createElement("div")
            holder.innerHTML = text
            for template in holder.querySelectorAll("template"):
                by_id(template.dataset.into).append(template.content)
        else:
            try:
                os.mkdir(path.rpartition("/")[0])
            except OSError:
                pass
            with open(path, "w") as file:
                file.write(text)
