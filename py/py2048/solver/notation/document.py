"""The second step of reading: gather classified lines into grids, captions and answers."""

from py2048.solver.grids import GridError
from py2048.solver.notation import blocks, layouts, lines, tables
from py2048.solver.notation.cells import (
    MIN_CELLS,
    SIZES,
    Row,
    is_figure,
    number_in,
    tile_in,
    words_in,
)
from py2048.solver.notation.counts import check_counts
from py2048.solver.notation.headings import is_input_heading
from py2048.solver.notation.misfits import MissingRowsError
from py2048.solver.notation.results import MAX_GRIDS, TOO_MANY_GRIDS, Reading
from py2048.solver.notation.sizes import size_above, size_in, with_advice
from py2048.solver.notation.text import DIGITS, has_digit, lower, quoted, spaced

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_MAX_CELLS = MAX_GRIDS * 7 * 7  # Even 6x6 grids with headers have no more cells than this.
# A caption that ends with one of these words may have its value on the next line.
_MEASURES = ("score", "best", "moves", "points", "limit", "time", "memory", "seed", "step", "turn")


def read_document(text_lines: list[str], found: Reading) -> "Iterator[None]":
    """Read the lines into `found`, yielding now and then.

    Rows gather in a section until a caption or a whole grid ends it. No grid spans two sections.
    """
    document = _Document(found)
    cells = 0
    for item in lines.classified(text_lines, found):
        kind, value, line = item
        if kind in (lines.ROW, lines.RULE, lines.BLANK):
            document.section.append(item)
            if kind == lines.ROW and not found.any_size:
                cells += len(value.cells)
            if cells > _MAX_CELLS:
                raise GridError(TOO_MANY_GRIDS)
        elif item is lines.PAUSE:
            yield from document.read_settled_grids(line)
            yield
        elif kind == lines.CAPTION and not document.section:
            document.add_caption(value, line)
        else:
            yield from document.add(kind, value, line)
    yield from document.end_section("", 0)
    check_counts(document.counts, found)


