"""Simulated beginners. Each chooses among `options`, which has a grid for each direction."""

import random

from py2048.game.grid import DOWN, LEFT, LETTERS, RIGHT, UP
from py2048.game.position import move, opening
from py2048.game.transcript import Transcript

PREFERRED = (LEFT, UP, RIGHT, DOWN)


def first_possible(options, dice):
    return next(direction for direction in PREFERRED if direction in options)


def taking_merges(options, dice):
    possible = [direction for direction in PREFERRED if direction in options]
    return max(possible, key=lambda direction: options[direction].count(0))


def mostly_in_a_corner(options, dice):
    toward = [direction for direction in (LEFT, UP) if direction in options]
    if dice.random() < 0.1:
        return at_random(options, dice)
    return dice.choice(toward) if toward else first_possible(options, dice)


def at_random(options, dice):
    return dice.choice(sorted(options))


BEGINNERS = (first_possible, taking_merges, mostly_in_a_corner, at_random)


def lost_game(beginner, rules, seed, advice=lambda rules, cells, options: options):
    """A game's transcript and score. `advice` gives the directions that the beginner may take."""
    position, letters, dice = opening(rules, seed), [], random.Random(seed)
    while options := rules.slides(position.cells):
        allowed = advice(rules, position.cells, options) or options
        direction = beginner({each: options[each] for each in allowed}, dice)
        position = move(position, direction).after
        letters.append(LETTERS[direction])
    return Transcript(rules, seed, None, "".join(letters)), position.score
