"""Jobs for the no-spawn solver: answers, exact hints and puzzles. Grids here are flat lists.

Each job searches with the solver's kernel, in the light worker. If it raises TooLargeError, the
page sends it again to Pyodide, with `interpreted` set. It then takes the same walks, interpreted.
"""

import time

from py2048.game.grid import LETTERS, NAMES
from py2048.game.rules import Rules, read_rules
from py2048.game.words import count
from py2048.jobs import JobError, Updates
from py2048.kernels import light
from py2048.solver import compiled, kernel, puzzles
from py2048.solver.grids import GridError
from py2048.solver.notation import MAX_BYTES, reading
from py2048.solver.practice.outputs import Output, output_to_check
from py2048.solver.practice.verdicts import RIGHT, as_written, reason_against, verdict_on
from py2048.solver.strategy import Search

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Sequence
    from typing import Any

    from py2048.messages import Advice, Judgement, ShownAnswer, ShownPuzzle, Solving
    from py2048.solver.strategy import Walker

BATCH_SECONDS = 0.1
BATCH_ANSWERS = 50  # The page can add so many answers to its list within a frame.
# The light worker reads a text up to this size if it is plain rows, or any other kind.
MAX_PLAIN_BYTES, MAX_OTHER_BYTES = 700_000, 40_000
HINT_BUDGET = 400_000  # So many positions are tried: a quick hint beats a proven one.


def _searching(job: "Callable[..., Updates]") -> "Callable[..., Updates]":
    """Fetch the solver's kernel for a job, and pass it a walker as its first argument."""

    def run(*given: object, interpreted: bool = False, **named: object) -> Updates:
        if interpreted:
            from py2048.solver.walks import InterpretedWalker

            yield from job(InterpretedWalker(), *given, **named)
            return
        runner = yield from light.borrow(kernel.KERNEL)
        with runner:
            yield from job(compiled.CompiledWalker(runner), *given, **named)

    return run


@_searching
def warm(walker: "Walker") -> Updates:
    """Have the kernel fetched and ready for the first answer."""
    yield None


@_searching
def solve_text(
    walker: "Walker", text: str, exponents: bool, max_moves: "int | None" = None, output: str = ""
) -> Updates:
    """Answer every grid in pasted text, and check `output`, or else any output in the text."""
    if isinstance(walker, compiled.CompiledWalker) and _is_slow_to_read(text):
        yield {"status": "This is a long text. Starting the full Python to read it…"}
        raise light.TooLargeError
    try:
        found = yield from reading(text, exponents, any_size=max_moves is not None)
    except GridError as error:
        if error.size:
            yield {"size": error.size}
        raise JobError(error.for_page, error.line) from None
    checked = _output(output, found.outputs, len(found.grids))
    yield from _answer_all(walker, found.grids, found.rules, max_moves, found.assumptions, checked)


@_searching
def solve_cells(
    walker: "Walker", cells: list[int], max_moves: "int | None" = None, size: str = "4"
) -> Updates:
    """Answer the grid on the board."""
    yield from _answer_all(walker, [tuple(cells)], [read_rules(size)], max_moves, {}, Output([], 0))


@_searching
def next_move(walker: "Walker", cells: list[int], target: int, size: str = "4") -> Updates:
    """Advise the first move of a route to `target`, or to the largest tile if that is 0."""
    found = Search(walker, tuple(cells), read_rules(size), HINT_BUDGET, target=target)
    for _ in found.steps():
        if found.exact and found.tile < target:
            break
        yield None
    lost, moves = found.tile < target, found.moves
    target = target or found.tile
    if lost:
        note = (
            f"{target} can no longer be reached." if found.exact else f"Found no way to {target}."
        )
    elif not moves:
        note = f"No slides make a tile above {target}." if found.exact else "Found no larger tile."
    else:
        kind = "A shortest route" if found.exact and found.shortest else "The best route found"
        note = f"{kind} to {target} starts this way and takes {count(len(moves), 'move')}."
    best, name = (LETTERS[moves[0]], NAMES[moves[0]]) if moves and not lost else (None, None)
    advice: Advice = {"best": best, "name": name, "lost": lost, "note": note}
    yield advice


@_searching
def daily_puzzle(walker: "Walker", date: str) -> Updates:
    yield from _set_puzzle(lambda: puzzles.daily(walker, date))


@_searching
def endless_puzzle(walker: "Walker", level: str, seed: int) -> Updates:
    yield from _set_puzzle(lambda: puzzles.endless(walker, level, seed))


