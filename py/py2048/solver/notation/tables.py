"""From rows to grids. Rows of 3 to 6 cells give grids of that size; a flat run gives 4x4 grids."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, groupby

from py2048.game.grid import SIZES, is_tile
from py2048.solver.grids import Grid, GridError, rows_of
from py2048.solver.notation import layouts
from py2048.solver.notation.cells import Row, counted, number_in, quoted, tiles_in
from py2048.solver.notation.lines import FEWEST_CELLS, FLAT_CELLS

MISCOUNT = 2  # how far from 16 a line can be and still look like one grid with a slip in it


class MissingRowsError(GridError):
    """A grid ends too soon. Whoever knows what ended it can add that to `cause`."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause, line)
        self.cause = cause


def grids_in(rows: list[Row], exponents: bool) -> Iterator[Grid]:
    """The grids in rows that have nothing between them."""
    rows = layouts.unpadded(layouts.without_headers(rows, exponents))
    if all(len(row.cells) < FEWEST_CELLS for row in rows):
        yield from _flat_run(rows, exponents)
        return
    for first, run in _runs(rows):
        if len(run[0].cells) > max(SIZES) and not _is_slip(rows, first):
            if len(run[0].cells) % FLAT_CELLS:
                yield from _flat_run(rows[first:], exponents)
                return
            for row in run:
                yield from _flat_run([row], exponents)
        elif layouts.fits(run):
            size = len(run[0].cells)
            for top in range(0, len(run), size):
                yield tiles_in(run[top : top + size], exponents)
        else:
            raise _misshapen(rows[first:], rows[max(first - 1, 0)], exponents)


def _runs(rows: list[Row]) -> Iterator[tuple[int, list[Row]]]:
    """Each run of rows of one width, and the index of its first."""
    first = 0
    for _, group in groupby(rows, lambda row: len(row.cells)):
        run = list(group)
        yield first, run
        first += len(run)


def _is_slip(rows: list[Row], first: int) -> bool:
    """Whether a long row is a grid's first, with cells to spare, and not the start of a run."""
    following = {len(row.cells) for row in rows[first + 1 : first + 3]}
    short = len(rows[first].cells) < FLAT_CELLS - MISCOUNT and len(rows) > first + 2
    return short and len(following) == 1 and following <= set(SIZES)


def _misshapen(rows: list[Row], before: Row, exponents: bool) -> GridError:
    """Why the rows from here on do not start with whole grids."""
    size = Counter(len(row.cells) for row in rows[: 2 * max(SIZES)]).most_common(1)[0][0]
    if len(rows) < FEWEST_CELLS and len(before.cells) in SIZES:
        size = len(before.cells)
    if size not in SIZES:
        size = len(rows[0].cells)
    for row in rows:
        if len(row.cells) < FEWEST_CELLS and size not in SIZES:
            return outside(row)
        if len(row.cells) != size:
            if any(number_in(cell) is None for cell in row.cells):
                tiles_in([row], exponents)  # a word among the cells is the likelier cause
            return GridError(
                f"This row has {counted(len(row.cells), 'cell')}, not {size}.", row.line
            )
    tiles_in(rows, exponents)
    if size not in SIZES:
        return GridError(f"These rows have {size} cells, but a grid's have 3 to 6.", rows[0].line)
    whole, spare = divmod(len(rows), size)
    if whole and spare == 1:
        message = f"This row is left over after {counted(whole, 'grid')} of {size} rows."
    else:
        message = f"The grid that starts here has {counted(spare, 'row')}, not {size}."
    return MissingRowsError(message, rows[-spare].line)


def outside(row: Row) -> GridError:
    return GridError(
        f"{quoted(' '.join(row.cells).strip())} stands alone, outside any grid.", row.line
    )


def _flat_run(rows: list[Row], exponents: bool) -> Iterator[Grid]:
    """4x4 grids from cells in reading order, however they are wrapped into lines."""
    total = sum(len(row.cells) for row in rows)
    if not exponents and _starts_with_count(rows[0], total):
        rows, total = [Row(rows[0].cells[1:], rows[0].line), *rows[1:]], total - 1
    tiles = list(chain.from_iterable(tiles_in(rows, exponents)))
    if total < FEWEST_CELLS**2 and all(len(row.cells) < FEWEST_CELLS for row in rows):
        cells = counted(len(rows[0].cells), "cell")
        raise GridError(f"This row has {cells}, but a grid's rows have 3 to 6.", rows[0].line)
    _check_wrapping(rows)
    if total % FLAT_CELLS:
        raise GridError(
            f"{counted(total, 'number')} do not make whole grids. A flat run is read as 4x4 grids "
            "of 16 numbers; for other sizes, give each row a line of its own.",
            rows[0].line,
        )
    for first in range(0, total, FLAT_CELLS):
        yield rows_of(tuple(tiles[first : first + FLAT_CELLS]))


def _starts_with_count(row: Row, total: int) -> bool:
    """A count of 2 or 4 does not pass: it could be a tile, with a stray number somewhere else."""
    count, spare = divmod(total, FLAT_CELLS)
    first = number_in(row.cells[0]) if row.cells else None
    return spare == 1 and 0 < count == first and not is_tile(count)


def _check_wrapping(rows: list[Row]) -> None:
    """Refuse line breaks that look meant, and that reading straight on would override."""
    widths = {len(row.cells) for row in rows}
    width = len(rows[0].cells)
    if len(rows) > 1 and all(abs(other - FLAT_CELLS) <= MISCOUNT for other in widths):
        raise GridError(f"This line has {width} cells, not {FLAT_CELLS}.", rows[0].line)
    if len(widths) == 1 and width > max(SIZES) and len(rows) >= layouts.USUAL_SIZE:
        side_by_side = width % layouts.USUAL_SIZE == len(rows) % layouts.USUAL_SIZE == 0
        other_sizes = width in [size * size for size in SIZES]
        if side_by_side or other_sizes or width == len(rows):
            raise GridError(
                f"These rows have {width} cells, but a grid's rows have 3 to 6. Put grids one "
                "below another, with each row, or each whole 4x4 grid, on a line of its own.",
                rows[0].line,
            )
