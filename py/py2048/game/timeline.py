"""A game's moves, kept so that no step costs more in a long game than in a short one.

A *stretch* is a position and up to 32 moves from it, as text, with the spawns of those that have
theirs recorded. Any position is found by replaying part of one stretch. Sixteen full stretches make
a *page*, which never changes, is named by its digest and is read only when needed; the stretches
since the last page are the *tail*. Moves with recorded spawns come before all others.

A followed game may also have *corrections*: the cells that the player put in place of those that a
move left, by the number of moves made.
"""

from py2048.game.digest import digest
from py2048.game.grid import BY_LETTER, LETTERS, tile_of
from py2048.game.position import NO_TILE_YET, SPAWN_SIGNS, Move, Position, move
from py2048.game.rules import Rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    PageReader = Callable[[str], str | None]

STRETCH = 32
PAGE = 16

# A cell is written as the sign for its exponent. Thirty-six tiles of 2**30 can make 2**35.
_SIGNS = "0123456789abcdefghijklmnopqrstuvwxyzAB"
_RECORDED_SIGNS = SPAWN_SIGNS + NO_TILE_YET
TILES = {sign: tile_of(exponent) for exponent, sign in enumerate(_SIGNS)}
_SIGN_OF = {tile: sign for sign, tile in TILES.items()}


class DamagedError(ValueError):
    """Saved data is not what was written."""


def signs_of(cells: tuple[int, ...]) -> str:
    """The cells as text, a character for each."""
    return "".join([_SIGN_OF[tile] for tile in cells])


def write_position(position: Position) -> str:
    return f"{signs_of(position.cells)},{position.score},{position.state:x}"


def read_cells(signs: str, rules: Rules) -> tuple[int, ...]:
    """The cells that `signs_of` wrote. Raises DamagedError for any other text."""
    if len(signs) != rules.cell_count or signs.strip(_SIGNS):
        raise DamagedError(signs)
    return tuple([TILES[sign] for sign in signs])


def read_position(text: str, rules: Rules) -> Position:
    try:
        signs, score, state = text.split(",")
        if "-" not in text:
            return Position(rules, read_cells(signs, rules), int(score), int(state, 16))
    except ValueError:
        pass
    raise DamagedError(text)


def write_corrections(corrections: dict[int, tuple[int, ...]]) -> str:
    """Each correction as its number of moves, a full stop and its cells, joined by hyphens."""
    return "-".join([f"{moves}.{signs_of(corrections[moves])}" for moves in sorted(corrections)])


def read_corrections(text: str, rules: Rules) -> dict[int, tuple[int, ...]]:
    """The corrections that `write_corrections` wrote. Raises DamagedError for any other text."""
    corrections = {}
    for entry in text.split("-") if text else ():
        moves, _, signs = entry.partition(".")
        if not 0 < len(moves) < 10 or moves.strip("0123456789"):
            raise DamagedError(entry)
        corrections[int(moves)] = read_cells(signs, rules)
    return corrections


def page_name(page: str) -> str:
    return digest(page, 16)


def _split(stretch: str) -> list[str]:
    """The three parts of a stretch: its position, its moves and their recorded spawns."""
    return (stretch + "::").split(":")[:3]


def _join(start: str, moves: str, spawns: str) -> str:
    return f"{start}:{moves}:{spawns}" if spawns else f"{start}:{moves}"


