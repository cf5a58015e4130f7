"""Ways to walk through the positions that slides can reach.

Slides cycle, so a walk remembers what it has met. It limits depth only when asked, since a
shortest route can be 89 moves long. Each walk is a generator that yields after every batch of
positions, and returns whether it left nothing out. kernel.py takes the same walks, compiled.
"""

from collections.abc import Generator
from functools import lru_cache
from itertools import islice, pairwise

from py2048.game.grid import DIRECTIONS, tile_of
from py2048.game.rules import Rules
from py2048.solver.packed import slide_all
from py2048.solver.strategy import BATCH, BEAM, EMPTIEST, GREEDY, UNLIMITED

Walk = Generator[None, None, bool]


class Tree:
    """The positions met so far, each with the one it was first reached from.

    `best` is the first position met with the largest tile so far, whose exponent is `top`.
    """

    def __init__(self, start: bytes, rules: Rules) -> None:
        self._rules = rules
        self.start = self.best = start
        self.top = max(start)
        self._parents = {start: start}

    def __len__(self) -> int:
        return len(self._parents)

    def grow(self, batch: list[bytes], greedy: bool = False) -> list[bytes]:
        """Slide each position every way, or the ways that score most. Returns the new ones."""
        before = len(self._parents)
        slid = _greediest(batch, self._rules) if greedy else slide_all(batch, self._rules)
        # Record each new position's parent. `map` keeps this loop in C, where it is much faster.
        list(map(self._parents.setdefault, slid, batch * len(DIRECTIONS)))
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
        return [
            DIRECTIONS[slide_all([before], self._rules).index(after)] for before, after in steps
        ]


class InterpretedWalker:
    """A `strategy.Walker` that takes this module's walks as plain Python."""

    def begin(
        self, start: bytes, rules: Rules, order: int, goal: int, max_moves: int, width: int
    ) -> None:
        self._tree = tree = Tree(start, rules)
        self.top, self.count = tree.top, 1
        if order == EMPTIEST:
            self._walk = emptiest_first(tree, goal)
        elif order == BEAM:
            self._walk = beam(tree, goal, max_moves, width)
        else:
            self._walk = nearest_first(tree, goal, max_moves, greedy=order == GREEDY)

    def advance(self, max_count: int) -> bool | None:
        try:
            next(self._walk)
        except StopIteration as end:
            return bool(end.value)
        finally:
            self.top, self.count = self._tree.top, len(self._tree)
        return None

    def route(self) -> list[int]:
        return self._tree.route()


def nearest_first(tree: Tree, goal: int, max_moves: int = UNLIMITED, greedy: bool = False) -> Walk:
    """Walk breadth-first until the exponent `goal` appears. No route to `best` is shorter.

    If `greedy`, it takes only the moves that score the most, with ties broken in every way.
    """
    level = [tree.start]
    while level and max_moves and tree.top < goal:
        following: list[bytes] = []
        for first in range(0, len(level), BATCH):
            following += tree.grow(level[first : first + BATCH], greedy)
            if tree.top >= goal:
                break
            yield
        level, max_moves = following, max_moves - 1
    return True


def _greediest(batch: list[bytes], rules: Rules) -> list[bytes]:
    """Slide a batch as `slide_all` does, but undo each slide that scores less than another."""
    slid = slide_all(batch, rules)
    scores = list(map(_score, slid))
    most = [max(scores[place :: len(batch)]) for place in range(len(batch))] * len(DIRECTIONS)
    choices = zip(slid, batch * len(DIRECTIONS), scores, most, strict=True)
    return [after if score == best else before for after, before, score, best in choices]


def _score(position: bytes) -> int:
    """Return a total that each move raises by exactly its points, the sum of the merged tiles."""
    return sum([exponent << exponent for exponent in position if exponent])


def emptiest_first(tree: Tree, goal: int) -> Walk:
    """Follow merges first, which finds `goal` soonest, though by a roundabout route."""
    waiting = {tree.start.count(0): [tree.start]}  # The key is the number of empty cells.
    while waiting and tree.top < goal:
        most = max(waiting)
        # Small batches go deep sooner, and large ones cost less for each position.
        count = min(4 + len(tree) // 64, BATCH)
        batch = waiting[most][-count:]
        del waiting[most][-count:]
        if not waiting[most]:
            del waiting[most]
        for position in tree.grow(batch):
            waiting.setdefault(position.count(0), []).append(position)
        yield
    return True


def beam(tree: Tree, goal: int, max_moves: int, width: int) -> Walk:
    """Search breadth-first for a route of at most `max_moves`, keeping `width` positions a level.

    Positions that cannot make `goal` in time are dropped, which loses nothing. If no others had
    to go, a route found is a shortest, and finding none proves that there is none.
    """
    level = [tree.start]
    complete = True
    for moves_left in reversed(range(max_moves)):
        by_needs: dict[tuple[int, int], list[bytes]] = {}
        for first in range(0, len(level), BATCH):
            for position in tree.grow(level[first : first + BATCH]):
                by_needs.setdefault(needs(bytes(sorted(position)), goal), []).append(position)
            if tree.top >= goal:
                return complete
            yield
        hopeful = [key for key in sorted(by_needs) if key[0] <= moves_left]
        level = [position for key in hopeful for position in by_needs[key]]
        complete = complete and len(level) <= width
        del level[width:]
        if not level:
            break
    return complete


@lru_cache(maxsize=1 << 14)
def needs(ascending: bytes, goal: int) -> tuple[int, int]:
    """Return a lower bound on the moves that make `goal`, and how many of the tiles take part.

    Take the largest tiles until they add up to the goal. Any other choice also has a tile as small
    as the last one taken, and that tile must double up to the goal, once a move at best.
    """
    missing = tile_of(goal)
    for taken, exponent in enumerate(reversed(ascending), 1):
        missing -= tile_of(exponent)
        if missing <= 0:
            return goal - exponent, taken
    raise ValueError("The tiles add up to less than the goal.")
