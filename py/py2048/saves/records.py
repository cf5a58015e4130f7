"""The save format: each kind of record, written and read back. docs/formats.md describes it.

Readers raise ValueError, KeyError or TypeError for a record that is damaged.
"""

from py2048.game.game import NOTES, Game
from py2048.game.grid import is_tile
from py2048.game.modes import MODES
from py2048.game.rng import MAX_SEED
from py2048.game.rules import OFFERED, Rules, read_rules
from py2048.game.timeline import (
    DamagedError,
    Timeline,
    read_corrections,
    read_position,
    signs_of,
    write_corrections,
    write_position,
)
from py2048.saves.keys import mark_of, page_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Record = dict[str, Any]

MIN_UNDONE_KEPT = 30  # This many undone moves are kept as a game, even if the player drops them.

# Each kind of record, with its fields. A field is one of:
#   a type, if the record must have it;
#   a tuple of the values it may have, the default first;
#   its default, which a record written before the field existed gets.
FIELDS: "dict[str, Record]" = {
    "settings": {
        "size": (4, 3, 5, 6),
        "rules": "",  # This overrides `size`, in which older releases take a rectangle for damage.
        "theme": ("system", "light", "dark"),
        "palette": ("spectrum", "warm"),
        "letters": True,
        "warn": False,
        "hints": ("", "method", "coach"),
        "lessons": "",
        "warned_of_help": False,  # Whether the player has been told what a hint costs.
    },
    "current": {"game": str},
    "best": {"score": int, "without_undo": 0, "assisted": 0, "game": ""},
    "days": {"days": dict, "late": {}, "games": {}},
    "bot": {"source": str},
    "game": dict(
        NOTES,
        kind=str,
        cursor=int,
        position=str,
        end=str,
        pages=str,
        tail=str,
        corrections="",
        saved=int,
    ),
    "summary": {
        "kind": str,
        "saved": int,
        "cells": str,
        "score": int,
        "moves": int,
        "finished": bool,
        "ranked": bool,
        "custom": bool,
        "undone": bool,
        "helped": bool,
        "label": str,
        "accuracy": 0,
        "seed": "",
        "begun": "",
    },
}


_rules_read: "dict[int | str, Rules]" = {}  # Thousands of summaries may be read at a time.


def checked(kind: str, record: "Record") -> "Record":
    """Check a record against the FIELDS of its kind, and return it with its defaults filled in."""
    for name, field in FIELDS[kind].items():
        expected = type(field)
        if expected is type:
            value, expected = record[name], field
        elif expected is tuple:
            value, expected = record.setdefault(name, field[0]), type(field[0])
            _require(value in field)
        else:
            value = record.setdefault(name, field)
        if type(value) is not expected or (expected is int and value < 0):
            raise DamagedError(name)
        if expected is dict:
            _require(all(type(number) is int for number in value.values()))
    return record


def size_field(rules: Rules) -> "int | str":
    """The `size` of a game or a summary: the rules as text, or as a number for a usual square."""
    return str(rules) if mark_of(rules) else rules.rows


def rules_in(record: "Record") -> Rules:
    """The rules of a game or a summary."""
    size = record["size"]
    if size not in _rules_read:
        rules = read_rules(str(size))
        _require(size == size_field(rules))
        _rules_read[size] = rules
    return _rules_read[size]


def own_rules(settings: "Record") -> Rules:
    """The rules of the player's own game."""
    rectangles = [rules for rules in OFFERED if str(rules) == settings["rules"]]
    return rectangles[0] if rectangles else rules_in(settings)


def settings_for(rules: Rules) -> "Record":
    """The changes to the settings that make these the rules of the player's own game."""
    return {"rules": str(rules)} if mark_of(rules) else {"rules": "", "size": rules.rows}


def write_game(game: Game) -> "Record":
    """The fields of a game's record."""
    record = {name: getattr(game, name) for name in NOTES}
    record.update(
        kind=game.mode.name,
        size=size_field(game.rules),
        seed=game.seed,
        cells=game.cells,
        cursor=game.cursor,
        position=write_position(game.position),
        end=write_position(game.end),
        pages=" ".join(game.timeline.pages),
        tail=" ".join(game.timeline.tail),
        corrections=write_corrections(game.timeline.corrections),
        saved=game.saved,
    )
    return record


def read_game(record: "Record", read: "Callable[[str], str | None]") -> Game:
    """The game in a record that `checked` has passed. `read` finds a page by its key."""
    rules, seed, cells = rules_in(record), record["seed"], record["cells"]
    _require(cells is not None if seed is None else type(seed) is int and 0 <= seed <= MAX_SEED)
    if cells is not None:
        cells = tuple(cells)
        _require(len(cells) == rules.cell_count)
        _require(all(tile == 0 or is_tile(tile) for tile in cells))
    position = read_position(record["position"], rules)
    game = Game(MODES[record["kind"]], rules, seed, cells, position)
    for name in NOTES:
        setattr(game, name, record[name])
    game.cursor, game.saved = record["cursor"], record["saved"]
    if record["end"] != record["position"]:
        game.end = read_position(record["end"], rules)
    pages, tail = record["pages"].split(), record["tail"].split()
    game.timeline = Timeline(rules, pages, tail, lambda name: read(page_key(rules, name)))
    game.timeline.corrections = read_corrections(record["corrections"], rules)
    game.timeline.check_tail()
    _require(game.cursor <= len(game.timeline))
    return game


def as_listed(game: Game) -> Game:
    """The game as Past games and Statistics take it.

    Undone moves are left out, unless they end the game, or win it, or are the whole of a long one.
    """
    if game.cursor == len(game.timeline):
        return game
    whole = game.at_end()
    wins = game.rules.wins(game.position.cells, whole.position.cells)
    is_all_undone = game.cursor == 0 and whole.cursor >= MIN_UNDONE_KEPT
    return whole if whole.finished or wins or is_all_undone else game


def summary_of(game: Game) -> "Record":
    """What is kept of a game for ever."""
    game = as_listed(game)
    return {
        "kind": game.mode.name,
        "size": size_field(game.rules),
        "saved": game.saved,
        "cells": signs_of(game.position.cells),
        "score": game.position.score,
        "moves": game.cursor,
        "finished": game.finished,
        "ranked": game.ranked,
        "custom": game.cells is not None,
        "undone": game.undone,
        "helped": game.helped,
        "label": game.label,
        "accuracy": game.accuracy,
        "seed": str(game.seed),
        "begun": game.begun,
    }


def _require(condition: bool) -> None:
    if not condition:
        raise DamagedError
