"""Jobs for contest practice: making tests, and naming the bug behind wrong answers.

They run in Pyodide, with the same code as `py2048 generate` and `py2048 check`.
"""

from itertools import islice

from py2048.jobs import Updates
from py2048.messages import Diagnosis, MadeTest
from py2048.solver.notation import reading
from py2048.solver.practice.diagnosis import diagnose_output
from py2048.solver.practice.judges import ECOO
from py2048.solver.practice.outputs import output_to_check
from py2048.solver.practice.routes import explain
from py2048.solver.practice.squares import flat
from py2048.solver.practice.suite import RUN, default_tests


def make_tests(seed: int, max_moves: int | None) -> Updates:
    """Report one full run of the default tests, a grid at a time."""
    for cells in islice(default_tests(seed, max_moves), RUN):
        test: MadeTest = {"text": ECOO.text_of(cells), "total": RUN}
        yield test


def diagnose(
    first_wrong: int,
    doubted: list[int],
    output: str,
    max_moves: int | None,
    text: str,
    exponents: bool,
) -> Updates:
    """Say which bug the output fits, and lay out the route of the first wrong grid.

    A job of solving.py has read and judged the grids in `text` already. `doubted` has the index of
    every answer that it did not prove right.
    """
    found = yield from reading(text, exponents, any_size=max_moves is not None)
    grids = [rules.rows_of(cells) for rules, cells in zip(found.rules, found.grids)]
    answers = output_to_check(output, found.outputs, len(grids)).answers
    finding = yield from diagnose_output(grids, answers, doubted, max_moves)
    title, given = f"Grid {first_wrong + 1}", answers[first_wrong]
    route = explain(title, grids[first_wrong], given, finding.suspects, max_moves)
    diagnosis: Diagnosis = {
        "finding": finding.sentence,
        "heading": route.heading,
        "departure": route.departure,
        "pictures": [
            {
                "caption": picture.caption,
                "cells": list(flat(picture.grid)),
                "size": f"{len(picture.grid)}x{len(picture.grid[0])}",
                "marked": picture.marked,
            }
            for picture in route.pictures
        ],
    }
    yield diagnosis
