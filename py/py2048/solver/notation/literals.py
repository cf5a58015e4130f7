"""Rows and grids in brackets: Python, JSON, NumPy, Java, C and the like, and saved games."""

from py2048.game.grid import SIZES, size_of
from py2048.solver.grids import GridError
from py2048.solver.notation import boards, cells
from py2048.solver.notation.cells import MIN_CELLS, PLAIN, Row, is_cell, is_figure, words_in
from py2048.solver.notation.results import MAX_GRIDS, TOO_MANY_GRIDS, Reading
from py2048.solver.notation.text import (
    DIGITS,
    has_digit,
    is_letter,
    is_prose,
    lower,
    quoted,
    spaced,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

COLUMNS_OR_ROWS = "These named lists could be columns or rows. Write the grid as a list of rows."

_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_GRID_KEYS = ("grid", "grids", "board", "boards", "cells")
_MAX_LIST_DEPTH = 3  # a list of grids of rows
_MAX_DEPTH = 10  # leaves room for the objects and calls around those lists
_MAX_ASIDES = 50_000  # on one line, between two literals
_MAX_STRING = 200  # in tokens
_TOO_DEEP = "The brackets are nested deeper than a list of grids needs."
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
            if len(self.lines) > MAX_GRIDS and isinstance(entry, Group) and _is_table(entry):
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
            any(map(_is_data, self.entries))
            or any(_is_data(value, key) for key, value in self.named)
            or (len(words) >= MIN_CELLS and all(map(is_cell, words)))
            or (len(words) > 0 and all(map(boards.is_board, words)) and not self.named)
            or cells.is_damaged_row(words)
            or (len(self.entries) > 1 and all(map(_is_short_row, self.entries)))
            or _is_records(self)
        )
        return self


