"""Cells as they are written, the tiles they stand for, and how a line divides into them."""

from py2048.game.grid import LARGEST_INPUT_TILE, SIZES
from py2048.solver.grids import TILE_LIMIT, WHAT_TILES_ARE, Cells, GridError
from py2048.solver.notation.text import DIGITS, has_digit, is_digits, is_prose, quoted, spaced

MIN_CELLS = SIZES[0]
MAX_EXPONENT = 30
TILES = [0] + [1 << exponent for exponent in range(1, MAX_EXPONENT + 1)]  # by exponent
SEPARATORS = "|\t;/,"  # the strongest first; spaces are the weakest

MARKS = set("- -- --- · • □ none null nil nan na n/a <na> empty undefined".split())  # noqa: SIM905
_PLAIN_TILES = {str(tile): tile for tile in TILES}
_PLAIN_EXPONENTS = {str(exponent): tile for exponent, tile in enumerate(TILES)}
PLAIN_TILES = set(_PLAIN_TILES)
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
    """Cells as written, a blank one as "". In a literal, `lines` has each cell's own line."""

    barred = False  # bars divide the cells, so blanks at the ends may be outside a border
    lines: "list[int] | None" = None

    def __init__(self, cells: list[str], line: int) -> None:
        self.cells = cells
        self.line = line


def number_in(cell: str) -> "float | None":
    """The number that a cell holds: 0 if it is blank or marked empty, None if it is a word."""
    if cell in _PLAIN_TILES:
        return _PLAIN_TILES[cell]
    if not cell.strip("._") or cell.lower() in MARKS:
        return 0
    if cell[0] + cell[-1] in ("()", "[]", "<>", "><", "{}"):  # the newest tile, marked
        cell = cell[1:-1]
    cell = cell.strip("_*").rstrip("!").lower()
    figure = cell.rstrip("kl").replace(",", ".")  # 1k, or a Java long
    if figure.strip(DIGITS + "+-.e") or len(cell) > len(figure) + 1:
        return None
    digits, _, power = (figure[1:] if figure[:1] in "+-" else figure).partition("e")
    if not is_digits(digits.replace(".", "", 1)) or digits[0] == "." or figure[-1] == "e":
        return None
    if power and not (is_digits(power[1:] if power[0] in "+-" else power) and len(power) < 5):
        return None
    if cell[-1] == "k":  # 16k is 16,384, and so are 65k and 64k both 65,536
        tiles = [tile for tile in TILES[10:] if figure in (str(tile >> 10), str(tile // 1000))]
        return tiles[0] if tiles else None
    return float(figure)


def is_cell(word: str) -> bool:
    return word in PLAIN or number_in(word) is not None


def is_figure(word: str) -> bool:
    """Whether a word is a number in digits."""
    return has_digit(word) and is_cell(word)


def tile_in(cell: str, exponents: bool = False) -> "int | None":
    number = number_in(cell)
    if number is None or not 0 <= number <= LARGEST_INPUT_TILE or number % 1:
        return None
    return (_PLAIN_EXPONENTS if exponents else _PLAIN_TILES).get(str(int(number)))


def tiles_in(rows: list[Row], exponents: bool) -> Cells:
    """The tiles that these rows stand for. Raises GridError at the first cell that is none."""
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
    if all(tile_in(other, True) is not None for row in rows for other in row.cells):
        return GridError(f"{quoted(cell)} is not a tile.", line, _USE_EXPONENTS)
    return GridError(f"{quoted(cell)} is not a tile. {WHAT_TILES_ARE}", line)


def without_thousands_marks(text: str) -> str:
    """Turn 1,024 and 16 384 into 1024 and 16384, and leave 2,128 and 16 256 as two cells.

    This is never a guess: no tile up to 2^30 has a later group of digits that is itself a tile.
    """
    groups = {word[:3] for word in spaced(text, ",.'_").split()[1:]}
    for grouped in [tile for tile in _GROUPED if tile[-3:] in groups] if groups & _ENDINGS else []:
        for written in [grouped.replace(",", mark) for mark in ",.' _"]:
            pieces = text.split(written)
            for place in range(1, len(pieces)):
                inside = has_digit(pieces[place - 1][-1:] + pieces[place][:1])
                inside = inside or pieces[place - 1].endswith(".") or pieces[place].startswith("e")
                pieces[place] = (written if inside else grouped.replace(",", "")) + pieces[place]
            text = "".join(pieces)
    return text


def words_in(text: str) -> list[str]:
    return spaced(text, "|;/,\"'`").split()


def is_damaged_row(words: list[str]) -> bool:
    """Whether words among numbers are slips in a row, to report, and not a caption, to skip.

    A wrong call is still not silent: a grid that loses a row to a caption is refused.
    """
    if len(words) == 1:  # tiles joined by something that is no separator
        parts = spaced(words[0], "-+:*&~\\").split(" ")
        return len(parts) > MIN_CELLS and all(part in _PLAIN_TILES for part in parts)
    figures = [word for word in words if is_figure(word)]
    if not figures:
        return False
    prose = [word for word in words if is_prose(word) and not is_cell(word)]
    if not prose:
        strays = [word for word in words if not is_cell(word)]
        few = len(strays) <= len(words) // 2 or len(set(strays)) == 1
        return len(words) >= MIN_CELLS and few and not any(word in _OPERATORS for word in strays)
    values = sum([tile_in(word) is not None or word in PLAIN for word in figures])
    if values and len(words) <= SIZES[-1] and len(prose) > 1 == len(set(prose)):
        return True  # 2 4 blank blank
    return values >= MIN_CELLS and values > 2 * len(prose)


def split_rows(text: str) -> list[list[str]]:
    """The cells of a line, as one row, or as several if a separator stands between rows."""
    text = spaced(text, "\"'`").strip(" ")
    marks = [mark for mark in SEPARATORS if mark in text]
    if not marks:
        return [text.split()]
    fields = [field.strip() for field in text.split(marks[0])]
    if all(f in PLAIN or words_in(f) == [f] or is_digits(f.replace(",", "", 1)) for f in fields):
        return [fields]
    split = [row for field in fields for row in (split_rows(field) if field else [[""]])]
    parts = [row for row in split if row != [""]]
    widths = [len(part) for part in parts] or [0]
    if marks == [","] and ", " not in text and (len(parts) < 3 or widths[0] != widths[1]):
        if text.split()[0].count(",") >= MIN_CELLS - 1:
            return [word.split(",") for word in text.split()]  # 2,4,0 0,8,0 0,0,2
        if any(tile_in(cell) is None for row in parts for cell in row):
            return [text.split()]  # 8 1,6 8 4
    if max(widths) >= MIN_CELLS and (min(widths) > 1 or min((widths + [0])[:2]) >= MIN_CELLS):
        return parts
    return [[cell for row in split for cell in row]]
