"""Jobs for the no-spawn solver: answers, exact hints and puzzles. Grids here are flat lists."""

import time
from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from py2048.game.grid import LETTERS, NAMES
from py2048.jobs import JobError, Updates
from py2048.solver import puzzles
from py2048.solver.grids import GridError, rows_of
from py2048.solver.notation import read_grids
from py2048.solver.search import Answer, route_to, search

BATCH_SECONDS = 0.1
BATCH_ANSWERS = 50  # what the page can add to its list within a frame
HINT_BUDGET = 100_000  # positions: on a big grid a quick hint beats a proven one

T = TypeVar("T")


def solve_text(text: str, exponents: bool) -> Updates:
    """Answer every grid in pasted text."""
    try:
        grids = read_grids(text, exponents=exponents)
    except GridError as error:
        raise JobError(str(error), error.line) from None
    yield from _answer_all(grids)


def solve_cells(cells: list[int]) -> Updates:
    """Answer the grid on the board."""
    yield from _answer_all([rows_of(tuple(cells))])


def next_move(cells: list[int], target: int) -> Updates:
    """The first move of a route to `target`, or to the largest tile if that is 0.

    `best` is None when there is nothing to do; `lost` says that the target is out of reach.
    """
    rows = rows_of(tuple(cells))
    if target:
        route = yield from _last(route_to(rows, target, budget=HINT_BUDGET))
        moves, proven = route.moves, route.proven
    else:
        answer = yield from _last(search(rows, budget=HINT_BUDGET))
        target, moves = answer.tile, answer.moves
        proven = answer.exact and answer.shortest
    if moves is None:
        note = f"{target} can no longer be reached." if proven else f"Found no way to {target}."
    elif not moves:
        note = f"No slides make a tile above {target}." if proven else "Found no larger tile."
    else:
        kind = "A shortest route" if proven else "The best route found"
        note = f"{kind} to {target} starts this way and takes {_count(len(moves), 'move')}."
    best, name = (LETTERS[moves[0]], NAMES[moves[0]]) if moves else (None, None)
    yield {"best": best, "name": name, "lost": moves is None, "note": note}


def daily_puzzle(date: str) -> Updates:
    yield from _set_puzzle(puzzles.daily, date)


def endless_puzzle(level: str, seed: int) -> Updates:
    yield from _set_puzzle(puzzles.endless, level, seed)


def linked_puzzle(cells: list[int]) -> Updates:
    """A link holds a puzzle's grid alone; its target and par are proven afresh."""
    answer = yield from _last(search(rows_of(tuple(cells)), budget=HINT_BUDGET))
    if not (answer.exact and answer.shortest):
        raise JobError("its grid is too large to prove a par for")
    if not answer.moves:
        raise JobError("no slides make a larger tile on its grid")
    yield _shown_puzzle(cells, answer.tile, len(answer.moves))


def _set_puzzle(generate: Any, *arguments: object) -> Updates:
    try:
        puzzle = yield from _last(generate(*arguments))
    except ValueError as error:
        raise JobError(str(error)) from None
    yield _shown_puzzle(puzzle.cells, puzzle.target, puzzle.par)


def _shown_puzzle(cells: Sequence[int], target: int, par: int) -> dict[str, Any]:
    level = next((name for name, kind in puzzles.LEVELS.items() if par < kind.pars.stop), "hard")
    return {"cells": list(cells), "target": target, "par": par, "level": level}


def _answer_all(grids: list[list[list[int]]]) -> Updates:
    """Yield the total, then batches of answers. One that is not `final` is sent again, better."""
    yield {"total": len(grids)}
    batch: list[dict[str, Any]] = []
    due = time.monotonic() + BATCH_SECONDS
    for index, rows in enumerate(grids):
        for answer, final in _marking_last(search(rows)):
            if final or time.monotonic() >= due:
                batch.append(_shown_answer(index, rows, answer, final))
            if time.monotonic() >= due or len(batch) == BATCH_ANSWERS:
                yield {"answers": batch}
                batch, due = [], time.monotonic() + BATCH_SECONDS
    yield {"answers": batch}


def _shown_answer(index: int, rows: list[list[int]], answer: Answer, final: bool) -> dict[str, Any]:
    return {
        "index": index,
        "cells": [tile for row in rows for tile in row],
        "tile": answer.tile,
        "moves": "".join(LETTERS[direction] for direction in answer.moves),
        "exact": answer.exact,
        "final": final,
        "note": _proof(answer),
    }


def _proof(answer: Answer) -> str:
    """What is and is not proven, in plain words. Nothing when all is as one would expect."""
    if not answer.exact:
        return (
            f"Not proven: the largest found in {_count(answer.positions, 'position')}. "
            f"The tiles add up to enough for {answer.bound}."
        )
    notes = []
    if answer.tile < answer.bound:
        notes.append(
            f"The tiles add up to enough for {answer.bound}, but every reachable position was "
            f"tried ({answer.positions:,} in all) and none makes it."
        )
    if not answer.shortest:
        notes.append("The tile is proven largest; a shorter route may exist.")
    return " ".join(notes)


def _marking_last(items: Iterator[T]) -> Iterator[tuple[T, bool]]:
    held = next(items)
    for item in items:
        yield held, False
        held = item
    yield held, True


def _last(steps: Iterable[T | None]) -> Generator[None, None, T]:
    """Run a long search, passing its pauses on, and return its result."""
    result = None
    for result in steps:  # noqa: B007
        yield None
    if result is None:
        raise RuntimeError("the search ended without a result")
    return result


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")
