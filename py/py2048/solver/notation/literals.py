"""Find the rows in a parsed literal: Python, JSON, NumPy, Java, C and the like, and saved games."""

from py2048.game.rules import CLASSIC, SQUARES
from py2048.solver.grids import GridError
from py2048.solver.notation import boards, cells
from py2048.solver.notation.cells import MIN_CELLS, SIZES, Row, is_cell, is_figure
from py2048.solver.notation.results import MAX_GRIDS, TOO_MANY_GRIDS, Reading
from py2048.solver.notation.sizes import size_in
from py2048.solver.notation.text import is_prose, lower, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

COLUMNS_OR_ROWS = "These named lists could be columns or rows. Write the grid as a list of rows."

_GRID_KEYS = ("grid", "grids", "board", "boards", "cells")
_MAX_LIST_DEPTH = 3  # The deepest is a list of grids, each a list of rows.
TOO_DEEP = "The brackets are nested deeper than a list of grids needs."
_MISPLACED = "A saved tile's position does not match its place in the list."


class Group:
    """What stands between two brackets.

    `entries` are those without a name, and `lines` has the line of each. `named` has the others,
    each after its key. `is_row` and `holds_cells` are set when the group is closed.
    """

    key: "str | None" = None  # This is the name of the entry to come.
    after_comma = True
    is_row = holds_cells = False
    rows_ended = 0  # So many entries are rows that a semicolon ended, as in MATLAB.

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
        """Gather the entries since the last semicolon into a row."""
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

    def take_last_as_key(self) -> None:
        """Make the last entry the name of the next one, since a : or = has followed it."""
        if len(self.entries) > self.rows_ended and not self.after_comma:
            last = self.entries[-1]
            if isinstance(last, str):
                self.key = lower(last)
                self.entries.pop()
                self.lines.pop()

    def closed(self) -> "str | Group":
        """Work out what the group holds, now that it is whole. Returns what stands for it."""
        if self.rows_ended:
            self.end_row()
        if self.bracket == "(" and len(self.entries) == 1 and not self.named:
            return self.entries[0]  # A call such as np.int64(2) stands for its argument.
        if self.named and not self.entries:
            self._take_record_as_row()
        words = [word for word in map(_cell, self.entries) if word is not None]
        self.is_row = not self.named and len(words) == len(self.entries)
        self.holds_cells = _holds_data(self) or _are_cells(words, self) or _are_rows(self)
        return self

    def _take_record_as_row(self) -> None:
        """A record such as {"A": 2, "B": 4, "C": 0}, whose names count up, is a row."""
        values = [value for _, value in self.named[:7] if isinstance(value, str) and is_cell(value)]
        if len(values) == len(self.named) and _are_in_order([key for key, _ in self.named]):
            self.entries, self.named = list(values), []
            self.lines = [self.line] * len(values)


def _holds_data(group: Group) -> bool:
    return any(map(is_data, group.entries)) or any(is_data(v, key) for key, v in group.named)


def _are_cells(words: list[str], group: Group) -> bool:
    """Say whether a group's words are a row, a list of boards, or a row with a slip in it."""
    if len(words) >= MIN_CELLS and all(map(is_cell, words)):
        return True
    if words and all(map(boards.is_board, words)) and not group.named:
        return True
    return cells.is_damaged_row(words)


def _are_rows(group: Group) -> bool:
    """Say whether a group's entries are meant as rows, though none would pass for one alone."""
    return len(group.entries) > 1 and (all(map(_is_short_row, group.entries)) or _is_records(group))


def _cell(node: "str | Group") -> "str | None":
    """Return a word as it is, or the value of a saved tile, such as {"value": 2, "x": 0}."""
    value = node.get("value") if isinstance(node, Group) and not node.entries else node
    return value if isinstance(value, str) else None


def is_data(node: "str | Group", key: str = "") -> bool:
    """Say whether an entry holds cells, or is a hex board under a key such as "board"."""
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
    """Say whether a list is a square of tiles, written as objects with names of any kind."""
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
    """Say whether names count up, as a, b, c and row1, row2, row3 do."""
    if len(keys) not in SIZES or not all(keys) or len({key[:-1] for key in keys}) > 1:
        return False
    return "".join([key[-1] for key in keys]) in "0123456 abcdef"


def words_of(node: "str | Group") -> list[str]:
    if isinstance(node, str):
        return [node]
    named = [word for key, value in node.named for word in [key] + words_of(value)]
    return named + [word for entry in node.entries for word in words_of(entry)]


