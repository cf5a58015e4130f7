"""Ways to walk through the positions that slides can reach.

Slides cycle, so a walk remembers what it has met. It never limits depth, since a shortest route
can be 89 moves long. Each walk is a generator that yields after every batch of positions, and
returns whether it left nothing out.
"""

from collections.abc import Generator
from functools import lru_cache
from itertools import islice, pairwise

from py2048.game.grid import DIRECTIONS
from py2048.solver.packed import slide_all, tile_of

BATCH = 512

Walk = Generator[None, None, bool]


class Tree:
    """The positions met so far, each with the one it was first reached from.

    `best` is the first position met with the largest tile so far, whose exponent is `top`.
    """

    def __init__(self, start: bytes) -> None:
        self.start = self.best = start
        self.top = max(start)
        self._parents = {start: start}

    def __len__(self) -> int:
        return len(self._parents)

    def grow(self, batch: list[bytes]) -> list[bytes]:
        """Slide each position of `batch` every way. Returns the positions that are new."""
        before = len(self._parents)
        list(map(self._parents.setdefault, slide_all(batch), batch * len(DIRECTIONS)))
        # A dict keeps its keys in order of arrival, so the new ones are its last.
        new = list(islice(reversed(self._parents), len(self._parents) - before))[::-1]
        # One slide can only double the largest tile, so there is one byte to look for.
        found = b"".join(new).find(self.top + 1)
        if found >= 0:
            self.best = new[found // len(self.start)]
            self.top += 1
        return new

    def route(self) -> list[int]:
        """The directions that lead from `start` to `best`."""
        path = [self.best]
        while path[-1] != self.start:
            path.append(self._parents[path[-1]])
        steps = pairwise(reversed(path))
        return [DIRECTIONS[slide_all([before]).index(after)] for before, after in steps]


def nearest_first(tree: Tree, goal: int) -> Walk:
    """Breadth-first, until the exponent `goal` appears. The route to `best` is a shortest."""
    level = [tree.start]
    while level and tree.top < goal:
        level = yield from next_level(tree, level, goal)
    return True


def next_level(tree: Tree, level: list[bytes], goal: int) -> Generator[None, None, list[bytes]]:
    """The new positions one move on from `level`, cut short if `goal` appears."""
    following: list[bytes] = []
    for first in range(0, len(level), BATCH):
        following += tree.grow(level[first : first + BATCH])
        if tree.top >= goal:
            break
        yield
    return following


def emptiest_first(tree: Tree, goal: int) -> Walk:
    """Follow merges first, which finds `goal` soonest, though by a roundabout route."""
    waiting = {tree.start.count(0): [tree.start]}  # by number of empty cells
    while waiting and tree.top < goal:
        most = max(waiting)
        count = min(4 + len(tree) // 64, BATCH)  # small batches stay greedy, large ones are fast
        batch = waiting[most][-count:]
        del waiting[most][-count:]
        if not waiting[most]:
            del waiting[most]
        for position in tree.grow(batch):
            waiting.setdefault(position.count(0), []).append(position)
        yield
    return True


def beam(tree: Tree, goal: int, most_moves: int, width: int) -> Walk:
    """Breadth-first for a route of at most `most_moves`, keeping `width` positions a level.

    Positions that cannot make `goal` in time are dropped, which loses nothing. If no others had
    to go, a route found is a shortest, and finding none proves that there is none.
    """
    level = [tree.start]
    complete = True
    for moves_left in reversed(range(most_moves)):
        by_outlook: dict[tuple[int, int], list[bytes]] = {}
        for first in range(0, len(level), BATCH):
            for position in tree.grow(level[first : first + BATCH]):
                by_outlook.setdefault(outlook(bytes(sorted(position)), goal), []).append(position)
            if tree.top >= goal:
                return complete
            yield
        hopeful = [key for key in sorted(by_outlook) if key[0] <= moves_left]
        level = [position for key in hopeful for position in by_outlook[key]]
        complete = complete and len(level) <= width
        del level[width:]
    return complete


@lru_cache(maxsize=1 << 14)
def outlook(ascending: bytes, goal: int) -> tuple[int, int]:
    """At least how many moves these tiles need to make `goal`, and how many of them take part.

    Take the largest tiles until they add up to the goal. Any other choice also has a tile as small
    as the last one taken, and that tile must double up to the goal, once a move at best.
    """
    missing = tile_of(goal)
    for taken, exponent in enumerate(reversed(ascending), 1):
        missing -= tile_of(exponent)
        if missing <= 0:
            return goal - exponent, taken
    raise ValueError("The tiles add up to less than the goal.")
