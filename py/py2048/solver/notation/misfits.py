"""Explain why rows are not whole grids, naming the line and the likeliest cause."""

from py2048.game.rules import Rules
from py2048.game.words import count as counted
from py2048.solver.grids import SIZES_WITH_MOVE_LIMIT, GridError
from py2048.solver.notation.cells import (
    MIN_CELLS,
    SIZES,
    Row,
    is_cell,
    number_in,
    tile_in,
    tiles_in,
)
from py2048.solver.notation.layouts import FLAT
from py2048.solver.notation.text import quoted

MAX_MISCOUNT = 2  # A line this close to 16 cells looks like one grid with a slip in it.
_LARGEST_SIZE = SIZES_WITH_MOVE_LIMIT[-1]


class MissingRowsError(GridError):
    """A grid ends too soon. A caller that knows what ended it can add that to `cause`."""


def outside(row: Row) -> GridError:
    """Return the error for a number that belongs to no grid."""
    numbers = quoted(" ".join(row.cells).strip())
    return GridError(f"{numbers} stands alone, outside any grid.", row.line)


def misshapen(rows: list[Row], before: Row, exponents: bool) -> GridError:
    """Return the error for rows that do not start with whole grids. `before` is the row above."""
    size = _size_meant(rows, before)
    ends_with_score = len(rows[-1].cells) == 1 and tile_in(rows[-1].cells[0]) is None
    if ends_with_score and len(rows) > 2 and (len(rows) - 1) % size:
        rows = rows[:-1]  # A score under the rows is not what is wrong with them.
    for row in rows:
        if len(row.cells) != size or size < MIN_CELLS:
            return _odd_row(row, size, exponents)
    tiles_in(rows, exponents)  # This raises an error of its own if a cell is not a tile.
    if size not in SIZES:
        return GridError(f"These rows have {size} cells, but a grid's have 3 to 6.", rows[0].line)
    return _missing_rows(rows, size)


def _size_meant(rows: list[Row], before: Row) -> int:
    """Take the commonest width among the first rows or, if they are few, that of the grid above."""
    widths = [len(row.cells) for row in rows[: 2 * SIZES[-1]]]
    size = max(widths, key=widths.count)
    if len(rows) < MIN_CELLS and len(before.cells) in SIZES:
        size = len(before.cells)
    return size if size in SIZES else widths[0]


def _odd_row(row: Row, size: int, exponents: bool) -> GridError:
    if len(row.cells) < MIN_CELLS and size not in SIZES:
        return outside(row)
    if not all(map(is_cell, row.cells)):
        tiles_in([row], exponents)  # A word among the cells is the likelier cause, and this raises.
    return GridError(f"This row has {counted(len(row.cells), 'cell')}, not {size}.", row.line)


def _missing_rows(rows: list[Row], size: int) -> GridError:
    whole, spare = divmod(len(rows), size)
    message = f"The grid that starts here has {counted(spare, 'row')}, not {size}."
    if whole and spare == 1:
        message = f"This row is left over after {counted(whole, 'grid')} of {size} rows."
    blank = [at + 1 for at in range(size) if not any(row.cells[at] for row in rows)]
    if len(blank) == 1 and not len(rows) % (size - 1):
        message += f" Column {blank[0]} is blank in every row: remove it if it is spare."
    return MissingRowsError(message, rows[-spare].line)


def not_of_size(rows: list[Row], size: Rules, exponents: bool) -> GridError:
    """Return the error for rows that are not whole grids of the size that was stated."""
    for row in rows:
        if len(row.cells) != size.columns:
            cause = _odd_row(row, size.columns, exponents).cause
            return GridError(f"{cause} The size is {size.shape}.", row.line)
    spare = len(rows) % size.rows
    message = f"The grid that starts here has {counted(spare, 'row')}, not {size.rows}."
    return MissingRowsError(f"{message} The size is {size.shape}.", rows[-spare].line)


def check_stated_size(rows: list[Row], at: int) -> None:
    """Refuse the count at `at` if it gives the size of the board below, and that is not solved."""
    stated = [number_in(cell) for cell in rows[at].cells]
    width = len(rows[at + 1].cells) if at + 1 < len(rows) else 0
    if width not in stated or (len(set(stated)) == 1 and width <= _LARGEST_SIZE):
        return
    end = at + 1
    while end < len(rows) and len(rows[end].cells) == width:
        end += 1
    height = end - at - 1
    if height == width > _LARGEST_SIZE:
        raise _too_large(width, rows[at].line)
    if height > SIZES[-1] and height % width and stated in ([height, width], [width, height]):
        raise GridError(f"A rectangle has 2 to 6 rows and columns, not {height}.", rows[at].line)


def _too_large(size: int, line: int) -> GridError:
    limit = f"{_LARGEST_SIZE}x{_LARGEST_SIZE}"
    return GridError(
        f"This is a {size}x{size} grid. With a limit on moves, the largest is {limit}.", line
    )


def check_flat_run(rows: list[Row], widths: list[int], any_size: bool) -> None:
    """Refuse a flat run that is not whole 4x4 grids, or whose line breaks look meant.

    `widths` are those of the lines as written, before any count was taken off the first.
    """
    width, line, total = widths[0], rows[0].line, sum([len(row.cells) for row in rows])
    if any_size and widths == [width] * width and width != FLAT:
        raise _too_large(width, line) if width > _LARGEST_SIZE else _lacks_its_size(width, line)
    if total < MIN_CELLS**2 and max(widths) < MIN_CELLS:
        cells = counted(width, "cell")
        raise GridError(f"This row has {cells}, but a grid's rows have 3 to 6.", line)
    if len(rows) > 1 and all(abs(other - FLAT) <= MAX_MISCOUNT for other in widths):
        raise GridError(f"This line has {width} cells, not {FLAT}.", line)
    if _is_wide_table(widths):
        raise GridError(
            f"These rows have {width} cells, but a grid's rows have 3 to 6. Put grids one below "
            "another, with each row, or each whole 4x4 grid, on a line of its own.",
            line,
        )
    if total % FLAT:
        raise GridError(
            f"{counted(total, 'number')} do not make whole grids. A flat run is read as 4x4 "
            "grids of 16 numbers; for other sizes, give each row a line of its own.",
            line,
        )


def _lacks_its_size(size: int, line: int) -> GridError:
    return GridError(f"A {size}x{size} grid needs its size, {size}, on the line above it.", line)


def _is_wide_table(widths: list[int]) -> bool:
    """Say whether these lines look like grids side by side, a large grid, or flat 3x3 to 6x6."""
    width, height = widths[0], len(widths)
    meant = width % 4 == height % 4 == 0 or width in (9, 25, 36, height)
    return meant and len(set(widths)) == 1 and width > SIZES[-1] and height >= 4
