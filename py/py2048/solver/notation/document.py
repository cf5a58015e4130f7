"""Step two: gather classified lines into grids, and account for the numbers that are no cells."""

from py2048.game.grid import SIZES, size_of
from py2048.game.words import count as counted
from py2048.solver.grids import GridError
from py2048.solver.notation import layouts, lines, tables
from py2048.solver.notation.cells import MIN_CELLS, Row, is_figure, number_in, tile_in, words_in
from py2048.solver.notation.headings import is_input_heading
from py2048.solver.notation.results import MAX_GRIDS, TOO_MANY_GRIDS, Reading
from py2048.solver.notation.text import DIGITS, has_digit, lower, quoted, spaced

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_MAX_CELLS = MAX_GRIDS * 7 * 7  # with headers; past this the rest need not be read
_GAME_TITLE = 2048
_MEASURES = ("score", "best", "moves", "points", "limit", "time", "memory", "seed", "step", "turn")


def read_document(text_lines: list[str], found: Reading) -> "Iterator[None]":
    """Rows wait in a section until a caption or a whole grid ends it: no grid reaches across."""
    document = _Document(found)
    cells = 0
    for item in lines.classified(text_lines, found):
        kind, value, line = item
        if kind in (lines.ROW, lines.RULE, lines.BLANK):
            document.section.append(item)
            cells += len(value.cells) if kind == lines.ROW and not found.any_size else 0
            if cells > _MAX_CELLS:
                raise GridError(TOO_MANY_GRIDS)
        elif item is lines.PAUSE:
            # MicroPython slows down with the number of live objects, so rows must not pile up.
            if settled := not document.in_output and layouts.settled(document.section):
                document.section, rest = document.section[:settled], document.section[settled:]
                yield from document.end_section("", line)
                document.section = rest
            yield
        elif kind == lines.CODE and not (document.in_output and is_input_heading(value)):
            document.section.append((lines.BLANK, None, line))
        else:
            if document.section:
                yield from document.end_section(value if kind == lines.CAPTION else "", line)
            if kind in (lines.CAPTION, lines.CODE):
                document.add_caption(value, line)
            elif kind == lines.TABLE:
                document.in_output = False
                yield from tables.read_table(value, found)
            else:
                document.add(kind, value)
    yield from document.end_section("", 0)
    document.check_counts()


