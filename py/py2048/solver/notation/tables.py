"""Turn rows into grids. Unless a size is stated, rows give squares and a flat run gives 4x4."""

from py2048.game.grid import is_tile
from py2048.game.rules import CLASSIC, SQUARES, Rules
from py2048.solver.grids import SIZES_WITH_MOVE_LIMIT, GridError
from py2048.solver.notation import layouts, misfits
from py2048.solver.notation.cells import MIN_CELLS, SIZES, Row, number_in, tile_in, tiles_in
from py2048.solver.notation.layouts import FLAT, fits, is_count, trimmed
from py2048.solver.notation.results import Reading
from py2048.solver.notation.sizes import size_above, with_advice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_GRIDS_BETWEEN_PAUSES = 100
_NEEDS_LIMIT = "Sizes other than 2 to 6 need a limit on moves: "
_USE_LIMIT = (_NEEDS_LIMIT + "use --max-moves.", _NEEDS_LIMIT + "fill in “Most moves”.")


def read_block(rows: list[Row], found: Reading, counts: list[tuple[Row, int]]) -> "Iterator[None]":
    """Read rows with nothing between them but counts, such as a size above each grid.

    Each count that is still to be explained goes into `counts`, with the index of the next grid.
    """
    if found.size:
        yield from _read_block_of_size(rows, found.size, found, counts)
        return
    if _is_flat_run_in_short_lines(rows):
        yield from read_table(rows, found)
        return
    if len(rows) > 2 and all(len(row.cells) == 2 for row in rows) and not size_above(rows, 0):
        raise with_advice(GridError("These rows have 2 cells.", rows[0].line), rows)
    rows = _with_counts_trimmed(rows)
    first = at = cells = 0
    while at < len(rows):
        row = rows[at]
        at += 1
        if len(row.cells) >= MIN_CELLS or _is_inside_grid(cells, rows[first]) or not is_count(row):
            cells += len(row.cells)
            continue
        yield from read_table(rows[first : at - 1], found)
        found.skip("count", " ".join(row.cells))
        misfits.check_stated_size(rows, at - 1)
        if stated := size_above(rows, at - 1):
            counts.append((row, len(found.grids)))
            rows[at].size = stated
            yield from read_table(rows[at : at + stated.rows], found)
            at += stated.rows
        elif size := _size_above(rows, at - 1):
            _keep_grid_under_its_size(rows[at : at + size], row.line, found)
            at += size
            yield
        else:
            counts.append((trimmed(row), len(found.grids)))
        first, cells = at, 0
    yield from read_table(rows[first:], found)


def _read_block_of_size(
    rows: list[Row], size: Rules, found: Reading, counts: list[tuple[Row, int]]
) -> "Iterator[None]":
    """With a stated size, a count is one or two numbers that are too few for a row."""
    first = 0
    for at, row in enumerate(rows):
        if is_count(row) and len(row.cells) < size.columns:
            yield from read_table(rows[first:at], found)
            found.skip("count", " ".join(row.cells))
            counts.append((trimmed(row), len(found.grids)))
            first = at + 1
    yield from read_table(rows[first:], found)


def _is_flat_run_in_short_lines(rows: list[Row]) -> bool:
    """Say whether rows of one or two cells are a flat run, and not small grids under their size."""
    if len(rows) < FLAT // 2 or not all(map(is_count, rows)) or _size_above(rows, 0):
        return False
    starts_with_tiles = all(tile_in(cell) for cell in rows[0].cells)
    is_whole = sum([len(row.cells) for row in rows]) % FLAT == 0
    return (starts_with_tiles and is_whole) or not size_above(rows, 0)


def _with_counts_trimmed(rows: list[Row]) -> list[Row]:
    """A spreadsheet pads a count to the table's width, as in `2,,,`. Take those blanks off."""
    full = [row for row in rows if "" not in row.cells]
    if len(full) == len(rows) or not (fits(full) and layouts.writes_zeros(full)):
        return rows
    if any(any(row.cells[1:]) for row in rows if "" in row.cells):
        return rows
    return [trimmed(row) if any(row.cells) else row for row in rows]


def _is_inside_grid(cells: int, first: Row) -> bool:
    """Say whether so many cells, starting with this row, leave a grid unfinished."""
    width = len(first.cells)
    return cells % (width * width if width in SIZES else FLAT) != 0


