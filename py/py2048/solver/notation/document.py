"""A whole text, line by line: which parts are rows, literals, boards and captions."""

import re

from py2048.game.grid import SIZES
from py2048.solver.grids import Grid
from py2048.solver.notation import boards, layouts, lines, literals, neighbours
from py2048.solver.notation.cells import Row, number_in, without_thousands_marks
from py2048.solver.notation.found import Found

# Most lines are bare numbers with one kind of separator, and need none of the other checks.
_PLAIN_ROW = re.compile(r" *\d{1,10}| *\d+(?: +\d+){2,} *|\d{0,10}([,;\t])(?:\d{0,10}\1)+\d{0,10}")
_PLAIN_WORD = re.compile(r"(?i)(?!output|answer)[a-z]{1,15}")
_OPENER = re.compile(r"[\[({]")
_BOXED_CELLS = re.compile(r" *(?:\[[^\[\],]{0,14}\] *){3,6}")
_OUTPUT = r"(?:(?:sample|expected|example) outputs?|outputs? for (?:the )?sample input)"
_BARE_OUTPUT = (
    r"^\W{0,9}(?:outputs?|answers?)(?=[\W\d]*$)(?!\W{0,3}[:=]\W*\d+\W*$)"  # not Answer: 8
)
_OUTPUT_HEADING = re.compile(rf"(?i)\b{_OUTPUT}|{_BARE_OUTPUT}")


def read_document(text: str, exponents: bool) -> list[Grid]:
    reader = _Reader(neighbours.clarified(text), exponents)
    reader.read()
    return reader.found.finish()


class _Reader:
    """Finds the rows, literals and boards in the text, and hands them to `found`."""

    def __init__(self, text: str, exponents: bool) -> None:
        self.text = text + "\n"
        self.exponents = exponents
        self.found = Found(exponents)
        self.line = 0

    def read(self) -> None:
        start = 0
        while start < len(self.text):
            self.line += 1
            end = self.text.index("\n", start)
            start = self._read_line(start, end) + 1

    def _read_line(self, start: int, end: int) -> int:
        """Read a line, and any more that a literal on it runs over. Returns where they end."""
        text = self.text[start:end]
        if not text.strip(" "):
            self.found.gap()
        elif plain := _PLAIN_ROW.fullmatch(text):
            self.found.add_row(Row(self._unmarked(text).split(plain[1]), self.line))
        elif _PLAIN_WORD.fullmatch(text) and number_in(text) is None:
            self.found.caption(text, self.line)
        elif linked := boards.linked_grids(text, self.line):
            self.found.add_grids(linked)
        elif _BOXED_CELLS.fullmatch(text) and len(text.split("[")[1].strip(" ]").split()) < 2:
            self._read_cells(text.replace("[", "").replace("]", "|").rstrip()[:-1])
        elif _OPENER.search(lines.without_comment(text)):
            return self._read_literals(start, end)
        else:
            self._read_plain(text)
        return end

    def _read_literals(self, start: int, end: int) -> int:
        prose, any_data = "", False  # the text since the last literal that held cells
        stop = self._comment_start(start, end)
        last_parenthesis = self.text.rfind(")", start, end)
        while opener := _OPENER.search(self.text, start, stop):
            prose += self.text[start : opener.start()]
            if opener[0] == "(" and opener.start() > last_parenthesis:  # prose, or a long call
                prose, start = prose + " ", opener.end()
                continue
            first_line = self.line
            node, start, last_line = literals.parse(self.text, opener.start(), self.line)
            if literals.holds_cells(node):
                self._read_fragment(prose)
                self._read_literal(node)
                prose, any_data = "", True
            elif last_line == first_line:
                prose += " " + self.text[opener.start() : start]
            self.line = last_line
            if start > end:
                end = self.text.index("\n", start)
                last_parenthesis = self.text.rfind(")", start, end)
            if start > stop:
                stop = self._comment_start(start, end)
        prose += self.text[start:stop]
        if any_data:
            self._read_fragment(prose)
        else:
            self._read_plain(prose)
        return end

    def _comment_start(self, start: int, end: int) -> int:
        return start + lines.comment_start(self.text[start:end])

    def _read_literal(self, node: literals.Word | literals.Group) -> None:
        for rows in literals.tables_in(node):
            if any(boards.is_hex(cell) for row in rows for cell in row.cells):
                for row in rows:
                    self._read_hex(row)
            elif len(rows) == 1 and len(rows[0].cells) in SIZES:
                self.found.add_row(rows[0])
            elif any(row.cells for row in rows):
                self.found.add_table(rows)

    def _read_fragment(self, text: str) -> None:
        """Read what shares a line with something else: mostly names, such as `board =`."""
        part = lines.cells_part(self._unmarked(text))
        if part and len(lines.words_in(part)) >= lines.FEWEST_CELLS:
            self._read_cells(part)

    def _read_plain(self, whole: str) -> None:
        text = self._unmarked(lines.without_comment(whole))
        if heading := _OUTPUT_HEADING.search(whole):
            self._read_fragment(lines.without_comment(whole[: heading.start()]))
            self.found.start_output()
            self._read_fragment(whole[heading.end() :].lstrip(": "))
        elif not text.strip(" `"):
            self.found.remark(whole)
        elif lines.is_rule(text):
            self.found.rule()
        elif (part := lines.cells_part(text)) is None:
            self.found.caption(text, self.line)
        else:
            self._read_cells(part)

    def _read_cells(self, text: str) -> None:
        rows = [Row(cells, self.line) for cells in lines.split_rows(text)]
        if any(boards.is_hex(cell) for row in rows for cell in row.cells):
            for row in rows:
                self._read_hex(row)
        elif len(rows) > 1:
            self.found.add_table(rows)
        elif len(rows[0].cells) < lines.FEWEST_CELLS and layouts.is_blank(rows[0]):
            self.found.gap()
        else:
            self.found.add_row(rows[0])

    def _read_hex(self, row: Row) -> None:
        for word in filter(None, row.cells):
            self.found.add_grids([boards.hex_grid(word, row.line, self.exponents)])

    def _unmarked(self, text: str) -> str:
        return text if self.exponents or text.isdigit() else without_thousands_marks(text)
