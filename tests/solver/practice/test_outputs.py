import pytest

from py2048 import GridError
from py2048.solver.practice.outputs import read_output


def read_outputs(text):
    return read_output(text, 3).answers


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
    with pytest.raises(GridError, match=r"Line 2: .* is not an answer\."):
        read_outputs("64\n" + word)


@pytest.mark.parametrize(
    "line",
    [
        "Answer: 8, bound: 16",
        "Answer: 16, moves: 3",
        "time: 4",
        "Answer 16",
        "16 (3 ms)",
        "16 (3 moves) 4",
        "3. 16",
        "1. 16 4",
        "np.int64(16)",
        "[0, 1, 2] 8",
        "no solution",
        "Segmentation fault: 11",
        "IndexError: list index out of range",
    ],
)
def test_a_line_that_would_need_a_guess_is_refused(line):
    with pytest.raises(GridError, match="Line 2: "):
        read_outputs(f"16\n{line}\n4")


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("None\n16\n4", ["None", 16, 4]),
        ("16 null 4", [16, "null", 4]),
        ("16\nN/A\nnan", [16, "N/A", "nan"]),
        ("Case #1: IMPOSSIBLE\nCase #2: 16\nCase #3: 4", ["IMPOSSIBLE", 16, 4]),
        ("Results:\n16\n4\n8", [16, 4, 8]),
        ("1. 16\n2. 4\n3) 8", [16, 4, 8]),
        ("max = 16\nmax = 4\nmax = 8", [16, 4, 8]),
        ("16 (3 moves)\n4 (1 move)\n8", [16, 4, 8]),
    ],
)
def test_no_answer_is_lost_or_shifted(text, answers):
    assert read_outputs(text) == answers


@pytest.mark.parametrize("text", ["16\n\n4", "None 16", "2 4 8 16"])
def test_another_count_of_answers_matches_none_to_a_grid(text):
    output = read_output(text, 3)
    assert output.answers == [] and "answers for 3 grids" in output.notes[0]
