import json
from pathlib import Path

import pytest

from coach_cases import TRAP
from elsewhere import CASES
from py2048 import play
from py2048.cli import review
from py2048.cli.main import main
from py2048.game.rules import CLASSIC
from py2048.game.transcript import Transcript

LOST = Transcript(CLASSIC, 1, TRAP, "L").address()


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
    assert (found["accuracy"] is None) == (case["size"] > 4)


@pytest.mark.slow
def test_a_replay_file_in_latin_1_opens(capsys):
    assert main(["review", str(Path(__file__).parents[1] / "cases" / "whole-game.vrs")]) == 0
    assert capsys.readouterr().out.startswith("1,482 moves, 28,156 points")


def test_it_can_be_stopped_and_then_prints_nothing(run, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(review, "round", interrupt, raising=False)
    assert run(LOST) == (130, "", "")


def test_a_replay_from_elsewhere_as_the_argument(run, capsys):
    text = CASES["an unfinished game"]["text"]
    out = run(text)[1]
    assert main(["review", text]) == 0 and capsys.readouterr().out == out


@pytest.mark.parametrize("command", [["solve"], ["hint"], ["check", "-"]])
@pytest.mark.parametrize(
    "text",
    [LOST, CASES["3x3"]["text"], CASES["the old format"]["text"]],
    ids=["link", "current", "old"],
)
def test_a_command_for_grids_points_a_replay_to_review(tmp_path, capsys, command, text):
    (tmp_path / "game.txt").write_text(text, encoding="utf-8")
    assert main([command[0], str(tmp_path / "game.txt"), *command[1:]]) == 2
    out, err = capsys.readouterr()
    assert out == "" and "use py2048 review" in err


def test_the_text_has_the_costliest_mistakes_each_with_a_reason_or_a_spawn(run, monkeypatch):
    monkeypatch.setattr(review, "MAX_PRINTED", 1)
    link = play("greedy", 1, size="2x4").link()
    mistakes = json.loads(run(link, "--json")[1])["mistakes"]
    out = run(link)[1]
    lines = [line for line in out.splitlines() if line.startswith("Move ")]
    assert len(lines) == 1 and f"The 1 costliest of {len(mistakes)} errors" in out
    assert lines[0].startswith(f"Move {max(mistakes, key=lambda each: each['loss'])['move']}:")
    assert not any(line.endswith("was best.") for line in lines)


@pytest.mark.parametrize("numbers", [400_000, 1_000_000])
def test_a_large_file_of_another_kind_gets_the_formats_that_are_read(tmp_path, capsys, numbers):
    (tmp_path / "game.json").write_text(json.dumps({"moves": [1] * numbers}))
    assert main(["review", str(tmp_path / "game.json")]) == 2
    assert "neither a replay link nor a 2048verse replay" in capsys.readouterr().err


@pytest.mark.parametrize("argument", ["missing.txt", "v9:" + "AbC/" * 2000])
def test_an_argument_that_is_no_file_and_no_replay_gets_them_too(capsys, argument):
    assert main(["review", argument]) == 2
    error = capsys.readouterr().err
    assert "is not a file" in error and "2048verse" in error and len(error) < 250
