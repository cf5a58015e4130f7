"""Page addresses: writing them, and reading them back with every fault named.

docs/formats.md defines them. People keep links, so what is read here stays readable for ever.
"""

from py2048.game.digest import digest
from py2048.game.grid import LARGEST_INPUT_TILE, is_tile
from py2048.game.rng import MAX_SEED
from py2048.game.rules import CLASSIC, SQUARES, Rules, read_rules, rules_of

MAX_MOVES = 100_000
MAX_LENGTH = MAX_MOVES // 3 + 1000  # An address with recorded spawns may be MAX_MOVES longer.
MAX_SCORE = 10**15
VIEWS = ("play", "replay", "puzzle", "daily", "edit", "follow", "learn", "lab")

_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
_ESCAPES = {"%2C": ",", "%2c": ",", "%2B": "+", "%2F": "/", "%40": "@", "%24": "$", "&amp;": "&"}
_TRIPLES = [a + b + c for a in "LRUD" for b in "LRUD" for c in "LRUD"]


class LinkError(ValueError):
    """The address cannot be opened. The message says why."""


class Link:
    """What an address asks for. `options` holds every parameter as it was written."""

    def __init__(self, view: str, options: dict[str, str]) -> None:
        self.view = view
        self.options = options
        self.rules, self.cells = _read_start(options)
        self.seed = self._number("seed", 0, MAX_SEED)
        self.beat = self._number("beat", 0, MAX_SCORE) or 0
        spawn = options.get("spawn", "on").lower()
        if spawn not in ("on", "off"):
            raise LinkError("spawn must be on or off")
        self.spawns = spawn == "on"
        if not self.spawns and self.cells is None:
            raise LinkError("spawn=off needs a grid")
        if view != "edit" and self.cells and not any(self.cells):
            raise LinkError("its grid has no tiles")
        self.recorded = options.get("spawns", "")
        self.corrections = options.get("corrections", "")
        self.moves = self._read_moves() if view == "replay" else ""

    def _number(self, name: str, least: int, most: int) -> "int | None":
        if name not in self.options:
            return None
        number = _whole_number(self.options[name])
        if not least <= number <= most:
            raise LinkError(f"{name} must be a whole number from {least} to {most}")
        return number

    def _read_moves(self) -> str:
        """A replay's moves. The link is sound only if writing it again gives the same link."""
        count = self._number("n", 0, MAX_MOVES) or 0
        triples = dict(zip(_ALPHABET, _TRIPLES))
        moves = "".join([triples.get(sign, "") for sign in self.options.get("moves", "")])[:count]
        rewritten = replay_address(
            self.rules, self.seed, self.cells, moves, self.recorded, self.corrections
        )
        written = _read_options(rewritten.partition("?")[2])
        if any(self.options.get(name) != value for name, value in written.items()):
            raise LinkError("it is damaged or cut short")
        return moves


def read_address(address: str) -> "Link | None":
    """Read the part of a URL from "#" on, percent-decoded. None means the player's own game."""
    if len(address) > (MAX_LENGTH + MAX_MOVES if "&spawns=" in address else MAX_LENGTH):
        raise LinkError(f"it is too long; a link holds up to {MAX_MOVES:,} moves")
    view, _, query = address.lstrip("#").strip().partition("?")
    view = view.lower()
    if view in ("", "play") and not query:
        return None
    if view not in VIEWS:
        raise LinkError("this page has no such view")
    link = Link(view, _read_options(query))
    if view == "play" and not any(name in link.options for name in ("seed", "grid", "size")):
        raise LinkError("it names neither a seed nor a grid")
    return link


def grid_in_address(address: str) -> "tuple[Rules, tuple[int, ...] | None]":
    """The position, if any, that the part of a URL from "#" on names, whatever else it asks for."""
    view, _, query = unescaped(address.lstrip("#")).partition("?")
    options = _read_options(query)
    names_one = view.lower() in ("play", "puzzle", "edit", "follow") and "grid" in options
    return _read_start(options) if names_one else (CLASSIC, None)


