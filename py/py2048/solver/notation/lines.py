"""The first step of reading: give each line one kind, and take off what stands around its cells."""

from py2048.solver.grids import GridError
from py2048.solver.notation import boards, brackets, cells, labels, literals
from py2048.solver.notation.cells import MARKS, MIN_CELLS, PLAIN, SIZES, Row, is_cell, words_in
from py2048.solver.notation.headings import around_output_heading, may_be_heading
from py2048.solver.notation.results import Reading
from py2048.solver.notation.text import DIGITS, has_digit, is_digits, lower, spaced

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    Item = tuple[str, Any, int]  # An item is a kind, what the line holds, and its number.

BLANK = "blank"  # It holds nothing.
RULE = "rule"  # A drawn line. It holds a Row if its strokes could also mark empty cells.
ROW = "row"  # It holds a Row.
TABLE = "table"  # It holds the rows of one line or one literal, which must be whole grids.
BOARDS = "boards"  # It holds whole grids, each with its rules and what reading it assumed.
CAPTION = "caption"  # A line of words. It holds its text.
CODE = "code"  # A comment or a code fence, which may stand inside a grid. It holds its text.
OUTPUT = "output"  # A heading such as "Sample Output". It holds the text after the heading.
PAUSE: "Item" = ("pause", None, 0)

_LINES_BETWEEN_PAUSES = 400
_LITERAL_STARTS = ("[", "]", "],", "}", "},", "{")
_STROKES = ("=", "+", "~", "*", "--", "___", "|-|", ":-", "-:")


def classified(lines: list[str], found: Reading) -> "Iterator[Item]":
    """Yield the items of each line in turn, and now and then PAUSE."""
    parser = brackets.Parser(lines, found)
    has_headings = may_be_heading("\n".join(lines))
    for line, text in enumerate(lines, 1):
        if not line % _LINES_BETWEEN_PAUSES:
            yield PAUSE
        if parser.stack:
            if not parser.took_cell(text.strip(), line):
                read = _literal if text.lstrip(" ")[:2] in _LITERAL_STARTS else _line
                yield from read(text, line, parser, found)
        elif item := _common_line(text, line, has_headings):
            yield item
        else:
            for part in _unescaped(text):
                yield from _line(part, line, parser, found)
    parser.finish()


def _common_line(text: str, line: int, has_headings: bool) -> "Item | None":
    """Classify the commonest lines, which need no other check. Returns None for any other."""
    words = text.split("\t" if "\t" in text else "," if "," in text else None)
    if not words:
        return BLANK, None, line
    if PLAIN.issuperset(words) and (len(words) >= MIN_CELLS or is_digits(text)):
        return ROW, Row(words, line), line
    if "".join(words).isalpha():  # There is no number here to account for.
        is_special = words[0].lower() in MARKS or (has_headings and may_be_heading(text))
        return None if is_special else (CAPTION, text, line)
    return _line_of_drawing(text, line)


def _line_of_drawing(text: str, line: int) -> "Item | None":
    if len(text) > 3 and not text.strip("+-=~"):
        return RULE, None, line
    if text.count("|") >= MIN_CELLS:
        drawn = [field.strip() for field in text.split("|")]
        if PLAIN.issuperset(drawn):
            return ROW, _row(drawn, text, line), line
    return None


def _unescaped(text: str) -> list[str]:
    """Split a string that has a written \\n for each line end, unless it is in a literal."""
    if "\\n" not in text or text.lstrip().startswith(("[", "{")):
        return [text]
    parts = text.replace("\\r", "").replace("\\t", "\t").split("\\n")
    for quote in "\"'":
        if parts[0].count(quote) % 2:
            parts[:1] = parts[0].rsplit(quote, 1)
            parts[-1:] = parts[-1].split(quote, 1) if quote in parts[-1] else parts[-1:]
            return [spaced(parts[0], "(")] + parts[1:-1] + [parts[-1].rstrip(");")]
    return parts


def _line(text: str, line: int, parser: brackets.Parser, found: Reading) -> "Iterator[Item]":
    """Classify any line: a link, a row of boxes, part of a literal, or plain text."""
    _refuse_unread_forms(text, line)
    prefix, text = labels.split_prefix(text)
    if prefix:
        found.skip("log prefix", prefix)
    if parser.stack:
        yield from _literal(text, line, parser, found)
    elif ("grid=" in text or "/p/" in text) and (
        linked := boards.linked_grids(text, line, found.size)
    ):
        found.skip("link", text)
        yield BOARDS, linked, line
    elif "]" in text and (boxes := _boxes(text.strip())):
        yield ROW, Row(boxes, line), line
    elif "[" in text or "(" in text or "{" in text or "echo " in text:
        yield from _literal(text, line, parser, found)
    else:
        yield from _plain(text, line, found)


def _boxes(text: str) -> list[str]:
    """Return the cells of a row such as [ 2][  ][ 4], or no cells for any other text."""
    boxes = [box.strip() for box in text[1:-1].replace("] [", "][").split("][", SIZES[-1])]
    boxed = len(boxes) in SIZES and text[0] + text[-1] == "[]"
    return boxes if boxed and all(words_in(box) in ([], [box]) for box in boxes) else []


