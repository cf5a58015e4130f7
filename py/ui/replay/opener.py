"""The dialog that takes a replay, pasted or as a file. The board changes only once it is sound."""

import asyncio
import json

from pyscript import window

from py2048.game.game import Game
from py2048.game.replays import MAX_BYTES, decode_replay, scan_replay, why_too_large
from py2048.game.transcript import ReplayError, transcript_of
from ui import files, messages
from ui.dom import Panel, by_id, close_dialogs, on, show_dialog
from ui.replay.loader import Loader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ui.router import Router

_START = 1000  # This much is looked at of a file or a text that is too large.


class Opener:
    def __init__(self, router: "Router") -> None:
        self._router = router
        self._dialog, self._box = by_id("opener"), by_id("opener-text")
        self._panel = Panel()
        self._loader = Loader(self._show_progress, self._show_game, self._refuse)
        self._damage = ""  # What is wrong after the moves that are being checked, if anything.
        on(self._dialog, "close", lambda _: None if self._dialog.open else self._say(""))
        on(self._dialog, "dragover", lambda event: event.preventDefault())
        on(self._dialog, "drop", self._drop)
        on(self._box, "input", lambda _: self._say(""))
        on(self._box, "keydown", self._key)

    def ask(self) -> None:
        self._say("")
        if not self._dialog.open:
            show_dialog("opener")
        self._box.select()
        self._box.focus()

    def choose_file(self) -> None:
        files.choose_file(MAX_BYTES, self.open_file, self._say)

    def open_file(self, file: "Any") -> None:
        async def read() -> None:
            try:
                wanted = MAX_BYTES if file.size <= MAX_BYTES else _START
                numbers = window.Uint8Array.new(await file.slice(0, wanted).arrayBuffer())
            except Exception:
                self._refuse(f"{file.name} could not be read")
                return
            # The bytes cross into Python as one text, since one at a time is slow.
            text = decode_replay(bytes(json.loads(f"[{numbers.join()}]")))
            if file.size > MAX_BYTES:
                self._refuse(why_too_large(text))
            else:
                self.open_text(text)

        self.ask()
        asyncio.create_task(read())

    def open_pasted(self) -> None:
        if self._box.textLength > MAX_BYTES:
            self._refuse(why_too_large(self._box.value[:_START]))
        else:
            self._open(self._box.value)

    def open_text(self, text: str) -> None:
        """Open text that came some other way than through the box."""
        self._box.value = ""
        self.ask()
        self._open(text)

    def _open(self, text: str) -> None:
        self._say("")
        try:
            transcript, self._damage = scan_replay(text)
        except ReplayError as error:
            self._refuse(str(error))
        else:
            self._loader.start(transcript)

    def _show_progress(self, share: float) -> None:
        self._render("", share)

    def _show_game(self, game: Game) -> None:
        if self._damage:
            self._refuse(self._damage)
            return
        close_dialogs()
        self._box.value = ""
        self._router.open_game(game, transcript_of(game).address())
        by_id("cells").focus()
        messages.announce("Replay opened. The arrow keys step through it.")

    def _refuse(self, reason: str) -> None:
        self._say(f"That replay cannot be opened: {reason}.")

    def _say(self, problem: str) -> None:
        """Stop whatever is being opened, and show a problem or clear it."""
        self._loader.stop()
        self._render(problem, 0)

    def _render(self, problem: str, share: float) -> None:
        """Write the dialog. `share` says how much of a replay has been checked."""
        by_id("opener-progress").value = share
        self._panel.render(
            shown={"opener-progress": share > 0, "opener-error": bool(problem)},
            text={"opener-error": problem},
        )

    def _key(self, event: "Any") -> None:
        if event.key == "Enter":
            event.preventDefault()
            self.open_pasted()

    def _drop(self, event: "Any") -> None:
        file = event.dataTransfer.files.item(0)
        if file is not None:
            event.preventDefault()
            self.open_file(file)
