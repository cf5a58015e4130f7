"""Take off what stands beside a line's cells: a log's prefix, a label or a score."""

from py2048.solver.notation.boards import is_board
from py2048.solver.notation.cells import MIN_CELLS, SEPARATORS, is_cell, is_damaged_row, words_in
from py2048.solver.notation.sizes import size_in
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
    """Say whether a word is a date or a time."""
    word = word.strip("[](),")
    if len(word) < 5 or word.strip(DIGITS + "-:/.,TZ+") or word[0] not in DIGITS:
        return False
    if ":" in word:
        return is_digits(word.partition(":")[2][:2]) and len(word.split(":")[1]) > 1
    parts = spaced(word, "-/.").split()
    years = [part for part in parts if is_digits(part) and 1970 < int(part[:5]) < 2040]
    return len(parts) == 3 and "," not in word and len(years) == 1


def _is_log_word(word: str) -> bool:
    """Say whether a word is a time, a level, a [tag] or a place such as game.py:16."""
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
    """Divide a line into the prefix that a log gave it, and the rest. A prompt of > is dropped."""
    if "<" in text:
        text = _with_marked_tiles_closed_up(text)
    if text.lstrip(" ").startswith(">"):
        text = text.lstrip("> ")
    start = "[" + text[1:].lstrip(" ") if text.startswith("[ ") else text.lstrip(" ")
    rest = _after_log_words(start)
    if rest == start or (len(rest.split()) < MIN_CELLS and not rest.strip(DIGITS + " ")):
        return "", text  # A line such as `ERROR 404` is a caption.
    return start[: len(start) - len(rest)], rest


def _with_marked_tiles_closed_up(text: str) -> str:
    """Rewrite a tile that is marked as `> 16 <` as one word, so that its > is not a prompt."""
    for word in set(words_in(spaced(text[:_MAX_LABEL], "<>"))):
        text = text.replace(f"> {word} <", f"<{word}>").replace(f">{word}<", f"<{word}>")
    return text


def _after_log_words(text: str) -> str:
    dashes = False  # Dashes may divide the fields, as in `12:00:00 - game - INFO - 2 4 0 0`.
    for _ in range(_MAX_PREFIX_WORDS):
        word, _, after = text.partition(" ")
        dashed = after.startswith("- ")
        if not (_is_log_word(word) or (dashes and dashed and not is_cell(word))):
            break
        dashes = dashed and (dashes or is_prose(after[2:].partition(" ")[0]))
        text = (after[2:] if dashes else after).lstrip(" ")
    return text


def split_score(text: str) -> tuple[str, str]:
    """Divide a line into a row and what a game prints to its right, such as `Score: 16`."""
    row, _, name = text.partition(":")[0].replace("| ", "|  ").rpartition("  ")
    row = row.replace("|  ", "| ").rstrip(" ")
    words = words_in(row)
    is_row = all(map(is_cell, words)) and max(len(words), row.count("|")) >= MIN_CELLS
    return (row, text[len(row) :]) if is_row and is_prose(name) and ":" in text else (text, "")


def _split_label(text: str) -> tuple[str, str, bool]:
    """Return a line's numbering and label, the rest, and whether the label has words."""
    start = _length_of_numbering(text)
    head = text[: start + _MAX_LABEL]
    end = max(head.rfind(":"), head.rfind("=")) + 1
    name = text[start:end]
    if not any(map(is_letter, name)) or is_damaged_row(words_in(name)):
        return text[:start], text[start:], False
    if text[end:].startswith(("** ", "__ ")):  # The label is in Markdown's bold.
        end += 2
    if text[end:].startswith("\t"):
        end += 1
    return text[:end], text[end:], True


def _length_of_numbering(text: str) -> int:
    """Measure a leading `3)`, `3.` or `#3`. In a row such as `2. 4. 0.`, the first is a cell."""
    first, _, rest = text.lstrip(" ").replace("\t", " ", 1).partition(" ")
    number = first.lstrip("#").rstrip(".:)")
    floats = first.endswith(".") and any(w[-1] == "." and has_digit(w) for w in words_in(rest))
    numbered = rest and is_digits(number) and number != first and not floats
    return len(text) - len(rest) if numbered else 0


def label_and_cells(text: str) -> "tuple[str, str | None]":
    """Divide a line into its label and the part that holds cells. A caption is all label."""
    label, part, named = _split_label(text)
    words = words_in(part)
    strays = [word for word in words if not is_cell(word)]
    title = [word for word in strays if is_prose(word) or word[1:2] in ("x", "\xd7")]
    if any(map(is_board, words)):
        is_row = not named and all(map(is_board, title))
    elif named and len(words) - len(strays) < MIN_CELLS:
        is_row = not strays and _is_named_row_with_blanks(label, part)
    elif title and _is_title_of_flat_run(title, strays, words):
        part = part[part.rindex(title[-1]) + len(title[-1]) :].lstrip()
        return text[: len(text) - len(part)], part
    else:
        is_row = _is_row(part, words, strays)
    return (label, part) if is_row else (text, None)


def _is_named_row_with_blanks(label: str, part: str) -> bool:
    """Say whether this is a row such as `Line 2: ,16,,`, and not a caption such as `Score: 16`."""
    numbered = part.startswith(" ") and is_digits(label.rstrip(":= ")[-1:])
    blanks = any(part.count(mark) >= MIN_CELLS - 1 for mark in SEPARATORS)
    return blanks and (numbered or "row" in lower(label) or "line" in lower(label))


def _is_title_of_flat_run(title: list[str], strays: list[str], words: list[str]) -> bool:
    """Say whether a line is a few words and then at least a whole 4x4 grid."""
    return len(words) - len(title) >= 16 and words[: len(strays)] == title


def _is_row(part: str, words: list[str], strays: list[str]) -> bool:
    if any(map(_is_stamp, part.split())) or _is_size(words):
        return False
    if strays:
        return is_damaged_row([word for word in words if len(word) < 3 or word.strip("=*~#+")])
    return len(words) >= MIN_CELLS or not part.strip().startswith(("(", "["))


def _is_size(words: list[str]) -> bool:
    """Say whether the words are a size such as `4 x 4`."""
    return words[1:2] in (["x"], ["X"], ["\xd7"]) and (
        words[:1] == words[2:] != ["0"] or size_in(" ".join(words)) is not None
    )