def _refuse_unread_forms(text: str, line: int) -> None:
    """Refuse HTML, and code that turns a grid. As captions they would silently change the grids."""
    if "<t" in text:
        for cell in text.replace("<th", "<td").split("<td")[1:]:
            if is_digits(cell.partition(">")[2].lstrip()[:1]):
                raise GridError("HTML source is not read. Copy the table as it is shown.", line)
    if ".T" in text or "transpose" in text or "order" in text or "rot90" in text:
        code = spaced(spaced(text, "])", ")"), "\"' ", "") + ")"
        turns = (").T)", ").T;", ").T.", ").T#", ").transpose", "order=F", "transpose([", "rot90([")
        if any(turn in code for turn in turns):
            raise GridError(
                "Code that turns a grid is not run. Paste the grid that it prints.", line
            )


def _literal(text: str, line: int, parser: brackets.Parser, found: Reading) -> "Iterator[Item]":
    """Feed a line to the parser of brackets, and classify the pieces that it finishes."""
    alone = not parser.stack
    for _ in parser.feed(text, line):
        if parser.pieces:
            alone = False
            yield from _pieces(parser, line, found)
        yield PAUSE
    groups = [piece for piece in parser.pieces if not isinstance(piece, str)]
    prose = " ".join([piece for piece in parser.pieces if isinstance(piece, str)])
    if alone and not groups and not parser.stack:
        yield from _plain(prose, line, found)
    elif alone and len(groups) == 1 and not parser.stack and literals.is_aside(groups[0], prose):
        found.skip("caption", text)
        yield CAPTION, text, line
    else:
        yield from _pieces(parser, line, found)


def _pieces(parser: brackets.Parser, line: int, found: Reading) -> "Iterator[Item]":
    pieces, parser.pieces = parser.pieces, []
    for piece in pieces:
        if isinstance(piece, str):
            yield from _fragment(piece, line, found)
        else:
            for rows in literals.tables_in(piece, found):
                yield _rows(rows, found)


def _fragment(text: str, line: int, found: Reading) -> "Iterator[Item]":
    """Classify text that shares its line with a literal or a heading, such as `board =`."""
    if len(words_in(text)) < MIN_CELLS:
        found.skip("label", text)
    else:
        yield from [item for item in _plain(text, line, found) if item[0] in (ROW, TABLE, BOARDS)]


def _plain(whole: str, line: int, found: Reading) -> "Iterator[Item]":
    """Classify text that holds no literal."""
    if around := around_output_heading(whole):
        yield from _fragment(around[0], line, found)
        found.skip("output heading", lower(whole)[len(around[0]) :])
        yield OUTPUT, around[1], line
        return
    text, comment = brackets.split_comment(whole)
    text, score = labels.split_score(text) if ":" in text else (text, "")
    if comment or score:
        found.skip("comment", f"{score} {comment}")
    if not text.strip(" `"):
        found.commented = found.commented or _may_hold_a_grid(comment)
        yield CODE, whole, line
    elif not text.strip("-=+|:_~*.',; \t") and any(stroke in text for stroke in _STROKES):
        row = _row(cells.split_rows(text)[0], text, line)
        yield RULE, row if all(map(is_cell, row.cells)) else None, line
    else:
        yield _cells_or_caption(text, line, found)


def _may_hold_a_grid(comment: str) -> bool:
    tiles = [word for word in words_in(spaced(comment, "#[](){}")) if is_cell(word)]
    return len(tiles) >= MIN_CELLS or "0x" in comment


def _cells_or_caption(text: str, line: int, found: Reading) -> "Item":
    text = text.replace("n/a", "na").replace("N/A", "NA")  # Its slash is not a separator.
    if not found.exponents:
        text = cells.without_thousands_marks(text)
    label, part = labels.label_and_cells(text)
    if part is not None:
        found.skip("label", label)
        return _cells(part, label, line, found)
    found.skip("caption", label)
    if has_digit(text) and (named := boards.boards_among(text, line, found)):
        return BOARDS, named, line
    return CAPTION, text, line


def _cells(text: str, label: str, line: int, found: Reading) -> "Item":
    """Classify the part of a line that holds cells."""
    drawn = text.strip()
    if "|" in text and not any(len(words_in(field)) > 1 for field in text.split("|")):
        text = drawn
    elif len(drawn) > 1 and drawn[0] == drawn[-1] == "|":
        text = drawn[1:-1]
    rows = [_row(row, text, line) for row in cells.split_rows(text)]
    if len(rows[0].cells) in SIZES and lower(label).strip(DIGITS + " #:=") in ("col", "column"):
        raise GridError(literals.COLUMNS_OR_ROWS, line)
    if len(rows) == 1 and len(rows[0].cells) < MIN_CELLS and not any(rows[0].cells):
        return BLANK, None, line
    return _rows(rows, found, len(rows) == 1)


def _row(written: list[str], text: str, line: int) -> Row:
    row = Row(written, line)
    row.barred = text.count("|") == len(written) - 1 > 0
    return row


def _rows(rows: list[Row], found: Reading, unbracketed: bool = False) -> "Item":
    """Classify the rows of one line or one literal as boards, a single row, or a table."""
    line = rows[0].line
    if any(cell not in PLAIN and boards.is_board(cell) for row in rows for cell in row.cells):
        words = [(cell, row.line) for row in rows for cell in row.cells if cell]
        return BOARDS, [boards.board_in(word, at, found.exponents) for word, at in words], line
    if len(rows) == 1 and (unbracketed or len(rows[0].cells) in SIZES):
        return ROW, rows[0], line
    return TABLE, rows, line