def is_aside(group: Group, prose: str) -> bool:
    """Say whether a literal is a short list in a sentence, or code such as `dx = [-1, 0, 1, 0]`."""
    if "=" in prose and len(group.entries) <= 8 and set(words_of(group)) == {"-1", "0", "1"}:
        return True
    sentence = sum(map(is_prose, prose.split())) > 3 and not prose.rstrip(" ,;").endswith(
        (":", "=")
    )
    return sentence and group.is_row and len(group.entries) < 9


def tables_in(group: Group, found: Reading, depth: int = 1) -> "Iterator[list[Row]]":
    """Yield the rows of each grid in a literal. A lone list of cells is a table of one row."""
    if group.named:
        yield from _named_tables(group, found, depth)
    if not group.entries:
        return
    if depth + is_table(group) > _MAX_LIST_DEPTH:
        raise GridError(TOO_DEEP, group.line)
    if group.is_row:
        _check_places_in_flat_list(group, found)
        yield [_row(group, found)]
    elif is_table(group):
        rows = [entry for entry in group.entries if isinstance(entry, Group)]
        yield _table(rows, group.line, found)
    elif _is_records(group):
        raise GridError(COLUMNS_OR_ROWS.replace("named lists", "records"), group.line)
    else:
        yield from _listed_tables(group, found, depth)


def _check_places_in_flat_list(group: Group, found: Reading) -> None:
    """A flat list is read row by row, so any tile that names its place must agree with that."""
    rules = found.size or SQUARES.get(len(group.entries), CLASSIC)
    size = rules.columns
    for index, tile in enumerate(group.entries):
        if isinstance(tile, Group) and _place(tile) not in (None, (index % size, index // size)):
            raise GridError(_MISPLACED, tile.line)


def _listed_tables(group: Group, found: Reading, depth: int) -> "Iterator[list[Row]]":
    """Yield the tables in a list of mixed entries, such as a list of grids."""
    if group.bracket != "(" or len(group.entries) > 1:
        depth += 1
    for entry, line in zip(group.entries, group.lines):
        if isinstance(entry, Group):
            yield from tables_in(entry, found, depth)
        elif is_cell(entry):
            raise GridError(f"{quoted(entry) or 'A comma'} is outside any row.", line)
        elif entry.startswith("0x"):
            yield [Row([entry], line)]
        else:
            found.skip("field", entry)


def _named_tables(group: Group, found: Reading, depth: int) -> "Iterator[list[Row]]":
    """Yield the tables among an object's values, and skip its other fields."""
    wanted = _keys_of_grids(group)
    _refuse_lists_that_may_be_columns(group, wanted)
    stated = group.get("size")
    size = size_in(stated) if isinstance(stated, str) else None
    for key, value in group.named:
        if key not in wanted:
            found.skip("field", " ".join([key] + words_of(value)))
            continue
        found.skip("field", key)
        if isinstance(value, Group):
            for rows in tables_in(value, found, depth):
                rows[0].size = rows[0].size or size
                yield rows
        else:
            yield [Row([value], group.line)]


def _keys_of_grids(group: Group) -> set[str]:
    """Return the keys whose values hold cells. Keys such as "board" win over any others."""
    keys = sorted([key for key, value in group.named if is_data(value, key)])
    for key, following in zip(keys, keys[1:]):
        if key == following:
            raise GridError(f"The name {quoted(key)} is used twice.", group.line)
    return set([key for key in keys if key in _GRID_KEYS] or keys)


def _refuse_lists_that_may_be_columns(group: Group, wanted: set[str]) -> None:
    """Named lists are rows only if their names say so and count up, as row1, row2, row3 do."""
    names = [
        key
        for key, value in group.named
        if key in wanted
        and isinstance(value, Group)
        and value.is_row
        and len(value.entries) in SIZES
    ]
    if len(names) >= MIN_CELLS and not (
        _are_in_order(names) and names[0].startswith(("r", "line"))
    ):
        raise GridError(COLUMNS_OR_ROWS, group.line)


def _row(group: Group, found: Reading) -> Row:
    for tile in [entry for entry in group.entries if isinstance(entry, Group)]:
        found.skip(
            "field", " ".join([w for k, v in tile.named if k != "value" for w in words_of(v)])
        )
    row = Row([e if isinstance(e, str) else _cell(e) or "" for e in group.entries], group.line)
    row.lines = group.lines
    return row


def _table(groups: list[Group], line: int, found: Reading) -> list[Row]:
    """Return the rows of a list of lists. Tiles that name their place may show it lists columns."""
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
    """Return a saved tile's (x, y), if it has one."""
    position = tile.get("position")
    holder = position if isinstance(position, Group) else tile
    x, y = holder.get("x", "col", "column"), holder.get("y", "row")
    both = isinstance(x, str) and isinstance(y, str)
    return (cells.number_in(str(x)), cells.number_in(str(y))) if both else None
