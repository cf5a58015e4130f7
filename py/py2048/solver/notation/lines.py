"""One line of text: is it a rule, a caption or rows, and where does each cell end?"""

import re
from itertools import groupby

from py2048.game.grid import SIZES
from py2048.solver.notation.boards import is_hex
from py2048.solver.notation.cells import is_cell_value, is_figure, is_tile_or_empty, number_in

FEWEST_CELLS = min(SIZES)
FLAT_CELLS = 16
SEPARATORS = "|\t;/,"  # the strongest first; spaces are the weakest

_COMMENT = re.compile(r"(?:^|(?<=[\s,;]))(?:#(?!\d|[A-Z]{3}|N/A)|//)")  # not Case #1 or #REF!
_PROMPT = re.compile(r"^ *(?:> ?)+")
_RULE_CHARACTERS = re.compile(r"[-=+|:_~*.',;\s\u2500-\u257f]*")
_STROKE = re.compile(r"[=+~*\u2500-\u257f]|--|_{7}|\|:?-:?\||:-|-:")
_NUMBERING = re.compile(r" *(?:#\d+:?|\d+[):]|\d+\.(?!.*\d\.(?!\d)))[ \t]")
_LABEL = re.compile(r"""[ *_"'`#]*[^\W\d_].{0,200}[:=][*_]*\t?""")
_WORD = re.compile(r"[^\s|;/,\"'`]+")
_PROSE = re.compile(r"[^\W\d_]{2}|[\u3040-\u9fff]")  # two letters, or one Chinese or Japanese
_DATE_OR_SIZE = re.compile(
    r"\b\d\d?/\d\d?/20[0-3]\d\b|\b20[0-3]\d/\d\d?/\d\d?\b|\b([3-6]) ?[x\xd7] ?\1\b"
)
_DECIMAL_COMMA = re.compile(r"\d+,\d+")
_PUNCTUATION = re.compile(r"\W")
_NEARLY_HEX = re.compile(r"0x\w+|(?=(?:\D?\d){8})[0-9a-zA-Z]{15,17}")
_MENTIONED_BOARD = re.compile(r"(?<!object at )\b0x[0-9a-f]{16}[ul]{0,3}\b", re.IGNORECASE)
_SEED = re.compile(r"\bseed\W{1,4}\d{16}\b", re.IGNORECASE)  # it would pass for a hex board
_BOLD = re.compile(r"\*\*(\d+)\*\*")
_NOT_AVAILABLE = re.compile(r"\b([Nn])/([Aa])\b")
_QUOTES = str.maketrans("", "", "\"'`")


def without_comment(text: str) -> str:
    """A line without its comment, or the `>` of a quotation or a prompt."""
    return _PROMPT.sub("", text[: comment_start(text)])


def comment_start(text: str) -> int:
    comment = _COMMENT.search(text)
    return comment.start() if comment else len(text)


def is_rule(text: str) -> bool:
    """Whether a line only draws: `+----+----+`, `|---|:-:|`, `=====`."""
    return bool(_RULE_CHARACTERS.fullmatch(text) and _STROKE.search(text))


def words_in(text: str) -> list[str]:
    """The words and cells of a line. A date, or a size such as 4 x 4, counts as one word."""
    return _WORD.findall(_as_words(text))


def _as_words(text: str) -> str:
    return _DATE_OR_SIZE.sub("date", _NOT_AVAILABLE.sub("NA", text))


def cells_part(text: str) -> str | None:
    """The part of a line that holds cells, after any label. None if the line is a caption."""
    part = _after_label(_SEED.sub("seed", _BOLD.sub(r"\1", text)))
    return part if part is not None else " ".join(_MENTIONED_BOARD.findall(text)) or None


def _after_label(text: str) -> str | None:
    if numbering := _NUMBERING.match(text):
        text = text[numbering.end() :]
    label = _LABEL.match(text)
    if label and not is_damaged_row(words_in(label[0])):
        text = text[label.end() :]
        words = words_in(text)
        if sum(number_in(word) is not None for word in words) < FEWEST_CELLS:
            blanks = any(text.count(mark) >= FEWEST_CELLS - 1 for mark in SEPARATORS)
            named_row = blanks and "row" in label[0].lower()
            return text if named_row or any(map(is_hex, words)) else None
    words = words_in(text)
    strays = [word for word in words if number_in(word) is None and not is_hex(word)]
    if not strays:
        return text
    title, rest = words[: len(strays)], words[len(strays) :]
    flat = rest and (len(rest) >= FLAT_CELLS or all(map(is_hex, rest)))
    if flat and title == strays and all(map(_PROSE.search, title)):
        return _WORD.sub("", _as_words(text), count=len(title)).lstrip()
    return text if is_damaged_row(words) else None


def hides_a_row(caption: str) -> bool:
    """Whether a caption has enough tiles in a run to be a row."""
    runs = groupby(words_in(caption), is_tile_or_empty)
    return any(tiles and len(list(run)) >= FEWEST_CELLS for tiles, run in runs)


def is_damaged_row(words: list[str]) -> bool:
    """Whether words among numbers are slips in a row, to report, and not a caption, to skip.

    A wrong call is still not silent: a grid that loses a row to a caption is refused.
    """
    if len(words) == 1:
        return _is_damaged_word(words[0])
    prose = [word for word in words if number_in(word) is None and _PROSE.search(word)]
    if not prose:
        return len(words) >= FEWEST_CELLS and any(map(is_figure, words))
    values = sum(map(is_cell_value, words))
    unknown_mark = values > 0 and len(prose) > 1 == len(set(prose))  # 2 4 blank blank
    return unknown_mark or (values >= FEWEST_CELLS and values > len(prose))


def _is_damaged_word(word: str) -> bool:
    """A hex board with a slip in it, or tiles joined by something that is no separator."""
    parts = _PUNCTUATION.split(word)
    joined_tiles = len(parts) > FEWEST_CELLS and all(p and is_tile_or_empty(p) for p in parts)
    return joined_tiles or bool(_NEARLY_HEX.fullmatch(word))


def split_rows(text: str) -> list[list[str]]:
    """The cells of a line, as one row, or as several if a separator stands between rows."""
    text = _NOT_AVAILABLE.sub(r"\1\2", text).translate(_QUOTES).strip(" ")
    drawn = text.strip()
    if len(drawn) > 1 and drawn[0] == drawn[-1] == "|":
        text = drawn[1:-1]
    separator = next((mark for mark in SEPARATORS if mark in text), None)
    if separator is None:
        return [text.split()]
    fields = [field.strip() for field in text.split(separator)]
    if all(_is_one_cell(field) for field in fields):
        return [fields]
    split = [split_rows(field) if field else [[""]] for field in fields]
    parts = [row for rows in split for row in rows if row != [""]]
    if any(len(part) >= FEWEST_CELLS for part in parts) and all(len(part) > 1 for part in parts):
        return parts
    return [[cell for rows in split for row in rows for cell in row]]


def _is_one_cell(field: str) -> bool:
    return not field or bool(_WORD.fullmatch(field) or _DECIMAL_COMMA.fullmatch(field))
