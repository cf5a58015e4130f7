"""One value says which game this is: the shape of its grid, and the odds of a 4."""

from py2048.game.grid import DIRECTIONS, LEFT, RIGHT, UP
from py2048.game.line import slide_line

SIDES = range(2, 7)  # A game has this many rows, and this many columns.
EXPERT_TILE = 4096  # The review of a game that made this tile leads with the marks.
USUAL_FOURS = 0.1
SMALL_CELLS = 9  # A board with no more cells than this can be played perfectly.

# The odds are held as a whole number of billionths, so that their text is the same everywhere.
BILLION = 10**9
_DECIMALS = 7  # A billionth is this decimal place of a percentage.

# The winning tile of each small grid, by its number of cells. docs/formats.md has the evidence.
_WINNING_TILES = {4: 16, 6: 64, 8: 256, 9: 256, 10: 1024}

_lines: dict[tuple[int, int, int], list[list[int]]] = {}


class Rules:
    """The rows, the columns, and the chance that a spawn is a 4. Never change one.

    `str(rules)` is their one text form: "5" for 5x5, "3x4" for three rows of four, and "4x4@25"
    when a quarter of spawns are 4s. The constructor trusts its arguments: what users give goes
    through `read_rules` or `rules_of`. Cells are flat tuples of tiles, row by row.
    """

    def __init__(self, rows: int, columns: int, fours: float = USUAL_FOURS) -> None:
        self.rows = rows
        self.columns = columns
        self.cell_count = rows * columns
        self.fours_in_billion = int(fours * BILLION + 0.5)
        self.fours = self.fours_in_billion / BILLION
        self.usual_odds = self.fours == USUAL_FOURS
        # This is 2**32 times the chance of a 4, rounded up, as `rng.spawns_four` takes it.
        self.four_threshold = ((self.fours_in_billion << 32) + BILLION - 1) // BILLION
        self.winning_tile = _WINNING_TILES.get(self.cell_count, 2048)
        self.shape = f"{rows}x{columns}"
        # Text, links and saves need no stated size for a square from 3x3 to 6x6.
        self.is_usual_square = rows == columns and 3 <= rows <= 6
        self.is_small = self.cell_count <= SMALL_CELLS

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self._values() == other._values()

    def __hash__(self) -> int:
        return hash(self._values())

    def __repr__(self) -> str:
        return f"Rules({self.rows}, {self.columns}, {self.fours})"

    def __str__(self) -> str:
        if not self.usual_odds:
            return f"{self.shape}@{self._percentage()}"
        return str(self.rows) if self.rows == self.columns else self.shape

    @property
    def title(self) -> str:
        """The rules as the page names them, with the odds only if they are unusual."""
        odds = "" if self.usual_odds else f" with {self._percentage()}% fours"
        return f"{self.rows}\u00d7{self.columns}{odds}"

    def lines(self, direction: int) -> list[list[int]]:
        """The cells of each line, starting at the wall that `direction` slides toward."""
        key = (self.rows, self.columns, direction)
        if key not in _lines:
            width, count = self.columns, self.cell_count
            if direction in (LEFT, RIGHT):
                lines = [list(range(first, first + width)) for first in range(0, count, width)]
            else:
                lines = [list(range(first, count, width)) for first in range(width)]
            _lines[key] = lines if direction in (LEFT, UP) else [line[::-1] for line in lines]
        return _lines[key]

    def slide(
        self, cells: tuple[int, ...], direction: int
    ) -> tuple[tuple[int, ...], list[tuple[int, int]], int]:
        """Slide a grid. Returns the new cells, each tile's path as (from, to), and the points."""
        if len(cells) != self.cell_count:
            raise ValueError(f"a {self.shape} grid has {self.cell_count} cells, not {len(cells)}")
        after = [0] * len(cells)
        paths = []
        points = 0
        for line in self.lines(direction):
            slid, line_paths, line_points = slide_line([cells[cell] for cell in line])
            points += line_points
            for source, target in line_paths:
                after[line[target]] = slid[target]
                paths.append((line[source], line[target]))
        return tuple(after), paths, points

    def slides(self, cells: tuple[int, ...]) -> dict[int, tuple[int, ...]]:
        """The grid after each slide that changes it, by direction."""
        slid = [(direction, self.slide(cells, direction)[0]) for direction in DIRECTIONS]
        return {direction: after for direction, after in slid if after != cells}

    def can_slide(self, cells: tuple[int, ...]) -> bool:
        """Whether any direction changes the grid."""
        if 0 in cells:
            return any(cells)
        width = self.columns  # A full grid can slide only where two neighbours are equal.
        for cell in range(1, len(cells)):
            if cell % width and cells[cell] == cells[cell - 1]:
                return True
            if cell >= width and cells[cell] == cells[cell - width]:
                return True
        return False

    def wins(self, before: tuple[int, ...], after: tuple[int, ...]) -> bool:
        """Whether the winning tile was first made between one grid and a later one."""
        return max(before) < self.winning_tile <= max(after)

    def rows_of(self, cells: tuple[int, ...]) -> list[list[int]]:
        """The cells, as a list of rows."""
        return [[cells[cell] for cell in line] for line in self.lines(LEFT)]

    def _values(self) -> tuple[int, int, int]:
        return self.rows, self.columns, self.fours_in_billion

    def _percentage(self) -> str:
        whole, part = divmod(self.fours_in_billion, 10**_DECIMALS)
        return f"{whole}.{part:0{_DECIMALS}d}".rstrip("0").rstrip(".")


