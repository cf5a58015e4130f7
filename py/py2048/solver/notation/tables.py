"""From rows to grids. Rows of 3 to 6 cells give grids of that size; a flat run gives 4x4 grids."""

from py2048.game.grid import SIZES, is_tile
from py2048.game.words import count as counted
from py2048.solver.grids import SIZES_WITH_MOVE_LIMIT, GridError
from py2048.solver.notation import layouts
from py2048.solver.notation.cells import MIN_CELLS, Row, is_cell, number_in, tiles_in
from py2048.solver.notation.layouts import FLAT, fits, is_count, trimmed
from py2048.solver.notation.results import Reading
from py2048.solver.notation.text import quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_MAX_MISCOUNT = 2  # how far from 16 a line can be and still look like one grid with a slip in it
_GRIDS_BETWEEN_PAUSES = 100
_NEEDS_LIMIT = "Sizes other than 3 to 6 need a limit on moves: "
_USE_LIMIT = (_NEEDS_LIMIT + "use --max-moves.", _NEEDS_LIMIT + "fill in “Most moves”.")


class MissingRowsError(GridError):
    """A grid ends too soon. Whoever knows what ended it can add that to `cause`."""


def read_block(rows: list[Row], found: Reading, counts: list[tuple[Row, int]]) -> "Iterator[None]":
    """Read rows with nothing between them but counts, such as a size above each grid."""
    if len(rows) >= FLAT // 2 and all(map(is_count, rows)) and not _size_above(rows, 0):
        yield from read_table(rows, found)  # one or two cells a line
        return
    full = [row for row in rows if "" not in row.cells]
    if (
        len(full) < len(rows)
        and fits(full)
        and layouts.writes_zeros(full)
        and not any(any(row.cells[1:]) for row in rows if "" in row.cells)
    ):
        rows = [trimmed(row) if any(row.cells) else row for row in rows]  # a spreadsheet's 2,,,
    first = at = cells = 0
    while at < len(rows):
        row, width = rows[at], len(rows[first].cells)
        at += 1
        if (
            len(row.cells) >= MIN_CELLS
            or cells % (width * width if width in SIZES else FLAT)
            or not is_count(row)
        ):
            cells += len(row.cells)
            continue
        yield from read_table(rows[first : at - 1], found)
        found.skip("count", " ".join(row.cells))
        if size := _size_above(rows, at - 1):
            if not found.any_size:
                doubt = ", or sixteen 4x4 grids" if size == FLAT else ""
                could = "could be one" if doubt else "is a"
                raise GridError(f"This {could} {size}x{size} grid{doubt}.", row.line, _USE_LIMIT)
            assumption = "The rows were read as one 16x16 grid." if size == FLAT else ""
            found.keep(tiles_in(rows[at : at + size], found.exponents), assumption)
            at += size
            yield
        else:
            counts.append((trimmed(row), len(found.grids)))
        first, cells = at, 0
    yield from read_table(rows[first:], found)


def _size_above(rows: list[Row], at: int) -> int:
    """The size that a count gives, if it is not 3 to 6 and just such a square stands below it."""
    sizes = {number_in(cell) for cell in rows[at].cells}
    size = len(rows[at + 1].cells) if at + 1 < len(rows) else 0
    if (
        sizes != {size}
        or size in SIZES
        or size not in SIZES_WITH_MOVE_LIMIT
        or rows[at + 1].cells == ["1"]
    ):
        return 0
    widths = [len(row.cells) for row in rows[at + 1 : at + size + 2]] + [0]
    if widths[:size] != [size] * size or (widths[size] > 1 and size < MIN_CELLS):
        return 0
    return (
        0
        if size == 1 and len(rows) > FLAT and all(len(row.cells) == 1 for row in rows[:17])
        else size
    )


def read_table(rows: list[Row], found: Reading) -> "Iterator[None]":
    """Read rows that have nothing between them."""
    if not rows:
        return
    rows = layouts.unpadded(layouts.without_headers(rows, found))
    narrow = all(len(row.cells) < MIN_CELLS for row in rows)
    first = 0
    while first < len(rows):
        width, end = len(rows[first].cells), first
        while end < len(rows) and len(rows[end].cells) == width:
            end += 1
        if narrow or (width > SIZES[-1] and not _is_slip(rows, first)):
            if narrow or width % FLAT:
                yield from _flat_run(rows[first:], found)
                return
            for row in rows[first:end]:
                yield from _flat_run([row], found)
        elif width in SIZES and not (end - first) % width:
            for top in range(first, end, width):
                found.keep(tiles_in(rows[top : top + width], found.exponents))
                if not len(found.grids) % _GRIDS_BETWEEN_PAUSES:
                    yield
        else:
            raise _misshapen(rows[first:], rows[max(first - 1, 0)], found.exponents)
        first = end


