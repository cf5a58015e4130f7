import json

import pytest

from coach_cases import TRAP
from elsewhere import CASES
from py2048.cli import review
from py2048.cli.main import main
from py2048.game.transcript import Transcript

LOST = Transcript(4, 1, TRAP, "L").address()


@pytest.fixture
def run(tmp_path, capsys):
    def run(text, *flags):
        (tmp_path / "game.txt").write_text(text, encoding="utf-8")
        return main(["review", str(tmp_path / "game.txt"), *flags]), *capsys.readouterr()

    return run


def test_a_link_in_a_file_or_as_the_argument(run, capsys):
    status, out, err = run(LOST)
    assert (status, err) == (0, "") and out.startswith("1 move, 16 points, largest tile 1024\n")
    assert "Move 1: left (0%) was a blunder; right (" in out
    assert main(["review", "https://example.org/" + LOST]) == 0 and capsys.readouterr().out == out
    (mistake,) = json.loads(run(LOST, "--json")[1])["mistakes"]
    assert (mistake["move"], mistake["played"], mistake["best"]) == (1, "left", "right")


@pytest.mark.parametrize("name", CASES)
def test_replays_from_elsewhere(run, name):
    case = CASES[name]
    status, out, err = run(case["text"], "--json")
    if "refused" in case:
        assert (status, out) == (2, "") and "cannot be opened" in err
        return
    found = json.loads(out)
    assert (found["moves"], found["score"]) == (case["moves"], case["score"])
    assert [tile for row in found["grid"] for tile in row] == case["cells"]
    assert (found["accuracy"] is None) == (case["size"] != 4)


def test_it_can_be_stopped_and_then_prints_nothing(run, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(review, "round", interrupt, raising=False)
    assert run(LOST) == (130, "", "")
