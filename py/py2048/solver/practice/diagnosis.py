"""Find the wrong solutions in the table that give every one of a program's answers."""

from collections.abc import Generator, Sequence
from itertools import chain, islice, permutations
from typing import NamedTuple

from py2048.game.grid import DIRECTIONS, exponent_of, is_tile
from py2048.game.words import count
from py2048.solver.grids import Cells, Grid
from py2048.solver.packed import pack
from py2048.solver.practice.bugs import BUGS, Bug
from py2048.solver.practice.imitation import (
    NO_BUG,
    TooManyPositionsError,
    answer_of,
    bound_of,
    levels,
    limit_of,
    max_positions_for,
)
from py2048.solver.practice.squares import flat

# With fewer wrong answers, a bug that is in no row too often fits one by chance.
# benchmarks/check.py measures how often.
MIN_WRONG = 3
MIN_DEPTH = 3  # Almost any badly broken search fits a lower limit on depth.
# A larger grid may be too much work to imitate. It can rule a bug out, but is no evidence for one.
MAX_CELLS_OF_EVIDENCE = 25
MAX_EXTRA_MOVES = 5  # A search that is too deep is imitated up to so many moves past the limit.
NO_KNOWN_BUG = "No bug that we know gives all of these answers."
TOO_LITTLE = "These answers do not point to one bug. Try more tests, or py2048 check --run."


class Suspect(NamedTuple):
    """A row that fits the answers. For a wrong depth, `depths` holds the depths that fit."""

    bug: Bug
    depths: range = range(0)

    @property
    def description(self) -> str:
        name, depths = self.bug.name, self.depths
        if self.bug.depth == "deep":
            return f"{name}, to at least {depths[0]} moves"
        if len(depths) > 1 and depths[0] == 0:
            return f"{name} to at most {count(depths[-1], 'move')}"
        if len(depths) > 1:
            return f"{name} to between {depths[0]} and {depths[-1]} moves"
        return f"{name} to {count(depths[0], 'move')}" if depths else name


class Finding(NamedTuple):
    """The suspects, which are none or all of one name, and a sentence that says what is known."""

    suspects: list[Suspect]
    sentence: str


class Case(NamedTuple):
    """A packed grid, and the exponents that the program gave for it and for the grid before.

    `given` is None for an answer that is no tile, which no row gives.
    """

    start: bytes
    given: int | None
    earlier: int
    is_right: bool


def case_of(cells: Cells, given: int | str, earlier: int | str, is_right: bool) -> Case:
    return Case(pack(cells), _exponent_in(given), _exponent_in(earlier) or 0, is_right)


def _exponent_in(given: int | str) -> int | None:
    return exponent_of(given) if isinstance(given, int) and (not given or is_tile(given)) else None


def diagnose_output(
    grids: Sequence[Grid],
    answers: Sequence[int | str],
    doubted: Sequence[int],
    max_moves: int | None,
) -> Generator[None, None, Finding]:
    """Say which bug an output fits, if enough of it does. Yields while working.

    `doubted` has the index of every answer that is not proven right.
    """
    not_right = set(doubted)
    cases = [
        case_of(flat(grid), given, earlier, index not in not_right)
        for index, (grid, given, earlier) in enumerate(zip(grids, answers, [0, *answers]))
    ]
    if any(len(grid) != len(grid[0]) for grid in grids):
        return Finding([], "We look for known bugs only on square grids.")
    suspects = yield from narrowed(all_suspects(max_moves), cases, max_moves)
    if not suspects:
        return Finding([], NO_KNOWN_BUG)
    wrong = {case.start for case in cases if not case.is_right}
    if (
        sum(len(start) <= MAX_CELLS_OF_EVIDENCE for start in wrong) < MIN_WRONG
        or len(names_of(suspects)) > 1
    ):
        return Finding([], TOO_LITTLE)
    if suspects[0].depths and suspects[0].depths[0] < MIN_DEPTH:
        return Finding([], TOO_LITTLE)
    sentence = f"Your answers fit a solution that {suspects[0].description}."
    return Finding(suspects, f"{sentence} Another bug could give the same answers.")


def all_suspects(max_moves: int | None) -> list[Suspect]:
    """Return every row, in each of the forms that it can take under this limit on moves."""
    limit, suspects = limit_of(max_moves), []
    for bug in BUGS:
        if bug.depth == "short":
            suspects.append(Suspect(bug, range(limit)))
        elif bug.depth != "deep" and bug.restores == "right":
            suspects.append(Suspect(bug))
        elif limit > bug.sought_up_to:
            continue
        elif bug.depth == "deep":
            suspects.append(Suspect(bug, range(limit + 2, limit + MAX_EXTRA_MOVES + 1)))
        else:
            suspects += [Suspect(bug._replace(order=order)) for order in permutations(DIRECTIONS)]
    return suspects


def names_of(suspects: list[Suspect]) -> list[str]:
    return list(dict.fromkeys(suspect.bug.name for suspect in suspects))


def narrowed(
    suspects: list[Suspect], cases: list[Case], max_moves: int | None
) -> Generator[None, None, list[Suspect]]:
    """Return the suspects that give exactly these answers. Yields while working."""
    # A small grid with a wrong answer rules out the most rows for the least work.
    for case in sorted(cases, key=lambda each: (each.is_right, len(each.start))):
        left = []
        for suspect in suspects:
            yield
            if fitting := _fitted(suspect, case, limit_of(max_moves)):
                left.append(fitting)
        suspects = left
    return suspects


def _fitted(suspect: Suspect, case: Case, max_moves: int) -> Suspect | None:
    """Return the suspect with only those depths that give this answer, or None if it does not."""
    bug, start = suspect.bug, case.start
    if case.given is None:
        return None
    try:
        if bug.depth in ("short", "deep"):
            depths = _depths_that_give(start, case.given, suspect.depths)
            return Suspect(bug, depths) if depths else None
        most = max_positions_for(start)
        answer = answer_of(bug, start, max_moves, most, case.given + 1, case.earlier)
    except TooManyPositionsError:
        return suspect if len(start) > MAX_CELLS_OF_EVIDENCE else None
    return suspect if answer == case.given else None


def _depths_that_give(start: bytes, given: int, depths: range) -> range:
    """Narrow `depths` to the limits under which a right search gives the exponent `given`."""
    top, first = max(start), None
    searched = chain([[start]], levels(NO_BUG, start, max_positions_for(start)))
    for depth, level in enumerate(islice(searched, depths.stop)):
        top = max(top, max(b"".join(level)))
        if top > given:
            depths = range(depths.start, depth)
            break
        if top == given and first is None:
            first = depth
            if top == bound_of(start):  # No deeper search makes more.
                break
    return range(0) if first is None else range(max(first, depths.start), depths.stop)
