"""Text going in and out of the page: files and the clipboard."""

import asyncio

from pyscript import document, window
from pyscript.ffi import to_js

from ui import messages
from ui.dom import by_id

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Receiver = Callable[[str], None]


def choose(limit: int, on_text: "Receiver", on_error: "Receiver") -> None:
    """Ask the visitor for a text file of at most `limit` bytes."""
    picker = by_id("file")
    picker.value = ""
    picker.onchange = lambda _: read(picker.files.item(0), limit, on_text, on_error)
    picker.click()


def read(file: "Any", limit: int, on_text: "Receiver", on_error: "Receiver") -> None:
    async def decode() -> None:
        decoder = window.TextDecoder.new("utf-8", to_js({"fatal": True}))
        try:
            text = await file.arrayBuffer().then(decoder.decode.bind(decoder))
        except Exception:
            text = None
        if text is None or "\0" in text:  # a NUL would cut the text short on its way back out
            on_error(f"{file.name} is not UTF-8 text. Save it as UTF-8 and open it again.")
        else:
            on_text(text)

    if file is None:
        return
    if file.slice(limit, limit + 1).size:  # a size past 32 bits would reach Python cut short
        on_error(f"{file.name} is too large: the limit is {limit // 1_000_000} MB.")
    else:
        asyncio.create_task(decode())


def download(name: str, text: str) -> None:
    link = document.createElement("a")
    link.href = address = window.URL.createObjectURL(window.Blob.new(to_js([text])))
    link.download = name
    link.click()
    window.setTimeout(lambda: window.URL.revokeObjectURL(address), 60_000)


def copy(text: str, done: str) -> None:
    """Put text on the clipboard and say `done`; where that is not allowed, show it to copy."""

    async def write() -> None:
        try:
            await window.navigator.clipboard.writeText(text)
        except Exception:
            window.prompt("Copy this:", text)
        else:
            messages.toast(done)

    asyncio.create_task(write())


def copy_link(address: str) -> None:
    copy(window.location.href.partition("#")[0] + address, "Link copied")
