"""The method's kernel. With any rules, it advises, plays, and measures a game's habits.

The caller calls `set_rules`, and writes the grid to GRID, as a byte for each cell's exponent. An
entry that makes moves leaves the last grid there.
"""

from typing import NamedTuple

from py2048.bots import method
from py2048.coaching.kernels.letters import ACTION_OF_LETTER, NO_ACTION, PLACE_OF_SIGN
from py2048.game.grid import tile_of
from py2048.game.rng import advance, pick, spawns_four
from py2048.habits.rules import (
    BROKEN,
    DOES_NOT_APPLY,
    HABITS,
    KEPT,
    merges_at_home,
)
from py2048.kernels.record import Kernel, zeros

MAX_CELLS = 36
MAX_MEASURED = 500  # `measure` takes this many moves in one call.
HABIT_RULES = tuple(habit.rule for habit in HABITS)

ROWS, COLUMNS, FOUR_THRESHOLD, LARGE_TILE = range(4)
RULES = zeros("q", 4)
FOURS = zeros("d", 1)
GRID = zeros("B", MAX_CELLS)
# The caller writes each move to measure here: its letter, and the sign of its recorded spawn.
# The sign is 0 if the random state decides the spawn.
LETTERS = zeros("B", MAX_MEASURED)
SPAWNS = zeros("B", MAX_MEASURED)
# For each habit, `measure` leaves how many moves it applied to, and how many of those kept it.
APPLIED = zeros("q", len(HABIT_RULES))
HELD = zeros("q", len(HABIT_RULES))
# For each move, it leaves a bit for each habit that the move slipped on, and a bit for each habit
# that held before the move.
SLIPS = zeros("B", MAX_MEASURED)
HELD_BEFORE = zeros("B", MAX_MEASURED)


class Played(NamedTuple):
    """The random state after `made` moves, and the points that they scored."""

    state: int
    made: int
    points: int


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


def points_in(cells: list[int]) -> int:
    """The points that it takes to build these tiles from 2s."""
    return sum(tile * (tile.bit_length() - 2) for tile in cells if tile)


def choose() -> int:
    """The method's direction, or 0 if no move is possible."""
    return best_move(read_grid())


def play_move(state: int) -> Played:
    cells = read_grid()
    direction = best_move(cells)
    if not direction:
        return Played(state, 0, 0)
    slid = slide(cells, direction)
    points = points_in(slid) - points_in(cells)
    state = add_spawn(slid, state)
    write_grid(slid)
    return Played(state, 1, points)


def play(state: int, count: int) -> Played:
    """Have the method make `count` moves, or fewer if the game ends."""
    points = 0
    for made in range(count):
        played = play_move(state)
        if not played.made:
            return Played(state, made, points)
        state, points = played.state, points + played.points
    return Played(state, count, points)


def slips_in(cells: list[int], slid: list[int], columns: int) -> int:
    """A bit for each habit that a slide leaves broken, and that the method's slide keeps."""
    broken = 0
    for habit, rule in enumerate(HABIT_RULES):
        if rule(cells, columns) != DOES_NOT_APPLY and rule(slid, columns) == BROKEN:
            broken |= 1 << habit
    if not broken or merges_at_home(cells, slid, columns):
        return 0
    better = slide(cells, best_move(cells))
    kept = 0
    for habit, rule in enumerate(HABIT_RULES):
        if rule(better, columns) == KEPT:
            kept |= 1 << habit
    return broken & kept


def measure_move(state: int, at: int, finds_slips: int) -> Measured:
    cells, action = read_grid(), ACTION_OF_LETTER[LETTERS[at]]
    if action == NO_ACTION:
        return Measured(state, 0)
    slid = slide(cells, 1 << action)
    cell, is_four = divmod(PLACE_OF_SIGN[SPAWNS[at]], 2)
    if slid == cells or (SPAWNS[at] and (cell >= len(slid) or slid[cell])):
        return Measured(state, 0)
    SLIPS[at] = HELD_BEFORE[at] = 0
    if max(cells) >= RULES[LARGE_TILE]:
        for habit, rule in enumerate(HABIT_RULES):
            finding = rule(cells, RULES[COLUMNS])
            if finding != DOES_NOT_APPLY:
                APPLIED[habit] += 1
            if finding == KEPT:
                HELD[habit] += 1
                HELD_BEFORE[at] |= 1 << habit
        if finds_slips:
            SLIPS[at] = slips_in(cells, slid, RULES[COLUMNS])
    if SPAWNS[at]:
        slid[cell] = 4 if is_four else 2
    else:
        state = add_spawn(slid, state)
    write_grid(slid)
    return Measured(state, 1)


def measure(state: int, count: int, finds_slips: int) -> Measured:
    """Follow `count` moves of LETTERS and count their habits. It stops at an impossible move."""
    for habit in range(len(HABIT_RULES)):
        APPLIED[habit] = HELD[habit] = 0
    for at in range(count):
        measured = measure_move(state, at, finds_slips)
        if not measured.made:
            return Measured(state, at)
        state = measured.state
    return Measured(state, count)


KERNEL = Kernel(
    "method",
    entries=[set_rules, choose, play, measure],
    shared=[GRID, LETTERS, SPAWNS, APPLIED, HELD, SLIPS, HELD_BEFORE],
    private=[RULES, FOURS],
)
