"""Divide a line into cells, and turn cells as people write them into tiles."""

from py2048.game.grid import LARGEST_INPUT_TILE
from py2048.game.rules import Rules
from py2048.solver.grids import TILE_LIMIT, WHAT_TILES_ARE, Cells, GridError
from py2048.solver.notation.text import DIGITS, has_digit, is_digits, is_prose, quoted, spaced

SIZES = (3, 4, 5, 6)  # Rows of so many cells are read as squares, unless a size is stated.
MIN_CELLS = SIZES[0]
MAX_EXPONENT = 30
TILES = [0] + [
    1 << exponent for exponent in range(1, MAX_EXPONENT + 1)
]  # The index is the exponent.
SEPARATORS = "|\t;/,"  # The strongest comes first, and spaces are weaker than all.

# These words mark an empty cell.
MARKS = set("- -- --- · • □ none null nil nan na n/a <na> empty undefined".split())  # noqa: SIM905
_PLAIN_TILES = {str(tile): tile for tile in TILES}
_PLAIN_EXPONENTS = {str(exponent): tile for exponent, tile in enumerate(TILES)}
PLAIN_TILES = set(_PLAIN_TILES)
# Most cells are written in one of these ways, which need no further parsing.
PLAIN = PLAIN_TILES | set(_PLAIN_EXPONENTS) | {"", "."}
_OPERATORS = ("=", "<", "<=", "≤", "->", "=>", "→")
_GROUPED = [f"{tile:,}" for tile in reversed(TILES[10:])]
_ENDINGS = {tile[-3:] for tile in _GROUPED}
_EXPONENTS = "If these numbers are exponents (1 for 2, 2 for 4, 3 for 8), "
_USE_EXPONENTS = (_EXPONENTS + "use --exponents.", _EXPONENTS + "tick “Read as exponents”.")
_USE_TILES = (
    "If it is a tile, leave out --exponents.",
    "If it is a tile, untick “Read as exponents”.",
)


class Row:
    """A row of cells as they are written, with "" for a blank one, and the number of its line."""

    barred = False  # Bars divide the cells, so blanks at the ends may be outside a border.
    lines: "list[int] | None" = None  # In a literal, each cell has a line of its own.
    size: "Rules | None" = None  # This is stated for the table that starts with this row.

    def __init__(self, cells: list[str], line: int) -> None:
        self.cells = cells
        self.line = line


def number_in(cell: str) -> "float | None":
    """Return the number in a cell: 0 if it is blank or marked empty, and None if it is a word."""
    if cell in _PLAIN_TILES:
        return _PLAIN_TILES[cell]
    if not cell.strip("._") or cell.lower() in MARKS:
        return 0
    if cell[0] + cell[-1] in ("()", "[]", "<>", "><", "{}"):  # Games mark the newest tile so.
        cell = cell[1:-1]
    cell = cell.strip("_*").rstrip("!").lower()
    figure = cell.rstrip("kl").replace(",", ".")  # It may be 1k, or 1024L as in Java.
    if figure.strip(DIGITS + "+-.e") or len(cell) > len(figure) + 1 or not _is_decimal(figure):
        return None
    return _tile_in_thousands(figure) if cell[-1] == "k" else float(figure)


def _is_decimal(figure: str) -> bool:
    """Say whether `float` reads this, as it does 16, -1.0 and 1.024e+03."""
    digits, _, power = (figure[1:] if figure[:1] in "+-" else figure).partition("e")
    if not is_digits(digits.replace(".", "", 1)) or digits[0] == "." or figure[-1] == "e":
        return False
    return not power or (is_digits(power[1:] if power[0] in "+-" else power) and len(power) < 5)


