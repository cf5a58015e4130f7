"""Divide a section's rows into blocks: runs of rows that should each be whole grids.

Blank lines divide a section into paragraphs, and drawn rules divide a paragraph into bands. Some
of those breaks only space a grid out, and the rows around them are joined again.
"""

from py2048.game.rules import Rules
from py2048.solver.grids import GridError
from py2048.solver.notation import lines
from py2048.solver.notation.cells import MIN_CELLS, PLAIN_TILES, SIZES, Row
from py2048.solver.notation.layouts import fits, has_margin, is_blank, is_count, trimmed
from py2048.solver.notation.sizes import size_above, with_advice

_MAX_CELL_HEIGHT = 3  # A drawing may give each cell this many lines.


def settled(items: "list[lines.Item]") -> int:
    """Count the section's first items that are plain grids, which no later line can change."""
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
    return ends[-3]  # The last two grids stay, to show what kind of table this is.


def blocks_in(items: "list[lines.Item]", size: "Rules | None") -> list[list[Row]]:
    """Return the blocks of a section, without the bars that are only a table's border."""
    blocks = []
    for paragraph in _paragraphs(items):
        bands = [band for band in paragraph if band]
        _remove_borders([row for band in bands for row in band if row.barred])
        blocks += _rejoined(_without_decoration(bands, size), size)
    return _rejoined(blocks, size)


def _paragraphs(items: "list[lines.Item]") -> list[list[list[Row]]]:
    """Return each paragraph as a list of bands, of which the last may be empty."""
    paragraphs: list[list[list[Row]]] = [[[]]]
    marks = None
    for kind, row, _ in items:
        if kind == lines.RULE and row:
            marks = _cells_written(items) if marks is None else marks
            if _is_row_of_empty_cells(row, marks):
                kind = lines.ROW
        if kind == lines.ROW:
            paragraphs[-1][-1].append(row)
        elif kind == lines.RULE and paragraphs[-1][-1]:
            paragraphs[-1].append([])
        elif kind == lines.BLANK and paragraphs[-1][0]:
            paragraphs.append([[]])
    return paragraphs


def _cells_written(items: "list[lines.Item]") -> set[str]:
    cells = [cell for kind, row, _ in items if kind == lines.ROW for cell in row.cells]
    return {"_" if "__" in cell else cell for cell in cells}


def _is_row_of_empty_cells(rule: Row, marks: set[str]) -> bool:
    """A line such as `-- -- --` is a row only in a table that marks its empty cells that way."""
    strokes = {"_" if "_" in cell else cell for cell in rule.cells if cell}
    marks_empties = strokes <= marks or (strokes == {"_"} and not rule.barred)
    return marks_empties and len(trimmed(rule).cells) in SIZES


def _without_decoration(bands: list[list[Row]], size: "Rules | None") -> list[list[Row]]:
    """Drop the blank lines of tall cells, a blank header, or the rule under a header."""
    if len(bands) < 2:
        return bands
    if len(bands) >= (size.rows if size else MIN_CELLS) and _are_tall_cells(bands):
        return [[max(band, key=lambda row: any(row.cells))] for band in bands]
    if len(bands[0]) != 1:
        return bands
    if len(bands) == 2 and is_blank(bands[0][0]) and fits(bands[1], size):
        return bands[1:]  # Markdown demands a header, even a blank one.
    return [bands[0] + bands[1]] + bands[2:] if len(bands[1]) > 1 else bands


def _are_tall_cells(bands: list[list[Row]]) -> bool:
    """Say whether each band is one row of a drawing, padded with blank lines."""
    height = len(bands[0])
    if height > _MAX_CELL_HEIGHT:
        return False
    return all(len(band) == height and sum(map(is_blank, band)) >= height - 1 for band in bands)


def _remove_borders(rows: list[Row]) -> None:
    """Bars at both ends of a row are a border, unless other rows show that the table has none."""
    if not rows:
        return
    shut = [row for row in rows if not any((row.cells[0], row.cells[-1]))]
    if len(shut) < len(rows) and len({len(row.cells) for row in rows}) == 1:
        return
    if shut:
        _refuse_half_borders(rows)
    for row in shut:
        row.cells = row.cells[1:-1]


def _refuse_half_borders(rows: list[Row]) -> None:
    for row in rows:
        if row.cells[-1] and not row.cells[0]:
            raise GridError("This row is cut off: it lacks the | that ends the others.", row.line)


def _rejoined(blocks: list[list[Row]], size: "Rules | None") -> list[list[Row]]:
    """Join double-spaced rows, a long table with stray gaps, and the pieces of exactly one grid.

    Anything else stays apart, so that a grid with a row missing never borrows from the next.
    """
    if len(blocks) < 2:
        return blocks
    rows = [row for block in blocks for row in block]
    if len(rows) == len(blocks) or (not size and _is_long_table(blocks, rows)):
        return [rows]
    if size:
        return blocks
    return [_as_one_block(pieces) for pieces in _grouped(blocks)]


def _is_long_table(blocks: list[list[Row]], rows: list[Row]) -> bool:
    """Gaps at regular places are not stray: they may divide boards that are taller than wide."""
    width = len(rows[0].cells)
    heights = {len(block) for block in blocks}
    regular = len(heights) == 1 and not fits(blocks[0])
    return max(heights) > width + 1 and not regular and fits(rows)


def _grouped(blocks: list[list[Row]]) -> list[list[list[Row]]]:
    """Group each block with those after it that fit into the grid that it leaves unfinished."""
    groups: list[list[list[Row]]] = []
    room = 0
    for block in blocks:
        height = _height(block)
        if size_above(block, 0):
            groups.append([block])
            room = 0
        elif 0 < height <= room or (groups and _stands_under_its_size(block, groups[-1][-1])):
            groups[-1].append(block)
            room -= height
        else:
            groups.append([block])
            width = len(block[-1].cells)
            room = width - height if width in SIZES and not _is_whole(block) else 0
    return groups


def _height(block: list[Row]) -> int:
    return sum([len(row.cells) >= MIN_CELLS or not is_count(row) for row in block])


def _stands_under_its_size(block: list[Row], above: list[Row]) -> bool:
    size = len(block[-1].cells)
    if is_count(above[-1]) and len(above) == 1 and size_above(above + block, 0):
        return True
    return size not in SIZES and len(block) == size and above[-1].cells == [str(size)]


def _is_whole(block: list[Row]) -> bool:
    return fits(block) or fits(list(map(trimmed, block))) or (len(block) > 2 and has_margin(block))


def _as_one_block(pieces: list[list[Row]]) -> list[Row]:
    """Join the pieces of a grid, unless they could as well be several boards of one shape."""
    if len(pieces) == 1:
        return pieces[0]
    height, width = _height(pieces[0]), len(pieces[0][-1].cells)
    shapes = {(_height(piece), len(row.cells)) for piece in pieces for row in piece[-height:]}
    if height > 1 and width in SIZES and shapes == {(height, width)}:
        error = GridError(
            f"These could be {height}x{width} boards, or one grid with a gap. If this is one "
            f"{width}x{width} grid, remove the gap above this line.",
            pieces[1][0].line,
        )
        if height * len(pieces) < width:
            cause = f"The grid that starts here has {height} rows, not {width}."
            error = GridError(cause, pieces[0][0].line)
        raise with_advice(error, pieces[0][-height:])
    return [row for piece in pieces for row in piece]
