"""Step one: give each line one kind, and take off what stands around its cells."""

from py2048.game.grid import SIZES
from py2048.solver.grids import GridError
from py2048.solver.notation import boards, brackets, cells, labels, literals
from py2048.solver.notation.cells import MARKS, MIN_CELLS, PLAIN, Row, is_cell, words_in
from py2048.solver.notation.headings import around_output_heading, may_be_heading
from py2048.solver.notation.results import Reading
from py2048.solver.notation.text import DIGITS, has_digit, is_digits, lower, spaced

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    Item = tuple[str, Any, int]  # a kind, what the line holds, and its number

# The kinds, with what each holds.
BLANK = "blank"
RULE = "rule"  # a Row, if its strokes could also be marks for empty cells
ROW = "row"  # a Row
TABLE = "table"  # rows that must be whole grids by themselves, from one line or one literal
BOARDS = "boards"  # cells, each with an assumption
CAPTION = "caption"  # its text
CODE = "code"  # the text of a comment or a code fence, which may stand inside a grid
OUTPUT = "output"  # the text after a heading such as "Sample Output"
PAUSE: "Item" = ("pause", None, 0)

_LINES_BETWEEN_PAUSES = 400
_LITERAL_STARTS = ("[", "]", "],", "}", "},", "{")
_STROKES = ("=", "+", "~", "*", "--", "___", "|-|", ":-", "-:")


def classified(lines: list[str], found: Reading) -> "Iterator[Item]":
    """Each line's item. The commonest lines are told first, since they need no other check."""
    parser = brackets.Parser(lines, found)
    has_headings = may_be_heading("\n".join(lines))
    for line, text in enumerate(lines, 1):
        if not line % _LINES_BETWEEN_PAUSES:
            yield PAUSE
        if parser.stack:
            if not parser.took_cell(text.strip(), line):
                read = _literal if text.lstrip(" ")[:2] in _LITERAL_STARTS else _line
                yield from read(text, line, parser, found)
            continue
        words = text.split("\t" if "\t" in text else "," if "," in text else None)
        if not words:
            yield BLANK, None, line
        elif PLAIN.issuperset(words) and (len(words) >= MIN_CELLS or is_digits(text)):
            yield ROW, Row(words, line), line
        elif (
            "".join(words).isalpha()
            and words[0].lower() not in MARKS
            and not (has_headings and may_be_heading(text))
        ):
            yield CAPTION, text, line  # it has no number to account for
        elif len(text) > 3 and not text.strip("+-=~"):
            yield RULE, None, line
        elif text.count("|") >= MIN_CELLS and PLAIN.issuperset(
            drawn := [f.strip() for f in text.split("|")]
        ):
            yield ROW, _row(drawn, text, line), line
        else:
            for part in _unescaped(text):
                yield from _line(part, line, parser, found)
    parser.finish()


def _unescaped(text: str) -> list[str]:
    """The lines of a string that has \\n for its line ends. A literal reads its own strings."""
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
    _refuse_unread_forms(text, line)
    prefix, text = labels.split_prefix(text)
    if prefix:
        found.skip("log prefix", prefix)
    if parser.stack:
        yield from _literal(text, line, parser, found)
    elif ("grid=" in text or "/p/" in text) and (linked := boards.linked_grids(text, line)):
        found.skip("link", text)
        yield BOARDS, linked, line
    elif "]" in text and (boxes := _boxes(text.strip())):
        yield ROW, Row(boxes, line), line
    elif "[" in text or "(" in text or "{" in text or "echo " in text:
        yield from _literal(text, line, parser, found)
    else:
        yield from _plain(text, line, found)


def _boxes(text: str) -> list[str]:
    """The cells of a row such as [ 2][  ][ 4], or none."""
    boxes = [box.strip() for box in text[1:-1].replace("] [", "][").split("][", SIZES[-1])]
    boxed = len(boxes) in SIZES and text[0] + text[-1] == "[]"
    return boxes if boxed and all(words_in(box) in ([], [box]) for box in boxes) else []


def _refuse_unread_forms(text: str, line: int) -> None:
    """These would pass for captions, and so drop a grid or turn it over without a word."""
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
    """Read what shares a line with something else: mostly names, such as `board =`."""
    if len(words_in(text)) < MIN_CELLS:
        found.skip("label", text)
    else:
        yield from [item for item in _plain(text, line, found) if item[0] in (ROW, TABLE, BOARDS)]


def _plain(whole: str, line: int, found: Reading) -> "Iterator[Item]":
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
        tiles = [word for word in words_in(spaced(comment, "#[](){}")) if is_cell(word)]
        found.commented = found.commented or len(tiles) >= MIN_CELLS or "0x" in comment
        yield CODE, whole, line
    elif not text.strip("-=+|:_~*.',; \t") and any(stroke in text for stroke in _STROKES):
        row = _row(cells.split_rows(text)[0], text, line)
        yield RULE, row if all(map(is_cell, row.cells)) else None, line
    else:
        text = text.replace("n/a", "na").replace("N/A", "NA")
        text = text if found.exponents else cells.without_thousands_marks(text)
        label, part = labels.label_and_cells(text)
        found.skip("caption" if part is None else "label", label)
        if part is not None:
            yield _cells(part, label, line, found)
        elif has_digit(text) and (named := boards.boards_among(text, line, found)):
            yield BOARDS, named, line
        else:
            yield CAPTION, text, line


def _cells(text: str, label: str, line: int, found: Reading) -> "Item":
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
    line = rows[0].line
    if any(cell not in PLAIN and boards.is_board(cell) for row in rows for cell in row.cells):
        words = [(cell, row.line) for row in rows for cell in row.cells if cell]
        return BOARDS, [boards.board_in(word, at, found.exponents) for word, at in words], line
    if len(rows) == 1 and (unbracketed or len(rows[0].cells) in SIZES):
        return ROW, rows[0], line
    return TABLE, rows, line
