"""Why a move is good or bad, by the rules alone.

A reason is a fact about the position, worded to follow the move's name. One against a move is given
only if the best move does better on the same count.
"""

from py2048.game.grid import DOWN, LEFT, RIGHT, UP
from py2048.game.rules import BILLION, Rules
from py2048.habits.reasons import tiles_made
from py2048.habits.rules import corners

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    Cells = tuple[int, ...]
    Spawn = tuple[int, int]  # A spawn is a cell and a tile.

LARGE_TILE = 64  # No reason mentions a smaller tile.
LEAST_RISK = 0.01  # No reason mentions a smaller difference in risk.
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Reason:
    """A reason's words. If they hold only after some spawns, `spawns` lists those."""

    def __init__(self, text: str, spawns: "Sequence[Spawn]" = ()) -> None:
        self.text = text
        self.spawns = spawns


def spawns_on(rules: Rules, slid: "Cells") -> "list[Spawn]":
    tiles = [tile for tile in (2, 4) if _billionths(rules, tile)]
    return [(cell, tile) for cell in range(len(slid)) if not slid[cell] for tile in tiles]


def _billionths(rules: Rules, tile: int) -> int:
    """How many spawns in a billion are this tile."""
    return rules.fours_in_billion if tile == 4 else BILLION - rules.fours_in_billion


def with_spawn(slid: "Cells", spawn: "Spawn") -> "Cells":
    return slid[: spawn[0]] + (spawn[1],) + slid[spawn[0] + 1 :]


def reasons_for(
    rules: Rules, cells: "Cells", best: int, risks: dict[int, float]
) -> "dict[int, Reason]":
    """A reason for the best move and one against each other, where one holds.

    `risks` has each move's risk of losing within four moves, if that is known.
    """
    slid = rules.slides(cells)
    found = {}
    for direction, after in slid.items():
        if rules.wins(cells, after):
            reason: Reason | None = Reason(f"makes {rules.winning_tile} and wins")
        elif direction == best:
            reason = _merit(rules, cells, slid, best)
        else:
            in_four = risks.get(direction, 0.0), risks.get(best, 0.0)
            reason = _danger(rules, after, slid[best], *in_four) or _disorder(
                rules, cells, after, slid[best]
            )
        if reason is not None:
            found[direction] = reason
    return found


def _merit(rules: Rules, cells: "Cells", slid: "dict[int, Cells]", best: int) -> "Reason | None":
    """Say what the best move does that some other move does not."""
    if len(slid) == 1:
        return Reason("is the only move")
    made = _largest_made(rules, cells, best)
    if made >= LARGE_TILE and any(_largest_made(rules, cells, other) < made for other in slid):
        return Reason(f"makes {'another' if made in cells else 'the'} {made}")
    if _corner(rules, cells) is None and _corner(rules, slid[best]) is not None:
        return Reason(f"puts the {max(slid[best])} in a corner")
    return None


def _danger(
    rules: Rules, slid: "Cells", best: "Cells", in_four: float, best_in_four: float
) -> "Reason | None":
    """Name a loss that a slide risks more than the best move does.

    The soonest such loss is named, unless a later one is twice as likely.
    """
    fatal = _fatal(rules, slid)
    pairs = (
        (_share(rules, slid, fatal), _share(rules, best, _fatal(rules, best))),
        (_risk_in_two(rules, slid), _risk_in_two(rules, best)),
        (in_four, best_in_four),
    )
    at_once, in_two, in_four = [own if own >= other + LEAST_RISK else 0 for own, other in pairs]
    least = max(at_once, in_two, in_four) / 2
    if not least:
        return None
    if at_once >= least:
        return Reason("loses at once" + _how_often(rules, slid, fatal, " to"), fatal)
    if in_two >= least:
        risky = _spawns_that(rules, slid, lambda cells: _least_risk(rules, cells) > 0)
        return Reason(f"{_odds(in_two)} within two moves", risky)
    return Reason(f"{_odds(in_four)} within four moves")


def _odds(risk: float) -> str:
    if risk > 1 - 1e-9:
        return "is sure to lose"
    return f"loses {min(int(100 * risk + 0.5 + 1e-9), 99)}% of the time"


