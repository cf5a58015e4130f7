"""The two replay formats of the site 2048verse, which docs/formats.md describes.

In both, a *record* is a move and the spawn after it. The first two are the opening tiles.
"""

from py2048.game.digest import digest
from py2048.game.links import MAX_MOVES
from py2048.game.position import SPAWN_SIGNS
from py2048.game.rules import Rules, read_rules
from py2048.game.transcript import ReplayError, Transcript

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    # The move's letter, the spawn's row and column, and 1 if the spawn is a 4.
    Record = tuple[str, int, int, int]

OLD_HEADERS = ("replay_", "replay:")  # A size follows either, unless the grid is 4x4.
MAX_HEADER = 40
TOO_LONG = f"it is too long; a replay holds up to {MAX_MOVES:,} moves"
_NAME_LENGTH = len(OLD_HEADERS[0])
OPENING = 2  # This many records come before the first move.


def _numbered(codes: list[int], rest: str) -> dict[str, int]:
    """The value of each digit: first the characters with these codes, then those of `rest`."""
    return {sign: value for value, sign in enumerate([chr(code) for code in codes] + list(rest))}


_DIGITS = _numbered(
    list(range(48, 58)) + list(range(97, 123)) + list(range(65, 91)) + list(range(192, 256)), "¤¾"
)
_OLD_DIGITS = _numbered(list(range(32, 127)), "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø\xd7ƒá")


def header_of(text: str) -> str:
    """The header that the text starts with, such as "4x4-1_" or "replay_3x4", or ""."""
    name, shape = text[:_NAME_LENGTH], text[_NAME_LENGTH : _NAME_LENGTH + 3]
    if name in OLD_HEADERS:
        return name + shape if _is_shape(shape) and _has_sides(shape) else name
    header, underscore, _ = text[:MAX_HEADER].partition("\n")[0].partition("_")
    shape, hyphen, _ = header.partition("-")
    return header + underscore if _is_shape(shape) and hyphen and underscore else ""


def _is_shape(text: str) -> bool:
    rows, _, columns = text.partition("x")
    return all(side and not side.strip("0123456789") for side in (rows, columns))


def _has_sides(shape: str) -> bool:
    """In the old format, other digits around an x are records."""
    return shape[0] in "23456" and shape[2] in "23456"


def read_verse(text: str) -> tuple[Transcript, str]:
    """The moves that can be read, and what is wrong with the next, if anything."""
    header = header_of(text)
    body = text[len(header) :].replace("\r", "").replace("\n", "").replace("\xa0", " ")
    rules = _rules_in(header)
    if header[:_NAME_LENGTH] in OLD_HEADERS:
        width, records = 1, _old_records(body)
    else:
        body = "".join(body.split())
        width, records = 3, _records(body)
    if len(body) > width * (OPENING + MAX_MOVES):
        raise ReplayError(TOO_LONG)
    moves, spawns = bytearray(), bytearray()
    cells = [0] * rules.cell_count
    damage = ""
    try:
        for number, (letter, row, column, four) in enumerate(records):
            cell = rules.columns * row + column
            is_outside = row >= rules.rows or column >= rules.columns
            if is_outside or four > 1 or (number < OPENING and cells[cell]):
                raise ReplayError(f"{_name(number)} in it has an impossible new tile")
            if number < OPENING:
                cells[cell] = 4 if four else 2
            else:
                moves.append(ord(letter))
                spawns.append(ord(SPAWN_SIGNS[2 * cell + four]))
        if len(body) % width or len(body) < width * OPENING:
            raise ReplayError(f"it is cut short in {_name(len(body) // width)}")
    except ReplayError as error:
        damage = str(error)
    letters, signs = bytes(moves).decode(), bytes(spawns).decode()
    seed = int(digest(letters + signs, 7), 16)  # It gives the spawns if someone plays on.
    return Transcript(rules, seed, cells, letters, signs), damage


def _rules_in(header: str) -> Rules:
    """The rules that a header names. Raises ReplayError if we have no such grid."""
    if header[:_NAME_LENGTH] in OLD_HEADERS:
        shape = header[_NAME_LENGTH:] or "4x4"
    else:
        shape = header.partition("-")[0]
    try:
        return read_rules(shape)
    except ValueError:
        raise ReplayError(f"{shape} is not supported, only sizes from 2x2 to 6x6") from None


def _records(body: str) -> "Iterator[Record]":
    value = 0
    for at, sign in enumerate(body):
        if sign not in _DIGITS:
            raise _stray(sign, at // 3)
        value = (value << 7 | _DIGITS[sign]) & 0x3FF  # The higher bits hold the time taken.
        if at % 3 == 2:
            yield "UDLR"[value & 3], value >> 7, value >> 4 & 7, value >> 2 & 3


def _old_records(body: str) -> "Iterator[Record]":
    for at, sign in enumerate(body):
        if sign not in _OLD_DIGITS:
            raise _stray(sign, at)
        value = _OLD_DIGITS[sign]
        yield "URDL"[value >> 5], value & 3, value >> 2 & 3, value >> 4 & 1


def _name(record: int) -> str:
    """What a message calls the record with this number."""
    return "the opening" if record < OPENING else f"move {record - OPENING + 1:,}"


def _stray(sign: str, record: int) -> ReplayError:
    shown = f"“{sign}”" if " " < sign < "\x7f" else f"the character U+{ord(sign):04X}"
    return ReplayError(f"{_name(record)} in it has {shown}, which is no part of a replay")