def _tile_in_thousands(figure: str) -> "int | None":
    """A k stands for 1,024 or for about 1,000, so 64k and 65k are both the tile 65536."""
    tiles = [tile for tile in TILES[10:] if figure in (str(tile >> 10), str(tile // 1000))]
    return tiles[0] if tiles else None


def is_cell(word: str) -> bool:
    return word in PLAIN or number_in(word) is not None


def is_figure(word: str) -> bool:
    """Say whether a word is a number in digits, and not a mark for an empty cell."""
    return has_digit(word) and is_cell(word)


def tile_in(cell: str, exponents: bool = False) -> "int | None":
    """Return the tile that a cell stands for: 0 if it is empty, and None if it is no tile."""
    number = number_in(cell)
    if number is None or not 0 <= number <= LARGEST_INPUT_TILE or number % 1:
        return None
    return (_PLAIN_EXPONENTS if exponents else _PLAIN_TILES).get(str(int(number)))


def tiles_in(rows: list[Row], exponents: bool) -> Cells:
    """Return the tiles in these rows. Raises GridError at the first cell that is not a tile."""
    plain = _PLAIN_EXPONENTS if exponents else _PLAIN_TILES
    tiles = []
    for row in rows:
        for cell in row.cells:
            tile = plain[cell] if cell in plain else tile_in(cell, exponents)
            if tile is None:
                line = row.lines[row.cells.index(cell)] if row.lines else row.line
                raise _not_a_tile(cell, line, rows, exponents)
            tiles.append(tile)
    return tuple(tiles)


def _not_a_tile(cell: str, line: int, rows: list[Row], exponents: bool) -> GridError:
    if exponents:
        return GridError(f"{quoted(cell)} is not an exponent from 0 to 30.", line, _USE_TILES)
    if (number_in(cell) or 0) > LARGEST_INPUT_TILE:
        return GridError(f"{quoted(cell)} is too large. {TILE_LIMIT}", line)
    message = f"{quoted(cell)} is not a tile. {WHAT_TILES_ARE}"
    if all(tile_in(other, True) is not None for row in rows for other in row.cells):
        return GridError(message, line, _USE_EXPONENTS)
    return GridError(message, line)


def without_thousands_marks(text: str) -> str:
    """Turn 1,024 and 16 384 into 1024 and 16384, and leave 2,128 and 16 256 as two cells.

    This is never a guess: no tile up to 2^30 has a later group of digits that is itself a tile.
    """
    groups = {word[:3] for word in spaced(text, ",.'_").split()[1:]}
    if groups & _ENDINGS:
        for grouped in [tile for tile in _GROUPED if tile[-3:] in groups]:
            for mark in ",.' _":
                text = _with_plain_tile(text, grouped.replace(",", mark), grouped.replace(",", ""))
    return text


def _with_plain_tile(text: str, written: str, plain: str) -> str:
    """Replace `written` by `plain`, except where it is part of a longer number."""
    pieces = text.split(written)
    for place in range(1, len(pieces)):
        before, after = pieces[place - 1][-1:], pieces[place][:1]
        inside = has_digit(before + after) or before == "." or after == "e"
        pieces[place] = (written if inside else plain) + pieces[place]
    return "".join(pieces)


def words_in(text: str) -> list[str]:
    """Split text at spaces, separators and quotation marks."""
    return spaced(text, "|;/,\"'`").split()


def is_damaged_row(words: list[str]) -> bool:
    """Say whether words among numbers are slips in a row, to report, and not a caption, to skip.

    A wrong decision is still not silent: a grid that loses a row to a caption is refused.
    """
    if len(words) == 1:
        return _is_run_together(words[0])
    figures = [word for word in words if is_figure(word)]
    if not figures:
        return False
    prose = [word for word in words if is_prose(word) and not is_cell(word)]
    return _has_words_for_cells(words, figures, prose) if prose else _has_stray_signs(words)


def _is_run_together(word: str) -> bool:
    """Say whether a word is tiles joined by something that is no separator, as in 2-4-0-0."""
    parts = spaced(word, "-+:*&~\\").split(" ")
    return len(parts) > MIN_CELLS and all(part in _PLAIN_TILES for part in parts)


def _has_stray_signs(words: list[str]) -> bool:
    """Say whether this is a row such as `2 4 ? 0`, and not a formula such as `2 + 2 = 4`."""
    strays = [word for word in words if not is_cell(word)]
    few = len(strays) <= len(words) // 2 or len(set(strays)) == 1
    return len(words) >= MIN_CELLS and few and not any(word in _OPERATORS for word in strays)


def _has_words_for_cells(words: list[str], figures: list[str], prose: list[str]) -> bool:
    """Say whether this is a row such as `2 4 blank blank`, or has far more tiles than words."""
    values = sum([tile_in(word) is not None or word in PLAIN for word in figures])
    if values and len(words) <= SIZES[-1] and len(prose) > 1 and len(set(prose)) == 1:
        return True
    return values >= MIN_CELLS and values > 2 * len(prose)


def split_rows(text: str) -> list[list[str]]:
    """Return the cells of a line as one row, or as several if a separator stands between rows."""
    text = spaced(text, "\"'`").strip(" ")
    marks = [mark for mark in SEPARATORS if mark in text]
    if not marks:
        return [text.split()]
    fields = [field.strip() for field in text.split(marks[0])]
    if PLAIN.issuperset(fields) or all(map(_is_one_cell, fields)):
        return [fields]
    return _split_twice(text, fields, marks == [","] and ", " not in text)


def _is_one_cell(field: str) -> bool:
    return field in PLAIN or words_in(field) == [field] or is_digits(field.replace(",", "", 1))


def _split_twice(text: str, fields: list[str], tight_commas: bool) -> list[list[str]]:
    """Read a line that has two kinds of separator, given its fields between the stronger kind."""
    split = [row for field in fields for row in (split_rows(field) if field else [[""]])]
    parts = [row for row in split if row != [""]]
    if tight_commas and (rows := _split_at_spaces_first(text, parts)):
        return rows
    return parts if _are_rows(parts) else [[cell for row in split for cell in row]]


def _split_at_spaces_first(text: str, parts: list[list[str]]) -> list[list[str]]:
    """Commas with no space after them may be weaker than spaces. If not, this returns no rows."""
    if len(parts) >= 3 and len(parts[0]) == len(parts[1]):
        return []
    if text.split()[0].count(",") >= MIN_CELLS - 1:
        return [word.split(",") for word in text.split()]  # As in `2,4,0 0,8,0 0,0,2`.
    if any(tile_in(cell) is None for row in parts for cell in row):
        return [text.split()]  # As in `8 1,6 8 4`, where the comma is a slip.
    return []


def _are_rows(parts: list[list[str]]) -> bool:
    """Say whether the parts of a line are long enough to be rows, and not scattered cells."""
    widths = [len(part) for part in parts] + [0]
    return max(widths) >= MIN_CELLS and (1 not in widths or min(widths[:2]) >= MIN_CELLS)
