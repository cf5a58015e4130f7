"""Whether the coach's chances and marks are right, position by position.

    python benchmarks/chances.py [positions | mistakes]    in about 30 minutes of one core

The fit has seen none of these positions. `coach.py strength` checks the chances of distant goals.
"""

import argparse
import json
import random
from pathlib import Path
from statistics import fmean

from report import check, finish, note

# isort: split
from py2048 import Direction, hint
from py2048.bots import coach
from py2048.coaching.advice.goals import MISTAKE, next_goal
from py2048.coaching.advice.searches import CoachSearch, cells_of_board
from py2048.coaching.calibrating import trials
from py2048.coaching.kernels import judging
from py2048.coaching.runners import compiled
from py2048.engine import max_tile, to_hex

CASES = Path(__file__).parents[1] / "tests" / "cases" / "chances.jsonl"
GOALS = (2048, 4096, 8192, 16384, 32768)
TIDY, SPOILED, DANGERS = 4, 4, 20  # The first two are for each goal.
PLAYOUTS, MISTAKES = 150, 12
COACH = trials.Trials(coach.BUDGET)


def made(board, goal, first_move=0):
    """The share of playouts that make the goal, with the coach playing on after any first move."""

    def play_out(dice, _):
        start = trials.moved(board, first_move, dice) if first_move else board
        return max_tile(COACH.play_on(start, dice, 10**6, goal)) >= goal

    return fmean(trials.each(play_out, f"check {board} {first_move}", range(PLAYOUTS)))


def search(board):
    return CoachSearch(compiled(judging.KERNEL), cells_of_board(board))


def sample(dice):
    """Yield kinds and boards. A spoiled board that shows no chance is followed by another."""
    for goal in GOALS:
        yield from (("tidy", COACH.near_goal(goal, False, dice)) for _ in range(TIDY))
        wanted = SPOILED
        while wanted:
            yield "spoiled", (board := COACH.near_goal(goal, True, dice))
            wanted -= not search(board).is_unsure
    # These are from the weak bots, and from careless players who had made 1024 or 2048.
    totals = [(0, 0, 1200, 2500)[number % 4] for number in range(DANGERS)]
    yield from (("in danger", COACH.danger(total, dice)) for total in totals)


def positions():
    errors = {}
    for kind, board in sample(random.Random("check positions")):
        goal = next_goal(max_tile(board))
        found = search(board)
        if found.is_unsure:
            note(f"{kind}, {to_hex(board)}, for {goal}", "no chance is shown")
            continue
        chance, share = max(found.chances(goal).values()), made(board, goal)
        note(f"{kind}, {to_hex(board)}, for {goal}", f"said {chance:.1%}, made {share:.1%}")
        errors.setdefault(kind, []).append(100 * abs(chance - share))
    for kind, found in errors.items():
        note(
            f"{len(found)} {kind}", f"{fmean(found):.1f} points off, and {max(found):.1f} at worst"
        )
    every = [error for found in errors.values() for error in found]
    check(f"Points off in {len(every)} positions, on average", fmean(every), at_most=4)
    check("At worst", max(every), at_most=15)
    forced = json.loads(CASES.read_text().splitlines()[0])
    check("Percent said of a forced win", 100 * hint(forced["grid"]).chance, at_least=99)


def mistakes():
    """Play out both the coach's move and one that it marks as a mistake or a blunder."""
    dice, gaps = random.Random("check mistakes"), []
    while len(gaps) < MISTAKES:
        is_late = len(gaps) % 2
        board = COACH.near_goal(16384, True, dice) if is_late else COACH.danger(0, dice)
        direction, goal = trials.any_move(board, dice), next_goal(max_tile(board))
        found = search(board)
        if found.moves[direction].mark >= MISTAKE and not found.is_unsure:
            chances = found.chances(goal)
            said_cost = 100 * (max(chances.values()) - chances[direction])
            cost = 100 * (made(board, goal) - made(board, goal, direction))
            note(
                f"{to_hex(board)}, {Direction(direction).name}",
                f"{said_cost:.0f} said, {cost:.0f} found",
            )
            gaps.append((said_cost, cost))
    note(
        "Points that they cost",
        "{:.1f} said, {:.1f} found".format(*map(fmean, zip(*gaps, strict=True))),
    )
    check(
        "Percent of them that cost something",
        100 * fmean(cost > 0 for _, cost in gaps),
        at_least=90,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="The coach's chances against playouts.")
    parser.add_argument("part", nargs="?", choices=("positions", "mistakes"))
    part = parser.parse_args().part
    if part in (None, "positions"):
        positions()
    if part in (None, "mistakes"):
        mistakes()
    finish()