def _is_slip(rows: list[Row], first: int) -> bool:
    """Whether a long row is a grid's first, with cells to spare, and not the start of a run."""
    following = [len(row.cells) for row in rows[first + 1 : first + 3]]
    short = len(rows[first].cells) < FLAT - _MAX_MISCOUNT
    return short and len(following) == 2 and following[0] == following[1] in SIZES


def _misshapen(rows: list[Row], before: Row, exponents: bool) -> GridError:
    """Why the rows from here on do not start with whole grids."""
    widths = [len(row.cells) for row in rows[: 2 * SIZES[-1]]]
    size = max(widths, key=widths.count)
    if len(rows) < MIN_CELLS and len(before.cells) in SIZES:
        size = len(before.cells)
    size = size if size in SIZES else widths[0]
    for row in rows:
        if len(row.cells) < MIN_CELLS and size not in SIZES:
            return outside(row)
        if len(row.cells) != size:
            if not all(map(is_cell, row.cells)):
                tiles_in([row], exponents)  # a word among the cells is the likelier cause
            return GridError(
                f"This row has {counted(len(row.cells), 'cell')}, not {size}.", row.line
            )
    tiles_in(rows, exponents)
    if size not in SIZES:
        return GridError(f"These rows have {size} cells, but a grid's have 3 to 6.", rows[0].line)
    whole, spare = divmod(len(rows), size)
    message = f"The grid that starts here has {counted(spare, 'row')}, not {size}."
    if whole and spare == 1:
        message = f"This row is left over after {counted(whole, 'grid')} of {size} rows."
    blank = [at + 1 for at in range(size) if not any(row.cells[at] for row in rows)]
    if len(blank) == 1 and not len(rows) % (size - 1):
        message += f" Column {blank[0]} is blank in every row: remove it if it is spare."
    return MissingRowsError(message, rows[-spare].line)


def outside(row: Row) -> GridError:
    return GridError(
        f"{quoted(' '.join(row.cells).strip())} stands alone, outside any grid.", row.line
    )


def _flat_run(rows: list[Row], found: Reading) -> "Iterator[None]":
    """4x4 grids from cells in reading order, however they are wrapped into lines."""
    widths, line = [len(row.cells) for row in rows], rows[0].line
    count, spare = divmod(sum(widths), FLAT)
    # A count of 2 or 4 does not pass: it could be a tile, with a stray number somewhere else.
    if (
        spare == 1
        and count
        and not is_tile(count)
        and not found.exponents
        and rows[0].cells[:1] == [str(count)]
    ):
        found.skip("count", str(count))
        rows, spare = [Row(rows[0].cells[1:], line)] + rows[1:], 0
    tiles = tiles_in(rows, found.exponents)
    width = widths[0]
    if len(tiles) < MIN_CELLS**2 and max(widths) < MIN_CELLS:
        raise GridError(
            f"This row has {counted(width, 'cell')}, but a grid's rows have 3 to 6.", line
        )
    # Line breaks that look meant must not be overridden by reading straight on.
    if len(rows) > 1 and all(abs(other - FLAT) <= _MAX_MISCOUNT for other in widths):
        raise GridError(f"This line has {width} cells, not {FLAT}.", line)
    meant = width % 4 == len(rows) % 4 == 0 or width in (9, 25, 36, len(rows))
    if meant and len(set(widths)) == 1 and width > SIZES[-1] and len(rows) >= 4:
        raise GridError(
            f"These rows have {width} cells, but a grid's rows have 3 to 6. Put grids one below "
            "another, with each row, or each whole 4x4 grid, on a line of its own.",
            line,
        )
    if spare:
        raise GridError(
            f"{counted(len(tiles), 'number')} do not make whole grids. A flat run is read as 4x4 "
            "grids of 16 numbers; for other sizes, give each row a line of its own.",
            line,
        )
    for first in range(0, len(tiles), FLAT):
        found.keep(tiles[first : first + FLAT])
        if not len(found.grids) % _GRIDS_BETWEEN_PAUSES:
            yield