def _keep_grid_under_its_size(rows: list[Row], line: int, found: Reading) -> None:
    size = len(rows)
    if not found.any_size and size == FLAT:
        raise GridError("This could be one 16x16 grid, or sixteen 4x4 grids.", line, _USE_LIMIT)
    if not found.any_size:
        raise GridError(f"This is a {size}x{size} grid.", line, _USE_LIMIT)
    assumption = "The rows were read as one 16x16 grid." if size == FLAT else ""
    found.keep(tiles_in(rows, found.exponents), Rules(size, size), assumption)


def _size_above(rows: list[Row], at: int) -> int:
    """Return the size that a count gives, if it is not 3 to 6 and such a square is below, or 0."""
    size = len(rows[at + 1].cells) if at + 1 < len(rows) else 0
    if size in SIZES or size not in SIZES_WITH_MOVE_LIMIT or rows[at + 1].cells == ["1"]:
        return 0
    stated = {number_in(cell) for cell in rows[at].cells}
    return size if stated == {size} and _is_square_at(rows, at + 1, size) else 0


def _is_square_at(rows: list[Row], first: int, size: int) -> bool:
    """A square of one or two rows must also not be the start of a flat run in short lines."""
    widths = [len(row.cells) for row in rows[first : first + size + 1]] + [0]
    if widths[:size] != [size] * size or (widths[size] > 1 and size < MIN_CELLS):
        return False
    return not (size == 1 and len(rows) > FLAT and all(len(row.cells) == 1 for row in rows[:17]))


def read_table(rows: list[Row], found: Reading) -> "Iterator[None]":
    """Read rows that have nothing between them, a stretch of equal width at a time."""
    if not rows:
        return
    size = rows[0].size or found.size
    rows = layouts.unpadded(layouts.without_headers(rows, found, size), size)
    if size:
        if not fits(rows, size):
            raise misfits.not_of_size(rows, size, found.exponents)
        yield from _grids(rows, size, found)
        return
    if all(len(row.cells) < MIN_CELLS for row in rows):
        yield from _flat_run(rows, found)
        return
    first = 0
    while first < len(rows):
        width, end = len(rows[first].cells), _end_of_stretch(rows, first)
        if width in SIZES and not (end - first) % width:
            yield from _grids(rows[first:end], SQUARES[width * width], found)
        elif width <= SIZES[-1] or _is_slip(rows, first):
            raise misfits.misshapen(rows[first:], rows[max(first - 1, 0)], found.exponents)
        elif width % FLAT:
            yield from _flat_run(rows[first:], found)
            return
        else:
            for row in rows[first:end]:
                yield from _flat_run([row], found)
        first = end


def _end_of_stretch(rows: list[Row], first: int) -> int:
    width, end = len(rows[first].cells), first
    while end < len(rows) and len(rows[end].cells) == width:
        end += 1
    return end


def _is_slip(rows: list[Row], first: int) -> bool:
    """Say whether a long row is a grid's first, with cells to spare, and not the start of a run."""
    following = [len(row.cells) for row in rows[first + 1 : first + 3]]
    short = len(rows[first].cells) < FLAT - misfits.MAX_MISCOUNT
    return short and len(following) == 2 and following[0] == following[1] in SIZES


def _grids(rows: list[Row], rules: Rules, found: Reading) -> "Iterator[None]":
    """Read rows that are whole grids, with a row or a whole grid to each."""
    height = rules.cell_count // len(rows[0].cells)
    for top in range(0, len(rows), height):
        found.keep(tiles_in(rows[top : top + height], found.exponents), rules)
        if not len(found.grids) % _GRIDS_BETWEEN_PAUSES:
            yield


def _flat_run(rows: list[Row], found: Reading) -> "Iterator[None]":
    """Read 4x4 grids from cells in reading order, however they are wrapped into lines."""
    widths = [len(row.cells) for row in rows]
    if not found.exponents and _starts_with_its_count(rows[0], sum(widths)):
        found.skip("count", rows[0].cells[0])
        rows = [Row(rows[0].cells[1:], rows[0].line)] + rows[1:]
    tiles = tiles_in(rows, found.exponents)
    if widths != [FLAT]:  # One grid on one line is common, and needs no check.
        misfits.check_flat_run(rows, widths, found.any_size)
    for first in range(0, len(tiles), FLAT):
        found.keep(tiles[first : first + FLAT], CLASSIC)
        if not len(found.grids) % _GRIDS_BETWEEN_PAUSES:
            yield


def _starts_with_its_count(first: Row, cells: int) -> bool:
    """A count such as 2 or 4 does not pass: it could be a tile, with a stray number elsewhere."""
    count, spare = divmod(cells, FLAT)
    return spare == 1 and count > 0 and not is_tile(count) and first.cells[:1] == [str(count)]
