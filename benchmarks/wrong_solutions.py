"""Wrong solutions that are in no row of the product's table, for judging generated tests.

They share no code with the product. Each takes a grid, as a tuple of rows, and a limit on moves.
"""

from functools import cache, partial

WAYS = ("left", "right", "up", "down")


def tiles_of(line):
    return [tile for tile in line if tile]


def slide(line, merges=lambda tile, place: True):
    tiles, slid = tiles_of(line), []
    while tiles:
        slid.append(tiles.pop(0))
        if tiles and tiles[0] == slid[-1] and merges(slid[-1], len(slid) - 1):
            slid[-1] += tiles.pop(0)
    return slid


def two_passes(line):
    return slide(slide(line))


def far_end(line):
    return slide(line[::-1])[::-1]


def merge_into_the_far_cell(line):
    """Merges in place, scanning from the wall, into the second cell, so 2 2 4 becomes 8."""
    tiles = tiles_of(line)
    for place in range(len(tiles) - 1):
        if tiles[place] == tiles[place + 1]:
            tiles[place], tiles[place + 1] = 0, 2 * tiles[place]
    return tiles_of(tiles)


def scans_toward_the_wall(line):
    """Merges in place, scanning from the far end, into the nearer cell, so 4 2 2 becomes 8."""
    return merge_into_the_far_cell(line[::-1])[::-1]


def fixed_pairs(line):
    """Compares the first tile with the second, and the third with the fourth."""
    tiles = tiles_of(line)
    return slide(tiles[:2]) + slide(tiles[2:])


def skips_the_last_pair(line):
    tiles = tiles_of(line)
    return slide(tiles[:3]) + tiles[3:]


def skips_a_tile_after_a_merge(line):
    tiles, slid = tiles_of(line), []
    while tiles:
        slid.append(tiles.pop(0))
        if tiles and tiles[0] == slid[-1]:
            slid[-1] += tiles.pop(0)
            slid, tiles = slid + tiles[:1], tiles[1:]
    return slid


def across_one_gap_only(line):
    return tiles_of(line) if line[1:3] == (0, 0) else slide(line)


def touching_only(line):
    runs = " ".join(map(str, line)).replace(" 0", " |").split("|")
    return [tile for run in runs for tile in slide([int(word) for word in run.split()])]


def gap_stays(line):
    tiles = tiles_of(line)
    for place in range(len(tiles) - 1):
        if tiles[place] == tiles[place + 1]:
            tiles[place : place + 2] = [2 * tiles[place], 0]
    return tiles


def moves_only_if_it_merges(line):
    return slide(line) if len(slide(line)) < len(tiles_of(line)) else list(line)


def loses_the_third_of_three(line):
    tiles = tiles_of(line)
    for place in range(len(tiles) - 2):
        if len(set(tiles[place : place + 3])) == 1 and len(set(tiles)) > 1:
            return slide(tiles[: place + 2] + tiles[place + 3 :])
    return slide(line)


def reverses_the_line(line):
    return slide(line)[::-1]


@cache
def slid_line(rule, line):
    return (*rule(line), *[0] * len(line))[: len(line)]


def moved(grid, way, rule):
    lines = grid if way in ("left", "right") else zip(*grid, strict=True)
    step = 1 if way in ("left", "up") else -1
    slid = tuple(slid_line(rule, line[::step])[::step] for line in lines)
    return slid if way in ("left", "right") else tuple(zip(*slid, strict=True))


def largest(grid):
    return max(map(max, grid))


def filled(grid):
    return sum(map(len, map(tiles_of, grid)))


def search(grid, limit, rule=slide, ways=WAYS, key=None, top=largest, most=None, width=None):
    """Search breadth-first. With its defaults, this is the right solution."""
    key = key or (lambda position: position)
    level, seen, best = [grid], {key(grid)}, top(grid)
    total = sum(map(sum, grid))
    while level and limit and 2 * best <= total and (most is None or len(seen) < most):
        following = []
        for position in level:
            for way in WAYS:
                after = moved(position, way, rule if way in ways else slide)
                best = max(best, top(after))
                if key(after) not in seen:
                    seen.add(key(after))
                    following.append(after)
        level, limit = sorted(following, key=filled)[:width] if width else following, limit - 1
    return best


def depth_first(grid, limit, patience=None, shared=False):
    """Search depth-first with one visited set, whatever the depth at which a position was met.

    It gives up after `patience` moves in a row without a merge. If `shared`, it does not go back
    to a position before it tries the next direction.
    """
    seen, best, stack, current = {grid}, largest(grid), [(grid, 0, 0, way) for way in WAYS], grid
    total = sum(map(sum, grid))
    while stack and 2 * best <= total:
        position, depth, idle, way = stack.pop()
        after = current = moved(current if shared else position, way, slide)
        idle = idle + 1 if filled(after) == filled(position) else 0
        if after not in seen and depth < limit and (patience is None or idle <= patience):
            seen.add(after)
            best = max(best, largest(after))
            stack += [(after, depth + 1, idle, way) for way in WAYS]
    return best


def deep(moves):
    return lambda grid, limit: search(grid, min(limit, moves))


SOLUTIONS = {
    f"{rule.__name__}, {' and '.join(ways) if len(ways) < 4 else 'every way'}": partial(
        search, rule=rule, ways=ways
    )
    for rule in (
        two_passes,
        merge_into_the_far_cell,
        scans_toward_the_wall,
        fixed_pairs,
        skips_the_last_pair,
        skips_a_tile_after_a_merge,
        across_one_gap_only,
        moves_only_if_it_merges,
        loses_the_third_of_three,
        reverses_the_line,
    )
    for ways in (WAYS, ("down",))
}
SOLUTIONS |= {
    f"{rule.__name__}, {' and '.join(ways)}": partial(search, rule=rule, ways=ways)
    for rule in (far_end, touching_only, gap_stays)
    for ways in (("right",), ("up",), ("up", "down"))
}
SOLUTIONS |= {
    "never merges two 2s": partial(search, rule=partial(slide, merges=lambda tile, _: tile > 2)),
    "never makes 2048": partial(search, rule=partial(slide, merges=lambda tile, _: tile < 1024)),
    "merges at the wall only": partial(search, rule=partial(slide, merges=lambda _, at: not at)),
    "visited by its tiles alone": partial(search, key=lambda g: tuple(sorted(sum(g, ())))),
    "visited by three rows": partial(search, key=lambda grid: grid[:3]),
    "visited by sums of lines": partial(
        search, key=lambda g: (*map(sum, g), *map(sum, zip(*g, strict=True)))
    ),
    "misses the last row's tiles": partial(search, top=lambda grid: largest(grid[:3])),
    "takes max(max(rows))": partial(search, top=lambda grid: max(max(grid))),
    "stops at 1,000 positions": partial(search, most=1000),
    "keeps the 10 emptiest": partial(search, width=10),
    "keeps the 100 emptiest": partial(search, width=100),
    "stops after 3 moves with no merge": partial(depth_first, patience=3),
    "stops after 10 moves with no merge": partial(depth_first, patience=10),
    "does not restore the grid": partial(depth_first, shared=True),
    "depth-first, visited at any depth": depth_first,
    "looks 50 moves ahead": deep(50),
}
