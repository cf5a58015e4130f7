"""Gather rows into grids as they are read, and account for every number that is not a cell."""

import re
from collections.abc import Iterable

from py2048.game.grid import SIZES
from py2048.solver.grids import Grid, GridError
from py2048.solver.notation import layouts, tables
from py2048.solver.notation.cells import Row, counted, is_figure, number_in, quoted
from py2048.solver.notation.limits import MAX_GRIDS, TOO_MANY_GRIDS
from py2048.solver.notation.lines import FEWEST_CELLS, FLAT_CELLS, hides_a_row, words_in

# Past these there must be too many grids, even with headers, so the rest need not be read.
MOST_ROWS = MAX_GRIDS * (max(SIZES) + 1)
MOST_CELLS = MOST_ROWS * (max(SIZES) + 1)
GAME_TITLE = 2048

_INPUT_HEADING = re.compile(r"\b(?:input|grid|board|example)", re.IGNORECASE)


class Found:
    """The grids so far, and the rows waiting to become grids.

    Rows wait in paragraphs, which blank lines separate, and within those in bands, which a
    drawing's rules separate. A caption or a whole grid ends the wait: no grid reaches across it.
    """

    def __init__(self, exponents: bool) -> None:
        self._exponents = exponents
        self._grids: list[Grid] = []
        self._paragraphs: list[list[list[Row]]] = [[[]]]
        self._rows_read = self._cells_read = 0
        self._counts: list[tuple[Row, int]] = []  # each with the index of the grid after it
        self._caption = ("", 0)  # the latest, and its line
        self._hidden_rows: list[int] = []  # the lines of the latest captions, if each hid a row
        self._output: list[Row] | None = None  # what stands under a "Sample Output" heading

    def add_row(self, row: Row) -> None:
        if any(row.cells):
            self._rows_read += len(row.cells) >= FEWEST_CELLS
            self._cells_read += len(row.cells)
        if self._rows_read > MOST_ROWS or self._cells_read > MOST_CELLS:
            raise GridError(TOO_MANY_GRIDS)
        (self._paragraphs[-1][-1] if self._output is None else self._output).append(row)

    def add_table(self, rows: list[Row]) -> None:
        """Add rows that must be whole grids by themselves."""
        self._end_section()
        self._keep(tables.grids_in(rows, self._exponents))

    def add_grids(self, grids: list[Grid]) -> None:
        self._end_section()
        self._keep(grids)

    def gap(self) -> None:
        if self._paragraphs[-1][0]:
            self._paragraphs.append([[]])

    def rule(self) -> None:
        if self._paragraphs[-1][-1]:
            self._paragraphs[-1].append([])

    def remark(self, text: str) -> None:
        """A comment or a code fence. It may stand inside a grid, or be a Markdown heading."""
        if self._output is not None and _INPUT_HEADING.search(text):
            self._end_section()
        self.gap()

    def caption(self, text: str, line: int) -> None:
        if self._output is not None and not _INPUT_HEADING.search(text):
            return
        try:
            self._end_section()
        except tables.MissingRowsError as error:
            raise GridError(error.cause + _caption_note(text, line), error.line) from None
        self._caption = (text, line)
        if not text.isalpha() and hides_a_row(text):
            self._note_hidden_row(line)

    def _note_hidden_row(self, line: int) -> None:
        """A grid with words on every row must not be skipped as so many captions."""
        if self._hidden_rows[-1:] != [line - 1]:
            self._hidden_rows = []
        self._hidden_rows.append(line)
        if len(self._hidden_rows) == min(SIZES):
            message = "These lines look like rows with words beside them. Remove the words."
            raise GridError(message, self._hidden_rows[0])

    def start_output(self) -> None:
        """Skip a problem page's expected answers. Before any grid, the heading is only a title."""
        self._end_section()
        if self._grids:
            self._output = []

    def finish(self) -> list[Grid]:
        self._end_section()
        if self._counts and not self._grids:
            numbers = counted(sum(len(row.cells) for row, _ in self._counts), "number")
            raise GridError(f"No grid found, only {numbers}.", self._counts[0][0].line)
        if not self._grids:
            raise GridError("No grid found. Write a row of tiles on each line, such as 2 4 0 0.")
        for row, following in self._counts:
            self._check_count(row, following)
        return self._grids

    def _keep(self, grids: Iterable[Grid]) -> None:
        for grid in grids:
            if len(self._grids) == MAX_GRIDS:
                raise GridError(TOO_MANY_GRIDS)
            self._grids.append(grid)

    def _end_section(self) -> None:
        if self._output is not None:
            self._end_output(self._output)
        if not self._paragraphs[0][0]:
            return
        paragraphs, self._paragraphs = self._paragraphs, [[[]]]
        blocks = [block for bands in paragraphs for block in _blocks(bands)]
        blocks = _rejoined(blocks)
        for block in blocks:
            try:
                self._read_block(block)
            except tables.MissingRowsError as error:
                text, line = self._caption
                if block is not blocks[-1]:
                    note = f" It ends at the break after line {block[-1].line}."
                elif line + 1 == error.line and any(map(is_figure, words_in(text))):
                    note = _caption_note(text, line)
                else:
                    raise
                raise GridError(error.cause + note, error.line) from None

    def _end_output(self, rows: list[Row]) -> None:
        self._output = None
        numbers = sum(bool(cell) for row in rows for cell in row.cells)
        is_grid = layouts.fits(rows) and len(rows[0].cells) in SIZES
        if is_grid or (numbers > len(self._grids) and numbers >= FEWEST_CELLS**2):
            raise GridError(
                f"There are {numbers:,} numbers under the output heading, which look like a grid "
                "and not like answers. Remove the heading or the numbers.",
                rows[0].line,
            )

    def _read_block(self, rows: list[Row]) -> None:
        """Read rows with nothing between them but counts, such as a size above each grid."""
        if all(map(_is_count, rows)) and len(rows) >= FLAT_CELLS // 2:  # one or two cells a line
            self._keep(tables.grids_in(rows, self._exponents))
            return
        waiting: list[Row] = []
        cells = 0
        for row in layouts.with_bare_counts(rows):
            width = len(waiting[0].cells) if waiting else 0
            between_grids = cells % (width * width if width in SIZES else FLAT_CELLS) == 0
            if not (_is_count(row) and between_grids):
                waiting.append(row)
                cells += len(row.cells)
                continue
            if waiting:
                self._keep(tables.grids_in(waiting, self._exponents))
            waiting, cells = [], 0
            self._counts.append((layouts.trimmed(row), len(self._grids)))
        if waiting:
            self._keep(tables.grids_in(waiting, self._exponents))

    def _check_count(self, row: Row, following: int) -> None:
        """A number above a grid must be its size or its number, or at the top, how many follow."""
        if following == len(self._grids):
            raise tables.outside(row)
        size = len(self._grids[following])
        meanings = {size, following + 1}
        if following == 0:
            meanings |= {len(self._grids), GAME_TITLE}
            if all(len(grid) == size for grid in self._grids):
                meanings.add(size * len(self._grids))  # the number of rows
        for cell in row.cells:
            if number_in(cell) in meanings:
                continue
            if following:
                raise tables.outside(row)
            raise GridError(
                f"{quoted(cell)} is neither the number of grids ({len(self._grids):,}) "
                f"nor their size ({size}).",
                row.line,
            )


