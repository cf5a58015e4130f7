"""Lay out a route move by move, and mark the move at which a bug departs from the rules."""

from itertools import islice
from typing import NamedTuple

from py2048.game.grid import DIRECTIONS, NAMES, exponent_of
from py2048.game.rules import Rules
from py2048.game.words import count
from py2048.solver.grids import Grid
from py2048.solver.packed import pack, unpack
from py2048.solver.practice.bugs import Bug
from py2048.solver.practice.diagnosis import Suspect
from py2048.solver.practice.imitation import (
    NO_BUG,
    depth_of,
    is_tried,
    levels,
    limit_of,
    max_positions_for,
    rules_of,
)
from py2048.solver.practice.squares import flat, rows_of, slide_all
from py2048.solver.search import solve


class Picture(NamedTuple):
    """A grid to draw under a caption. It is `marked` if it shows where a bug departs."""

    caption: str
    grid: Grid
    marked: bool = False


class Route(NamedTuple):
    """A heading, a picture for the start and each move, and a sentence about any marked move."""

    heading: str
    pictures: list[Picture]
    departure: str = ""


def explain(
    title: str, grid: Grid, given: int | str, suspects: list[Suspect], max_moves: int | None
) -> Route:
    """Lay out a route for a grid whose answer is wrong, and mark the first suspect's fault.

    The route is ours, unless the suspect makes a larger tile than the rules allow. Then it is the
    suspect's, since ours may never meet the fault.
    """
    ours, limit = solve(grid, max_moves), limit_of(max_moves)
    # A search that loses its board has no one move at fault.
    suspect = suspects[0] if suspects and suspects[0].bug.restores == "right" else Suspect(NO_BUG)
    bug = suspect.bug._replace(moves=suspect.depths[-1]) if suspect.depths else suspect.bug
    if bug is not NO_BUG and bug.prints == "largest" and int(given) > ours.tile:
        heading = f"{title}: how a solution that {bug.name} gets to {given}."
        moves = _route_of(bug, pack(flat(grid)), exponent_of(int(given)), limit)
        return _laid_out(heading, grid, moves, bug, limit, by_the_bug=True)
    heading = f"{title}: how {ours.tile} is made."
    if not ours.moves:
        heading = f"{title}: {ours.tile} is there from the start."
    return _laid_out(heading, grid, list(ours.moves), bug, limit, by_the_bug=False)


def _laid_out(
    heading: str, grid: Grid, moves: list[int], bug: Bug, limit: int, by_the_bug: bool
) -> Route:
    previous, departure = 0, ""
    pictures = [Picture("start", grid)]
    for number, direction in enumerate(moves, 1):
        rules = Rules(len(grid), len(grid[0]))
        cells, _, points = rules.slide(flat(grid), direction)
        right = rules.rows_of(cells)
        wrong = _slid_wrongly(bug, grid, direction) if bug.slide else right
        if departure:
            fault = ""
        elif number > limit:
            fault = "is past the limit on moves"
        elif number > depth_of(bug, limit):
            fault = f"is never reached by a search that stops after {count(number - 1, 'move')}"
        elif wrong == grid != right or not is_tried(bug, direction, previous, points > 0):
            fault = f"is not made by a solution that {bug.name}"
        elif wrong != right:
            fault = f"is where a solution that {bug.name} departs from the rules"
        else:
            fault = ""
        shown, other = (wrong, right) if by_the_bug else (right, wrong)
        pictures.append(Picture(f"{number}. {NAMES[direction]}", shown, marked=bool(fault)))
        if fault:
            departure = f"Move {number}, {NAMES[direction]}, {fault}."
        if fault and wrong not in (right, grid):
            caption = f"{number}. by the rules" if by_the_bug else f"{number}. with the bug"
            pictures.append(Picture(caption, other, marked=True))
        grid, previous = shown, direction
    return Route(heading, pictures, departure)


def _slid_wrongly(bug: Bug, grid: Grid, direction: int) -> Grid:
    slid = slide_all([pack(flat(grid))], rules_of(bug))
    return rows_of(unpack(slid[DIRECTIONS.index(direction)]))


def _route_of(bug: Bug, start: bytes, goal: int, limit: int) -> list[int]:
    """Return the directions by which the bug's search first makes the exponent `goal`."""
    searched = [[start]]
    for level in islice(levels(bug, start, max_positions_for(start)), depth_of(bug, limit)):
        searched.append(sorted(level))  # Sorting makes the route the same in every run.
        if goal in b"".join(level):
            break
    position = next(position for position in searched.pop() if goal in position)
    moves = []
    for level in reversed(searched):
        way, place = divmod(slide_all(level, rules_of(bug)).index(position), len(level))
        moves.append(DIRECTIONS[way])
        position = level[place]
    return moves[::-1]