@_searching
def linked_puzzle(walker: "Walker", cells: list[int], size: str = "4") -> Updates:
    """Work out the target and par of a puzzle from a link, which holds only its grid."""
    found = Search(walker, tuple(cells), read_rules(size), HINT_BUDGET)
    yield from found.steps()
    if not (found.exact and found.shortest):
        raise JobError("its grid is too large to prove a par for")
    if not found.moves:
        raise JobError("no slides make a larger tile on its grid")
    yield _shown_puzzle(cells, found.tile, len(found.moves))


def _is_slow_to_read(text: str) -> bool:
    """Say whether a text is too long for MicroPython, which slows down as objects pile up."""
    size = len(text.encode())
    is_numbers = not text.strip("0123456789 \t\r\n,;")
    bytes_per_line = size / (text.count("\n") + 1)
    is_plain = is_numbers and 6 <= bytes_per_line <= 200  # Each line is a row or a whole grid.
    return (MAX_PLAIN_BYTES if is_plain else MAX_OTHER_BYTES) < size <= MAX_BYTES


def _output(text: str, pasted: list[int], grid_count: int) -> Output:
    try:
        return output_to_check(text, pasted, grid_count)
    except GridError as error:
        raise JobError(f"In the output to check: {error.for_page}") from None


def _set_puzzle(begin: "Callable[[], Generator[None, None, Any]]") -> Updates:
    try:
        steps = begin()
    except ValueError as error:
        raise JobError(str(error)) from None
    puzzle = yield from steps
    yield _shown_puzzle(puzzle.cells, puzzle.target, puzzle.par)


def _shown_puzzle(cells: "Sequence[int]", target: int, par: int) -> "ShownPuzzle":
    level = "hard"
    for name in ("medium", "easy"):
        if par <= puzzles.LEVELS[name].pars[-1]:
            level = name
    return {"cells": list(cells), "target": target, "par": par, "level": level}


def _answer_all(
    walker: "Walker",
    grids: list[tuple[int, ...]],
    rules: list[Rules],
    max_moves: "int | None",
    assumptions: dict[int, str],
    output: Output,
) -> Updates:
    """Report the number of grids, and then their answers in batches."""
    first: Solving = {"total": len(grids)}
    if output.answers or output.notes:
        first["remarks"] = output.notes
    yield first

    def shown(index: int, found: Search, final: bool) -> "ShownAnswer":
        answer: ShownAnswer = {
            "index": index,
            "cells": str(grids[index]).strip("(,)"),
            "size": rules[index].shape,
            "tile": found.tile,
            "moves": "".join([LETTERS[direction] for direction in found.moves]),
            "exact": found.exact,
            "final": final,
            "note": f"{assumptions.get(index, '')} {_proof(found, max_moves)}".strip(),
        }
        if index < len(output.answers):
            answer["judgement"] = _judgement(output.answers[index], found, max_moves)
        return answer

    batch: list[ShownAnswer] = []
    due = time.time() + BATCH_SECONDS
    for index, cells in enumerate(grids):
        found = Search(walker, cells, rules[index], compiled.BUDGET, max_moves)
        for _ in found.steps():
            if time.time() >= due:
                yield {"answers": batch + [shown(index, found, final=False)]}
                batch, due = [], time.time() + BATCH_SECONDS
        batch.append(shown(index, found, final=True))
        if len(batch) == BATCH_ANSWERS:
            yield {"answers": batch}
            batch, due = [], time.time() + BATCH_SECONDS
    if batch:
        yield {"answers": batch}


def _judgement(given: "int | str", found: Search, max_moves: "int | None") -> "Judgement":
    verdict = verdict_on(given, found)
    reason = "" if verdict == RIGHT else reason_against(given, found, max_moves)
    return {"verdict": verdict, "given": as_written(given), "reason": reason}


def _proof(found: Search, max_moves: "int | None") -> str:
    """Say what is and is not proven. This is empty for a shortest route to the tile-sum bound."""
    if not found.exact:
        return (
            f"Not proven: the largest found in {count(found.positions, 'position')}. "
            f"The tiles add up to enough for {found.bound}."
        )
    notes = []
    if found.tile < found.bound and max_moves is not None:
        notes.append(f"Nothing larger can be made within {count(max_moves, 'move')}.")
    elif found.tile < found.bound:
        notes.append(
            f"The tiles add up to enough for {found.bound}, but every reachable position was "
            f"tried ({found.positions:,} in all) and none makes it."
        )
    if not found.shortest:
        notes.append("The tile is proven largest; a shorter route may exist.")
    return " ".join(notes)
