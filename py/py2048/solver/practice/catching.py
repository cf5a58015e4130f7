"""Build a 4x4 grid on which one wrong solution gives a wrong answer.

Random grids almost never do: once a few cells are empty, any way of sliding brings the large tiles
together in the end. So a grid is built in three steps.

1. Deal a crowded draft. A line or two hold tiles that the bug slides wrongly. Every other cell
   holds a stand-in, which is different from all the others and so never merges.
2. Search the draft twice, by the rules and with the bug, and note which tiles become neighbours.
   Choose two that meet in only one of the searches.
3. Make those two the largest tile, so that the answer depends on whether they meet. Give the
   other stand-ins tiles that differ from all the tiles that they meet.

Positions here are packed, and tiles are exponents, as in solver/packed.py.
"""

from functools import lru_cache
from itertools import chain, combinations, islice, pairwise
from random import Random

from py2048.game.grid import DIRECTIONS
from py2048.game.rules import CLASSIC
from py2048.solver.packed import EMPTY, MAX_LINES_KEPT, SLID_LINES, pack
from py2048.solver.practice import edges, kinds
from py2048.solver.practice.bugs import BUGS, SHORT_GAME, Bug
from py2048.solver.practice.imitation import (
    NO_BUG,
    TooManyPositionsError,
    depth_of,
    levels,
    rules_of,
)
from py2048.solver.practice.squares import lines_in, rows_of
from py2048.solver.search import solve

Pair = tuple[int, int]

SIZE = 4
MAX_POSITIONS = 500  # In a draft with more, nearly every tile meets every other.
FILLINGS = 4  # Filling a draft may fail by chance, and costs far less than searching one.
LARGEST = 10  # No tile is above 1024, so no answer is above 2048.
FIRST_STAND_IN = 20  # A stand-in is this number plus its cell, which no merge in a draft reaches.

SLIDING_BUGS = [bug for bug in BUGS if bug.slide and not bug.adds_tiles]


def attempt(bug: Bug, max_moves: int, dice: Random) -> bytes | None:
    """Return a grid that is likely to catch the bug, or None if this draft is of no use.

    Raises TooManyPositionsError if the draft has too many positions.
    """
    if bug.prints == "moved":  # Only a grid on which nothing can move catches this.
        return pack(edges.stuck(SIZE, dice))
    if bug.adds_tiles or bug.restores != "right":  # These show on many ordinary grids.
        return pack(dice.choice([kinds.sparse_grid, kinds.random_grid])(dice))
    if bug.depth != "limit" and max_moves > SHORT_GAME:
        return _grid_that_takes(depth_of(bug, max_moves) + (bug.depth == "short"), dice)
    draft = _draft(bug, max_moves, dice)
    right = _meetings(NO_BUG, draft, max_moves)
    if bug.prints != "largest":  # Such a bug searches as it should, and shows when nothing meets.
        return _with_two_apart(draft, right, dice)
    try:
        wrong = _meetings(bug, draft, max_moves)
    except TooManyPositionsError:  # The bug reaches more than the rules do, so more tiles meet.
        return _with_two_apart(draft, right, dice)
    either = wrong | right
    # The later two tiles meet, the more moves a solution must get right to bring them together.
    for _, pair in sorted([(either[pair], pair) for pair in right.keys() ^ wrong], reverse=True):
        kept_apart = wrong if pair in right else right
        for _ in range(FILLINGS):
            if grid := _filled(draft, pair, set(kept_apart), dice):
                return grid
    return None


def _grid_that_takes(moves: int, dice: Random) -> bytes:
    """Find a long grid, and play its shortest route until only so many moves are left."""
    cells = kinds.long_grid(dice)
    for direction in solve(rows_of(cells)).moves[:-moves]:
        cells = CLASSIC.slide(cells, direction)[0]
    return pack(cells)


def _with_two_apart(draft: bytes, meetings: dict[Pair, int], dice: Random) -> bytes | None:
    """Fill the draft so that two stand-ins that never meet are its largest tiles."""
    stand_ins = sorted(tile for tile in draft if tile >= FIRST_STAND_IN)
    apart = [pair for pair in combinations(stand_ins, 2) if pair not in meetings]
    return _filled(draft, dice.choice(apart), set(meetings), dice) if apart else None


