"""The board: a table that is current at once, and tiles that CSS animates above it."""

from py2048.game.grid import size_of
from py2048.game.position import Move
from ui.dom import by_id

ARROWS = {"L": "←", "R": "→", "U": "↑", "D": "↓"}

# The palette ends at 2**18; larger tiles take turns with its last three colours.
_COLOURS = {1 << n: f"p{n if n <= 18 else 16 + (n - 16) % 3}" for n in range(1, 38)}
_MINI_CELLS = {0: "<i></i>"}


def colour(tile: int) -> str:
    """The CSS class that colours a tile."""
    return _COLOURS[tile]


def miniature(cells: "tuple[int, ...] | list[int]") -> str:
    """HTML for a small picture of a grid."""
    for tile in cells:
        if tile not in _MINI_CELLS:
            _MINI_CELLS[tile] = f'<i class={colour(tile)} style="--d:{len(str(tile))}">{tile}</i>'
    inside = "".join([_MINI_CELLS[tile] for tile in cells])
    size = size_of(tuple(cells))
    return f'<span class=mini style="--size:{size}" aria-hidden=true>{inside}</span>'


class Board:
    def __init__(self) -> None:
        self._table = by_id("cells")
        self._tiles = by_id("tiles")
        self._cells: tuple[int, ...] = ()
        self._size = 0

    def focus(self) -> None:
        self._table.focus()

    def show(self, cells: tuple[int, ...], appear: bool = False) -> None:
        """Show a grid, at rest or fading in."""
        self._set_cells(cells)
        motion = "appears" if appear else ""
        self._draw([self._tile(tile, cell, motion) for cell, tile in enumerate(cells) if tile])

    def play(self, made: Move) -> None:
        """Show a move. Drawing every tile anew ends the last move's animation at once."""
        cells = made.after.cells
        self._set_cells(cells)
        sources: dict[int, list[int]] = {}
        for source, target in made.paths:
            sources.setdefault(target, []).append(source)
        tiles = []
        for target, came_from in sources.items():
            tile = cells[target]
            if len(came_from) == 1:
                tiles.append(self._tile(tile, target, "slides", came_from[0]))
            else:
                tiles += [self._tile(tile // 2, target, "goes", source) for source in came_from]
                tiles.append(self._tile(tile, target, "pops"))
        if made.spawned is not None:
            tiles.append(self._tile(cells[made.spawned], made.spawned, "appears"))
        self._draw(tiles)

    def take_back(self, made: Move, cells: tuple[int, ...]) -> None:
        """Show a move running backward to `cells`."""
        self._set_cells(cells)
        self._draw([self._tile(cells[home], home, "slides", away) for home, away in made.paths])

    def _draw(self, tiles: list[str]) -> None:
        self._tiles.innerHTML = "".join(tiles)

    def _tile(self, tile: int, cell: int, motion: str, source: "int | None" = None) -> str:
        row, column = divmod(cell, self._size)
        style = f"--x:{column};--y:{row};--d:{len(str(tile))}"
        if source is not None:
            style += f";--dx:{source % self._size - column};--dy:{source // self._size - row}"
        return f'<div class="tile {colour(tile)} {motion}" style="{style}">{tile}</div>'

    def _set_cells(self, cells: tuple[int, ...]) -> None:
        if len(cells) != len(self._cells):
            self._rebuild(size_of(cells))
        for label, old, new in zip(self._labels, self._cells, cells):
            if new != old:
                label.textContent = str(new or "empty")
        self._cells = cells

    def _rebuild(self, size: int) -> None:
        self._size = size
        self._cells = (0,) * (size * size)
        by_id("board").style.setProperty("--size", size)
        cell = "<td><span class=unseen>empty</span></td>"
        self._table.innerHTML = f"<tr>{cell * size}</tr>" * size
        spans = self._table.querySelectorAll("span")
        self._labels = [spans.item(index) for index in range(size * size)]
