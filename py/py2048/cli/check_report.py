"""What `py2048 check` prints, for a saved output and for a program that it runs."""

import textwrap
from collections.abc import Sequence

from py2048.game.grid import NAMES
from py2048.solver.grids import Grid
from py2048.solver.practice.diagnosis import Finding, names_of
from py2048.solver.practice.routes import Picture, Route
from py2048.solver.practice.squares import flat
from py2048.solver.practice.verdicts import as_written, reason_against
from py2048.solver.search import Answer

WIDTH = 80  # Pictures of grids stand side by side within so many characters.
GAP = "    "


def summary(
    total: int,
    right: int,
    wrong: Sequence[int],
    missing: Sequence[int],
    unsettled: Sequence[int],
    finding: Finding,
    notes: list[str],
) -> dict[str, object]:
    """Return the object that `--json` prints. Grids are counted from 1."""
    return {
        "right": right,
        "total": total,
        "wrong": list(wrong),
        "suspects": names_of(finding.suspects),
        "missing": list(missing),
        "unsettled": list(unsettled),
        "notes": notes,
    }


def both_answers(given: int | str, answer: Answer) -> str:
    ours = answer.tile if answer.exact else f"at least {answer.tile}"
    return f"the output says {as_written(given)}, and the answer is {ours}"


def print_grid(grid: Grid) -> None:
    print(textwrap.indent("\n".join(_drawn(grid, len(str(max(flat(grid)))))), "  "))


def print_proof(given: int | str, answer: Answer, max_moves: int | None) -> None:
    """Print the moves that make our tile, and why the given one is not right."""
    route = " ".join(NAMES[move] for move in answer.moves)
    print(f"{answer.tile} is made by: {route}" if route else f"{answer.tile} needs no moves.")
    if reason := reason_against(given, answer, max_moves):
        print(reason)
    print(flush=True)


def print_route(route: Route) -> None:
    digits = max(len(str(max(flat(picture.grid)))) for picture in route.pictures)
    blocks = [_block(picture, digits) for picture in route.pictures]
    width = max(len(line) for block in blocks for line in block)
    across = max(WIDTH // (width + len(GAP)), 1)
    print(route.heading, end="\n\n")
    for first in range(0, len(blocks), across):
        for lines in zip(*blocks[first : first + across], strict=True):
            print("  " + GAP.join(line.ljust(width) for line in lines).rstrip())
        print()
    if route.departure:
        print(f"* {route.departure}", end="\n\n")


def _block(picture: Picture, digits: int) -> list[str]:
    caption = f"* {picture.caption}" if picture.marked else picture.caption
    return [caption, *_drawn(picture.grid, digits)]


def _drawn(grid: Grid, digits: int) -> list[str]:
    return [" ".join(f"{tile:>{digits}}" for tile in row) for row in grid]