class Parser:
    """Takes a line at a time. `pieces` has the line's finished literals, and the text between."""

    def __init__(self, lines: list[str], found: Reading) -> None:
        self._lines, self._found = lines, found
        self._last_lines: dict[str, int] = {}
        self.stack: list[Group] = []
        self.pieces: list[str | Group] = []

    def feed(self, text: str, line: int) -> "Iterator[None]":
        text = (
            text.replace('\\"', '"').replace("[][]", "[]").replace("[]{", "{").replace("[] {", "{")
        )
        tokens = spaced(text, "[](){}\"'", "\0{}\0").split("\0") + [""]  # text, sign, text, ...
        stack, prose, self.pieces = self.stack, [], []
        last_parenthesis = len(tokens) - 1 - (tokens[::-1] + [")"]).index(")")
        at = start = 0
        while at < len(tokens):
            run, comment = split_comment(tokens[at], at > 0 and not stack)
            sign = "" if comment else tokens[at + 1]
            if not stack:
                prose.append(run + (comment + "".join(tokens[at + 1 :]) if comment else ""))
                start = at + 1
            elif run or comment:
                self._add_words(run, line, sign)
                if comment:
                    self._found.skip("comment", comment + "".join(tokens[at + 1 :]))
            at += 2
            if not at % 2000:
                self._hand_over_grids(prose)
                yield
            if len(prose) > _MAX_ASIDES:
                raise GridError("This line has too many brackets that hold no grid.", line)
            if not sign:
                break
            if sign in _CLOSERS and (
                stack or sign != "(" or at < last_parenthesis + 1 or _is_row_text(tokens[at])
            ):
                self._open(sign, line)
            elif sign in "\"'" and (end := _string_end(tokens, at)):
                string = _string("".join(tokens[at:end]), line)
                if stack:
                    stack[-1].add(string, line)
                elif isinstance(string, Group) and (not string.is_row or len(string.lines) > 9):
                    self.pieces += ["".join(prose), string]
                    prose = []
                else:
                    prose.append("".join(tokens[at - 1 : end + 1]))
                at = end + 1
            elif not stack:
                prose.append(" " if sign == "(" and not has_digit(run[-1:]) else sign)
            elif sign in "])}" and (group := self._close(sign, line)):
                if group.holds_cells:
                    self.pieces += ["".join(prose), group]
                    prose = []
                elif group.line < line:
                    prose.append(" field: " + " ".join(_words(group)) + " field ")
                else:
                    source = "".join(tokens[start:at])
                    inside = source[1:-1].strip(" ,")
                    prose.append(f"({inside})" if is_figure(inside) else source)
        if stack and stack[0].line == line and not self._goes_on("".join(prose), line):
            prose.append("".join(tokens[start:]))
            stack.clear()
        self.pieces.append("".join(prose))

    def _hand_over_grids(self, prose: list[str]) -> None:
        """Move the finished grids of a long list to `pieces`, so that they do not pile up."""
        outer = self.stack[0] if self.stack else Group("(", 0)
        grids = [
            entry for entry in outer.entries[:-2] if isinstance(entry, Group) and _is_table(entry)
        ]
        if outer.bracket == "[" and grids and len(grids) == len(outer.entries) - 2:
            self.pieces += ["".join(prose)]
            self.pieces += grids
            outer.entries, outer.lines = outer.entries[-2:], outer.lines[-2:]
            prose.clear()

    def took_cell(self, text: str, line: int) -> bool:
        """Take a line that is one plain cell of an open literal, as in indented JSON."""
        cell = text[:-1] if text.endswith(",") else text
        if not cell or cell not in PLAIN:
            return False
        self.stack[-1].add(cell, line)
        self.stack[-1].after_comma = cell != text
        return True

    def finish(self) -> None:
        if self.stack:
            raise _never_closed(self.stack[-1])

    def _open(self, bracket: str, line: int) -> None:
        if len(self.stack) == _MAX_DEPTH:
            raise GridError(_TOO_DEEP, line)
        if self.stack and bracket == self.stack[-1].bracket != "(" and self.stack[-1].key is None:
            last = self.stack[-1].entries[-MIN_CELLS:]
            if len(last) == MIN_CELLS and all(isinstance(e, str) and is_cell(e) for e in last):
                raise _never_closed(self.stack[-1])
        self.stack.append(Group(bracket, line))

    def _close(self, sign: str, line: int) -> "Group | None":
        """End the innermost group. Returns it if it was the outermost."""
        group = self.stack.pop()
        node = group.closed()
        if sign != _CLOSERS[group.bracket] and (group.holds_cells or group.line < line):
            raise GridError(
                f"{sign} does not close the {group.bracket} of line {group.line}.", line
            )
        if self.stack:
            self.stack[-1].add(node, group.line)
            return None
        return node if isinstance(node, Group) else group

    def _add_words(self, run: str, line: int, sign: str) -> None:
        group = self.stack[-1]
        words = run.replace(", ", ",").split(",")
        if words[-1] and not group.entries and group.key is None and PLAIN.issuperset(words):
            group.entries, group.lines = list(words), [line] * len(words)  # a whole plain row
            group.after_comma = False
            return
        words = spaced(
            run.replace("::", ".").replace("=>", ":").replace("\\n", " "), ",|;:=", " {} "
        ).split()
        if sign in _CLOSERS:  # a type or a call, such as `new int` or `np.array`, or a prompt
            while words and (
                words[-1] in ("...", "new") or (is_letter(words[-1][0]) and run.endswith(words[-1]))
            ):
                words.pop()
        for word in words:
            if word in ",|":
                if group.after_comma:
                    group.add("", line)
                group.after_comma = True
            elif word == ";":
                group.end_row()
            elif word not in ":=":
                group.add(word, line)
            elif (
                len(group.entries) > group.rows_ended
                and isinstance(group.entries[-1], str)
                and not group.after_comma
            ):
                group.key = lower(str(group.entries.pop()))
                group.lines.pop()
        spaced_out = run.endswith(("  ", "|")) or (run.endswith(" ") and "" in group.entries)
        if sign == "]" and words and words[-1] in ",|" and spaced_out:
            group.add("", line)  # [ , , , ] has four cells

    def _goes_on(self, before: str, line: int) -> bool:
        """Whether a bracket that is open at the end of its line starts data, and is no stray."""
        outer = self.stack[0]
        entries = [entry for group in self.stack for entry in group.entries]
        words = [entry for entry in entries if isinstance(entry, str)]
        if len(self.stack) > 1 or any(map(_is_data, entries)) or _is_row_text(" ".join(words)):
            return not before.rstrip().endswith(")") or not words
        if entries or outer.named or outer.key:
            return outer.after_comma or (outer.bracket == "{" and not entries)
        rest = [split_comment(text)[0].strip() for text in self._lines[line : line + 5]]
        following = ([text for text in rest if text] + [""])[0]
        first = (spaced(following, ",").split() or ["["])[0]
        if not is_cell(first):
            return (
                first[0] in "[{(\"'"
                or first.endswith(":")
                or not before.strip()
                or boards.is_board(first)
            )
        closer = _CLOSERS[outer.bracket]
        if closer not in self._last_lines:
            self._last_lines[closer] = max(
                [n for n, text in enumerate(self._lines, 1) if closer in text] + [0]
            )
        return (
            self._last_lines[closer] > line
            or following.endswith(",")
            or not is_prose(before)
            or "=" in before
        )


