"""Parse brackets, strings and comments into the groups of literals.py."""

from py2048.solver.grids import GridError
from py2048.solver.notation import boards, cells
from py2048.solver.notation.cells import MIN_CELLS, PLAIN, is_cell, is_figure, words_in
from py2048.solver.notation.literals import TOO_DEEP, Group, is_data, is_table, words_of
from py2048.solver.notation.results import Reading
from py2048.solver.notation.text import (
    DIGITS,
    has_digit,
    is_letter,
    is_prose,
    lower,
    spaced,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_MAX_DEPTH = 10  # leaves room for the objects and calls around those lists
_MAX_ASIDES = 50_000  # on one line, between two literals
_MAX_STRING = 200  # in tokens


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
                    prose.append(" field: " + " ".join(words_of(group)) + " field ")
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
            entry for entry in outer.entries[:-2] if isinstance(entry, Group) and is_table(entry)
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
            raise GridError(TOO_DEEP, line)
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
        if len(self.stack) > 1 or any(map(is_data, entries)) or _is_row_text(" ".join(words)):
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
