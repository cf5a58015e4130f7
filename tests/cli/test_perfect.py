import json

import pytest

from py2048.cli.main import main


def test_text_and_json(capsys):
    assert main(["perfect", "2x2"]) == 0
    assert capsys.readouterr().out.startswith("Perfect play on 2x2 scores 66.96 on average.\n")
    assert main(["perfect", "2x3", "--goal", "64", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["afterstates"], found["opening"]) == (4375, pytest.approx(0.939264))


@pytest.mark.parametrize("arguments", ["4x4", "big", "2x2 --goal 7", "2x2 --fours 3"])
def test_bad_input_gets_one_line(capsys, arguments):
    assert main(["perfect", *arguments.split()]) == 2
    out, err = capsys.readouterr()
    assert out == "" and err.count("\n") == 1