def split_comment(text: str, joined: bool = False) -> tuple[str, str]:
    """A line before its comment, and the comment. `Case #1` and `#REF!` are none."""
    if "#" not in text and "//" not in text and "/*" not in text:
        return text, ""
    before, opener, after = text.partition("/*")
    if opener and "*/" in after:
        text = before + " " + after.partition("*/")[2]
    pieces = text.replace("//", "#\0").split("#")
    length = len(pieces[0])
    for place in range(1, len(pieces)):
        last, piece = pieces[place - 1][-1:], pieces[place]
        starts_word = last in " \t,;" and (last != "" or (place == 1 and not joined))
        if starts_word and not piece.startswith(
            tuple(DIGITS) + ("REF", "NA", "N/A", "NUM", "VAL", "DIV")
        ):
            return text[:length], text[length:]
        length += len(piece) + 1
    return text, ""


def _never_closed(group: Group) -> GridError:
    return GridError(
        f"This {group.bracket} is never closed by a {_CLOSERS[group.bracket]}.", group.line
    )


def _string_end(tokens: list[str], at: int) -> int:
    """Where the string that starts at `at` ends, or 0 if its quote is an apostrophe or the like."""
    before, rest = tokens[at - 2], tokens[at : at + _MAX_STRING]
    if tokens[at - 1] not in rest or (
        before[-2:].strip(" ,:=") and not before.endswith(tuple(" ,:=") + (" b", " r"))
    ):
        return 0
    end = at + rest.index(tokens[at - 1])
    closes = not before and at > 2 and tokens[at - 3] in "]}"
    return (
        0
        if closes
        or "[[" in "".join(tokens[at:end])
        or tokens[at : at + 2] in (["", "["], ["", "{"])
        else end
    )


def _is_row_text(text: str) -> bool:
    words = words_in(text)
    return sum(map(is_cell, words)) >= MIN_CELLS and (
        all(map(is_cell, words)) or cells.is_damaged_row(words)
    )


def _string(text: str, line: int) -> "str | Group":
    """What stands in quotes: one cell or a name, but sometimes a whole row or grid."""
    text = text if text in PLAIN or len(text) < 5 else cells.without_thousands_marks(text.strip())
    spelt_out = text.replace("\\r", "").replace("\\t", "\t").split("\\n")
    if (
        len(text) < 5
        or not _is_row_text(" ".join(spelt_out))
        or text.count("/20") == 1 == len(text.split())
    ):
        return text.strip()
    table = Group("(", line)
    for written in [row for part in spelt_out if part for row in cells.split_rows(part)]:
        row = Group("[", line)
        row.entries, row.lines = list(written), [line] * len(written)
        table.add(row.closed(), line)
    return table.closed()


def _cell(node: "str | Group") -> "str | None":
    """A word, or the value of a tile as the original game saves it: {"value": 2, ...}."""
    value = node.get("value") if isinstance(node, Group) and not node.entries else node
    return value if isinstance(value, str) else None


def _is_data(node: "str | Group", key: str = "") -> bool:
    if isinstance(node, Group):
        return node.holds_cells
    return key != "" and boards.is_board(node) and boards.names_board(key)


def _is_short_row(node: "str | Group") -> bool:
    words = (
        [_cell(e) or "" for e in node.entries] if isinstance(node, Group) and node.is_row else []
    )
    return any(map(is_figure, words)) and all(map(is_cell, words))


def _is_table(group: Group) -> bool:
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


def _words(node: "str | Group") -> list[str]:
    if isinstance(node, str):
        return [node]
    named = [word for key, value in node.named for word in [key] + _words(value)]
    return named + [word for entry in node.entries for word in _words(entry)]


def is_aside(group: Group, prose: str) -> bool:
    """Whether a literal is a short list in a sentence, or code's steps to the next cell."""
    if "=" in prose and len(group.entries) <= 8 and set(_words(group)) == {"-1", "0", "1"}:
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
    if depth + _is_table(group) > _MAX_LIST_DEPTH:
        raise GridError(_TOO_DEEP, group.line)
    if group.is_row:
        size = size_of(tuple(group.lines))
        for index, tile in enumerate(group.entries):  # a flat list is read row by row
            if isinstance(tile, Group) and _place(tile) not in (
                None,
                (index % size, index // size),
            ):
                raise GridError(_MISPLACED, tile.line)
        yield [_row(group, found)]
    elif _is_table(group):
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
    keys = [key for key, value in group.named if _is_data(value, key)]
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
        found.skip("field", key if key in wanted else " ".join([key] + _words(value)))
        if key in wanted:
            yield from (
                tables_in(value, found, depth)
                if isinstance(value, Group)
                else [[Row([value], group.line)]]
            )


def _row(group: Group, found: Reading) -> Row:
    for tile in [entry for entry in group.entries if isinstance(entry, Group)]:
        found.skip("field", " ".join([w for k, v in tile.named if k != "value" for w in _words(v)]))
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
