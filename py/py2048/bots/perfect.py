"""Play for the highest expected score, on a board of up to nine cells. No bot can do better.

The board is solved before the first game, and each move is then looked up.
"""

from collections.abc import Callable

from py2048.engine import legal_moves, rank_at, score, slide
from py2048.game.rules import Rules
from py2048.perfect_play.kernel import LOW_32, POINT, SCRAMBLE, UNKNOWN, place_of
from py2048.perfect_play.layout import key_shifts
from py2048.perfect_play.library import score_layers


def policy(board: int) -> int:
    raise ValueError("the bot perfect needs a size of up to nine cells, such as 3x3")


def policy_for(rules: Rules) -> Callable[[int], int]:
    keys, values, firsts, counts = score_layers(rules)
    # The engine's rows are four cells apart, however many are in play.
    cells = [4 * row + column for row in range(rules.rows) for column in range(rules.columns)]
    shifts = bytes(shift for image in key_shifts(rules) for shift in image)

    def points_to_come(slid: int) -> int:
        layer = sum(1 << rank_at(slid, cell) >> 1 for cell in cells)
        least = LOW_32
        for image in range(8):
            mirrored = 0
            for at, cell in enumerate(cells):
                mirrored |= rank_at(slid, cell) << shifts[image * len(cells) + at] & LOW_32
            least = min(least, mirrored)
        place = UNKNOWN
        if layer < len(firsts):
            place = place_of(least * SCRAMBLE & LOW_32, keys, firsts[layer], counts[layer])
        if place == UNKNOWN:
            raise ValueError("the bot perfect knows only boards that a game can reach")
        return values[place]

    def best_move(board: int) -> int:
        best, most = 0, -1
        for direction in legal_moves(board):
            slid = slide(board, direction)
            points = score(slid) * POINT + points_to_come(slid)
            if points > most:
                best, most = int(direction), points
        return best

    return best_move
