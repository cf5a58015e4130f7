from itertools import product

from py2048.engine.tables import SLID, TILES, WORTH
from py2048.game.line import slide_line


def tiles(row):
    return [TILES[row >> shift & 15] for shift in (12, 8, 4, 0)]


def test_every_row_follows_the_line_rule():
    for row, line in enumerate(product(TILES, repeat=4)):
        left, _, points = slide_line(line, unmergeable=32768)
        assert tiles(SLID[row]) == left
        assert tiles(SLID[65536 + row]) == slide_line(line[::-1], unmergeable=32768)[0][::-1]
        assert WORTH[SLID[row]] - WORTH[row] == points