def unescaped(address: str) -> str:
    """An address as it was before a chat or a web page escaped some of its signs."""
    for escape, sign in _ESCAPES.items():
        address = address.replace(escape, sign)
    return address


def grid_address(view: str, rules: Rules, cells: tuple[int, ...]) -> str:
    """The address of a position in the "play", "puzzle", "edit" or "follow" view."""
    size = "" if rules in SQUARES.values() else f"&size={rules}"
    return f"#{view}?grid=" + ",".join([str(tile) for tile in cells]) + size


def play_address(
    rules: Rules, seed: "int | None", cells: "tuple[int, ...] | None", view: str = "play"
) -> str:
    """The address of a game's start. Without a seed nothing spawns."""
    spawns = "spawn=off" if seed is None else f"seed={seed}"
    if cells is not None:
        return f"{grid_address(view, rules, cells)}&{spawns}"
    return f"#{view}?{spawns}" + ("" if rules == CLASSIC else f"&size={rules}")


def replay_address(
    size: "Rules | int | str",
    seed: "int | None",
    cells: "tuple[int, ...] | None",
    moves: str,
    spawns: str = "",
    corrections: str = "",
) -> str:
    """The address that replays `moves`, a string of L, R, U and D, from a game's start.

    `spawns` has the recorded spawns of the first moves, and `corrections` a followed game's.
    """
    if len(moves) > MAX_MOVES:
        raise LinkError(f"a link holds up to {MAX_MOVES:,} moves")
    signs = dict(zip(_TRIPLES, _ALPHABET))
    letters = iter(moves + "LL")  # MicroPython slices a long text slowly.
    packed = "".join([signs[a + b + c] for a, b, c in zip(letters, letters, letters)])
    address = f"{play_address(rules_of(size), seed, cells, 'replay')}&n={len(moves)}&moves={packed}"
    if spawns:
        address += f"&spawns={spawns}"
    if corrections:
        address += f"&corrections={corrections}"
    return f"{address}&check={digest(address, 8)}"


def _read_options(query: str) -> dict[str, str]:
    pairs = [pair.partition("=") for pair in query.split("&") if pair]
    return {name.strip().lower(): value.strip() for name, _, value in pairs}


def _whole_number(text: str) -> int:
    """The number that `text` spells in plain digits, or -1."""
    return int(text) if 0 < len(text) < 20 and not text.strip("0123456789") else -1


def _read_start(options: dict[str, str]) -> "tuple[Rules, tuple[int, ...] | None]":
    """The rules and the grid. Beside a grid, `size` counts only if it is more than one number."""
    size, grid = options.get("size", "4"), options.get("grid")
    try:
        if grid is None:
            return read_rules(size), None
        is_stated = size == "2" or "x" in size.lower() or "@" in size
        stated = read_rules(size) if is_stated else None
    except ValueError as error:
        raise LinkError(str(error)) from None
    by_count = {stated.cell_count: stated} if stated else SQUARES
    words = grid.split(",")
    if len(words) - 1 in by_count and not words[-1]:
        words.pop()
    if len(words) in by_count:
        return by_count[len(words)], _read_cells(words)
    if stated:
        raise LinkError(f"its grid has {len(words)} cells, not the {stated.cell_count} of its size")
    raise LinkError(
        f"its grid has {len(words)} cells, not 9, 16, 25 or 36, and it has no size such as 3x4"
    )


def _read_cells(words: list[str]) -> tuple[int, ...]:
    cells = tuple([_whole_number(word.strip() or "0") for word in words])
    for word, tile in zip(words, cells):
        if tile and not (is_tile(tile) and tile <= LARGEST_INPUT_TILE):
            raise LinkError(f"“{word[:20]}” is not a tile; tiles are 2, 4, 8 and so on to 2^30")
    return cells
