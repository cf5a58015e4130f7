"""Take off what a table has around its cells: headers, margins and blank padding."""

from py2048.game.rules import Rules
from py2048.solver.grids import GridError
from py2048.solver.notation.cells import MIN_CELLS, SIZES, Row, is_cell, is_figure, number_in
from py2048.solver.notation.results import Reading
from py2048.solver.notation.text import is_letter

FLAT = 16  # A flat run of numbers is read as 4x4 grids, of so many cells each.


def is_blank(row: Row) -> bool:
    return not any(row.cells)


def is_count(row: Row) -> bool:
    """Say whether a row is one or two numbers, such as the size above a grid."""
    return 0 < len(row.cells) < MIN_CELLS and all(is_figure(cell) for cell in row.cells if cell)


def writes_zeros(rows: list[Row]) -> bool:
    return any(number_in(cell) == 0 and is_figure(cell) for row in rows for cell in row.cells)


def fits(rows: list[Row], size: "Rules | None" = None) -> bool:
    """Say whether these rows are whole grids just as they stand, of any `size` that is stated."""
    widths = {len(row.cells) for row in rows}
    width = widths.pop() if len(widths) == 1 else 0
    if size:
        return width == size.cell_count or (width == size.columns and len(rows) % size.rows == 0)
    return width == FLAT or (width in SIZES and len(rows) % width == 0)


def trimmed(row: Row) -> Row:
    """Return the row without the blank cells at its ends."""
    filled = [place for place, cell in enumerate(row.cells) if cell]
    return Row(row.cells[filled[0] : filled[-1] + 1] if filled else [], row.line)


def without_headers(rows: list[Row], found: Reading, size: "Rules | None") -> list[Row]:
    """Drop column numbers above the cells, and row numbers, names or bullets to their left.

    Numbering from 0 or 1 includes a 1, which is no tile. It is an exponent, though, so when
    exponents are read, rows that are whole grids already are left alone.
    """
    top = rows[0].cells
    headed = _has_header(rows)
    body = ([row for row in rows if row.cells != top] or rows) if headed else rows
    margined = has_margin(body)
    if not (headed or margined):
        return rows
    if found.exponents and fits(rows, size):
        if headed and margined and not top[0]:
            doubt = "The first row and column could be headers or exponents."
            raise GridError(
                f"{doubt} Remove headers, or write 0 in the empty corner.", rows[0].line
            )
        return rows
    return _inside_headers(rows, body, margined, found, size)


def _has_header(rows: list[Row]) -> bool:
    top = rows[0]
    return len(rows) > 1 and len(top.cells) < FLAT and _counts_up(trimmed(top).cells, MIN_CELLS)


def _inside_headers(
    rows: list[Row], body: list[Row], margined: bool, found: Reading, size: "Rules | None"
) -> list[Row]:
    """Return `body`, which is `rows` without their header, and without its margin if it has one."""
    inner = [Row(row.cells[1:], row.line) for row in body] if margined else body
    if not (margined and len(inner[0].cells) > MIN_CELLS) and not fits(unpadded(inner, size), size):
        return rows  # These may be exponents, and an error should speak of the text as it stands.
    found.skip("header", " ".join(rows[0].cells * (len(rows) - len(body))))
    found.skip("margin", " ".join([row.cells[0] for row in body]) if margined else "")
    return inner


def _counts_up(cells: list[str], at_least: int) -> bool:
    """Say whether there are at least so many cells, and they count up from 0 or 1."""
    first = number_in(cells[0]) if len(cells) >= at_least else None
    return first in (0, 1) and all(
        is_figure(cell) and number_in(cell) == number
        for number, cell in enumerate(cells, 1 if first else 0)
    )


