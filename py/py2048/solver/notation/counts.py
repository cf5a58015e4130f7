"""Account for the lone numbers that stand above, between or below the grids."""

from py2048.game.rules import Rules
from py2048.game.words import count as counted
from py2048.solver.grids import GridError
from py2048.solver.notation.cells import Row, number_in, tile_in
from py2048.solver.notation.misfits import outside
from py2048.solver.notation.results import Reading
from py2048.solver.notation.sizes import with_advice
from py2048.solver.notation.text import quoted

_GAME_TITLE = 2048


def check_counts(counts: list[tuple[Row, int]], found: Reading) -> None:
    """Refuse any count that has no meaning. Each comes with the index of the grid after it."""
    if not found.grids:
        if counts and not found.commented:
            numbers = counted(sum([len(row.cells) for row, _ in counts]), "number")
            rows = [row for row, _ in counts]
            raise with_advice(GridError(f"No grid found, only {numbers}.", rows[0].line), rows)
        return
    closing = []
    for row, following in counts:
        if following < len(found.grids):
            _check_count_above(row, following, found.rules)
        else:
            closing.append(row)
    if closing:
        sized = any(
            following == len(found.grids) - 1 and _is_size(row, found.rules[-1])
            for row, following in counts
        )
        _skip_score(closing, sized, found)


def _check_count_above(row: Row, following: int, grids: list[Rules]) -> None:
    """A number above a grid must be its size or its number, or at the top, how many follow."""
    size = grids[following]
    meanings = [size.rows, size.columns, following + 1]
    if not following:
        meanings += [len(grids), _GAME_TITLE]
        if len(set(grids)) == 1:
            meanings.append(size.rows * len(grids))  # This is the number of rows.
    for cell in row.cells:
        if number_in(cell) in meanings:
            continue
        if following:
            raise outside(row)
        neither = f"is neither the number of grids ({len(grids):,}) nor their size ({size})"
        raise GridError(f"{quoted(cell)} {neither}.", row.line)


def _is_size(row: Row, size: Rules) -> bool:
    return {number_in(cell) for cell in row.cells} == {size.rows, size.columns}


def _skip_score(closing: list[Row], sized: bool, found: Reading) -> None:
    """Skip one number after the last grid, as a saved game's score or a move's code.

    A tile may instead belong to the grid, or start one that is cut off. So it is skipped only if
    the grid is `sized`: it stands under its size, as in a saved game.
    """
    row = closing[0]
    if len(closing) > 1 or len(row.cells) > 1:
        raise outside(row)
    if tile_in(row.cells[0]) and not sized:
        advice = "It could be a tile. If it is a score or a move, remove it."
        raise GridError(f"{outside(row).cause} {advice}", row.line)
    skipped = f"The {quoted(row.cells[0])} on line {row.line} was skipped"
    found.assume(len(found.grids) - 1, f"{skipped}, as a score or a move's code.")
