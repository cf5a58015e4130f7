"""What tables have around their cells: gaps, rules, borders, headers, margins and padding."""

from py2048.game.grid import SIZES
from py2048.solver.grids import GridError
from py2048.solver.notation import lines
from py2048.solver.notation.cells import MIN_CELLS, PLAIN_TILES, Row, is_cell, is_figure, number_in
from py2048.solver.notation.results import Reading
from py2048.solver.notation.text import is_letter

FLAT = 16  # the cells of one grid in a flat run


def is_blank(row: Row) -> bool:
    return not any(row.cells)


def is_count(row: Row) -> bool:
    return 0 < len(row.cells) < MIN_CELLS and all(is_figure(cell) for cell in row.cells if cell)


def writes_zeros(rows: list[Row]) -> bool:
    return any(number_in(cell) == 0 and is_figure(cell) for row in rows for cell in row.cells)


def fits(rows: list[Row]) -> bool:
    """Whether these rows are whole grids just as they stand."""
    widths = {len(row.cells) for row in rows}
    width = widths.pop() if len(widths) == 1 else 0
    return width == FLAT or (width in SIZES and len(rows) % width == 0)


def trimmed(row: Row) -> Row:
    """A row without the blank cells at its ends."""
    filled = [place for place, cell in enumerate(row.cells) if cell]
    return Row(row.cells[filled[0] : filled[-1] + 1] if filled else [], row.line)


def settled(items: "list[lines.Item]") -> int:
    """How many of a section's first items are plain grids that no later line can change."""
    ends, missing, width = [0, 0, 0], 0, 0
    for place, (kind, row, _) in enumerate(items, 1):
        cells = row.cells if kind == lines.ROW else []
        if len(cells) > 1:
            width, missing = (width, missing - 1) if missing else (len(cells), len(cells) - 1)
            if len(cells) != width or width not in SIZES or not PLAIN_TILES.issuperset(cells):
                break
            if not missing:
                ends.append(place)
        elif missing or kind == lines.RULE:
            break
    return ends[-3]  # the last two grids stay, to show what kind of table this is


def blocks_in(items: "list[lines.Item]") -> list[list[Row]]:
    """The runs of rows in a section. Blank lines part paragraphs, and rules part their bands."""
    paragraphs: list[list[list[Row]]] = [[[]]]
    marks = None
    for kind, row, _ in items:
        if kind == lines.RULE and row:  # -- -- -- is a row only where -- marks empty cells
            if marks is None:
                cells = [cell for item in items if item[0] == lines.ROW for cell in item[1].cells]
                marks = {"_" if "__" in cell else cell for cell in cells}
            strokes = {"_" if "_" in cell else cell for cell in row.cells if cell}
            is_row = strokes <= marks or (strokes == {"_"} and not row.barred)
            kind = lines.ROW if is_row and len(trimmed(row).cells) in SIZES else kind
        if kind == lines.ROW:
            paragraphs[-1][-1].append(row)
        elif kind == lines.RULE and paragraphs[-1][-1]:
            paragraphs[-1].append([])
        elif kind == lines.BLANK and paragraphs[-1][0]:
            paragraphs.append([[]])
    blocks = []
    for paragraph in paragraphs:
        bands = [band for band in paragraph if band]
        _remove_borders([row for band in bands for row in band if row.barred])
        height = len(bands[0]) if bands else 0
        if len(bands) >= MIN_CELLS and all(
            len(band) == height <= 3 and sum(map(is_blank, band)) >= height - 1 for band in bands
        ):
            bands = [[max(band, key=lambda row: any(row.cells))] for band in bands]  # tall cells
        elif len(bands) == 2 and height == 1 and is_blank(bands[0][0]) and fits(bands[1]):
            bands = bands[1:]  # Markdown demands a header, even a blank one
        elif len(bands) > 1 and height == 1 < len(bands[1]):
            bands[:2] = [bands[0] + bands[1]]  # the rule only sets off a header
        blocks += _rejoined(bands)
    return _rejoined(blocks)


def _remove_borders(rows: list[Row]) -> None:
    """Bars at both ends are a border, unless other rows show that the table has none."""
    shut = [row for row in rows if not row.cells[0] and not row.cells[-1]]
    open_rows = [row for row in rows if row.cells[0] or row.cells[-1]]
    if open_rows and len({len(row.cells) for row in rows}) == 1:
        return
    for row in open_rows if shut else []:
        if not row.cells[0]:
            raise GridError("This row is cut off: it lacks the | that ends the others.", row.line)
    for row in shut:
        row.cells = row.cells[1:-1]


def _rejoined(blocks: list[list[Row]]) -> list[list[Row]]:
    """Join double-spaced rows, a long table with stray gaps, and pieces of exactly one grid.

    Anything else stays apart, so that a grid with a row missing never borrows from the next.
    """
    if len(blocks) < 2:
        return blocks
    rows = [row for block in blocks for row in block]
    long = any(len(block) > len(rows[0].cells) + 1 for block in blocks)
    if len(rows) == len(blocks) or (long and fits(rows)):
        return [rows]
    joined: list[list[Row]] = []
    room = 0
    for block in blocks:
        height = sum([len(row.cells) >= MIN_CELLS or not is_count(row) for row in block])
        width = len(block[-1].cells)
        under_size = width not in SIZES and joined and joined[-1][-1].cells == [str(width)]
        if 0 < height <= room or (under_size and len(block) == width):
            joined[-1] += block
            room -= height
        else:
            joined.append(block)
            whole = (
                fits(block)
                or fits(list(map(trimmed, block)))
                or (len(block) > 2 and _has_margin(block))
            )
            room = width - height if width in SIZES and not whole else 0
    return joined


