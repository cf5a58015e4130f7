"""Each row of the table of bugs as a plain program, to check the fast imitations against.

The wrong slides are the product's, and tests/solver/practice/test_wrong_slides.py holds those to
examples. The search and everything else here share nothing with it.
"""

from functools import cache

from plain_search import DIRECTIONS, DOWN, LEFT, RIGHT, UP, as_rows, frozen, largest, slid
from py2048.solver.practice.bugs import BUGS

NO_LIMIT = 10**6
SOLUTIONS = {bug.name: {"bug": bug} for bug in BUGS if bug.slide} | {
    "tries only moves that merge": {"tries": lambda way, last, points: points > 0},
    "tries only first moves that merge": {
        "tries": lambda way, last, points: points > 0 or last is not None
    },
    "follows each move only with one across it": {
        "tries": lambda way, last, _: (
            not ({way, last} <= {LEFT, RIGHT} or {way, last} <= {UP, DOWN})
        )
    },
    "never repeats a direction": {"tries": lambda way, last, points: way != last},
    "never reverses a move": {
        "tries": lambda way, last, _: {way, last} not in ({LEFT, RIGHT}, {UP, DOWN})
    },
    "limits the depth of its search": {"depth": lambda limit: min(limit - 1, 40)},
    "makes one move too many": {"depth": lambda limit: limit + 1},
    "searches too deep": {"depth": lambda limit: limit + 2},
    "does not restore the board after a move": {"backup": None},
    "shares one backup board between all depths": {"backup": "shared"},
    "ignores the starting position": {"counts": "moved"},
    "counts only merged tiles, and ignores those of the starting position": {"counts": "merged"},
    "prints the largest power of two within the tile sum": {"counts": "bound"},
    "keeps its best tile from one grid to the next": {"counts": "record"},
}


@cache
def wrong_line(slide, line):
    exponents = slide([tile.bit_length() - 1 if tile else 0 for tile in line])
    return tuple(
        [1 << each if each else 0 for each in exponents] + [0] * (len(line) - len(exponents))
    )


def wrongly_slid(grid, way, slide):
    step = 1 if way in (LEFT, UP) else -1
    lines = grid if way in (LEFT, RIGHT) else zip(*grid, strict=True)
    after = [wrong_line(slide, line[::step])[::step] for line in lines]
    return frozen(after if way in (LEFT, RIGHT) else zip(*after, strict=True))


def answer(grid, limit, bug=None, tries=None, depth=lambda limit: limit, counts="largest"):
    bound = 1 << sum(map(sum, grid)).bit_length() - 1
    best = {"bound": bound, "moved": 0, "merged": 0}.get(counts, largest(grid))
    level = {(grid, None)}
    seen = set(level)
    for _ in range(depth(limit)):
        if not level or (best == bound and not (bug and bug.adds_tiles)):
            break
        following = set()
        for before, last in level:
            for way in DIRECTIONS:
                after, points = slid(before, way)
                if bug and way in bug.directions:
                    after = wrongly_slid(before, way, bug.slide)
                if after != before and (tries is None or tries(way, last, points)):
                    old, new = sum(before, ()), sum(after, ())
                    made = [t for t in new if counts != "merged" or new.count(t) > old.count(t)]
                    best = max([best, *made])
                    following.add((after, way if tries else None))
        level = following - seen
        seen |= level
    return best


def on_one_board(grid, limit, backup):
    """Search depth-first as a C program does, with a global board and at most one backup."""
    state = {"board": grid, "best": 0}

    def visit(depth):
        state["best"] = max(state["best"], largest(state["board"]))
        if depth < limit:
            state["shared"] = state["board"]
            for way in DIRECTIONS:
                state["board"] = slid(state["board"], way)[0]
                visit(depth + 1)
                state["board"] = state[backup or "board"]

    visit(0)
    return state["best"]


def answers_of(name, grids, max_moves):
    """Yield what the solution of this name prints for each grid. None names the right one."""
    options, record = SOLUTIONS[name] if name else {}, 0
    for cells in grids:
        tile = (on_one_board if "backup" in options else answer)(
            frozen(as_rows(cells)), NO_LIMIT if max_moves is None else max_moves, **options
        )
        record = max(record, tile)
        yield record if options.get("counts") == "record" else tile
