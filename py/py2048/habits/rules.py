"""The habits of the method, one to a row, each judged from a grid by the rules alone.

The rules are in the subset, so that a kernel can apply them to whole games. A grid's *home row* is
the row or column along a wall that starts at a largest tile in a corner. If there are several, it
is the one with the most in it, nearest the corner.
"""

from py2048.game.rules import Rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    Cells = Sequence[int]

# A rule finds one of these. A grid with no corner has no home row, so those rules do not apply.
DOES_NOT_APPLY, BROKEN, KEPT = range(3)
LARGE_TILE = 64
LONGEST_LINE = 6
ORDERED_TILE = 16  # Smaller tiles come and go too quickly for their order to matter.
NOT_MEASURED = "The other habits are measured once you hold the corner for longer."


def large_tile(rules: Rules) -> int:
    """A game's habits are measured once it has this tile."""
    return min(LARGE_TILE, rules.winning_tile // 4)


def length_of(cells: "Cells", columns: int, step: int) -> int:
    """The length of a line whose cells are this step apart."""
    return columns if abs(step) == 1 else len(cells) // columns


def home_row(cells: "Cells", columns: int) -> tuple[int, int]:
    """The home row's corner, and the step to its next cell. The step is 0 if there is none."""
    largest = max(cells)
    best_corner, best_step, most = 0, 0, 0
    for corner in (0, columns - 1, len(cells) - columns, len(cells) - 1):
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


class Habit:
    """A habit, with the rule that judges it from the cells and the number of columns.

    `measure` completes "… on 50% of your moves". `broke` follows the name of a move that ended the
    habit, and `missed` that of one which could have restored it. `lesson` names its lesson.
    """

    def __init__(
        self,
        name: str,
        rule: "Callable[[Cells, int], int]",
        title: str,
        measure: str,
        advice: str,
        broke: str,
        missed: str,
        lesson: str,
    ) -> None:
        self.name = name
        self.rule = rule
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


# Each builds on those before it.
HABITS = (
    Habit(
        "corner",
        corner_rule,
        title="Keep the corner",
        measure="Your largest tile was in a corner",
        advice=(
            "Choose one corner, such as the top left, and play mostly left and up. Slide right "
            "only when the top row is full, and down only when you must."
        ),
        broke="gave up the corner",
        missed="missed a corner",
        lesson="corner",
    ),
    Habit(
        "row",
        row_rule,
        title="Keep its row full",
        measure="With the corner held, its row was full",
        advice=(
            "When the corner's row has a gap, slide toward that wall to fill it. A full row cannot "
            "move, which leaves you three safe directions."
        ),
        broke="opened the row",
        missed="left a gap in the row",
        lesson="row",
    ),
    Habit(
        "order",
        order_rule,
        title="Build in order",
        measure="With the corner held, its row was in order",
        advice=(
            "Let the tiles get smaller from the corner along its row. Grow the smallest one first, "
            "so that no small tile is trapped between larger ones."
        ),
        broke="broke the order",
        missed="left the row out of order",
        lesson="chain",
    ),
)
BY_NAME = {habit.name: habit for habit in HABITS}

# The method's share of each habit, by the shorter and the longer side of the grid.
# benchmarks/teaching.py measures them.
_METHOD_SHARES = {
    (2, 2): (1.00, 0.99, 1.00),
    (2, 3): (0.92, 0.93, 1.00),
    (2, 4): (0.95, 0.84, 0.98),
    (2, 5): (0.96, 0.75, 0.92),
    (2, 6): (0.96, 0.63, 0.82),
    (3, 3): (0.90, 0.95, 0.98),
    (3, 4): (0.98, 0.93, 0.96),
    (3, 5): (0.98, 0.89, 0.86),
    (3, 6): (0.96, 0.81, 0.69),
    (4, 4): (0.97, 0.93, 0.91),
    (4, 5): (0.95, 0.88, 0.80),
    (4, 6): (0.90, 0.82, 0.71),
    (5, 5): (0.81, 0.82, 0.67),
    (5, 6): (0.76, 0.74, 0.64),
    (6, 6): (0.76, 0.66, 0.56),
}