def without_headers(rows: list[Row], found: Reading) -> list[Row]:
    """Drop column numbers above the cells, and row numbers, names or bullets to their left.

    Numbering from 0 or 1 includes a 1, which is no tile. It is an exponent, so with `exponents`
    rows that are whole grids already are left alone.
    """
    top = rows[0].cells
    has_header = len(rows) > 1 and len(top) < FLAT and _counts_up(trimmed(rows[0]).cells, MIN_CELLS)
    body = ([row for row in rows if row.cells != top] or rows) if has_header else rows
    has_margin = _has_margin(body)
    if found.exponents and fits(rows) and has_header and has_margin and not top[0]:
        advice = "Remove headers, or write 0 in the empty corner."
        raise GridError(
            f"The first row and column could be headers or exponents. {advice}", rows[0].line
        )
    if not (has_header or has_margin) or (found.exponents and fits(rows)):
        return rows
    inner = [Row(row.cells[1:], row.line) for row in body] if has_margin else body
    if not (has_margin and len(inner[0].cells) > MIN_CELLS) and not fits(unpadded(inner)):
        return rows  # these may be exponents, and errors should speak of the text as it stands
    found.skip("header", " ".join(top * (len(rows) - len(body))))
    found.skip("margin", " ".join([row.cells[0] for row in body if has_margin]))
    return inner


def _counts_up(cells: list[str], at_least: int) -> bool:
    first = number_in(cells[0]) if len(cells) >= at_least else None
    return first in (0, 1) and all(
        is_figure(cell) and number_in(cell) == number
        for number, cell in enumerate(cells, first == 1)
    )


def _has_margin(rows: list[Row]) -> bool:
    firsts = [row.cells[0] if row.cells else "" for row in rows]
    size = len(rows[0].cells) - 1
    if _counts_up(firsts, 2):
        return True
    if size in SIZES and _counts_up(firsts[:size], size):  # numbered afresh for each grid
        return firsts == firsts[:size] * (len(rows) // size)
    names = set(firsts)
    if names == {"*"} or (names == {"-"} and writes_zeros(rows)):
        return not any("-" in row.cells[1:] for row in rows)
    varied = len(names) >= MIN_CELLS or any(sign in firsts[0] for sign in "-_.")  # web_1 |
    return varied and all(not is_cell(name) and is_letter(name[0]) for name in names)


def unpadded(rows: list[Row]) -> list[Row]:
    """Drop the blanks that are not empty cells: spare separators, and rows that space grids out."""
    padded = [row for row in rows if "" in row.cells]
    if not padded:
        return rows
    if (
        padded == rows[-1:]
        and padded[0].cells.index("") == len(padded[0].cells) - 1
        and fits(rows)
        and writes_zeros(rows)
    ):
        raise GridError("This row is cut off: its last cell is missing.", rows[-1].line)
    filled = [row for row in rows if not is_blank(row)]
    bare = [trimmed(row) for row in filled]
    indents = {row.cells.index(inner.cells[0]) for row, inner in zip(filled, bare)}
    if len(indents) == 1 and not any("" in row.cells for row in bare):
        marks_empties = any(number_in(cell) == 0 for row in bare for cell in row.cells)
        if fits(bare) and (marks_empties or not fits(rows)):
            return bare
        spare_column = all(len(row.cells) == len(rows[0].cells) - 1 for row in bare)
        if marks_empties and spare_column and len(rows) > len(rows[0].cells):
            return bare  # to be refused: a row is missing, and the blanks must not make up for it
    # Blanks are this table's empty cells, so only its shape can tell which of them are spare.
    readings = _spacings(rows)
    if not readings and all(row.cells[4:] == [""] for row in rows):
        readings = _spacings([Row(row.cells[:4], row.line) for row in rows])
    if len(readings) > 1 and filled:
        raise GridError(
            "This blank row could be empty cells or a gap between grids. "
            "Write 0 in empty cells, or leave a line with nothing on it between grids.",
            min([row.line for row in rows if is_blank(row)]),
        )
    return readings[0] if readings else rows


def _spacings(rows: list[Row]) -> list[list[Row]]:
    """The ways to read rows as whole grids: as they are, or with blank rows between or around."""
    size, count = len(rows[0].cells), len(rows)
    spare = count % size if size else 0
    blanks = {place for place, row in enumerate(rows) if is_blank(row)}
    readings: list[list[Row]] = []
    for gaps in (
        range(0),
        range(0, count, size + 1),
        range(size, count, size + 1),
        range(count - spare, count),
        range(spare),
    ):
        if blanks.issuperset(gaps):
            dropped = set(gaps)
            kept = [row for place, row in enumerate(rows) if place not in dropped]
            readings += [kept] if fits(kept) and kept not in readings else []
    ends = [-1] + sorted(blanks) + [count]
    stretches = [rows[start + 1 : end] for start, end in zip(ends, ends[1:]) if end > start + 1]
    if not readings and stretches and all(map(fits, stretches)):
        readings.append([row for stretch in stretches for row in stretch])
    return readings
