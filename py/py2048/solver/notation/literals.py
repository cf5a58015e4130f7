"""Rows and grids in brackets: Python, JSON, NumPy, Java, C and the like, and saved games."""

import re
from collections.abc import Iterator
from math import isqrt
from typing import NamedTuple

from py2048.solver.grids import GridError
from py2048.solver.notation.boards import is_hex
from py2048.solver.notation.cells import Row, is_figure, number_in, quoted, without_thousands_marks
from py2048.solver.notation.limits import (
    MAX_BRACKET_DEPTH,
    MAX_GRIDS,
    MAX_LIST_DEPTH,
    TOO_DEEP,
    TOO_MANY_GRIDS,
)
from py2048.solver.notation.lines import FEWEST_CELLS, is_damaged_row, split_rows, words_in

CLOSERS = {"[": "]", "(": ")", "{": "}"}
GRID_KEYS = frozenset({"grid", "grids", "board", "boards", "cells"})

_MISPLACED = "A saved tile's position does not match its place in the list."
_TOKEN = re.compile(
    r"""(?P<space>[^\S\n]+|(?<![^\s,\[({])(?:\#(?!\d)|//).*|/\*[^*\n]{0,200}\*/|\.\.\.(?=\ ?[\[({]))
      | (?P<newline>\n)
      | (?P<comma>,)
      | (?P<semicolon>;)
      | (?P<close>[\])}])
      | (?P<plain_row>\[\d{1,10}(?:,\ ?\d{1,10}){2,35}\])  # the commonest thing, in one step
      | (?P<open>(?:new\ )?(?:[^\W\d][\w.:!<>]{0,60})?(?:(?:\[\])+\ ?(?=\{))?[\[({])
      | (?:\\?"(?P<double>[^"\n]{0,200}?)\\?"|'(?P<single>[^'\n]{0,200})'
          |(?P<bare>[^\s,;:=\[\](){}]+|.))
        (?P<key>\ ?[:=])?""",
    re.VERBOSE,
)


class Word(NamedTuple):
    text: str
    line: int


class Group(NamedTuple):
    """What stands between two brackets. `named` holds the entries written `key: value`."""

    entries: list["Word | Group"]
    named: dict[str, "Word | Group"]
    line: int


class _Open:
    """A group whose closing bracket is yet to come."""

    def __init__(self, opener: str, line: int) -> None:
        self.bracket = opener[-1]
        self.group = Group([], {}, line)
        self.rows: list[Word | Group] = []  # those ended by a semicolon, as in MATLAB
        self.key: str | None = None
        self.after_comma = True

    def add(self, entry: Word | Group) -> None:
        if self.key is None:
            self.group.entries.append(entry)
            if len(self.group.entries) > MAX_GRIDS and _is_grid(entry):  # no need to parse the rest
                raise GridError(TOO_MANY_GRIDS)
        elif self.key in self.group.named and isinstance(entry, Group):
            raise GridError(f"The name {quoted(self.key)} is used twice.", entry.line)
        else:
            self.group.named[self.key] = entry
        self.key, self.after_comma = None, False

    def comma(self, line: int) -> None:
        if self.after_comma:
            self.add(Word("", line))
        self.after_comma = True

    def end_row(self) -> None:
        if entries := self.group.entries:
            nested = len(entries) == 1 and isinstance(entries[0], Group)
            self.rows.append(entries[0] if nested else Group(entries[:], {}, entries[0].line))
            entries.clear()

    def closed(self) -> Word | Group:
        if self.rows:
            self.end_row()
            return self.group._replace(entries=self.rows)
        if self.bracket == "(" and len(self.group.entries) == 1:
            return self.group.entries[0]  # np.int64(2), array([...], dtype=int64)
        return self.group


def parse(text: str, start: int, line: int) -> tuple[Word | Group, int, int]:
    """Parse the literal whose bracket is at `start`. Returns it, its end and its last line."""
    stack: list[_Open] = []
    for token in _TOKEN.finditer(text, start):
        match token.lastgroup:
            case "space":
                pass
            case "newline":
                line += 1
            case "comma":
                stack[-1].comma(line)
            case "semicolon":
                stack[-1].end_row()
            case "plain_row":
                row = Group(
                    [Word(cell.strip(), line) for cell in token[0][1:-1].split(",")], {}, line
                )
                if not stack:
                    return row, token.end(), line
                stack[-1].add(row)
            case "open":
                if len(stack) == MAX_BRACKET_DEPTH:
                    raise GridError(TOO_DEEP, line)
                stack.append(_Open(token[0], line))
            case "close":
                inner = stack.pop()
                if token[0] != CLOSERS[inner.bracket]:
                    where = f"the {inner.bracket} of line {inner.group.line}"
                    raise GridError(f"{token[0]} does not close {where}.", line)
                if not stack:
                    return inner.closed(), token.end(), line
                stack[-1].add(inner.closed())
            case "key":
                stack[-1].key = (token["double"] or token["single"] or token["bare"] or "").lower()
            case "bare":
                stack[-1].add(Word(token[0], line))
            case quoting:
                stack[-1].add(_string(token[quoting or 0], line))
    raise GridError(f"This {stack[-1].bracket} is never closed.", stack[-1].group.line)


