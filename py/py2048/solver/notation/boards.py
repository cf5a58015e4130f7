"""Read grids that are one word: 64-bit boards in hex, 2048verse's position codes, and links."""

from py2048.game.rules import CLASSIC, SQUARES, Rules
from py2048.game.words import count as counted
from py2048.solver.grids import Cells, GridError
from py2048.solver.notation.cells import TILES
from py2048.solver.notation.results import Reading
from py2048.solver.notation.text import DIGITS, has_digit, lower, quoted, spaced

TYPE_CHECKING = False
if TYPE_CHECKING:
    Board = tuple[Cells, Rules, str]  # The text says what reading the board assumed.

_EXPONENTS = DIGITS + "abcdefghijklmnopqrstu"
_HEX = _EXPONENTS[:16]
_BOARD_NAMES = ("board", "grid", "position", "puzzle", "case")
_OTHER_NAMES = "seed hash at address addr id key mask checksum crc rng ptr pointer commit".split()  # noqa: SIM905


def is_board(word: str) -> bool:
    """Say whether a word is meant as a board, though it may have a slip in it."""
    if word.startswith(("0x", "0X")):
        return len(word) > 2
    if not 15 <= len(word) <= 17 or word.lower().strip(_EXPONENTS + "vwxyz"):
        return False
    if len(word) == 16 and has_digit(word) and not word.lower().strip(_EXPONENTS[:18]):
        return True
    return sum([sign in DIGITS for sign in word]) >= 8 and word.strip(DIGITS) != ""


def names_board(name: str) -> bool:
    """Say whether a key or a label has a word such as "board" or "grid" in it."""
    return any(known in lower(name) for known in _BOARD_NAMES)


def board_in(word: str, line: int, exponents: bool) -> "Board":
    """Return the cells of a board that has one exponent to a digit, and what that assumes."""
    if not is_board(word):
        raise GridError(f"{quoted(word)} is not a hex board, as the rest of the line is.", line)
    code = lower(word)
    if code.startswith("0x"):
        code = code[2:].rstrip("ul").replace("_", "")
        if code.strip(_HEX):
            raise GridError(f"{quoted(word)} is not a hex board.", line)
    elif not exponents and code.strip("0") and not code.strip("0248"):
        advice = "Put 0x before a hex board, or spaces between tiles."
        raise GridError(f"{word} could be a hex board or 16 tiles. {advice}", line)
    if len(code) != 16:
        digits = counted(len(code), "digit")
        raise GridError(
            f"The board {quoted(word)} has {digits}, not 16. Leading zeros count.", line
        )
    kind = "position code" if code.strip(_HEX) else "hex board"
    assumption = f"The {kind}'s first digit was read as the top left cell."
    return _decoded(code, line, CLASSIC) + (assumption,)


def _decoded(code: str, line: int, size: "Rules | None") -> tuple[Cells, Rules]:
    rules = size or SQUARES.get(len(code))
    if code.strip(_EXPONENTS) or rules is None or len(code) != rules.cell_count:
        shape = size.shape if size else "square"
        advice = "" if size else " For a rectangle, put its size, such as 3x4, on a line above."
        raise GridError(f"{quoted(code)} is not the position code of a {shape} grid.{advice}", line)
    return tuple([TILES[_EXPONENTS.index(sign)] for sign in code]), rules


def boards_among(text: str, line: int, found: Reading) -> "list[Board]":
    """Return the boards that a caption names as such, and note others in `found.mentioned`."""
    words = spaced(text, "|;/,\"'`()[]{}<>:=?!.*").split()
    boards = []
    for place, word in enumerate(words):
        if (len(word) < 15 and not word.startswith("0x")) or not is_board(word):
            continue
        before = lower(" ".join(words[max(place - 2, 0) : place]))
        if _names_something_else(before):
            continue
        if names_board(before) or (place == 0 and _has_16_digits(word)):
            boards.append(board_in(word, line, found.exponents))
        elif word[1] in "xX" or place == len(words) - 1:
            _mention(word, line, found)
    return boards


def _names_something_else(before: str) -> bool:
    """Say whether the words before a hex number call it a seed, a hash or the like."""
    return (spaced(before, "_-").split() or [""])[-1] in _OTHER_NAMES


def _has_16_digits(word: str) -> bool:
    return len(lower(word).rstrip("ul").replace("_", "")) == (18 if word[1] in "xX" else 16)


def _mention(word: str, line: int, found: Reading) -> None:
    if _has_16_digits(word):
        try:
            found.mentioned.append(board_in(word, line, found.exponents) + (line,))
        except GridError:
            pass  # Then it is only a word of the caption.


def linked_grids(text: str, line: int, size: "Rules | None") -> "list[Board]":
    """Return the grid of each link in a line, such as `#play?grid=2,2,0,...` or `/p/CODE`."""
    # This is imported here because it loads hashlib, which would take plain `solve` past 16 MB.
    from py2048.game.links import LinkError, grid_in_address

    grids = []
    for word in spaced(text, "()<>[]\"'`").split():
        if "2048verse" in word and "/p/" in word:
            code = spaced(word.partition("/p/")[2], "/?#.,").partition(" ")[0]
            grids.append(_decoded(lower(code), line, size) + ("",))
        elif "#" in word:
            try:
                rules, cells = grid_in_address(word[word.index("#") :].rstrip("."))
            except LinkError as error:
                raise GridError(f"The link cannot be read: {error}.", line) from None
            if cells:
                grids.append((cells, rules, ""))
    return grids
