"""What stands beside a line's cells: a log's prefix, a label, a score."""

from py2048.solver.notation.boards import is_board
from py2048.solver.notation.cells import MIN_CELLS, SEPARATORS, is_cell, is_damaged_row, words_in
from py2048.solver.notation.text import (
    DIGITS,
    has_digit,
    is_digits,
    is_letter,
    is_prose,
    lower,
    spaced,
)

_MAX_LABEL = 200
_MAX_PREFIX_WORDS = 10
_LEVELS = ("TRACE", "DEBUG", "INFO", "NOTICE", "WARN", "WARNING", "ERROR", "FATAL", "LOG")


def _is_stamp(word: str) -> bool:
    """Whether a word is a date or a time."""
    word = word.strip("[](),")
    if len(word) < 5 or word.strip(DIGITS + "-:/.,TZ+") or word[0] not in DIGITS:
        return False
    if ":" in word:
        return is_digits(word.partition(":")[2][:2]) and len(word.split(":")[1]) > 1
    parts = spaced(word, "-/.").split()
    years = [part for part in parts if is_digits(part) and 1970 < int(part[:5]) < 2040]
    return len(parts) == 3 and "," not in word and len(years) == 1


def _is_log_word(word: str) -> bool:
    """Whether a word is a time, a level, a [tag] or a place such as game.py:16."""
    name = word.strip("[]:")
    file, _, number = name.rpartition(":")
    if word == f"[{name}]" and words_in(name) == [name] and not is_board(name):
        return is_prose(name) or _is_stamp(name) or len(name.partition(".")[2]) == 6
    return (
        name in _LEVELS
        or _is_stamp(word)
        or (is_digits(number) and is_prose(file.partition(".")[2]))
    )


def split_prefix(text: str) -> tuple[str, str]:
    """The prompt or a log's prefix at the start of a line, and the rest."""
    if "<" in text:  # the newest tile, as in > 16 <
        for word in set(words_in(spaced(text[:_MAX_LABEL], "<>"))):
            text = text.replace(f"> {word} <", f"<{word}>").replace(f">{word}<", f"<{word}>")
    text = text.lstrip("> ") if text.lstrip(" ").startswith(">") else text
    rest = start = "[" + text[1:].lstrip(" ") if text.startswith("[ ") else text.lstrip(" ")
    dashes = False  # as in 12:00:00 - game - INFO - 2 4 0 0
    for _ in range(_MAX_PREFIX_WORDS):
        word, _, after = rest.partition(" ")
        dashed = after.startswith("- ")
        if not (_is_log_word(word) or (dashes and dashed and not is_cell(word))):
            break
        dashes = dashed and (dashes or is_prose(after[2:].partition(" ")[0]))
        rest = after[2 * dashes :].lstrip(" ")
    if rest == start or (len(rest.split()) < MIN_CELLS and not rest.strip(DIGITS + " ")):
        return "", text  # ERROR 404 is a caption
    return start[: len(start) - len(rest)], rest


def split_score(text: str) -> tuple[str, str]:
    """A row, and what a game prints to its right, such as `Score: 16`."""
    row, _, name = text.partition(":")[0].replace("| ", "|  ").rpartition("  ")
    row = row.replace("|  ", "| ").rstrip(" ")
    words = words_in(row)
    is_row = all(map(is_cell, words)) and max(len(words), row.count("|")) >= MIN_CELLS
    return (row, text[len(row) :]) if is_row and is_prose(name) and ":" in text else (text, "")


def _split_label(text: str) -> tuple[str, str, bool]:
    """A line's numbering and label, the rest, and whether the label has words."""
    first, _, rest = text.lstrip(" ").replace("\t", " ", 1).partition(" ")
    number = first.lstrip("#").rstrip(".:)")
    floats = first.endswith(".") and any(w[-1] == "." and has_digit(w) for w in words_in(rest))
    numbered = rest and is_digits(number) and number != first and not floats
    start = len(text) - len(rest) if numbered else 0
    head = text[: start + _MAX_LABEL]
    end = max(head.rfind(":"), head.rfind("=")) + 1
    name = text[start:end]
    if not any(map(is_letter, name)) or is_damaged_row(words_in(name)):
        return text[:start], text[start:], False
    end += 2 * text[end:].startswith(("** ", "__ "))
    end += text[end:].startswith("\t")
    return text[:end], text[end:], True


def label_and_cells(text: str) -> "tuple[str, str | None]":
    """Divide a line into its label and the part that holds cells. A caption is all label."""
    label, part, named = _split_label(text)
    words = words_in(part)
    strays = [word for word in words if not is_cell(word)]
    title = [word for word in strays if is_prose(word) or word[1:2] in ("x", "\xd7")]
    if any(map(is_board, words)):
        is_row = not named and all(map(is_board, title))
    elif named and len(words) - len(strays) < MIN_CELLS:  # Line 2: ,16,,
        numbered = part.startswith(" ") and is_digits(label.rstrip(":= ")[-1:])
        blanks = not strays and any(part.count(mark) >= MIN_CELLS - 1 for mark in SEPARATORS)
        is_row = blanks and (numbered or "row" in lower(label) or "line" in lower(label))
    elif title and len(words) - len(title) >= 16 and words[: len(strays)] == title:
        part = part[part.rindex(title[-1]) + len(title[-1]) :].lstrip()
        return text[: len(text) - len(part)], part
    elif any(map(_is_stamp, part.split())) or (
        words[1:2] in (["x"], ["X"], ["\xd7"]) and words[:1] == words[2:] != ["0"]
    ):
        is_row = False
    elif strays:
        is_row = is_damaged_row([word for word in words if len(word) < 3 or word.strip("=*~#+")])
    else:
        is_row = len(words) >= MIN_CELLS or not part.strip().startswith(("(", "["))
    return (label, part) if is_row else (text, None)