def _disorder(rules: Rules, cells: "Cells", slid: "Cells", best: "Cells") -> "Reason | None":
    """Say how a slide endangers the largest tile's corner, if the best move is safer."""
    corner = _corner(rules, cells)
    if corner is None or best[corner] < cells[corner]:
        return None
    pull = f"the {cells[corner]} out of its corner"
    if slid[corner] < cells[corner]:
        return Reason(f"pulls {pull}")
    forcing = _forcing(rules, slid, corner)
    if _share(rules, slid, forcing) > _share(rules, best, _forcing(rules, best, corner)):
        often = _how_often(rules, slid, forcing, ", after")
        return Reason(f"leaves only moves that pull {pull}{often}", forcing)
    return None


def _largest_made(rules: Rules, cells: "Cells", direction: int) -> int:
    return max([0] + list(tiles_made(rules, cells, direction).values()))


def _corner(rules: Rules, cells: "Cells") -> "int | None":
    """The corner that holds the largest tile, if that is large and has no equal."""
    largest = max(cells)
    cell = cells.index(largest)
    in_corner = cell in corners(len(cells), rules.columns)
    return cell if in_corner and largest >= LARGE_TILE and cells.count(largest) == 1 else None


def _spawns_that(rules: Rules, slid: "Cells", test: "Callable[[Cells], bool]") -> "list[Spawn]":
    return [spawn for spawn in spawns_on(rules, slid) if test(with_spawn(slid, spawn))]


def _fatal(rules: Rules, slid: "Cells") -> "list[Spawn]":
    return (
        _spawns_that(rules, slid, lambda cells: not rules.can_slide(cells))
        if slid.count(0) == 1
        else []
    )


def _least_risk(rules: Rules, cells: "Cells") -> float:
    """The chance that the game is over after the safest move, or 1 if it is over now."""
    return min(
        [1.0] + [_share(rules, slid, _fatal(rules, slid)) for slid in rules.slides(cells).values()]
    )


def _risk_in_two(rules: Rules, slid: "Cells") -> float:
    """The chance of losing to this spawn or the next, with the safest move between them."""
    if slid.count(0) > 2:
        return 0.0
    spawns = spawns_on(rules, slid)
    return sum(
        [
            _share(rules, slid, [each]) * _least_risk(rules, with_spawn(slid, each))
            for each in spawns
        ]
    )


def _forcing(rules: Rules, slid: "Cells", corner: int) -> "list[Spawn]":
    """The spawns after which there are moves, and each takes the corner's tile away."""
    columns = rules.columns
    toward = (RIGHT if corner % columns else LEFT, DOWN if corner >= columns else UP)
    for direction in toward:
        moving = [start for start, end in rules.slide(slid, direction)[1] if start != end]
        if (
            len({at // columns if direction in (LEFT, RIGHT) else at % columns for at in moving})
            > 1
        ):
            return []  # Two lines can slide toward the corner, and a spawn blocks only one.

    def forces(cells: "Cells") -> bool:
        if any(rules.slide(cells, direction)[0] != cells for direction in toward):
            return False
        after = rules.slides(cells).values()
        return bool(after) and all(each[corner] < cells[corner] for each in after)

    return _spawns_that(rules, slid, forces)


def _share(rules: Rules, slid: "Cells", spawns: "Sequence[Spawn]") -> float:
    return sum([_billionths(rules, tile) for _, tile in spawns]) / (BILLION * slid.count(0))


def _how_often(rules: Rules, slid: "Cells", spawns: "Sequence[Spawn]", before: str) -> str:
    """How often these spawns come, in words such as " to one spawn in five"."""
    some, every = sum([_billionths(rules, tile) for _, tile in spawns]), BILLION * slid.count(0)
    if some == every:
        return ", whatever spawns"
    common, rest = every, some  # This is Euclid's algorithm, since MicroPython has no gcd.
    while rest:
        common, rest = rest, common % rest
    some, every = some // common, every // common
    words = [_NUMBERS[number] if every < len(_NUMBERS) else str(number) for number in (some, every)]
    noun = "spawn" if some == 1 else "spawns"
    return f"{before} {words[0]} {noun} in {words[1]}"