def _string(text: str, line: int) -> Word | Group:
    """What stands in quotes: one cell or a name, but sometimes a whole row or grid."""
    text = without_thousands_marks(text.strip())
    spelt_out = text.replace("\\n", ";")
    words = words_in(spelt_out)
    numbers = sum(number_in(word) is not None for word in words)
    if numbers < FEWEST_CELLS or not is_damaged_row(words):
        return Word(text, line)
    rows: list[Word | Group] = [
        Group([Word(cell, line) for cell in cells], {}, line) for cells in split_rows(spelt_out)
    ]
    return rows[0] if len(rows) == 1 else Group(rows, {}, line)


def holds_cells(node: Word | Group) -> bool:
    """Whether a literal is data, unlike `(easy)`, `[4][4]` or `["left", "up"]`."""
    if isinstance(node, Word):
        return is_hex(node.text)
    words = [_cell(entry).text for entry in node.entries if _is_cell(entry)]
    if len(words) >= FEWEST_CELLS and all(number_in(word) is not None for word in words):
        return True
    if len(node.entries) > 1 and all(map(_is_numbers, node.entries)):
        return True  # too small a grid, which is for its reader to refuse
    return is_damaged_row(words) or any(map(holds_cells, [*node.entries, *node.named.values()]))


def tables_in(node: Word | Group, depth: int = 1) -> Iterator[list[Row]]:
    """The rows of each grid in a literal. A list of cells on its own is a table of one row."""
    if isinstance(node, Word):
        yield [Row([node.text], node.line)]
        return
    if node.named:
        known = [value for key, value in node.named.items() if key in GRID_KEYS]
        for value in filter(holds_cells, known) if any(map(holds_cells, known)) else _data(node):
            yield from tables_in(value, depth)
        if not node.entries:
            return
    if depth + _is_table(node) > MAX_LIST_DEPTH:
        raise GridError(TOO_DEEP, node.line)
    if _is_row(node):
        _check_reading_order(node)
        yield [_row(node)]
    elif _is_table(node):
        yield _table(node)
    else:
        for entry in node.entries:
            if holds_cells(entry) or isinstance(entry, Group):
                yield from tables_in(entry, depth + 1)
            elif number_in(entry.text) is not None:
                raise GridError(
                    f"{quoted(entry.text) or 'A comma'} is outside any row.", entry.line
                )


def _is_numbers(node: Word | Group) -> bool:
    return (
        isinstance(node, Group)
        and _is_row(node)
        and any(is_figure(_cell(e).text) for e in node.entries)
    )


def _data(node: Group) -> list[Word | Group]:
    return [value for value in node.named.values() if holds_cells(value)]


def _is_cell(node: Word | Group) -> bool:
    """A word, or a tile as the original game saves it: {"position": ..., "value": 2}."""
    return isinstance(node, Word) or isinstance(node.named.get("value"), Word)


def _is_row(node: Word | Group) -> bool:
    return isinstance(node, Group) and not node.named and all(map(_is_cell, node.entries))


def _is_table(node: Group) -> bool:
    return bool(node.entries) and all(map(_is_row, node.entries))


def _is_grid(node: Word | Group) -> bool:
    return isinstance(node, Group) and len(node.entries) >= FEWEST_CELLS and _is_table(node)


def _cell(node: Word | Group) -> Word:
    return node if isinstance(node, Word) else _cell(node.named["value"])


def _row(node: Word | Group) -> Row:
    entries = node.entries if isinstance(node, Group) else [node]
    words = [_cell(entry) for entry in entries]
    cell_lines = {word.text: word.line for word in reversed(words)}
    return Row([word.text for word in words], node.line, cell_lines)


def _check_reading_order(node: Group) -> None:
    """A flat list is read row by row, so tiles that name their place must agree."""
    size = isqrt(len(node.entries))
    for index, tile in enumerate(node.entries):
        if isinstance(tile, Group) and _place(tile) not in (None, (index % size, index // size)):
            raise GridError(_MISPLACED, tile.line)


def _table(node: Group) -> list[Row]:
    """The rows of a list of lists. Tiles that name their place say whether those are columns."""
    rows = [_row(entry) for entry in node.entries]
    places = [
        (_place(tile), (outer, inner))
        for outer, entry in enumerate(node.entries)
        if isinstance(entry, Group)
        for inner, tile in enumerate(entry.entries)
        if isinstance(tile, Group)
    ]
    if all(place in (None, (inner, outer)) for place, (outer, inner) in places):
        return rows
    if any(place != indexes for place, indexes in places):
        raise GridError(_MISPLACED, node.line)
    if any(len(row.cells) != len(rows) for row in rows):
        raise GridError("The saved game's cells do not make a square.", node.line)
    columns = zip(*(row.cells for row in rows), strict=True)
    return [Row(list(cells), node.line) for cells in columns]


def _place(tile: Group) -> tuple[float | None, ...] | None:
    """A saved tile's (x, y), if it has one."""
    position = tile.named.get("position", tile)
    named = position.named if isinstance(position, Group) else {}
    x = named.get("x") or named.get("col") or named.get("column")
    y = named.get("y") or named.get("row")
    if isinstance(x, Word) and isinstance(y, Word):
        return number_in(x.text), number_in(y.text)
    return None
