"""`play`."""

from py2048 import bots
from py2048.engine.convert import Start, start_board
from py2048.engine.playing import PlayedGame, checked_seed, moves_of
from py2048.engine.playout import final_score


def play(policy: bots.BotLike, seed: int | None = None, *, start: Start = None) -> PlayedGame:
    """Play one game to its end, with a policy, a built-in bot's name or a bot file.

    With no seed, one is chosen; the result has it. `start` is a grid or a board to begin from.
    """
    seed, first = checked_seed(seed), start_board(start)
    moves = list(moves_of(bots.find(policy), seed, first))
    board, directions = moves[-1][0] if moves else first, tuple(each for _, each in moves)
    score = final_score(first, board, len(moves))
    return PlayedGame(seed, board, score, len(moves), directions, first or None)
