"""Read the answers that a program printed, to compare them with ours. Runs under MicroPython."""

from py2048.solver.grids import GridError
from py2048.solver.notation.brackets import split_comment
from py2048.solver.notation.cells import is_figure, number_in, without_thousands_marks, words_in
from py2048.solver.notation.headings import around_output_heading
from py2048.solver.notation.text import has_digit, is_digits, lines_of, lower, quoted, spaced

_MOVES = ("left", "right", "up", "down")
_MAX_DIGITS = 30


def read_outputs(text: str) -> list[int]:
    """The whole numbers in a program's output, in order. They need not be tiles.

    Headings, comments, labels such as `Case #1:` and the moves after an answer are skipped.
    Raises GridError at any other line that has a number in it.
    """
    answers = []
    for line, written in enumerate(lines_of(text), 1):
        if is_digits(written) and len(written) <= _MAX_DIGITS:
            answers.append(int(written))
        elif has_digit(written):
            answers += [_answer(word, line) for word in _answer_words(written)]
    return answers


def _answer_words(text: str) -> list[str]:
    if '"tile":' in text:  # a line of `solve --json`
        return words_in(spaced(text.partition('"tile":')[2], "}"))[:1]
    around = around_output_heading(text)
    text = spaced(split_comment(around[1] if around else text)[0], "=)", ":").rpartition(":")[2]
    words = words_in(spaced(without_thousands_marks(text), "[]"))
    label = 2 if words[:1] in (["Case"], ["case"]) else int(text.lstrip().startswith("#"))
    return [word for word in words[label:] if lower(word) not in _MOVES]


def _answer(word: str, line: int) -> int:
    number = number_in(word) if is_figure(word) and len(word) <= _MAX_DIGITS else None
    if number is None or abs(number) >= 1 << 53 or number % 1:
        advice = "Give one whole number for each grid."
        raise GridError(f"{quoted(word)} is not an answer. {advice}", line)
    return int(number)
