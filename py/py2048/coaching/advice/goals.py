"""The tiles that chances are given for, and the marks that moves are given."""

from py2048.game.rules import CLASSIC

WINNING_TILE = CLASSIC.winning_tile  # The coach knows only those rules.
LAST_GOAL = 32768  # The coach's board cannot make a larger tile.
ALL_BUT_CERTAIN = 0.98

BEST, FINE, INACCURATE, MISTAKE, BLUNDER = range(5)
MARKS = ("best", "fine", "inaccurate", "mistake", "blunder")


def next_goal(largest_tile: int) -> int:
    """The winning tile, and after that the next one."""
    return max(WINNING_TILE, 2 * largest_tile)
