"""Export and Import. Both go a batch at a time, so that the page stays responsive."""

import asyncio
import json

from pyscript import window
from pyscript.ffi import to_js

from py2048.game import replays
from py2048.game.words import count
from py2048.saves import backup
from ui import files, messages
from ui.dom import by_id, today

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from py2048.saves.past import PastGames
    from ui.app import App

BATCH = 40  # records
MAX_NAMED = 3  # of the records left out


async def export(games: "PastGames") -> None:
    pieces = to_js([])
    _show_progress("Exporting…", None)
    try:
        await backup.export_all(games, pieces.push)
    except OSError:
        messages.alert("Nothing was exported: the older games could not be read.", "transfer")
    else:
        files.download_pieces(f"py2048-{today()}.json", pieces)
    _show_progress("", None)


def choose_backup(app: "App", games: "PastGames") -> None:
    async def run(file: "Any") -> None:
        messages.clear("transfer")
        if await _holds_replay(file):
            app.parts.use("replay", lambda part: part and part.open_file(file))
            return
        try:
            done = await _import(games, file)
        except backup.BackupError as error:
            messages.alert(f"Nothing was imported: {error}.", "transfer")
            return
        finally:
            _show_progress("", None)
        app.follow_settings()
        app.router.home()
        news = f"Imported {count(done.games, 'game')}."
        if not app.store.saving:
            news = "Imported for now, but this browser could not save it all. Keep the file."
        if done.left_out:
            named = ", ".join([f"“{key[:40]}”" for key in done.left_out[:MAX_NAMED]])
            named += " and more" * (len(done.left_out) > MAX_NAMED)
            news += f" Left out {count(len(done.left_out), 'damaged record')}: {named}."
        if done.left_out or not app.store.saving:
            messages.alert(news, "transfer")
        else:
            messages.toast(news + " Any game it replaced is in Past games.")

    files.choose_file(
        backup.MAX_BYTES,
        lambda file: asyncio.create_task(run(file)),
        lambda problem: messages.alert(problem, "transfer"),
    )


async def _holds_replay(file: "Any") -> bool:
    try:
        start = await file.slice(0, replays.MAX_PREAMBLE).text()
    except Exception:
        return False  # importing it will say so
    return not start.lstrip().startswith("{") and replays.is_replay(start)


async def _import(games: "PastGames", file: "Any") -> backup.Import:
    """The browser parses the file, which MicroPython's heap need never hold whole."""
    _show_progress("Importing…", None)
    try:
        content = await window.Response.new(file).json()
        entries = await window.Promise.resolve(content.records).then(window.Object.entries)
    except Exception:
        content = entries = None
    backup.check_header(getattr(content, "format", None), getattr(content, "version", None))
    if entries is None:
        raise backup.BackupError(backup.NOT_OURS)
    merge = backup.Import(games)
    for first in range(0, entries.length, BATCH):
        await merge.add(json.loads(window.JSON.stringify(entries.slice(first, first + BATCH))))
        _show_progress("Importing…", first / entries.length)
        await games.pause()
    await merge.finish()
    return merge


def _show_progress(text: str, share: "float | None") -> None:
    by_id("transfer").hidden = not text
    by_id("transfer-text").textContent = text
    if share is None:
        by_id("transfer-progress").removeAttribute("value")
    else:
        by_id("transfer-progress").value = share
