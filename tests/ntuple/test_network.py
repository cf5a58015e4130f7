from coach_cases import board_of, random_grids
from py2048.ntuple.network import CORE, SHAPE_SIZE, WHOLE, evaluate

# Each shape's cells in reading order, from the top digit of its index to the lowest.
CELLS = (
    (11, 12, 13, 14, 15),
    (7, 8, 9, 10, 11),
    (1, 2, 3, 6, 7),
    (0, 1, 2, 5, 6),
    (4, 5, 6, 9, 10),
)


class Weights:
    """A different weight for every index."""

    def __getitem__(self, index):
        return index**3


def views(cells):
    rows = [cells[start : start + 4] for start in range(0, 16, 4)]
    for _ in range(4):
        rows = list(zip(*rows[::-1], strict=True))
        yield [tile for row in rows for tile in row]
        yield [tile for row in rows for tile in row[::-1]]


def slow_evaluate(cells, skipped):
    total = 0
    for view in views(cells):
        for number, shape in enumerate(CELLS):
            digits = "".join(f"{max(view[cell].bit_length() - 1, 0):x}" for cell in shape[skipped:])
            total += Weights()[number * SHAPE_SIZE + int(digits, 16)]
    return total


def test_it_sums_each_shape_in_each_symmetry():
    for cells in random_grids(50, exponents=15):
        assert evaluate(board_of(cells), Weights(), WHOLE) == slow_evaluate(cells, 0)
        assert evaluate(board_of(cells), Weights(), CORE) == slow_evaluate(cells, 1)
