"""The board: a table that is current at once, and tiles that CSS animates above it."""

from py2048.game.position import Move, Position
from py2048.game.rules import Rules
from ui.dom import Timer, by_id

ARROWS = {"L": "←", "R": "→", "U": "↑", "D": "↓"}
MOMENT = 1600  # A new large tile is celebrated for this many milliseconds.

# The palette ends at 2**18; larger tiles take turns with its last three colours.
_COLOURS = {1 << n: f"p{n if n <= 18 else 16 + (n - 16) % 3}" for n in range(1, 38)}
_FONT_SIZES = {digits: f"font-size:{min(0.48, 1.36 / digits):.3f}em" for digits in range(1, 13)}
_MINI_CELLS = {0: "<i></i>"}


def colour(tile: int) -> str:
    """The CSS class that colours a tile."""
    return _COLOURS[tile]


def miniature(rules: Rules, cells: "tuple[int, ...] | list[int]") -> str:
    """HTML for a small picture of a grid."""
    for tile in cells:
        if tile not in _MINI_CELLS:
            _MINI_CELLS[tile] = f'<i class={colour(tile)} style="--d:{len(str(tile))}">{tile}</i>'
    inside = "".join([_MINI_CELLS[tile] for tile in cells])
    return f'<span class=mini style="{_shape_style(rules)}" aria-hidden=true>{inside}</span>'


def _shape_style(rules: Rules) -> str:
    return f"--rows:{rules.rows};--columns:{rules.columns}"


class BoardDisplay:
    def __init__(self) -> None:
        self._table = by_id("cells")
        self._tiles = by_id("tiles")
        self._cells: tuple[int, ...] = ()
        self._shape, self._columns = "", 0
        self._moment = by_id("moment")
        self._moment_ends = Timer(lambda: self._moment.replaceChildren())

    def focus(self) -> None:
        self._table.focus()

    def show(self, position: Position, appear: bool = False) -> None:
        """Show a grid, at rest or fading in."""
        cells = position.cells
        if position.rules.shape != self._shape:
            self._rebuild(position.rules)
        self._set_cells(cells)
        self._moment.replaceChildren()
        motion = "appears" if appear else ""
        self._draw([], [self._tile(tile, cell, motion) for cell, tile in enumerate(cells) if tile])

    def play(self, made: Move) -> None:
        """Show a move. Drawing every tile anew ends the last move's animation at once."""
        cells = made.after.cells
        if made.corrected:
            self.show(made.after)
            return
        self._set_cells(cells)
        merged = made.merged()
        moving = [
            (cells[end] // 2, start, end, "goes") if end in merged else (cells[end], start, end, "")
            for start, end in made.paths
        ]
        new_tiles = [self._tile(cells[cell], cell, "pops") for cell in merged]
        if made.spawned is not None:
            new_tiles.append(self._tile(cells[made.spawned], made.spawned, "appears"))
        self._draw(moving, new_tiles)

    def celebrate(self, news: str, cell: int) -> None:
        """Mark the tile in this cell for a moment, while the game goes on."""
        face = _COLOURS[self._cells[cell]]
        ring = f'<i class={face} style="{self._places[cell]}"></i>'
        self._moment.innerHTML = f'{ring}<b class="tile {face}">{news}</b>'
        self._moment_ends.start(MOMENT)

    def take_back(self, made: Move, cells: tuple[int, ...]) -> None:
        """Show a move running backward to `cells`."""
        self._set_cells(cells)
        self._draw([(cells[home], away, home, "") for home, away in made.paths], [])

    def _draw(self, moving: list[tuple[int, int, int, str]], others: list[str]) -> None:
        """Draw tiles that travel, each as (tile, from, to, ending), and above them the others.

        Starting an animation is the slowest part of a move, so tiles that go equally far share one.
        """
        width = self._columns
        layers: dict[tuple[int, int, str], list[str]] = {}
        for tile, start, end, ending in moving:
            travel = (start % width - end % width, start // width - end // width, ending)
            layers.setdefault(travel, []).append(self._tile(tile, end, ""))
        html = layers.pop((0, 0, ""), [])
        for (across, down, ending), tiles in layers.items():
            html.append(f'<div class="slides {ending}" style="--dx:{across};--dy:{down}">')
            html += tiles
            html.append("</div>")
        self._tiles.innerHTML = "".join(html + others)

    def _tile(self, tile: int, cell: int, motion: str) -> str:
        style = f"{self._places[cell]};{_FONT_SIZES[len(str(tile))]}"
        return f'<div class="tile {_COLOURS[tile]} {motion}" style="{style}">{tile}</div>'

    def _set_cells(self, cells: tuple[int, ...]) -> None:
        """Bring the table, which is what a screen reader reads, up to date."""
        for label, old, new in zip(self._labels, self._cells, cells):
            if new != old:
                label.data = str(new or "empty")
        self._cells = cells

    def _rebuild(self, rules: Rules) -> None:
        rows, columns = rules.rows, rules.columns
        self._shape, self._columns = rules.shape, columns
        self._cells = (0,) * rules.cell_count
        by_id("board").style.cssText = _shape_style(rules)
        cell = "<td><span class=unseen>empty</span></td>"
        self._table.innerHTML = f"<tr>{cell * columns}</tr>" * rows
        spans = self._table.querySelectorAll("span")
        self._labels = [spans.item(index).firstChild for index in range(rules.cell_count)]
        self._places = [
            f"top:{100 * row / rows:.3f}%;left:{100 * column / columns:.3f}%"
            for row in range(rows)
            for column in range(columns)
        ]
