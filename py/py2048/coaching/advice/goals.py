"""The tiles that chances are given for, and the marks that moves are given."""

from py2048.game.rules import CLASSIC

WINNING_TILE = CLASSIC.winning_tile  # The coach knows only those rules.
LAST_GOAL = 32768  # The coach's board cannot make a larger tile.
ALL_BUT_CERTAIN = 0.98

BEST, FINE, INACCURATE, MISTAKE, BLUNDER = range(5)
MARKS = ("best", "fine", "inaccurate", "mistake", "blunder")
# A move with each of these marks gives up at least this much.
INACCURATE_LOSS, MISTAKE_LOSS, BLUNDER_LOSS = 0.02, 0.05, 0.15


def next_goal(largest_tile: int) -> int:
    """The winning tile, and after that the next one."""
    return max(WINNING_TILE, 2 * largest_tile)


def mark_of(loss: float, is_best: bool) -> int:
    if loss >= BLUNDER_LOSS:
        return BLUNDER
    if loss >= MISTAKE_LOSS:
        return MISTAKE
    if loss >= INACCURATE_LOSS:
        return INACCURATE
    return BEST if is_best else FINE
