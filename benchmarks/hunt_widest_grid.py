"""Hunt for the 4x4 grid that makes the solver try the most positions.

    python benchmarks/hunt_widest_grid.py [SECONDS] [SEED]

Climbs by swapping, splitting and merging tiles, sometimes accepting a step down. A compiled count
ranks the candidates, and the solver itself measures the winner.
"""

import random
import sys
import time

import numpy as np
from numba import njit

from py2048 import solve
from py2048.game.rules import CLASSIC
from py2048.solver.packed import exponent_of, slide_all, unpack
from shapes import rows_of

STEPS_A_CLIMB = 6000
TOLERANCE = 0.15  # how far down a step may go, at most
LARGEST_GOAL = 14  # exponents are held in four bits


def slid_rows():
    """Each 16-bit row slid toward its low end, and toward its high end."""
    rows = [bytes(row >> shift & 15 for shift in (0, 4, 8, 12)) for row in range(1 << 16)]
    slid = slide_all([row * 4 for row in rows], CLASSIC)[: 2 << 16]
    packed = [sum(min(grid[cell], 15) << 4 * cell for cell in range(4)) for grid in slid]
    return np.array(packed).reshape(2, -1)


@njit
def transposed(board):
    result = 0
    for cell in range(16):
        result |= (board >> 4 * cell & 15) << 4 * (cell % 4 * 4 + cell // 4)
    return result


@njit
def slid(board, table):
    result = 0
    for shift in range(0, 64, 16):
        result |= table[board >> shift & 0xFFFF] << shift
    return result


@njit
def count_positions(exponents, goal, tables):
    """How many positions a breadth-first search meets before `goal` appears or none are left."""
    start = 0
    for cell in range(16):
        start |= exponents[cell] << 4 * cell
    queue, seen = [start], {start}
    for board in queue:
        turned = transposed(board)
        for table in tables:
            for after in (slid(board, table), transposed(slid(turned, table))):
                if after not in seen:
                    seen.add(after)
                    queue.append(after)
                    for shift in range(0, 64, 4):
                        if after >> shift & 15 == goal:
                            return len(seen)
    return len(seen)


def dealt(dice):
    """16 tiles that add up to a power of two, so that every one of them must merge."""
    tiles = [dice.randint(7, LARGEST_GOAL)]
    while len(tiles) < 16:
        whole = min(dice.choices([tile for tile in tiles if tile > 1], k=3))
        tiles.remove(whole)
        tiles += [whole - 1] * 2
    return dice.sample(tiles, 16)


def nudged(tiles, dice):
    tiles = list(tiles)
    first, second = dice.sample(range(16), 2)
    twins = [
        cell for cell in range(16) if cell not in (first, second) and tiles[cell] == tiles[first]
    ]
    kind = dice.random()
    if kind < 0.25 and twins and tiles[first] and tiles[second] > 1:  # one merge and one split
        tiles[first] += 1
        tiles[second] = tiles[dice.choice(twins)] = tiles[second] - 1
    elif kind < 0.35:
        tiles[first] = dice.choice([0, 1, tiles[first] + 1, tiles[second]])
    else:
        tiles[first], tiles[second] = tiles[second], tiles[first]
    return tiles


def height(tiles, tables):
    goal = exponent_of(sum(unpack(bytes(tiles))))
    return (
        count_positions(np.array(tiles), goal, tables) if max(tiles) < goal <= LARGEST_GOAL else 0
    )


def main(seconds=100, seed=1):
    dice, tables = random.Random(seed), slid_rows()
    record, widest, tried = 0, None, 0
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        tiles, level = widest if widest and dice.random() < 0.3 else dealt(dice), 0
        for _ in range(STEPS_A_CLIMB):
            candidate = nudged(tiles, dice)
            reached = height(candidate, tables)
            tried += 1
            if reached >= level * (1 - TOLERANCE * dice.random() ** 2):
                tiles, level = candidate, reached
            if reached > record:
                record, widest = reached, candidate
        grid = rows_of(unpack(bytes(widest)))
        print(f"{tried:,} grids tried; {solve(grid).positions:,} positions: {grid}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
