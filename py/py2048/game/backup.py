"""All saved data as one file, and merging such a file back in without losing anything."""

import json

from py2048.game import records
from py2048.game.digest import digest
from py2048.game.grid import SIZES
from py2048.game.shelf import Shelf
from py2048.game.store import VERSION, NewerError, Store, kind_of, parse
from py2048.game.timeline import page_name

MAX_BYTES = 20_000_000


class BackupError(ValueError):
    """The file cannot be imported. The message says why."""


def export_all(store: Store) -> str:
    saved = {key: store.read(key) for key in store.names()}
    return json.dumps({"format": "py2048", "version": VERSION, "records": saved})


def import_all(shelf: Shelf, text: str) -> None:
    """Merge an exported file into the store. A file with any fault changes nothing.

    The file's games in play take over. Whatever they displace is put away under another name.
    """
    store = shelf.store
    saved = _read_file(text, store)
    displaced = shelf.in_play()
    for key in sorted(saved, key=lambda key: kind_of(key) != "page"):
        kind, theirs, ours = kind_of(key), saved[key], store.read(key)
        if kind == "best":
            shelf.raise_best(int(key[len("best:") :]), records.read_best(parse(theirs)))
        elif kind == "days":
            for day, moves in records.read_days(parse(theirs)).items():
                remember_day(store, day, moves)
        elif kind in ("game", "bot") and ours is not None:
            if _content(ours) != _content(theirs):
                aside = f"{key}-{digest(ours, 4)}"
                store.write(aside, ours)
                store.write(key, theirs)
                displaced.append(aside.partition("game:")[2])
        else:
            store.write(key, theirs)
    for game_id in set(displaced) - set(shelf.in_play()):
        game = shelf.peek(game_id)
        if game is not None:
            shelf.put_away(game)


def remember_day(store: Store, day: str, moves: int) -> None:
    """Note a daily puzzle as solved, keeping the fewest moves it took."""
    days = store.load("days", records.read_days) or {}
    days[day] = min(moves, days.get(day, moves))
    store.save("days", {"days": days})


def _content(text: str) -> object:
    """What a record says, apart from when it was saved."""
    try:
        return dict(json.loads(text), saved=0)
    except (ValueError, TypeError):
        return text


def _read_file(text: str, store: Store) -> dict[str, str]:
    where = "it is not a file that Export made, or it is cut short"
    try:
        file = parse(text)
        saved: dict[str, str] = file["records"]
        if file["format"] != "py2048" or not isinstance(saved, dict):
            raise ValueError
        for key, record in saved.items():
            where = f"its record “{key[:40]}” is damaged"
            _check(key, record, store)
    except NewerError:
        raise BackupError("it is from a newer version of py2048") from None
    except (ValueError, KeyError, TypeError, RuntimeError):
        raise BackupError(where) from None
    return saved


def _check(key: str, text: str, store: Store) -> None:
    kind, _, name = key.partition(":")
    if not isinstance(text, str):
        raise TypeError
    if kind in ("best", "current") and name not in [str(size) for size in SIZES]:
        raise ValueError
    if kind == "page" and page_name(text) != name:
        raise ValueError
    if kind == "game":
        records.read_game(parse(text), store)
    elif kind not in ("page", "damaged"):
        readers = {
            "settings": records.read_settings,
            "current": records.read_current,
            "best": records.read_best,
            "days": records.read_days,
            "bot": records.read_bot,
        }
        readers[kind](parse(text))