class _Document:
    def __init__(self, found: Reading) -> None:
        self.found = found
        self.section: list[lines.Item] = []
        self.in_output = False
        self._counts: list[tuple[Row, int]] = []  # each with the index of the grid after it
        self._caption, self._caption_line = "", 0
        self._first_heading = ""  # the caption above the first grid, less its numbers
        self._hidden_rows: list[int] = []  # the lines of the latest captions, if each hid a row
        self._answered = 0  # how many grids stand above the latest answers

    def add(self, kind: str, value: "Any") -> None:
        found = self.found
        if kind == lines.OUTPUT:  # before any grid, the heading is only a title
            answers = [word for word in words_in(value.lstrip(": ")) if is_figure(word)]
            self.in_output, self._caption = bool(found.grids) and not answers, ""
            self._add_answers(answers if found.grids else [])
        else:
            self.in_output = False
            for cells, assumption in value:
                found.keep(cells, assumption)

    def add_caption(self, text: str, line: int) -> None:
        if not self.found.grids:
            self._first_heading = text
            if self._counts and is_input_heading(text):
                self._counts = []  # the numbers of a problem's statement
        elif self.in_output:
            label, _, answer = text.rpartition(":" if ":" in text else " ")
            if (
                has_digit(label)
                and "#" in label + "#" * (":" in text)
                and is_figure(answer.strip())
            ):
                self._add_answers([answer.strip()])  # Case #1: 64
                return
            repeated = spaced(text, DIGITS, "") == spaced(self._first_heading, DIGITS, "")
            self.in_output = not (repeated or is_input_heading(text))
        self._caption, self._caption_line = text, line
        if not has_digit(text):
            return
        tiles = "".join(["-" if tile_in(word) is None else "t" for word in words_in(text)])
        if "t" * MIN_CELLS in tiles:  # a grid with words on every row must not pass for captions
            above = self._hidden_rows if line - 1 in self._hidden_rows else []
            self._hidden_rows = above + [line]
            if len(self._hidden_rows) == MIN_CELLS:
                message = "These lines look like rows with words beside them. Remove the words."
                raise GridError(message, self._hidden_rows[0])

    def _add_answers(self, words: list[str]) -> None:
        numbers = [number_in(word) or 0 for word in words]
        self.found.outputs += [int(n) for n in numbers if abs(n) < 1 << 53 and not n % 1]
        self._answered = len(self.found.grids) if words else self._answered

    def end_section(self, caption: str, line: int) -> "Iterator[None]":
        items, self.section = self.section, []
        rows: list[Row] = [item[1] for item in items if item[0] == lines.ROW]
        if not rows or self._took_as_answers(rows):
            return
        measure = lower(self._caption).strip(" :*").endswith(_MEASURES)
        if (
            measure
            and rows[0].line == self._caption_line + 1
            and len(rows[0].cells) == 1
            and (len(rows) == 1 or len(rows[1].cells) > 1)
        ):
            self.found.skip("caption", rows[0].cells[0])  # SCORE, with its value below
            items = [item for item in items if item[1] is not rows[0]]
        blocks = layouts.blocks_in(items)
        for block in blocks:
            try:
                yield from tables.read_block(block, self.found, self._counts)
            except tables.MissingRowsError as error:
                if block is not blocks[-1]:
                    note = f" It ends at the break after line {block[-1].line}."
                elif self._caption_line + 1 == error.line and any(
                    map(is_figure, words_in(self._caption))
                ):
                    note = _caption_note(self._caption, self._caption_line)
                else:
                    note = _caption_note(caption, line) if caption else ""
                raise GridError(error.cause + note, error.line) from None

    def _took_as_answers(self, rows: list[Row]) -> bool:
        """Take the numbers under an output heading, or one tile for each grid under any heading."""
        found, waiting = self.found, len(self.found.grids) - self._answered
        if not self.in_output and (len(rows) != waiting or not waiting % 16 or not self._caption):
            return False
        words = [cell for row in rows for cell in row.cells if cell]
        if self.in_output:
            is_grid = layouts.fits(rows) and len(rows[0].cells) in SIZES
            if is_grid or (len(words) > len(found.grids) and len(words) >= MIN_CELLS**2):
                raise GridError(
                    f"There are {len(words):,} numbers under the output heading, which look like "
                    "a grid and not like answers. Remove the heading or the numbers.",
                    rows[0].line,
                )
        else:
            largest = [max(grid) for grid in found.grids[self._answered :]]
            if len(words) != waiting or any(
                (tile_in(w) or 0) < max(t, 2) for w, t in zip(words, largest)
            ):
                return False
            if lower(self._caption).strip(" :*").endswith(_MEASURES):
                return False
            found.assume(
                self._answered, f"The numbers from line {rows[0].line} were read as answers."
            )
        found.skip("answer", " ".join(words))
        if waiting or not self._caption:
            self._add_answers([word for word in words if is_figure(word)])
        return True

    def check_counts(self) -> None:
        """A number above a grid must be its size or its number, or at the top, how many follow."""
        grids = self.found.grids
        if self._counts and not grids and not self.found.commented:
            numbers = counted(sum([len(row.cells) for row, _ in self._counts]), "number")
            raise GridError(f"No grid found, only {numbers}.", self._counts[0][0].line)
        for row, following in self._counts if grids else []:
            if following == len(grids):
                raise tables.outside(row)
            size = size_of(grids[following])
            meanings = [size, following + 1]
            if not following:
                meanings += [len(grids), _GAME_TITLE]
                meanings += [size * len(grids)] if len(set(map(len, grids))) == 1 else []
            for cell in [cell for cell in row.cells if number_in(cell) not in meanings]:
                neither = f"is neither the number of grids ({len(grids):,}) nor their size ({size})"
                raise (
                    tables.outside(row)
                    if following
                    else GridError(f"{quoted(cell)} {neither}.", row.line)
                )


def _caption_note(text: str, line: int) -> str:
    return f" Line {line}, “{quoted(' '.join(text.split()))}”, was read as a caption."
