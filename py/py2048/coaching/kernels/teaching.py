"""The method's kernel. With any rules, it advises, looks ahead, and measures a game's habits.

The caller calls `set_rules`, and writes the grid to GRID, as a byte for each cell's exponent. An
entry that makes moves leaves the last grid there.
"""

from typing import NamedTuple

from py2048.bots import method
from py2048.coaching.kernels.letters import ACTION_OF_LETTER, NO_ACTION, PLACE_OF_SIGN
from py2048.game.grid import DIRECTIONS, tile_of
from py2048.game.rng import advance, pick, spawns_four
from py2048.habits.rules import (
    BROKEN,
    DOES_NOT_APPLY,
    GRID_RULES,
    HABITS,
    KEPT,
    home_row,
    is_steady,
    merges_at_home,
    merges_rule,
    stays_in_corner,
)
from py2048.kernels.record import Kernel, zeros

MAX_CELLS = 36
MAX_MEASURED = 500  # `measure` takes this many moves in one call.
MERGES_AT = len(GRID_RULES)  # The habit of merges has this place among the habits.
HABIT_COUNT = len(HABITS)

ROWS, COLUMNS, FOUR_THRESHOLD, LARGE_TILE = range(4)
RULES = zeros("q", 4)
FOURS = zeros("d", 1)
GRID = zeros("B", MAX_CELLS)
# The caller writes each move to measure here: its letter, and the sign of its recorded spawn.
# The sign is 0 if the random state decides the spawn.
LETTERS = zeros("B", MAX_MEASURED)
SPAWNS = zeros("B", MAX_MEASURED)
# `measure` leaves what each habit's rule found at each move, in a run of MAX_MEASURED for each.
FINDINGS = zeros("B", HABIT_COUNT * MAX_MEASURED)
# For each move, it leaves a bit for each habit that the move slipped on.
SLIPS = zeros("B", MAX_MEASURED)
# It also leaves each move's home row: twice its corner's cell, plus 1 for a column or 2 for a row.
# That is 0 if it has none.
HOMES = zeros("B", MAX_MEASURED)


class Measured(NamedTuple):
    """The random state after `made` moves."""

    state: int
    made: int


def set_rules(rows: int, columns: int, fours: float, four_threshold: int, large_tile: int) -> None:
    """Take the game's rules, and the tile from which its habits are measured."""
    RULES[ROWS], RULES[COLUMNS], FOURS[0] = rows, columns, fours
    RULES[FOUR_THRESHOLD], RULES[LARGE_TILE] = four_threshold, large_tile


def best_move(cells: list[int]) -> int:
    return method.choose(cells, RULES[ROWS], RULES[COLUMNS], FOURS[0])


def slide(cells: list[int], direction: int) -> list[int]:
    return method.slide(cells, RULES[ROWS], RULES[COLUMNS], direction)


def read_grid() -> list[int]:
    return [tile_of(GRID[cell]) for cell in range(RULES[ROWS] * RULES[COLUMNS])]


def write_grid(cells: list[int]) -> None:
    for cell in range(len(cells)):
        GRID[cell] = max(cells[cell].bit_length() - 1, 0)


def add_spawn(cells: list[int], state: int) -> int:
    """Put in the tile that `game.position.spawn` would. Returns the next random state."""
    state = advance(state)
    empty = [cell for cell in range(len(cells)) if not cells[cell]]
    is_four = spawns_four(state, len(empty), RULES[FOUR_THRESHOLD])
    cells[empty[pick(state, len(empty))]] = 4 if is_four else 2
    return state


def choose() -> int:
    """The method's direction, or 0 if no move is possible."""
    return best_move(read_grid())


def chance_to_last(slid: list[int], moves: int) -> float:
    """The chance that so many more moves can follow a slide, if they are played for that alone."""
    empty = slid.count(0)
    if empty > moves:
        return 1.0
    lost = 0.0
    for cell in range(len(slid)):
        if slid[cell] == 0:
            for tile, chance in ((2, 1 - FOURS[0]), (4, FOURS[0])):
                slid[cell] = tile
                best = 0.0
                for direction in DIRECTIONS:
                    if best < 1:
                        after = slide(slid, direction)
                        if after != slid:
                            best = max(best, chance_to_last(after, moves - 1))
                lost += chance * (1 - best)
            slid[cell] = 0
    return max(0.0, 1 - lost / empty)


