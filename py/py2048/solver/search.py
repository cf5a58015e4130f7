"""The largest tile that slides alone can make, and the fewest moves that make it."""

from collections import deque
from collections.abc import Generator, Iterator
from typing import NamedTuple

from py2048.direction import Direction
from py2048.game.grid import is_tile
from py2048.solver.grids import Rows, cells_of
from py2048.solver.packed import exponent_of, pack, tile_of, unpack
from py2048.solver.walks import Tree, Walk, beam, emptiest_first, nearest_first

BUDGET = 500_000  # positions to try on a 5x5 or 6x6 grid
MOST_CELLS_EXHAUSTED = 16  # up to 4x4 there is no budget
FIRST_WIDTH, WIDENING = 16, 6


class Answer(NamedTuple):
    """What a search found. Playing `moves` always makes `tile`.

    `exact`: no sequence of slides makes a larger tile.
    `shortest`: no fewer moves make `tile`.
    `bound`: the largest power of two within the tile sum, which no tile can pass.
    `positions`: how many were tried. For an exact tile below the bound, that is every position
    that slides can reach, the start included, with mirror images counted apart.
    """

    tile: int
    moves: list[Direction]
    exact: bool
    shortest: bool
    positions: int
    bound: int


class Route(NamedTuple):
    """Moves that make a target, or None. `proven`: they are the fewest, or there truly are none."""

    moves: list[Direction] | None
    proven: bool


def solve(rows: Rows) -> Answer:
    """Find the largest tile that slides can make when nothing spawns, and the fewest moves to it.

    Up to 4x4, the answer is always exact and shortest. Raises GridError if `rows` is not a grid.
    """
    return final(search(rows))


def final(answers: Iterator[Answer]) -> Answer:
    """Run a search to its end."""
    return deque(answers, maxlen=1)[0]


def search(rows: Rows, *, shorten: bool = True, budget: int = BUDGET) -> Iterator[Answer]:
    """Yield the best answer so far after every few milliseconds of work. The last is final.

    Without `shorten`, stop as soon as the tile is settled.
    """
    start = pack(cells_of(rows))
    return _search(start, _bound(start), shorten, budget)


def route_to(rows: Rows, target: int, *, budget: int = BUDGET) -> Iterator[Route | None]:
    """Look for the fewest moves to a tile of at least `target`. Yields None, then the Route."""
    start = pack(cells_of(rows))
    if not is_tile(target):
        raise ValueError(f"The target {target} is not a tile.")
    if exponent_of(target) > _bound(start):
        yield Route(None, proven=True)
        return
    route = None
    for answer in _search(start, exponent_of(target), True, budget):
        if answer.tile >= target:
            route = Route(answer.moves, answer.shortest)
        else:
            route = Route(None, answer.exact)
        if route.proven:
            break
        yield None
    yield route


def _bound(position: bytes) -> int:
    """The exponent of the largest power of two within the tile sum, which slides never change."""
    return exponent_of(sum(unpack(position)))


def _search(start: bytes, goal: int, shorten: bool, budget: int) -> Iterator[Answer]:
    small = len(start) <= MOST_CELLS_EXHAUSTED
    answer = yield from _settle_tile(start, goal, small and shorten, None if small else budget)
    if shorten and answer.exact:
        yield from _shorten(start, answer, budget)


def _settle_tile(
    start: bytes, goal: int, breadth_first: bool, budget: int | None
) -> Generator[Answer, None, Answer]:
    """Walk until the goal appears, no position is left, or the budget is gone."""
    tree = Tree(start)
    walk = (nearest_first if breadth_first else emptiest_first)(tree, goal)
    tile, moves = tile_of(tree.top), _directions(tree)
    while True:
        exact = _step(walk) is not None or tree.top >= goal
        if tile_of(tree.top) > tile:
            tile, moves = tile_of(tree.top), _directions(tree)
        shortest = breadth_first or len(moves) <= 1
        answer = Answer(tile, moves, exact, shortest, len(tree), tile_of(goal))
        yield answer
        if exact or (budget is not None and len(tree) >= budget):
            return answer


def _shorten(start: bytes, answer: Answer, budget: int) -> Iterator[Answer]:
    """Look for shorter routes with ever wider beams, until one is a proof or the budget is gone."""
    goal = exponent_of(answer.tile)
    counting = answer.tile == answer.bound  # otherwise `positions` is already all there are
    tried = answer.positions
    width = FIRST_WIDTH
    while not answer.shortest and tried < budget:
        tree = Tree(start)
        walk = beam(tree, goal, len(answer.moves) - 1, width)
        while (complete := _step(walk)) is None and tried + len(tree) < budget:
            yield answer._replace(positions=tried + len(tree)) if counting else answer
        tried += len(tree)
        answer = answer._replace(
            moves=_directions(tree) if tree.top >= goal else answer.moves,
            shortest=bool(complete),
            positions=tried if counting else answer.positions,
        )
        yield answer
        width *= WIDENING


def _step(walk: Walk) -> bool | None:
    """Advance a walk by one batch. Returns its result if it has ended."""
    try:
        next(walk)
    except StopIteration as end:
        return bool(end.value)
    return None


def _directions(tree: Tree) -> list[Direction]:
    return [Direction(direction) for direction in tree.route()]
