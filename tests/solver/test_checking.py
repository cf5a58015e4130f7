import pytest

from py2048 import GridError
from py2048.solver.checking import read_outputs


@pytest.mark.parametrize(
    "text",
    [
        "64\n1024\n-1\n",
        "\ufeff64\r\n\r\n1024 \r\n-1",
        "64 1024 -1",
        "[64, 1024, -1]",
        "Sample Output 1\n```\n64\n1,024\n-1.0\n```",
        "Case #1: 64\nCase #2: 1024\nCase 3 -1",
        "#1 64\n#2 1024\n#3 -1",
        "# run 2\n64 left up\nanswer = 1024\n\x1b[31m-1\x1b[0m",
        '{"grid": [[2]], "tile": 64, "bound": 128}\n{"tile": 1024}\n-1',
    ],
)
def test_answers_as_programs_print_them(text):
    assert read_outputs(text) == [64, 1024, -1]


def test_a_program_that_printed_nothing_gave_no_answers():
    assert read_outputs("\n") == []


@pytest.mark.parametrize("word", ["took 3 ms", "2.5", "9" * 5000, "1e999", "0x40"], ids=range(5))
def test_any_other_number_is_refused_with_its_line(word):
    with pytest.raises(GridError, match=r"Line 2: .* is not an answer"):
        read_outputs("64\n" + word)
