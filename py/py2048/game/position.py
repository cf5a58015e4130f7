"""Positions are values: a move gives a new position and an account of what happened."""

from py2048.game import rng
from py2048.game.rules import Rules

NO_SPAWNS = 0  # This state means that nothing spawns. The generator never reaches it.

# A recorded spawn is one of these signs. Its index is twice the cell, plus 1 if the tile is a 4.
SPAWN_SIGNS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.~+/@!$*"
NO_TILE_YET = "="  # The recorded spawn of a followed game's last move, until the player places it.


class Position:
    """The rules, the cells, the score, and the random state that decides every spawn to come."""

    def __init__(
        self, rules: Rules, cells: tuple[int, ...], score: int = 0, state: int = NO_SPAWNS
    ) -> None:
        self.rules = rules
        self.cells = cells
        self.score = score
        self.state = state

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._values() == other._values()

    def __hash__(self) -> int:
        return hash(self._values())

    def __repr__(self) -> str:
        return f"Position{self._values()}"

    def _values(self) -> tuple[Rules, tuple[int, ...], int, int]:
        return self.rules, self.cells, self.score, self.state


class Move:
    """What one move did.

    `paths` has each tile's cells as (from, to), and two tiles that end in one cell have merged.
    `spawned` is the new tile's cell. `recorded` is the spawn's sign, or "" if the generator chose
    it. If the player then corrected the board, `corrected` is true and `after` has their cells.
    """

    def __init__(
        self,
        direction: int,
        after: Position,
        paths: list[tuple[int, int]],
        points: int,
        spawned: "int | None",
        recorded: str = "",
        corrected: bool = False,
    ) -> None:
        self.direction = direction
        self.after = after
        self.paths = paths
        self.points = points
        self.spawned = spawned
        self.recorded = recorded
        self.corrected = corrected

    def merged(self) -> list[int]:
        """The cells where two tiles became one."""
        ends = [end for _, end in self.paths]
        return [end for end, following in zip(ends, ends[1:]) if end == following]


def spawn(rules: Rules, cells: tuple[int, ...], state: int) -> tuple[tuple[int, ...], int, int]:
    """Add a tile, with one draw. Returns the new cells, the new state and the cell filled."""
    state = rng.advance(state)
    empty = [cell for cell, tile in enumerate(cells) if not tile]
    cell = empty[rng.pick(state, len(empty))]
    tile = 4 if rng.spawns_four(state, len(empty), rules.four_threshold) else 2
    return cells[:cell] + (tile,) + cells[cell + 1 :], state, cell


def opening(rules: Rules, seed: "int | None", cells: "tuple[int, ...] | None" = None) -> Position:
    """The first position: the given cells, or else two spawns. Without a seed nothing spawns."""
    state = NO_SPAWNS if seed is None else rng.first_state(seed, rng.SPAWN_STREAM)
    if cells is None:
        cells = (0,) * rules.cell_count
        for _ in range(2):
            cells, state, _ = spawn(rules, cells, state)
    return Position(rules, cells, 0, state)


def move(
    position: Position,
    direction: int,
    recorded: str = "",
    correction: "tuple[int, ...] | None" = None,
) -> "Move | None":
    """Slide, then add the `recorded` spawn, or if there is none, one from the generator.

    A `correction` then takes the place of the cells. Returns None if the slide changes nothing, or
    leaves no room for the recorded spawn.
    """
    rules = position.rules
    cells, paths, points = rules.slide(position.cells, direction)
    if cells == position.cells:
        return None
    state, spawned = position.state, None
    if recorded == NO_TILE_YET:
        pass
    elif recorded:
        place = SPAWN_SIGNS.find(recorded)
        spawned = place >> 1
        if not 0 <= spawned < len(cells) or cells[spawned]:
            return None
        cells = cells[:spawned] + (4 if place & 1 else 2,) + cells[spawned + 1 :]
    elif state != NO_SPAWNS:
        cells, state, spawned = spawn(rules, cells, state)
    after = Position(rules, correction or cells, position.score + points, state)
    return Move(direction, after, paths, points, spawned, recorded, after.cells != cells)
