"""Read the answers that a program printed. This file also runs under MicroPython.

Every number is an answer, or is skipped by a rule that docs/practice.md lists, or the output is
refused with its line.
"""

import json

from py2048.game.words import count
from py2048.solver.grids import GridError
from py2048.solver.notation.brackets import split_comment
from py2048.solver.notation.cells import is_figure, number_in, without_thousands_marks, words_in
from py2048.solver.notation.headings import around_output_heading
from py2048.solver.notation.text import has_digit, is_digits, lines_of, lower, quoted, spaced

_MAX_DIGITS = 30
_MAX_QUOTE = 60
_MOVES = ("left", "right", "up", "down")
_CASE_WORDS = ("case", "test", "grid")
_ANSWER_LABELS = ("answer", "answers", "ans", "result", "results", "output")
# A program prints these where it should have printed a number.
_PLACEHOLDERS = "none null nil nan n/a na undefined inf -inf infinity -infinity true false - ?"
_NON_NUMBERS = _PLACEHOLDERS.split()


class Output:
    """What a program printed.

    `answers` has one entry for each grid in turn: a whole number, which need not be a tile, or
    the text that stands in its place. If they cannot be matched to the grids, there are none, and
    `notes` has a sentence that says so.
    """

    def __init__(self, answers: "list[int | str]", grid_count: int) -> None:
        self.answers = answers
        self.notes: list[str] = []
        if len(answers) != grid_count:
            counts = f"{count(len(answers), 'answer')} for {count(grid_count, 'grid')}"
            self.notes = [f"The output has {counts}, so we cannot tell which is which."]
            self.answers = []


def read_output(text: str, grid_count: int) -> Output:
    """Read a program's output for so many grids. Raises GridError at a line that is in doubt."""
    reader = _Reader()
    for line, written in enumerate(lines_of(text), 1):
        try:
            reader.read(written.strip())
        except ValueError as error:
            raise GridError(f"“{quoted(written.strip(), _MAX_QUOTE)}” {error}", line) from None
    return Output(reader.answers, grid_count)


def output_to_check(text: str, pasted: list[int], grid_count: int) -> Output:
    """Read the page's output box or, if it is blank, take any answers pasted with the grids."""
    if not text.strip():
        return Output(list(pasted), grid_count if pasted else 0)
    output = read_output(text, grid_count)
    if output.notes:
        raise GridError(output.notes[0])
    return output


class _Reader:
    """Reads a line at a time. A ValueError ends a sentence that starts with the line's text."""

    def __init__(self) -> None:
        self.answers: list[int | str] = []
        self._label: str | None = None  # Every line of answers must have this label.
        self._number: int | None = None  # This is the number of the last numbered line.

    def read(self, text: str) -> None:
        if text.startswith("{"):
            text = _tile_in_json(text)
        text = split_comment(text)[0].strip()
        if text.startswith("```") or _is_heading(text):
            return
        number, text = _split_number(text)
        label, text = _split_label(text)
        if number is not None:
            self._count(number)
        if not text:
            return
        if self._label not in (None, label):
            raise ValueError("is not labelled as the answers before it are. Print only answers.")
        self._label = label
        if number is not None and not has_digit(text):  # As in "Case #1: no answer".
            self.answers.append(quoted(text, _MAX_QUOTE))
            return
        words = _words_before_moves(text)
        if number is not None and len(words) > 1:
            raise ValueError("has more than one answer for its grid.")
        self.answers += [_answer_in(word) for word in words]

    def _count(self, number: int) -> None:
        """Numbered lines count up by one. They start at 0 or 1, and again in each run."""
        if number > 1 and self._number != number - 1:
            raise ValueError("is numbered out of turn, so we cannot tell which grid it is for.")
        self._number = number


def _is_heading(text: str) -> bool:
    """Recognise a line such as `Sample Output 1`. The number in `Answer 16` is no heading's."""
    around = around_output_heading(text)
    if around is None or "".join(around).strip(" #*:="):
        return False
    return not (has_digit(text) and lower(text).split()[0] in _ANSWER_LABELS)


def _tile_in_json(text: str) -> str:
    """Return the answer in a line of `solve --json`, and any other line as it is."""
    try:
        return str(json.loads(text)["tile"])
    except (ValueError, KeyError, TypeError):
        return text


def _split_number(text: str) -> "tuple[int | None, str]":
    """Divide a line after its number, as in `Case #1:`, `Test 1`, `#1`, `1.`, `1)` or `1:`."""
    rest = text
    for word in ("test",) + _CASE_WORDS:
        if lower(rest).startswith(word):
            rest = rest[len(word) :].lstrip()
    rest = rest.lstrip("#")
    is_named = rest != text
    after = rest.lstrip("0123456789")
    digits = rest[: len(rest) - len(after)]
    is_marked = after[:1] in (":", ")") or after[:2] in (". ", ".\t")
    if not 0 < len(digits) <= _MAX_DIGITS or not (is_marked or (is_named and after[:1] in " \t")):
        return None, text
    return int(digits), (after[1:] if is_marked else after).strip()


def _split_label(text: str) -> tuple[str, str]:
    """Divide a line after words that end in `:` or `=`. A word such as `Answer` counts as none."""
    label, colon, rest = text.replace("=", ":", 1).partition(":")
    if not colon or has_digit(label):
        return "", text
    label = lower(label.strip())
    return "" if label in _ANSWER_LABELS else label, rest.strip()


def _words_before_moves(text: str) -> list[str]:
    """Return a line's words, without the directions or the `(3 moves)` after one answer."""
    before, bracket, inside = text.partition("(")
    aside = lower(inside).split()
    if bracket and len(aside) == 2 and is_digits(aside[0]) and aside[1] in ("move)", "moves)"):
        text = before
    if text.startswith("[") and text.endswith("]"):
        text = text[1:-1]
    words = []
    for piece in spaced(without_thousands_marks(text), ",;").split():
        words += [piece] if lower(piece) in _NON_NUMBERS else words_in(piece)
    if all(lower(word) in _MOVES for word in words[1:]):
        return words[:1]
    return words


def _answer_in(word: str) -> "int | str":
    if lower(word) in _NON_NUMBERS:
        return word
    if is_digits(word) and len(word) <= _MAX_DIGITS:
        return int(word)
    number = number_in(word) if is_figure(word) and len(word) <= _MAX_DIGITS else None
    if number is None or abs(number) >= 1 << 53 or number % 1:
        raise ValueError("is not an answer. Give one whole number for each grid, and nothing else.")
    return int(number)
