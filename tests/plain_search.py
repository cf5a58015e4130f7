"""The no-spawn search with nothing clever in it, to check the solver against."""

import json
import random
from pathlib import Path

CASES = Path(__file__).parent / "cases"
LEFT, RIGHT, UP, DOWN = DIRECTIONS = (1, 2, 4, 8)


def cases(name):
    return [json.loads(line) for line in (CASES / name).read_text("utf-8").splitlines()]


def as_rows(cells):
    size = round(len(cells) ** 0.5)
    return [list(cells[first : first + size]) for first in range(0, len(cells), size)]


def frozen(grid):
    return tuple(map(tuple, grid))


def largest(grid):
    return max(map(max, grid))


def slid(grid, direction):
    """The grid after a slide, and the points."""
    if direction in (UP, DOWN):
        columns, points = slid(zip(*grid, strict=True), LEFT if direction == UP else RIGHT)
        return tuple(zip(*columns, strict=True)), points
    step = 1 if direction == LEFT else -1
    rows, points = [], 0
    for row in grid:
        tiles, merged = [tile for tile in row[::step] if tile], []
        while tiles:
            merged.append(tiles.pop(0))
            if tiles and tiles[0] == merged[-1]:
                merged[-1] += tiles.pop(0)
                points += merged[-1]
        rows.append(tuple(merged + [0] * (len(row) - len(merged)))[::step])
    return tuple(rows), points


def replayed(grid, moves):
    for move in moves:
        after, _ = slid(grid, move)
        assert after != frozen(grid), "a move changed nothing"
        grid = after
    return grid


def distances(grid):
    """Every reachable position, with the fewest moves to it."""
    found = {frozen(grid): 0}
    queue = list(found)
    for position in queue:
        for direction in DIRECTIONS:
            after, _ = slid(position, direction)
            if after not in found:
                found[after] = found[position] + 1
                queue.append(after)
    return found


def best(found):
    """The largest tile among `distances`, and the fewest moves to it."""
    tile = max(map(largest, found))
    return tile, min(moves for position, moves in found.items() if largest(position) == tile)


def tight_grid(size, count, seed):
    """Tiles that add up to a power of two. On random tiles the bound is almost always reached."""
    dice, tiles = random.Random(seed), [1024]
    while len(tiles) < count:
        whole = min(dice.choices([tile for tile in tiles if tile > 2], k=4))
        tiles.remove(whole)
        tiles += [whole // 2] * 2
    return as_rows(dice.sample(tiles + [0] * (size * size - count), size * size))
