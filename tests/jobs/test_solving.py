import json
from pathlib import Path

import pytest

from light_worker import updates_of
from py2048 import read_grids, solve
from py2048.jobs import JobError, solving

HARD = json.loads((Path(__file__).parents[1] / "cases" / "hard-grids.json").read_text())
BIG = str(HARD["past the budget"])


def shown(updates):
    return [answer for update in updates_of(updates) for answer in update.get("answers", [])]


def test_many_grids_come_in_order_in_small_batches():
    text = "\n".join(f"{2 << n % 9} {2 << n % 7} 0 0" + " 0" * 12 for n in range(300))
    total, *batches = updates_of(solving.solve_text(text, False))
    assert total == {"total": 300}
    assert max(len(batch["answers"]) for batch in batches) <= solving.BATCH_ANSWERS
    answers = [answer for answer in shown(batches) if answer["final"]]
    assert [answer["index"] for answer in answers] == list(range(300))
    assert [answer["tile"] for answer in answers] == [solve(g).tile for g in read_grids(text)]


def test_a_big_grid_is_answered_early_and_says_what_is_unproven(monkeypatch):
    monkeypatch.setattr(solving, "BATCH_SECONDS", 0)
    monkeypatch.setattr(solving.compiled, "BUDGET", 30_000)
    *early, last = shown(solving.solve_text(BIG, False))
    assert early and not any(answer["final"] for answer in early)
    assert last["final"] and last["exact"] and "shorter route may exist" in last["note"]
    monkeypatch.setattr(solving.compiled, "BUDGET", 2)
    last = shown(solving.solve_text(BIG, False))[-1]
    assert not last["exact"] and last["note"].startswith("Not proven")


def test_a_tile_below_the_bound_is_explained():
    (answer,) = shown(solving.solve_cells([2, 4, 2, 4, 2, 4, 2, 4, 2], size="3"))
    assert "enough for 16" in answer["note"] and "(1 in all)" in answer["note"]


def test_exact_hints():
    cells = [2, 2, 4, 0, 0, 0, 0, 0, 0]
    *_, hint = updates_of(solving.next_move(cells, 0, "3"))
    assert hint["best"] in "LR" and "to 8" in hint["note"] and "2 moves" in hint["note"]
    *_, hint = updates_of(solving.next_move(cells, 16, "3"))
    assert hint["lost"] and hint["best"] is None
    *_, hint = updates_of(solving.next_move([8] + [0] * 8, 0, "3"))
    assert not hint["lost"] and hint["best"] is None


def test_puzzle_levels_match_their_pars():
    for level in ("easy", "medium", "hard"):
        *_, puzzle = updates_of(solving.endless_puzzle(level, 1))
        assert puzzle["level"] == level
        assert updates_of(solving.linked_puzzle(puzzle["cells"]))[-1] == puzzle
    with pytest.raises(JobError):
        updates_of(solving.endless_puzzle("impossible", 1))


def test_the_interpreter_gives_the_kernels_answers():
    text = "2 2 4 0 / 0 0 0 8 / 0 0 0 0 / 0 0 0 0\n2 4 2 / 4 2 4 / 2 4 2"
    compiled = shown(solving.solve_text(text, False))
    assert shown(solving.solve_text(text, False, interpreted=True)) == compiled


def test_a_long_text_in_brackets_is_left_to_pyodide():
    text = "[[2, 2, 0], [0, 0, 0], [0, 0, 0]]" + " " * solving.MAX_OTHER_BYTES
    with pytest.raises(solving.light.TooLargeError):
        shown(solving.solve_text(text, False))
    assert shown(solving.solve_text(text, False, interpreted=True))[0]["tile"] == 4
