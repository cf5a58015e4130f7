"""The save format: each kind of record, written and read back. docs/formats.md describes it.

Readers raise ValueError, KeyError or TypeError for a record that is damaged.
"""

from py2048.game.game import LINK, OWN, PUZZLE, REPLAY, Game
from py2048.game.grid import SIZES, is_tile
from py2048.game.rng import MAX_SEED
from py2048.game.timeline import DamagedError, Timeline, read_position, write_position

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from py2048.game.store import Store

    Record = dict[str, Any]

THEMES = ("system", "light", "dark")
DEFAULT_SETTINGS = {"size": 4, "theme": "system", "letters": True}

_GAME_FIELDS = {
    "cursor": int,
    "replaced": str,
    "kept_going": bool,
    "undone": bool,
    "helped": bool,
    "target": int,
    "par": int,
    "label": str,
}


def _require(condition: bool) -> None:
    if not condition:
        raise DamagedError


def _field(record: "Record", name: str, kind: type) -> "Any":
    _require(type(record[name]) is kind)
    return record[name]


def write_game(game: Game, now: int) -> "Record":
    record = {name: getattr(game, name) for name in _GAME_FIELDS}
    record.update(
        kind=game.kind,
        size=game.size,
        seed=game.seed,
        cells=game.cells,
        position=write_position(game.position),
        end=write_position(game.end),
        pages=" ".join(game.timeline.pages),
        tail=" ".join(game.timeline.tail),
        saved=now,
    )
    return record


def read_game(record: "Record", store: "Store") -> Game:
    size, seed, cells = _field(record, "size", int), record["seed"], record["cells"]
    _require(record["kind"] in (OWN, LINK, REPLAY, PUZZLE) and size in SIZES)
    _require(cells is not None if seed is None else 0 <= _field(record, "seed", int) <= MAX_SEED)
    if cells is not None:
        cells = tuple(cells)
        _require(len(cells) == size * size and all(tile == 0 or is_tile(tile) for tile in cells))
    game = Game(store, record["kind"], size, seed, cells)
    for name, kind in _GAME_FIELDS.items():
        setattr(game, name, _field(record, name, kind))
    game.position = read_position(_field(record, "position", str))
    game.end = read_position(_field(record, "end", str))
    pages, tail = _field(record, "pages", str), _field(record, "tail", str)
    game.timeline = Timeline(store, pages.split(), tail.split())
    game.timeline.check_tail(size * size)
    _require(len(game.position.cells) == len(game.end.cells) == size * size)
    _require(0 <= game.cursor <= len(game.timeline) and _field(record, "saved", int) >= 0)
    return game


def read_settings(record: "Record") -> "Record":
    _require(_field(record, "size", int) in SIZES and record["theme"] in THEMES)
    _field(record, "letters", bool)
    return {name: record[name] for name in DEFAULT_SETTINGS}


def read_current(record: "Record") -> str:
    """The id of the player's own game at one size."""
    return str(_field(record, "game", str))


def read_best(record: "Record") -> int:
    _require(_field(record, "score", int) >= 0)
    return int(record["score"])


def read_days(record: "Record") -> dict[str, int]:
    """The daily puzzles solved: the fewest moves taken, by date."""
    days: dict[str, int] = _field(record, "days", dict)
    _require(all(type(moves) is int for moves in days.values()))
    return days


def read_bot(record: "Record") -> str:
    return str(_field(record, "source", str))
