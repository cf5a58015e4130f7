"""Hunt for the 4x4 grid that makes the solver try the most positions.

    python benchmarks/hunt_widest_grid.py [SECONDS] [SEED]

Climbs by swapping, splitting and merging tiles, sometimes accepting a step down. A compiled count
ranks the candidates, and the solver itself measures the winner.
"""

import random
import sys
import time

from py2048 import solve
from py2048.game.rules import CLASSIC
from py2048.kernels.machine_code import MachineCodeRunner
from py2048.solver import kernel
from py2048.solver.compiled import CompiledWalker
from py2048.solver.packed import exponent_of, unpack
from py2048.solver.strategy import NEAREST
from shapes import rows_of

STEPS_A_CLIMB = 6000
TOLERANCE = 0.15  # how far down a step may go, at most
LARGEST_GOAL = 14
MOST_MOVES = 1 << 30


def count_positions(exponents, goal, walker):
    """How many positions a breadth-first search meets before `goal` appears or none are left."""
    walker.begin(bytes(exponents), CLASSIC, NEAREST, goal, MOST_MOVES, 0)
    while walker.advance(kernel.MAX_POSITIONS) is None:
        pass
    return walker.count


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


def height(tiles, walker):
    goal = exponent_of(sum(unpack(bytes(tiles))))
    return count_positions(tiles, goal, walker) if max(tiles) < goal <= LARGEST_GOAL else 0


def main(seconds=100, seed=1):
    dice, walker = random.Random(seed), CompiledWalker(MachineCodeRunner(kernel.KERNEL))
    record, widest, tried = 0, None, 0
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        tiles, level = widest if widest and dice.random() < 0.3 else dealt(dice), 0
        for _ in range(STEPS_A_CLIMB):
            candidate = nudged(tiles, dice)
            reached = height(candidate, walker)
            tried += 1
            if reached >= level * (1 - TOLERANCE * dice.random() ** 2):
                tiles, level = candidate, reached
            if reached > record:
                record, widest = reached, candidate
        grid = rows_of(unpack(bytes(widest)))
        print(f"{tried:,} grids tried; {solve(grid).positions:,} positions: {grid}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
