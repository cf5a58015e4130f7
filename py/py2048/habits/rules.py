"""The habits of the method, one to a row, each judged by the rules alone.

The rules are in the subset, so that a kernel can apply them to whole games. A grid's *home row* is
the row or column along a wall that starts at a largest tile in a corner. If there are several, it
is the one with the most in it, nearest the corner.
"""

from py2048.game.rules import Rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Cells = Sequence[int]

# A rule finds one of these. A grid with no corner has no home row, so those rules do not apply.
DOES_NOT_APPLY, BROKEN, KEPT = range(3)
LARGE_TILE = 64
LONGEST_LINE = 6
ORDERED_TILE = 16  # Smaller tiles come and go too quickly for their order to matter.
NOT_MEASURED = "The other habits are measured once there are more moves to judge them by."
CROWDED_TILES = 10  # A grid is crowded with this many tiles, or with two thirds of its cells taken.


def large_tile(rules: Rules) -> int:
    """A game's habits are measured once it has this tile."""
    return min(LARGE_TILE, 2 << rules.cell_count // 3)


def length_of(cells: "Cells", columns: int, step: int) -> int:
    """The length of a line whose cells are this step apart."""
    return columns if abs(step) == 1 else len(cells) // columns


def corners(cell_count: int, columns: int) -> tuple[int, int, int, int]:
    return 0, columns - 1, cell_count - columns, cell_count - 1


def home_row(cells: "Cells", columns: int) -> tuple[int, int]:
    """The home row's corner, and the step to its next cell. The step is 0 if there is none."""
    largest = max(cells)
    best_corner, best_step, most = 0, 0, 0
    for corner in corners(len(cells), columns):
        if cells[corner] == largest:
            for step in (-1 if corner % columns else 1, -columns if corner >= columns else columns):
                held = 0
                for at in range(length_of(cells, columns, step)):
                    held += cells[corner + at * step] << LONGEST_LINE - at
                if held > most:
                    best_corner, best_step, most = corner, step, held
    return best_corner, best_step


def home_cells(cells: "Cells", columns: int) -> list[int]:
    """The cells of the home row, from the corner on. There are none if it has no corner."""
    corner, step = home_row(cells, columns)
    return [corner + at * step for at in range(length_of(cells, columns, step)) if step]


def home_tiles(cells: "Cells", columns: int) -> list[int]:
    """The tiles of the home row, from the corner on and without its gaps."""
    return [cells[cell] for cell in home_cells(cells, columns) if cells[cell]]


def corner_rule(cells: "Cells", columns: int) -> int:
    return KEPT if home_row(cells, columns)[1] else BROKEN


def row_rule(cells: "Cells", columns: int) -> int:
    home = home_cells(cells, columns)
    if not home:
        return DOES_NOT_APPLY
    return KEPT if all(cells[cell] for cell in home) else BROKEN


def order_rule(cells: "Cells", columns: int) -> int:
    tiles = home_tiles(cells, columns)
    if not tiles:
        return DOES_NOT_APPLY
    return BROKEN if first_out_of_order(tiles) else KEPT


def first_out_of_order(tiles: list[int]) -> int:
    """The place of the first tile that matters and is larger than the one before it, or 0."""
    for at in range(1, len(tiles)):
        if tiles[at] > tiles[at - 1] and tiles[at] >= ORDERED_TILE:
            return at
    return 0


def merges_at_home(cells: "Cells", slid: "Cells", columns: int) -> bool:
    """Whether a slide merges tiles within the home row. The gap that this leaves is no slip."""
    before, after = home_tiles(cells, columns), home_tiles(slid, columns)
    is_same_row = home_row(cells, columns) == home_row(slid, columns)
    return is_same_row and len(after) < len(before) and sum(after) == sum(before)


def stays_in_corner(cells: "Cells", slid: "Cells", columns: int) -> bool:
    """Whether a slide leaves a largest tile in a corner: the same one, if there was one before."""
    corner, step = home_row(cells, columns)
    return slid[corner] == max(slid) if step else corner_rule(slid, columns) == KEPT


def is_steady(cells: "Cells", slid: "Cells", columns: int) -> bool:
    """Whether a slide takes no tile out of the corner, or out of the home row."""
    home = home_cells(cells, columns)
    if not home:
        return True
    gained = sum(slid[cell] - cells[cell] for cell in home)
    return slid[home[0]] >= cells[home[0]] and gained >= 0


def pairs_in(cells: "Cells", first: int, step: int, length: int) -> int:
    """How many merges a slide along this line would make."""
    pairs = waiting = 0
    for at in range(length):
        tile = cells[first + at * step]
        if tile and tile == waiting:
            pairs, waiting = pairs + 1, 0
        elif tile:
            waiting = tile
    return pairs


def lined_up(cells: "Cells", columns: int) -> int:
    """The most merges that one slide can make."""
    rows = len(cells) // columns
    across = sum(pairs_in(cells, row * columns, 1, columns) for row in range(rows))
    down = sum(pairs_in(cells, column, columns, rows) for column in range(columns))
    return max(across, down)


def room_after(slid: "Cells", columns: int) -> int:
    """The empty cells that a slide leaves, and those that the next slide can add."""
    return slid.count(0) + lined_up(slid, columns)


def merges_rule(cells: "Cells", slid: "Cells", options: "Sequence[Cells]", columns: int) -> int:
    """Judge a slide on a crowded grid by the room that it makes, beside the other steady `options`.

    The rule does not apply if they all make as much.
    """
    is_crowded = len(cells) - cells.count(0) >= min(CROWDED_TILES, 2 * len(cells) // 3)
    if not is_crowded or not is_steady(cells, slid, columns):
        return DOES_NOT_APPLY
    rooms = [room_after(each, columns) for each in options if is_steady(cells, each, columns)]
    if min(rooms) == max(rooms):
        return DOES_NOT_APPLY
    return KEPT if room_after(slid, columns) == max(rooms) else BROKEN


class Habit:
    """A habit, and the words for it.

    `measure` completes "… on 50% of your moves". `advice` has places for what `corner_words` gives.
    `broke` follows the name of a move that ended the habit, and `missed` that of one which could
    have restored it. `lesson` names its lesson.
    """

    def __init__(
        self, name: str, title: str, measure: str, advice: str, broke: str, missed: str, lesson: str
    ) -> None:
        self.name = name
        self.title = title
        self.measure = measure
        self.advice = advice
        self.broke = broke
        self.missed = missed
        self.lesson = lesson

    def share_of_method(self, rules: Rules) -> float:
        """The share of its moves on which the method keeps the habit, on a grid of this shape."""
        sides = min(rules.rows, rules.columns), max(rules.rows, rules.columns)
        return _METHOD_SHARES[sides][HABITS.index(self)]


CORNER = Habit(
    "corner",
    title="Keep the corner",
    measure="Your largest tile was in a corner",
    advice=(
        "Keep it in the {corner}: play mostly {toward}. Slide {along} only when the {line} is "
        "full and has no equal neighbours, and {away} only when you must. Given a choice, take "
        "the move that merges or lines up more pairs."
    ),
    broke="gave up the corner",
    missed="missed a corner",
    lesson="corner",
)
ROW = Habit(
    "row",
    title="Keep its row full",
    measure="With the corner held, its row was full",
    advice=(
        "When your {line} has a gap, slide {wall} to fill it. While it is full and has no equal "
        "neighbours, you can slide {along} too."
    ),
    broke="opened the row",
    missed="left a gap in the row",
    lesson="row",
)
ORDER = Habit(
    "order",
    title="Build in order",
    measure="With the corner held, its row was in order",
    advice=(
        "Let the tiles get smaller from the {corner} along the {line}. Grow the smallest one "
        "first, so that no small tile is trapped between larger ones."
    ),
    broke="broke the order",
    missed="left the row out of order",
    lesson="chain",
)
MERGES = Habit(
    "merges",
    title="Line up merges",
    measure="With a choice on a crowded board, you made the most room",
    advice=(
        "Before you slide, count the pairs that the move merges, and those that it lines up for "
        "the next. Of the moves that keep your {line} in place, take the one with the most."
    ),
    broke="passed up a merge",
    missed="passed up a merge",
    lesson="merges",
)
# This one has no share. It is what a lost game teaches when none of the others explains the loss.
AHEAD = Habit(
    "ahead",
    title="Look ahead",
    measure="",
    advice=(
        "When only a few cells are empty, picture the board after each move, and ask what could "
        "still merge wherever the new tile lands. Staying alive then matters more than the corner."
    ),
    broke="took a needless risk",
    missed="took a needless risk",
    lesson="merges",
)
HABITS = (CORNER, ROW, ORDER, MERGES)  # These are measured. Each builds on those before it.
GRID_RULES = (corner_rule, row_rule, order_rule)  # These judge the first three, from a grid alone.
BY_NAME = {habit.name: habit for habit in HABITS + (AHEAD,)}

# The method's share of each habit, by the shorter and the longer side of the grid.
# benchmarks/teaching.py measures them.
_METHOD_SHARES = {
    (2, 2): (1.00, 0.99, 1.00, 1.00),
    (2, 3): (0.93, 0.91, 1.00, 0.94),
    (2, 4): (0.94, 0.78, 0.99, 0.86),
    (2, 5): (0.95, 0.71, 0.93, 0.80),
    (2, 6): (0.96, 0.61, 0.83, 0.79),
    (3, 3): (0.91, 0.94, 0.98, 0.77),
    (3, 4): (0.98, 0.92, 0.96, 0.76),
    (3, 5): (0.98, 0.89, 0.86, 0.74),
    (3, 6): (0.96, 0.81, 0.69, 0.70),
    (4, 4): (0.97, 0.93, 0.91, 0.72),
    (4, 5): (0.95, 0.88, 0.80, 0.68),
    (4, 6): (0.90, 0.82, 0.71, 0.67),
    (5, 5): (0.81, 0.82, 0.67, 0.61),
    (5, 6): (0.76, 0.74, 0.64, 0.59),
    (6, 6): (0.76, 0.66, 0.56, 0.59),
}