class _Document:
    def __init__(self, found: Reading) -> None:
        self.found = found
        self.section: list[lines.Item] = []
        self.counts: list[tuple[Row, int]] = []  # Each has the index of the grid after it.
        self._in_output = False  # The lines being read stand under an output heading.
        self._caption, self._caption_line = "", 0  # This is the latest caption.
        self._first_heading = ""  # This is the caption above the first grid.
        self._hidden_rows: list[int] = []  # The latest captions, on these lines, each held a row.
        self._answered = 0  # So many grids stand above the latest answers.

    def read_settled_grids(self, line: int) -> "Iterator[None]":
        """Read a long section's first grids early. MicroPython slows down as objects pile up."""
        settled = 0 if self._in_output or self.found.size else blocks.settled(self.section)
        if settled:
            self.section, rest = self.section[:settled], self.section[settled:]
            yield from self.end_section("", line)
            self.section = rest

    def add(self, kind: str, value: "Any", line: int) -> "Iterator[None]":
        """Take any item but a row, a rule or a blank line. Each ends the section, except code."""
        if kind == lines.CODE and not (self._in_output and is_input_heading(value)):
            self.section.append((lines.BLANK, None, line))
            return
        if self.section:
            yield from self.end_section(value if kind == lines.CAPTION else "", line)
        if kind in (lines.CAPTION, lines.CODE):
            self.add_caption(value, line)
        elif kind == lines.OUTPUT:
            self._add_output_heading(value)
        elif kind == lines.TABLE:
            self._in_output = False
            yield from self._read_table(value)
        else:
            self._in_output = False
            for cells, rules, assumption in value:
                self.found.keep(cells, rules, assumption)

    def _read_table(self, rows: list[Row]) -> "Iterator[None]":
        """Read the rows of one line or one literal, which may stand under their size."""
        if self.counts and self.counts[-1][1] == len(self.found.grids) and not rows[0].size:
            rows[0].size = size_above([self.counts[-1][0]] + rows[:8], 0)
        try:
            yield from tables.read_table(rows, self.found)
        except GridError as error:
            raise self._with_advice(error, rows) from None

    def _with_advice(self, error: GridError, rows: list[Row]) -> GridError:
        """After other grids, a size at the top of the text would be wrong for those."""
        advised = error if self.found.size else with_advice(error, rows)
        if self.found.grids:
            advised.size = ""
        return advised

    def _add_output_heading(self, after: str) -> None:
        self._in_output, self._caption = False, ""
        if self.found.grids:  # Before any grid, the heading is only a title.
            answers = [word for word in words_in(after.lstrip(": ")) if is_figure(word)]
            self._in_output = not answers
            self._add_answers(answers)

    def add_caption(self, text: str, line: int) -> None:
        if not self.found.grids:
            self._first_heading = text
            if self.counts and is_input_heading(text):
                self.counts = []  # Those were numbers in the problem's statement.
        elif self._in_output:
            if answer := _labelled_answer(text):
                self._add_answers([answer])
                return
            repeated = spaced(text, DIGITS, "") == spaced(self._first_heading, DIGITS, "")
            self._in_output = not (repeated or is_input_heading(text))
        self._caption, self._caption_line = text, line
        if has_digit(text):
            self._refuse_hidden_grid(text, line)
            if size := size_in(text):
                self.found.size = None if size.is_usual_square else size

    def _refuse_hidden_grid(self, caption: str, line: int) -> None:
        """A grid with words beside every row must not pass for a run of captions."""
        tiles = "".join(["-" if tile_in(word) is None else "t" for word in words_in(caption)])
        if "t" * MIN_CELLS in tiles:
            above = self._hidden_rows if line - 1 in self._hidden_rows else []
            self._hidden_rows = above + [line]
            if len(self._hidden_rows) == MIN_CELLS:
                message = "These lines look like rows with words beside them. Remove the words."
                raise GridError(message, self._hidden_rows[0])

    def _add_answers(self, words: list[str]) -> None:
        numbers = [number_in(word) or 0 for word in words]
        self.found.outputs += [int(n) for n in numbers if abs(n) < 1 << 53 and not n % 1]
        if words:
            self._answered = len(self.found.grids)

    def end_section(self, caption: str, line: int) -> "Iterator[None]":
        """Read the rows that have gathered. `caption` is the one that ends them, if any."""
        items, self.section = self.section, []
        rows: list[Row] = [item[1] for item in items if item[0] == lines.ROW]
        if not rows or self._took_as_answers(rows):
            return
        if self._starts_with_captions_value(rows):
            self.found.skip("caption", rows[0].cells[0])
            items = [item for item in items if item[1] is not rows[0]]
        runs = blocks.blocks_in(items, self.found.size)
        for block in runs:
            try:
                yield from tables.read_block(block, self.found, self.counts)
            except MissingRowsError as error:
                if block is runs[-1]:
                    note = self._caption_to_blame(error, caption, line)
                else:
                    note = f" It ends at the break after line {block[-1].line}."
                raise self._with_advice(GridError(error.cause + note, error.line), block) from None

    def _caption_names_a_measure(self) -> bool:
        return lower(self._caption).strip(" :*").endswith(_MEASURES)

    def _starts_with_captions_value(self, rows: list[Row]) -> bool:
        """Say whether the first row is one number right under a caption such as SCORE."""
        alone = len(rows[0].cells) == 1 and (len(rows) == 1 or len(rows[1].cells) > 1)
        return alone and rows[0].line == self._caption_line + 1 and self._caption_names_a_measure()

    def _caption_to_blame(self, error: GridError, below: str, line: int) -> str:
        """Name the caption, above or below a grid that lacks a row, that may be that row."""
        just_above = self._caption_line + 1 == error.line
        if just_above and any(map(is_figure, words_in(self._caption))):
            return _caption_note(self._caption, self._caption_line)
        return _caption_note(below, line) if below else ""

    def _took_as_answers(self, rows: list[Row]) -> bool:
        """Take the numbers under an output heading, or one tile for each grid under any heading."""
        found, waiting = self.found, len(self.found.grids) - self._answered
        if not self._in_output and (len(rows) != waiting or not waiting % 16 or not self._caption):
            return False
        words = _filled_cells(rows)
        if self._in_output:
            self._refuse_grid_as_answers(rows, words)
        elif self._could_be_answers(words):
            assumption = f"The numbers from line {rows[0].line} were read as answers."
            found.assume(self._answered, assumption)
        else:
            return False
        found.skip("answer", " ".join(words))
        if waiting or not self._caption:
            self._add_answers([word for word in words if is_figure(word)])
        return True

    def _refuse_grid_as_answers(self, rows: list[Row], words: list[str]) -> None:
        is_grid = layouts.fits(rows) and len(rows[0].cells) in SIZES
        if is_grid or (len(words) > len(self.found.grids) and len(words) >= MIN_CELLS**2):
            raise GridError(
                f"There are {len(words):,} numbers under the output heading, which look like "
                "a grid and not like answers. Remove the heading or the numbers.",
                rows[0].line,
            )

    def _could_be_answers(self, words: list[str]) -> bool:
        """Say whether each grid that has no answer gets one tile, no smaller than its largest."""
        largest = [max(max(grid), 2) for grid in self.found.grids[self._answered :]]
        if len(words) != len(largest) or self._caption_names_a_measure():
            return False
        return all((tile_in(word) or 0) >= tile for word, tile in zip(words, largest))


def _filled_cells(rows: list[Row]) -> list[str]:
    return [cell for row in rows for cell in row.cells if cell]


def _labelled_answer(text: str) -> str:
    """Return the answer in a line such as `Case 1: 64` or `#1 64`, or "" if there is none."""
    label, _, answer = text.rpartition(":" if ":" in text else " ")
    is_label = has_digit(label) and (":" in text or "#" in label)
    return answer.strip() if is_label and is_figure(answer.strip()) else ""


def _caption_note(text: str, line: int) -> str:
    return f" Line {line}, “{quoted(' '.join(text.split()))}”, was read as a caption."