def _caption_note(text: str, line: int) -> str:
    return f" Line {line}, “{quoted(' '.join(text.split()))}”, was read as a caption."


def _is_count(row: Row) -> bool:
    return 0 < len(row.cells) < FEWEST_CELLS and all(map(is_figure, filter(None, row.cells)))


def _blocks(bands: list[list[Row]]) -> list[list[Row]]:
    """The runs of rows in a paragraph. A rule under the first row only sets off a header."""
    bands = layouts.without_drawing([band for band in bands if band])
    if len(bands) > 1 and len(bands[0]) == 1 < len(bands[1]):
        bands[:2] = [bands[0] + bands[1]]
    return _rejoined(bands)


def _rejoined(blocks: list[list[Row]]) -> list[list[Row]]:
    """Join double-spaced rows, a long table with stray gaps, and pieces of exactly one grid.

    Anything else stays apart, so that a grid with a row missing never borrows from the next.
    """
    if all(len(block) == 1 for block in blocks):
        return [[block[0] for block in blocks]] if blocks else []
    rows = [row for block in blocks for row in block]
    if layouts.fits(rows) and any(len(block) > len(rows[0].cells) + 1 for block in blocks):
        return [rows]
    joined: list[list[Row]] = []
    room = 0
    for block in blocks:
        height = sum(not _is_count(row) for row in block)
        if 0 < height <= room:
            joined[-1] += block
            room -= height
        else:
            joined.append(block)
            width = len(block[-1].cells)
            room = width - height if width in SIZES and not layouts.is_whole(block) else 0
    return joined