def _draft(bug: Bug, max_moves: int, dice: Random) -> bytes:
    draft = bytearray(range(FIRST_STAND_IN, FIRST_STAND_IN + SIZE * SIZE))
    if max_moves <= SHORT_GAME:  # In a few moves, even a draft with more merges stays small.
        for _ in range(dice.randrange(3)):
            _add_line(draft, dice.choice(SLIDING_BUGS), dice)
    _add_line(draft, bug if bug.slide else dice.choice(SLIDING_BUGS), dice)
    return bytes(draft)


def _add_line(draft: bytearray, bug: Bug, dice: Random) -> None:
    """Put in a line that the bug slides wrongly, and perhaps a tile to merge with what it makes."""
    direction = dice.choice(bug.directions)
    parallel, place = CLASSIC.lines(direction), dice.randrange(SIZE)
    line = _line_slid_wrongly(bug, direction, parallel[place], dice)
    for cell, tile in zip(parallel[place], line):
        draft[cell] = tile
    small = [tile for tile in SLID_LINES[line] if 0 < tile < FIRST_STAND_IN]
    if small and dice.random() < 2 / 3:
        beside = dice.choice([other for other in (place - 1, place + 1) if 0 <= other < SIZE])
        draft[dice.choice(parallel[beside])] = dice.choice(small)


def _line_slid_wrongly(bug: Bug, direction: int, cells: list[int], dice: Random) -> bytes:
    """Draw lines of small tiles, stand-ins and empty cells until the bug slides one wrongly."""
    rule = rules_of(bug)[DIRECTIONS.index(direction)]
    while True:
        line = bytes(
            dice.choice([0, 0, 1, 1, 1, 2, 2, 3] + [FIRST_STAND_IN + c] * 3) for c in cells
        )
        if rule(line) != SLID_LINES[line]:
            return line


def _meetings(bug: Bug, draft: bytes, max_moves: int) -> dict[Pair, int]:
    """Return the pairs of tiles that become neighbours, each with the move that would merge it."""
    met: dict[Pair, int] = {}
    known: set[bytes] = set()
    searched = chain([[draft]], levels(bug, draft, MAX_POSITIONS))
    for move, level in enumerate(islice(searched, depth_of(bug, max_moves)), 1):
        new = lines_in(level) - known
        known |= new
        for pair in set().union(*map(_neighbours, new)) - met.keys():
            met[pair] = move
    return met


@lru_cache(maxsize=MAX_LINES_KEPT)
def _neighbours(line: bytes) -> list[Pair]:
    """Return the pairs of different tiles with no tile between them, the smaller tile first."""
    pairs = pairwise(line.replace(EMPTY, b""))
    return [(min(one, other), max(one, other)) for one, other in pairs if one != other]


def _filled(draft: bytes, pair: Pair, meeting: set[Pair], dice: Random) -> bytes | None:
    """Turn a draft into a grid in which `pair` is the largest tile, and no `meeting` pair is equal.

    Returns None if the tiles run out.
    """
    tiles = _first_tiles(draft, pair, meeting, dice)
    if tiles is None or any(
        one in tiles and tiles[one] == tiles.get(other) for one, other in meeting
    ):
        return None
    met: dict[int, set[int]] = {tile: set() for tile in draft if tile not in tiles}
    for one, other in meeting:
        met.get(one, set()).add(other)
        met.get(other, set()).add(one)
    # The stand-ins that meet the most tiles have the fewest choices, so they choose first.
    for stand_in in sorted(met, key=lambda tile: -len(met[tile])):
        taken = {tiles.get(other) for other in met[stand_in]}
        free = [tile for tile in range(1, tiles[pair[0]]) if tile not in taken]
        if not free:
            return None
        tiles[stand_in] = dice.choice(free)
    return bytes(tiles[tile] for tile in draft)


def _first_tiles(
    draft: bytes, pair: Pair, meeting: set[Pair], dice: Random
) -> dict[int, int] | None:
    """Choose what the pair and the draft's small tiles become, if the pair can be the largest."""
    first, second = pair
    top_small = max([1, *[tile for tile in chain(draft, pair, *meeting) if tile < FIRST_STAND_IN]])
    if second < FIRST_STAND_IN or first < top_small:
        return None
    largest = LARGEST - dice.choice([0, 0, 0, 1, 1, 2, 3, 4])
    # The small tiles all grow by one factor, so that they merge as they did in the draft.
    room = largest - top_small
    growth = room if first == top_small else dice.randrange(max(room, 1))
    small = {tile: tile + growth for tile in range(1, top_small + 1)}
    return small | {0: 0, first: largest, second: largest}
