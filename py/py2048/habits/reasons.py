"""What a move does for a habit, in words that follow the move's name and are true of the grid."""

from py2048.game.grid import NAMES
from py2048.game.rules import Rules
from py2048.game.words import count
from py2048.habits.rules import (
    BROKEN,
    CORNER,
    GRID_RULES,
    HABITS,
    KEPT,
    MERGES,
    ORDER,
    ORDERED_TILE,
    ROW,
    Habit,
    first_out_of_order,
    home_cells,
    home_row,
    home_tiles,
    is_steady,
    large_tile,
    lined_up,
    merges_at_home,
    merges_rule,
    row_rule,
    stays_in_corner,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    Cells = tuple[int, ...]


def corner_words(columns: int, corner: int, is_row: bool) -> dict[str, str]:
    """The words for a corner, for the row or else the column that starts there, and for the moves.

    `wall` is the move toward that line, and `away` its opposite. `along` leaves the corner by it.
    """
    side, across = ("right", "left") if corner % columns else ("left", "right")
    end, rise, fall = ("bottom", "down", "up") if corner >= columns else ("top", "up", "down")
    return {
        "corner": f"{end} {side}",
        "toward": f"{side} and {rise}",
        "line": f"{end} row" if is_row else f"{side} column",
        "wall": rise if is_row else side,
        "away": fall if is_row else across,
        "along": across if is_row else fall,
    }


def home_name(rules: Rules, cells: "Cells") -> str:
    """What a player calls the home row, such as "top row" or "left column"."""
    corner, step = home_row(cells, rules.columns)
    return corner_words(rules.columns, corner, abs(step) == 1)["line"]


def corner_matters(rules: Rules, cells: "Cells") -> bool:
    """Whether the largest tile is large enough for a hint to dwell on its corner."""
    return max(cells) >= min(ORDERED_TILE, large_tile(rules))


def is_out(rules: Rules, cells: "Cells") -> bool:
    return corner_matters(rules, cells) and not home_tiles(cells, rules.columns)


def merit(rules: Rules, cells: "Cells", direction: int) -> "tuple[Habit, str] | None":
    """The habit that a move serves most plainly, and how. None if it serves none."""
    columns, options = rules.columns, rules.slides(cells)
    slid = options[direction]
    had_corner, has_corner = bool(home_tiles(cells, columns)), bool(home_tiles(slid, columns))
    if stays_in_corner(cells, slid, columns):
        if had_corner:
            return _merit_at_home(rules, cells, direction, options)
        return CORNER, f"puts the {max(slid)} in a corner"
    if not (had_corner or has_corner):
        if _steps_to_a_corner(rules, slid) < _steps_to_a_corner(rules, cells):
            return CORNER, f"brings the {max(slid)} nearer to a corner"
        if any(home_tiles(after, columns) for after in rules.slides(slid).values()):
            return CORNER, f"leaves the {max(slid)} one slide from a corner"
    made = tiles_made(rules, cells, direction)
    if made:
        return MERGES, _merges(max(made.values()))
    return (MERGES, "lines up a merge for the next move") if lined_up(slid, columns) else None


def _merit_at_home(
    rules: Rules, cells: "Cells", direction: int, options: "dict[int, Cells]"
) -> "tuple[Habit, str]":
    """The merit of a move before and after which a largest tile is in a corner."""
    columns, slid = rules.columns, options[direction]
    home, name = home_cells(slid, columns), home_name(rules, slid)
    before, after = [cells[cell] for cell in home], [slid[cell] for cell in home]
    made = tiles_made(rules, cells, direction)
    made_at_home = [made[cell] for cell in home if cell in made]
    if made_at_home:
        return ORDER, f"{_merges(max(made_at_home))} in the {name}"
    if after.count(0) < before.count(0):
        return ROW, f"fills a gap in the {name}" if 0 in after else f"fills the {name}"
    waiting = _ready_to_merge(rules, slid, home) - _ready_to_merge(rules, cells, home)
    if waiting:
        return ORDER, f"brings {_one(max(waiting))} next to the one in the {name}, ready to merge"
    if made and after == before:
        return ORDER, f"{_merges(max(made.values()))}, and leaves the {name} as it is"
    if 0 not in after and after == before:
        return ROW, f"leaves the full {name} where it is"
    pulling = [NAMES[each] for each in sorted(options) if not home_tiles(options[each], columns)]
    if pulling:
        return CORNER, f"keeps the {max(slid)} in a corner, where {pulling[0]} would pull it out"
    return CORNER, f"keeps the {max(slid)} in a corner"


def effect(habit: Habit, rules: Rules, cells: "Cells", slid: "Cells") -> str:
    """How a slide leaves one habit, whether for better or for worse."""
    columns = rules.columns
    had_corner, tiles = bool(home_tiles(cells, columns)), home_tiles(slid, columns)
    if habit is MERGES and is_steady(cells, slid, columns):
        pairs = slid.count(0) - cells.count(0), lined_up(slid, columns)
        made, waiting = [count(each, "pair") if each else "no pair" for each in pairs]
        return f"merges {made}, and lines up {waiting} for the next move"
    if not tiles:
        if had_corner and max(slid) == max(cells):
            return f"pulls the {max(cells)} out of its corner"
        return f"leaves the {max(slid)} outside the corners"
    if not stays_in_corner(cells, slid, columns):
        return f"takes the {max(slid)} to another corner"
    if habit is not CORNER and not is_steady(cells, slid, columns):
        return f"pulls tiles out of the {home_name(rules, cells)}"
    if habit is CORNER:
        return f"{'keeps' if had_corner else 'puts'} the {max(slid)} in a corner"
    name = home_name(rules, slid)
    if merges_at_home(cells, slid, columns):
        return f"merges tiles in the {name}"
    if habit is ROW:
        is_full = row_rule(slid, columns) == KEPT
        return f"leaves the {name} full" if is_full else f"leaves a gap in the {name}"
    at = first_out_of_order(tiles)
    if at:
        return f"leaves {_one(tiles[at - 1])} between the corner and {_one(tiles[at])}"
    return f"leaves the large tiles of the {name} in order"


def keeps(habit: Habit, rules: Rules, cells: "Cells", slid: "Cells") -> bool:
    """Whether a slide keeps one of the measured habits, in the corner and row that it had."""
    columns = rules.columns
    if habit is CORNER:
        return stays_in_corner(cells, slid, columns)
    if not is_steady(cells, slid, columns):
        return False
    if habit is MERGES:
        return merges_rule(cells, slid, list(rules.slides(cells).values()), columns) != BROKEN
    rule = GRID_RULES[HABITS.index(habit)]
    return rule(slid, columns) == KEPT or merges_at_home(cells, slid, columns)


def _one(tile: int) -> str:
    """A tile with its article. Of the powers of two, only those that start with 8 take "an"."""
    return f"an {tile}" if str(tile)[0] == "8" else f"a {tile}"


def _merges(tile: int) -> str:
    return f"merges two {tile // 2}s into {_one(tile)}"


def tiles_made(rules: Rules, cells: "Cells", direction: int) -> dict[int, int]:
    """The tiles that a slide makes by merging, by cell."""
    slid, paths, _ = rules.slide(cells, direction)
    return {end: slid[end] for start, end in paths if slid[end] > cells[start]}


def _ready_to_merge(rules: Rules, cells: "Cells", home: list[int]) -> set[int]:
    """The tiles of the home row that have an equal one beside them in the next line."""
    columns = rules.columns
    if abs(home[1] - home[0]) == 1:
        inward = -columns if home[0] >= columns else columns
    else:
        inward = -1 if home[0] % columns else 1
    return {cells[cell] for cell in home if cells[cell] and cells[cell] == cells[cell + inward]}


def _steps_to_a_corner(rules: Rules, cells: "Cells") -> int:
    """How many cells lie between a largest tile and its nearest corner."""
    columns, largest = rules.columns, max(cells)
    places = [divmod(cell, columns) for cell, tile in enumerate(cells) if tile == largest]
    return min([min(row, rules.rows - 1 - row) + min(at, columns - 1 - at) for row, at in places])
