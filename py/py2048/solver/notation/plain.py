"""A quick way through the commonest long text: 4x4 grids as bare tiles, a row or a grid a line.

It gives what the two steps give, or gives up and leaves the text to them.
"""

from py2048.solver.notation.results import MAX_GRIDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from py2048.solver.grids import Cells

MIN_LINES = 100  # shorter texts are quick anyway, and a few of them are ambiguous
_LINES_TO_A_PAUSE = 200
_TILES = {str(1 << exponent & ~1): 1 << exponent & ~1 for exponent in range(18)}


def plain_grids(lines: list[str]) -> "Generator[None, None, list[Cells]]":
    """The grids, or none if any line is something else."""
    grids: list[Cells] = []
    cells: list[int] = []
    width = 0
    for number, line in enumerate(lines):
        if number % _LINES_TO_A_PAUSE == 0:
            yield
        try:
            tiles = [_TILES[word] for word in line.split(" ") if word]
        except KeyError:
            return []
        if tiles or cells:
            width = width or len(tiles)
            if len(tiles) != width or width not in (4, 16) or len(grids) == MAX_GRIDS:
                return []
            cells += tiles
            if len(cells) == 16:
                grids.append(tuple(cells))
                cells = []
    return [] if cells or len(grids) * 16 < MIN_LINES * width else grids