class Timeline:
    """The moves made so far, and the position before each."""

    def __init__(
        self,
        rules: Rules,
        pages: list[str],
        tail: list[str],
        read_saved: "PageReader" = lambda name: None,
    ) -> None:
        self._rules = rules
        self._read_saved = read_saved
        self._new_pages: dict[str, str] = {}  # The pages that have yet to be saved, by name.
        self.pages = pages
        self.tail = tail
        self.corrections: dict[int, tuple[int, ...]] = {}
        self._page = ("", [""])  # The name and the stretches of the page that was last read.
        self._replayed = ""  # The stretch that was last replayed.
        self._positions: list[Position] = []  # Its positions, as far as it was replayed.

    def __len__(self) -> int:
        if not self.tail:
            return len(self.pages) * PAGE * STRETCH
        full = len(self.pages) * PAGE + len(self.tail) - 1
        return full * STRETCH + len(_split(self.tail[-1])[1])

    @property
    def awaits_tile(self) -> bool:
        """Whether the last move is a slide whose new tile has yet to be placed."""
        return bool(self.tail) and self.tail[-1].endswith(NO_TILE_YET)

    def copy(self) -> "Timeline":
        copy = Timeline(self._rules, list(self.pages), list(self.tail), self._read_saved)
        copy._new_pages = dict(self._new_pages)
        copy.corrections = dict(self.corrections)
        return copy

    def is_like(self, other: "Timeline") -> bool:
        """Whether both have the same moves from the same start."""
        same_moves = self.pages == other.pages and self.tail == other.tail
        return same_moves and self.corrections == other.corrections

    def starts_with(self, other: "Timeline") -> bool:
        """Whether our first moves are all those of `other`, which has the same start."""
        if len(other) > len(self):
            return False
        start = self.copy()
        start.cut(len(other))
        same_moves = start._fingerprints() == other._fingerprints()
        their_last = len(other)  # We may have corrected the board since `other` made that move.
        if their_last not in other.corrections:
            start.corrections.pop(their_last, None)
        return same_moves and start.corrections == other.corrections

    def take_new_pages(self, read_saved: "PageReader") -> dict[str, str]:
        """Hand over the pages to save. From now on they are read through `read_saved`."""
        pages, self._new_pages, self._read_saved = self._new_pages, {}, read_saved
        return pages

    def direction(self, index: int) -> int:
        """The direction of move `index`, counting from 0."""
        return BY_LETTER[_split(self._stretch(index // STRETCH))[1][index % STRETCH]]

    def spawn(self, index: int) -> str:
        """The recorded spawn of move `index`, or "" if it has none."""
        return _split(self._stretch(index // STRETCH))[2][index % STRETCH :][:1]

    def letters(self) -> str:
        """Every move, as L, R, U and D."""
        return self._joined(1)

    def spawns(self) -> str:
        """Every recorded spawn."""
        return self._joined(2)

    def position_before(self, index: int) -> Position:
        """The position that move `index` was made from."""
        stretch = self._stretch(index // STRETCH)
        start, moves, spawns = _split(stretch)
        if not (self._replayed and stretch.startswith(self._replayed)):
            self._positions = [read_position(start, self._rules)]
        self._replayed = stretch
        for at in range(len(self._positions) - 1, index % STRETCH):
            correction = self.corrections.get(index - index % STRETCH + at + 1)
            made = move(self._positions[-1], BY_LETTER[moves[at]], spawns[at : at + 1], correction)
            if made is None:
                raise DamagedError(start)
            self._positions.append(made.after)
        return self._positions[index % STRETCH]

    def cut(self, length: int) -> None:
        """Forget all but the first `length` moves."""
        self.corrections = {at: cells for at, cells in self.corrections.items() if at <= length}
        self._replayed = ""
        page, kept = divmod(length, PAGE * STRETCH)
        if page < len(self.pages):
            self.tail = list(self._read_page(page))
            del self.pages[page:]
        del self.tail[(kept + STRETCH - 1) // STRETCH :]
        if kept % STRETCH:
            start, moves, spawns = _split(self.tail[-1])
            self.tail[-1] = _join(start, moves[: kept % STRETCH], spawns[: kept % STRETCH])

    def append(self, before: Position, made: Move) -> None:
        """Add a move, made from the position `before`."""
        if len(self) % STRETCH == 0:
            if len(self.tail) == PAGE:
                page = " ".join(self.tail)
                self.pages.append(page_name(page))
                self._new_pages[self.pages[-1]] = page
                self.tail = []
            self.tail.append(write_position(before))
        start, moves, spawns = _split(self.tail[-1])
        self.tail[-1] = _join(start, moves + LETTERS[made.direction], spawns + made.recorded)
        if made.corrected:
            self.corrections[len(self)] = made.after.cells

    def check_tail(self) -> None:
        """Raise DamagedError unless the tail is well formed. The rest is checked as it is read."""
        if len(self.tail) > PAGE:
            raise DamagedError("tail")
        cell_count = self._rules.cell_count
        length = STRETCH  # Only the last stretch may be shorter.
        for stretch in self.tail:
            parts = stretch.split(":")
            if length != STRETCH or not 2 <= len(parts) <= 3 or stretch.find(",") != cell_count:
                raise DamagedError(stretch)
            length = len(parts[1])
            if not 1 <= length <= STRETCH or parts[1].strip("LRUD"):
                raise DamagedError(stretch)
            if len(parts) == 3 and (
                not 1 <= len(parts[2]) <= length or parts[2].strip(_RECORDED_SIGNS)
            ):
                raise DamagedError(stretch)

    def _fingerprints(self) -> list[str]:
        """The names of the pages, with the tail counted as one more, since it may be full."""
        return self.pages + [page_name(" ".join(self.tail))] if self.tail else self.pages

    def _joined(self, part: int) -> str:
        """One of the three parts of every stretch, joined."""
        count = len(self.pages) * PAGE + len(self.tail)
        return "".join([_split(self._stretch(number))[part] for number in range(count)])

    def _stretch(self, number: int) -> str:
        page, within = divmod(number, PAGE)
        return (self._read_page(page) if page < len(self.pages) else self.tail)[within]

    def _read_page(self, number: int) -> list[str]:
        name = self.pages[number]
        if name != self._page[0]:
            page = self._new_pages.get(name) or self._read_saved(name) or ""
            if page_name(page) != name:
                raise DamagedError(name)
            self._page = (name, page.split(" "))
        return self._page[1]