CLASSIC = Rules(4, 4)
# The player has a game of their own with each of these rules, which the menu offers.
OFFERED = (Rules(2, 4), Rules(3, 3), Rules(3, 4), CLASSIC, Rules(5, 5), Rules(6, 6))
# A link or a position code that states no size holds one of these, by its number of cells.
SQUARES = {rules.cell_count: rules for rules in OFFERED if rules.is_usual_square}


def read_rules(text: str, sides: range = SIDES) -> Rules:
    """The rules that a text such as "5", "3x4" or "4x4@25" names. Raises ValueError."""
    shape, at, percentage = text.lower().replace("\u00d7", "x").partition("@")
    numbers = [number.strip() for number in shape.split("x")]
    if len(numbers) > 2 or not all(_is_number(number) for number in numbers):
        raise ValueError(f"size must be rows and columns, such as 3x4, not “{text[:20]}”")
    rows, columns = int(numbers[0]), int(numbers[-1])
    if rows not in sides or columns not in sides:
        raise ValueError(
            f"size must have from {sides[0]} to {sides[-1]} rows and columns, not {rows}x{columns}"
        )
    if not at:
        return Rules(rows, columns)
    whole, _, decimals = percentage.strip().partition(".")
    if not _is_number(whole) or not _is_number(decimals or "0") or float(percentage) > 100:
        raise ValueError("size must have the percentage of 4s after its @, from 0 to 100")
    return Rules(rows, columns, float(percentage) / 100)


def rules_of(size: "Rules | int | str" = 4, fours: "float | None" = None) -> Rules:
    """The rules for the library's `size` and `fours`. Raises ValueError if either is wrong."""
    rules = read_rules(str(size))
    if fours is None:
        return rules
    if isinstance(fours, (bool, str)) or not 0 <= fours <= 1:
        raise ValueError(f"fours must be a chance from 0 to 1, such as 0.25, not {fours!r}")
    with_odds = Rules(rules.rows, rules.columns, float(fours))
    if not rules.usual_odds and rules != with_odds:
        raise ValueError(f"size {rules} and fours {fours} give different odds of a 4")
    return with_odds


def _is_number(text: str) -> bool:
    return 0 < len(text) < 10 and not text.strip("0123456789")