def has_margin(rows: list[Row]) -> bool:
    """Say whether the first cell of each row is its number, a bullet or a name."""
    firsts = [row.cells[0] if row.cells else "" for row in rows]
    size = len(rows[0].cells) - 1
    if _counts_up(firsts, 2):
        return True
    if size in SIZES and _counts_up(firsts[:size], size):  # Each grid may be numbered afresh.
        return firsts == firsts[:size] * (len(rows) // size)
    names = set(firsts)
    if names == {"*"} or (names == {"-"} and writes_zeros(rows)):
        return not any("-" in row.cells[1:] for row in rows)
    return _are_row_names(names, firsts[0])


def _are_row_names(names: set[str], first: str) -> bool:
    """Names differ from row to row, or else look like that of a service in a log: `web_1 |`."""
    varied = len(names) >= MIN_CELLS or any(sign in first for sign in "-_.")
    return varied and all(not is_cell(name) and is_letter(name[0]) for name in names)


def unpadded(rows: list[Row], size: "Rules | None" = None) -> list[Row]:
    """Drop the blanks that are not empty cells: spare separators, and rows that space grids out."""
    padded = [row for row in rows if "" in row.cells]
    if not padded:
        return rows
    if padded == rows[-1:] and _lacks_its_last_cell(rows, size):
        raise GridError("This row is cut off: its last cell is missing.", rows[-1].line)
    filled = [row for row in rows if not is_blank(row)]
    bare = [trimmed(row) for row in filled]
    if _blanks_only_surround(filled, bare) and _blanks_are_spare(rows, bare, size):
        return bare
    return rows if size else _by_shape(rows)


def _lacks_its_last_cell(rows: list[Row], size: "Rules | None") -> bool:
    """In a table that writes 0 for an empty cell, a blank at the very end means cut-off text."""
    last = rows[-1].cells
    return last.index("") == len(last) - 1 and fits(rows, size) and writes_zeros(rows)


def _blanks_only_surround(filled: list[Row], bare: list[Row]) -> bool:
    """Say whether the rows all start in one column, and have no blanks between their cells."""
    indents = {row.cells.index(inner.cells[0]) for row, inner in zip(filled, bare)}
    return len(indents) == 1 and not any("" in row.cells for row in bare)


def _blanks_are_spare(rows: list[Row], bare: list[Row], size: "Rules | None") -> bool:
    marks_empties = any(number_in(cell) == 0 for row in bare for cell in row.cells)
    if fits(bare, size) and (marks_empties or not fits(rows, size)):
        return True
    # A row is missing here. The text will be refused, and a blank column must not make up for it.
    width = len(rows[0].cells)
    return marks_empties and len(rows) > width and all(len(row.cells) == width - 1 for row in bare)


def _by_shape(rows: list[Row]) -> list[Row]:
    """Where blanks are a table's empty cells, only its shape can tell which of them are spare."""
    readings = _spacings(rows)
    if not readings and all(row.cells[4:] == [""] for row in rows):
        readings = _spacings([Row(row.cells[:4], row.line) for row in rows])
    if len(readings) > 1 and not all(map(is_blank, rows)):
        raise GridError(
            "This blank row could be empty cells or a gap between grids. "
            "Write 0 in empty cells, or leave a line with nothing on it between grids.",
            min([row.line for row in rows if is_blank(row)]),
        )
    return readings[0] if readings else rows


def _spacings(rows: list[Row]) -> list[list[Row]]:
    """List the ways to read rows as whole grids, leaving out blank rows between or around them."""
    size, count = len(rows[0].cells), len(rows)
    spare = count % size if size else 0
    blanks = {place for place, row in enumerate(rows) if is_blank(row)}
    readings: list[list[Row]] = []
    for gaps in (
        range(0),  # No row is a gap.
        range(0, count, size + 1),  # A gap stands above each grid.
        range(size, count, size + 1),  # A gap stands below each grid.
        range(count - spare, count),  # The rows left over at the end are gaps.
        range(spare),  # As many rows at the start are gaps.
    ):
        if blanks.issuperset(gaps):
            dropped = set(gaps)
            kept = [row for place, row in enumerate(rows) if place not in dropped]
            if fits(kept) and kept not in readings:
                readings.append(kept)
    return readings or _without_any_blank_row(rows, blanks)


def _without_any_blank_row(rows: list[Row], blanks: set[int]) -> list[list[Row]]:
    """List the reading in which every blank row is a gap, if whole grids stand between them."""
    ends = [-1] + sorted(blanks) + [len(rows)]
    stretches = [rows[start + 1 : end] for start, end in zip(ends, ends[1:]) if end > start + 1]
    if stretches and all(map(fits, stretches)):
        return [[row for stretch in stretches for row in stretch]]
    return []