def lasting(direction: int, moves: int) -> float:
    """`chance_to_last` after a slide that changes the grid."""
    return chance_to_last(slide(read_grid(), direction), moves)


def chance_of_corner(slid: list[int], corner: int, moves: int) -> float:
    """The chance of a largest tile in this corner within so many more moves, if 2s spawn."""
    if slid[corner] == max(slid):
        return 1.0
    if not moves:
        return 0.0
    total = 0.0
    for cell in range(len(slid)):
        if slid[cell] == 0:
            slid[cell] = 2
            best = 0.0
            for direction in DIRECTIONS:
                if best < 1:
                    after = slide(slid, direction)
                    if after != slid:
                        best = max(best, chance_of_corner(after, corner, moves - 1))
            total += best
            slid[cell] = 0
    return total / slid.count(0)


def homing(direction: int, moves: int) -> float:
    """`chance_of_corner` after a slide that changes the grid, for the method's corner."""
    cells = read_grid()
    weights = method.best_snake(cells, RULES[ROWS], RULES[COLUMNS])
    return chance_of_corner(slide(cells, direction), weights.index(max(weights)), moves)


def merges_finding(cells: list[int], slid: list[int]) -> int:
    slides = [slide(cells, direction) for direction in DIRECTIONS]
    return merges_rule(cells, slid, [each for each in slides if each != cells], RULES[COLUMNS])


def broken_by(cells: list[int], slid: list[int]) -> int:
    """A bit for each habit of the grid that applies to it, and that a slide does not keep."""
    columns = RULES[COLUMNS]
    broken = int(not stays_in_corner(cells, slid, columns))
    if not merges_at_home(cells, slid, columns):
        for habit, rule in enumerate(GRID_RULES):
            if habit and rule(cells, columns) != DOES_NOT_APPLY:
                is_kept = rule(slid, columns) == KEPT and is_steady(cells, slid, columns)
                broken |= int(not is_kept) << habit
    return broken


def slips_in(cells: list[int], slid: list[int]) -> int:
    """A bit for each habit that a slide breaks, and that the method's slide keeps."""
    broken = broken_by(cells, slid) if max(cells) >= RULES[LARGE_TILE] else 0
    misses_merges = merges_finding(cells, slid) == BROKEN
    if not (broken or misses_merges):
        return 0
    better = slide(cells, best_move(cells))
    slips = broken & ~broken_by(cells, better)
    if misses_merges and merges_finding(cells, better) == KEPT:
        slips |= 1 << MERGES_AT
    return slips


def measure_move(state: int, at: int, finds_slips: int) -> Measured:
    cells, action = read_grid(), ACTION_OF_LETTER[LETTERS[at]]
    if action == NO_ACTION:
        return Measured(state, 0)
    slid = slide(cells, 1 << action)
    cell, is_four = divmod(PLACE_OF_SIGN[SPAWNS[at]], 2)
    if slid == cells or (SPAWNS[at] and (cell >= len(slid) or slid[cell])):
        return Measured(state, 0)
    is_large = max(cells) >= RULES[LARGE_TILE]
    for habit, rule in enumerate(GRID_RULES):
        finding = rule(cells, RULES[COLUMNS]) if is_large else DOES_NOT_APPLY
        FINDINGS[habit * MAX_MEASURED + at] = finding
    FINDINGS[MERGES_AT * MAX_MEASURED + at] = merges_finding(cells, slid)
    corner, step = home_row(cells, RULES[COLUMNS])
    HOMES[at] = 1 + 2 * corner + (abs(step) == 1) if step and is_large else 0
    SLIPS[at] = slips_in(cells, slid) if finds_slips else 0
    if SPAWNS[at]:
        slid[cell] = 4 if is_four else 2
    else:
        state = add_spawn(slid, state)
    write_grid(slid)
    return Measured(state, 1)


def measure(state: int, count: int, finds_slips: int) -> Measured:
    """Follow `count` moves of LETTERS and judge their habits. It stops at an impossible move."""
    for at in range(count):
        measured = measure_move(state, at, finds_slips)
        if not measured.made:
            return Measured(state, at)
        state = measured.state
    return Measured(state, count)


KERNEL = Kernel(
    "method",
    entries=[set_rules, choose, lasting, homing, measure],
    shared=[GRID, LETTERS, SPAWNS, FINDINGS, SLIPS, HOMES],
    private=[RULES, FOURS],
    inlines=False,
)
