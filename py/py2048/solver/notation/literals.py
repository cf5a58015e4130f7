"""Rows and grids in brackets: Python, JSON, NumPy, Java, C and the like, and saved games."""

from py2048.game.grid import SIZES, size_of
from py2048.solver.grids import GridError
from py2048.solver.notation import boards, cells
from py2048.solver.notation.cells import MIN_CELLS, Row, is_cell, is_figure
from py2048.solver.notation.results import MAX_GRIDS, TOO_MANY_GRIDS, Reading
from py2048.solver.notation.text import (
    is_prose,
    quoted,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

COLUMNS_OR_ROWS = "These named lists could be columns or rows. Write the grid as a list of rows."

_GRID_KEYS = ("grid", "grids", "board", "boards", "cells")
_MAX_LIST_DEPTH = 3  # a list of grids of rows
TOO_DEEP = "The brackets are nested deeper than a list of grids needs."
_MISPLACED = "A saved tile's position does not match its place in the list."


class Group:
    """What stands between two brackets: `entries` on their `lines`, and `named` entries."""

    key: "str | None" = None  # the name of the entry to come
    after_comma = True
    is_row = holds_cells = False
    rows_ended = 0  # by a semicolon, as in MATLAB

    def __init__(self, bracket: str, line: int) -> None:
        self.bracket, self.line = bracket, line
        self.entries: list[str | Group] = []
        self.lines: list[int] = []
        self.named: list[tuple[str, str | Group]] = []

    def add(self, entry: "str | Group", line: int) -> None:
        if self.key is None:
            self.entries.append(entry)
            self.lines.append(line)
            if len(self.lines) > MAX_GRIDS and isinstance(entry, Group) and is_table(entry):
                raise GridError(TOO_MANY_GRIDS)
        else:
            self.named.append((self.key, entry))
        self.key, self.after_comma = None, False

    def end_row(self) -> None:
        row = Group("(", self.lines[-1] if self.lines else self.line)
        row.entries, row.lines = self.entries[self.rows_ended :], self.lines[self.rows_ended :]
        if row.entries:
            self.entries[self.rows_ended :], self.lines[self.rows_ended :] = (
                [row.closed()],
                [row.line],
            )
            self.rows_ended += 1

    def get(self, *keys: str) -> "str | Group | None":
        return ([value for key, value in self.named if key in keys] + [None])[0]

    def closed(self) -> "str | Group":
        if self.rows_ended:
            self.end_row()
        if self.bracket == "(" and len(self.entries) == 1 and not self.named:
            return self.entries[0]  # np.int64(2), array([...])
        values = [v for _, v in self.named[:7] if isinstance(v, str) and is_cell(v)]
        if (
            len(values) == len(self.named)
            and not self.entries
            and _are_in_order([k for k, _ in self.named])
        ):
            self.entries, self.named = list(values), []  # {"A": 2, "B": 4, "C": 0}
            self.lines = [self.line] * len(values)
        words = [word for word in map(_cell, self.entries) if word is not None]
        self.is_row = not self.named and len(words) == len(self.entries)
        self.holds_cells = (
            any(map(is_data, self.entries))
            or any(is_data(value, key) for key, value in self.named)
            or (len(words) >= MIN_CELLS and all(map(is_cell, words)))
            or (len(words) > 0 and all(map(boards.is_board, words)) and not self.named)
            or cells.is_damaged_row(words)
            or (len(self.entries) > 1 and all(map(_is_short_row, self.entries)))
            or _is_records(self)
        )
        return self


def _cell(node: "str | Group") -> "str | None":
    """A word, or the value of a tile as the original game saves it: {"value": 2, ...}."""
    value = node.get("value") if isinstance(node, Group) and not node.entries else node
    return value if isinstance(value, str) else None


def is_data(node: "str | Group", key: str = "") -> bool:
    if isinstance(node, Group):
        return node.holds_cells
    return key != "" and boards.is_board(node) and boards.names_board(key)


def _is_short_row(node: "str | Group") -> bool:
    words = (
        [_cell(e) or "" for e in node.entries] if isinstance(node, Group) and node.is_row else []
    )
    return any(map(is_figure, words)) and all(map(is_cell, words))


def is_table(group: Group) -> bool:
    return len(group.entries) > 0 and all(isinstance(e, Group) and e.is_row for e in group.entries)


def _is_records(group: Group) -> bool:
    """Whether a list holds as many objects as each has tiles, under names of any kind."""
    size = len(group.entries)
    values = [
        v
        for e in group.entries[:7]
        if isinstance(e, Group) and len(e.named) == size
        for _, v in e.named
    ]
    return (
        size in SIZES
        and len(values) == size * size
        and all(isinstance(v, str) and cells.tile_in(v) is not None for v in values)
    )


def _are_in_order(keys: list[str]) -> bool:
    """Whether names count up, as a, b, c and row1, row2, row3 do."""
    if len(keys) not in SIZES or not all(keys) or len({key[:-1] for key in keys}) > 1:
        return False
    return "".join([key[-1] for key in keys]) in "0123456 abcdef"


def words_of(node: "str | Group") -> list[str]:
    if isinstance(node, str):
        return [node]
    named = [word for key, value in node.named for word in [key] + words_of(value)]
    return named + [word for entry in node.entries for word in words_of(entry)]


def is_aside(group: Group, prose: str) -> bool:
    """Whether a literal is a short list in a sentence, or code's steps to the next cell."""
    if "=" in prose and len(group.entries) <= 8 and set(words_of(group)) == {"-1", "0", "1"}:
        return True
    sentence = sum(map(is_prose, prose.split())) > 3 and not prose.rstrip(" ,;").endswith(
        (":", "=")
    )
    return sentence and group.is_row and len(group.entries) < 9


def tables_in(group: Group, found: Reading, depth: int = 1) -> "Iterator[list[Row]]":
    """The rows of each grid in a literal. A list of cells on its own is a table of one row."""
    if group.named:
        yield from _named_tables(group, found, depth)
    if not group.entries:
        return
    if depth + is_table(group) > _MAX_LIST_DEPTH:
        raise GridError(TOO_DEEP, group.line)
    if group.is_row:
        size = size_of(tuple(group.lines))
        for index, tile in enumerate(group.entries):  # a flat list is read row by row
            if isinstance(tile, Group) and _place(tile) not in (
                None,
                (index % size, index // size),
            ):
                raise GridError(_MISPLACED, tile.line)
        yield [_row(group, found)]
    elif is_table(group):
        yield _table(
            [entry for entry in group.entries if isinstance(entry, Group)], group.line, found
        )
    elif _is_records(group):
        raise GridError(COLUMNS_OR_ROWS.replace("named lists", "records"), group.line)
    else:
        for entry, line in zip(group.entries, group.lines):
            if isinstance(entry, Group):
                yield from tables_in(
                    entry, found, depth + (group.bracket != "(" or len(group.entries) > 1)
                )
            elif is_cell(entry):
                raise GridError(f"{quoted(entry) or 'A comma'} is outside any row.", line)
            elif entry.startswith("0x"):
                yield [Row([entry], line)]
            else:
                found.skip("field", entry)


def _named_tables(group: Group, found: Reading, depth: int) -> "Iterator[list[Row]]":
    keys = [key for key, value in group.named if is_data(value, key)]
    if len(set(keys)) < len(keys):
        twice = [key for key, following in zip(sorted(keys), sorted(keys)[1:]) if key == following]
        raise GridError(f"The name {quoted(twice[0])} is used twice.", group.line)
    wanted = set([key for key in keys if key in _GRID_KEYS] or keys)
    rows = [
        k
        for k, v in group.named
        if k in wanted and isinstance(v, Group) and v.is_row and len(v.entries) in SIZES
    ]
    if len(rows) >= MIN_CELLS and not (_are_in_order(rows) and rows[0].startswith(("r", "line"))):
        raise GridError(COLUMNS_OR_ROWS, group.line)
    for key, value in group.named:
        found.skip("field", key if key in wanted else " ".join([key] + words_of(value)))
        if key in wanted:
            yield from (
                tables_in(value, found, depth)
                if isinstance(value, Group)
                else [[Row([value], group.line)]]
            )


def _row(group: Group, found: Reading) -> Row:
    for tile in [entry for entry in group.entries if isinstance(entry, Group)]:
        found.skip(
            "field", " ".join([w for k, v in tile.named if k != "value" for w in words_of(v)])
        )
    row = Row([e if isinstance(e, str) else _cell(e) or "" for e in group.entries], group.line)
    row.lines = group.lines
    return row


def _table(groups: list[Group], line: int, found: Reading) -> list[Row]:
    """The rows of a list of lists. Tiles that name their place say whether those are columns."""
    rows = [_row(group, found) for group in groups]
    places = [
        (_place(tile), outer, inner)
        for outer, group in enumerate(groups)
        for inner, tile in enumerate(group.entries)
        if isinstance(tile, Group)
    ]
    if all(place in (None, (inner, outer)) for place, outer, inner in places):
        return rows
    if any(place != (outer, inner) for place, outer, inner in places):
        raise GridError(_MISPLACED, line)
    if any(len(row.cells) != len(rows) for row in rows):
        raise GridError("The saved game's cells do not make a square.", line)
    return [Row([row.cells[y] for row in rows], line) for y in range(len(rows))]


def _place(tile: Group) -> "tuple[float | None, float | None] | None":
    """A saved tile's (x, y), if it has one."""
    position = tile.get("position")
    holder = position if isinstance(position, Group) else tile
    x, y = holder.get("x", "col", "column"), holder.get("y", "row")
    both = isinstance(x, str) and isinstance(y, str)
    return (cells.number_in(str(x)), cells.number_in(str(y))) if both else None
