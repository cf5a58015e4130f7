import json

import pytest

from coach_cases import DEAD, TRAP
from py2048.cli.main import main
from shapes import rows_of

WIN = [[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 2, 4], [1024, 1024, 8, 4]]
OPENING = [[0, 0, 0, 0], [0, 2, 2, 0], [0, 0, 0, 0], [0, 0, 0, 0]]
GRIDS = [rows_of(TRAP), WIN, OPENING, rows_of(DEAD), [[2, 4, 8], [0, 0, 0], [0, 0, 0]]]


@pytest.fixture
def run(tmp_path, capsys):
    def run(text, *flags):
        (tmp_path / "grids.txt").write_text(text)
        return main(["hint", str(tmp_path / "grids.txt"), *flags]), *capsys.readouterr()

    return run


def test_each_grid_gets_a_line_that_starts_with_the_best_move(run):
    status, out, err = run(json.dumps(GRIDS))
    trap, win, opening, dead, small = out.splitlines()
    assert (status, err) == (0, "")
    assert trap.startswith("right: Chance of 2048: right ")
    assert trap.endswith("left 0%. Left loses at once, whatever spawns.")
    assert win.endswith("makes 2048 and wins.") and "equally safe" in opening
    assert dead == "none: No move is possible." and small.startswith("down: ")


def test_json_and_spawns(run):
    _, out, _ = run(json.dumps(GRIDS), "--json", "--spawns")
    found = [json.loads(line) for line in out.splitlines()]
    assert [each["grid"] for each in found] == GRIDS
    assert [found[at]["best"] for at in (0, 3, 4)] == ["right", None, "down"]
    assert found[0]["moves"]["left"]["spawn"] == {"tile": 2, "row": 0, "column": 3, "chance": 0}
    assert "worst after left: a 2 in row 1, column 4 leaves 0%" in run(str(GRIDS[0]), "--spawns")[1]


def test_a_bad_grid_gives_no_partial_results(run):
    status, out, err = run(json.dumps([WIN, [[3] * 4] * 4]))
    assert (status, out) == (2, "") and err.startswith("py2048 hint: ")
