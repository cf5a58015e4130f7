"""What tables have around their cells: headers, row names, padding and spacer rows."""

from itertools import groupby

from py2048.game.grid import SIZES
from py2048.solver.grids import GridError
from py2048.solver.notation.cells import Row, is_figure, number_in
from py2048.solver.notation.lines import FLAT_CELLS

USUAL_SIZE = 4


def is_blank(row: Row) -> bool:
    return not any(row.cells)


def fits(rows: list[Row]) -> bool:
    """Whether these rows are whole grids just as they stand."""
    widths = {len(row.cells) for row in rows}
    if len(widths) != 1:
        return False
    [width] = widths
    return width == FLAT_CELLS or (width in SIZES and len(rows) % width == 0)


def is_whole(rows: list[Row]) -> bool:
    """Whether these rows are whole grids once row numbers or trailing separators are gone."""
    return (
        fits(rows) or fits([trimmed(row) for row in rows]) or (len(rows) > 2 and _is_margin(rows))
    )


def with_bare_counts(rows: list[Row]) -> list[Row]:
    """Turn a spreadsheet's `2,,,` into a count, where the rows around it have no blank cells."""
    full = [row for row in rows if all(row.cells)]
    padded = [row for row in rows if not all(row.cells)]
    if any(any(row.cells[1:]) for row in padded) or not fits(full) or not _writes_zeros(full):
        return rows
    return [trimmed(row) if any(row.cells) else row for row in rows]


def trimmed(row: Row) -> Row:
    """A row without the blank cells at its ends."""
    filled = [place for place, cell in enumerate(row.cells) if cell]
    return Row(row.cells[filled[0] : filled[-1] + 1] if filled else [], row.line)


def without_headers(rows: list[Row], exponents: bool) -> list[Row]:
    """Drop column numbers above the cells, and row numbers, names or bullets to their left.

    Numbering from 0 or 1 includes a 1, which is no tile. It is an exponent, so with `exponents`
    rows that are whole grids already are left alone.
    """
    header = trimmed(rows[0])
    has_header = len(rows) > 1 and _counts_up(header.cells, at_least=min(SIZES))
    body = [row for row in rows if not (has_header and row.cells == rows[0].cells)] or rows
    has_margin = _is_margin(body)
    if exponents and fits(rows):
        if has_header and has_margin and not rows[0].cells[0]:
            raise GridError(
                "The first row and column could be headers or exponents. Remove headers, "
                "or write 0 in the empty corner.",
                header.line,
            )
        return rows
    if has_margin:
        body = [Row(row.cells[1:], row.line) for row in body]
    # Otherwise these may be exponents, and errors should speak of the text as it stands.
    surely_margin = has_margin and len(body[0].cells) >= USUAL_SIZE
    return body if surely_margin or fits(unpadded(body)) else rows


def _counts_up(cells: list[str], at_least: int) -> bool:
    numbers = [number_in(cell) if is_figure(cell) else None for cell in cells]
    count = len(numbers)
    return count >= at_least and numbers in (list(range(count)), list(range(1, count + 1)))


def _is_margin(rows: list[Row]) -> bool:
    if not all(row.cells for row in rows):
        return False
    firsts = [row.cells[0] for row in rows]
    size = len(rows[0].cells) - 1
    if _counts_up(firsts, at_least=2):
        return True
    if size in SIZES and _counts_up(firsts[:size], size):  # numbered afresh for each grid
        return firsts == firsts[:size] * (len(rows) // size)
    if set(firsts) == {"*"} or (set(firsts) == {"-"} and _writes_zeros(rows)):
        return not any("-" in row.cells[1:] for row in rows)
    names = all(number_in(cell) is None and cell[0].isalpha() for cell in firsts)
    return names and len(set(firsts)) >= min(SIZES)


def _writes_zeros(rows: list[Row]) -> bool:
    return any(number_in(cell) == 0 and is_figure(cell) for row in rows for cell in row.cells)


def unpadded(rows: list[Row]) -> list[Row]:
    """Drop the blanks that are not empty cells: spare separators, and rows that space grids out."""
    if not any("" in row.cells for row in rows):
        return rows
    filled = [row for row in rows if not is_blank(row)]
    bare = [trimmed(row) for row in filled]
    indents = {row.cells.index(inner.cells[0]) for row, inner in zip(filled, bare, strict=True)}
    if len(indents) == 1 and not any("" in row.cells for row in bare):
        marks_empties = any(number_in(cell) == 0 for row in bare for cell in row.cells)
        if fits(bare) and (marks_empties or not fits(rows)):
            return bare
        spare_column = all(len(row.cells) == len(rows[0].cells) - 1 for row in bare)
        if marks_empties and spare_column and len(rows) > len(rows[0].cells):
            return bare  # to be refused: a row is missing, and the blanks must not make up for it
    # Blanks are this table's empty cells, so only its shape can tell which of them are spare.
    readings = _spacings(rows)
    if not readings and all(row.cells[USUAL_SIZE:] == [""] for row in rows):
        readings = _spacings([Row(row.cells[:USUAL_SIZE], row.line) for row in rows])
    if len(readings) > 1:
        raise GridError(
            "This blank row could be empty cells or a gap between grids. "
            "Write 0 in empty cells, or leave a line with nothing on it between grids.",
            next(row.line for row in rows if is_blank(row)),
        )
    return readings[0] if readings else rows


def _spacings(rows: list[Row]) -> list[list[Row]]:
    """The ways to read rows as whole grids: as they are, or with blank rows between or around."""
    size = len(rows[0].cells)
    readings = [rows] if fits(rows) else []
    for first_gap in (0, size):
        gaps = rows[first_gap :: size + 1]
        kept = [row for place, row in enumerate(rows) if place % (size + 1) != first_gap]
        if gaps and all(map(is_blank, gaps)) and fits(kept):
            readings.append(kept)
    if size and (spare := len(rows) % size):
        for kept, gaps in ((rows[:-spare], rows[-spare:]), (rows[spare:], rows[:spare])):
            if all(map(is_blank, gaps)) and fits(kept) and kept not in readings:
                readings.append(kept)
    if not readings:
        stretches = [list(run) for blank, run in groupby(rows, is_blank) if not blank]
        if stretches and all(map(fits, stretches)):
            readings.append([row for stretch in stretches for row in stretch])
    if all(map(is_blank, rows)):
        return readings[:1]
    return readings


def without_drawing(bands: list[list[Row]]) -> list[list[Row]]:
    """Drop a drawn table's padding. `bands` are the runs of rows between its rules."""
    if len(bands) >= min(SIZES) and all(_is_tall_row(band, len(bands[0])) for band in bands):
        return [[max(band, key=lambda row: any(row.cells))] for band in bands]
    if len(bands) == 2 and len(bands[0]) == 1 and is_blank(bands[0][0]) and fits(bands[1]):
        return bands[1:]  # Markdown demands a header, even a blank one
    return bands


def _is_tall_row(band: list[Row], height: int) -> bool:
    return len(band) == height <= 3 and sum(map(is_blank, band)) >= height - 1
