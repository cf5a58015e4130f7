import pytest

from coach_cases import random_grids
from py2048.habits.rules import BROKEN, DOES_NOT_APPLY, HABITS, KEPT
from shapes import SIZES

EMPTY = (0,) * 4


def findings(cells, size=4):
    return [habit.rule(cells, size) for habit in HABITS]


def turned(cells, size):
    return tuple(cells[(size - 1 - at % size) * size + at // size] for at in range(size * size))


@pytest.mark.parametrize(
    ("top", "expected"),
    [
        ((128, 32, 8, 2), [KEPT, KEPT, KEPT]),
        ((128, 32, 0, 8), [KEPT, BROKEN, KEPT]),
        ((128, 8, 32, 2), [KEPT, KEPT, BROKEN]),
        ((128, 32, 2, 4), [KEPT, KEPT, KEPT]),
        ((128, 2, 0, 16), [KEPT, BROKEN, BROKEN]),
        ((2, 128, 32, 8), [BROKEN, DOES_NOT_APPLY, DOES_NOT_APPLY]),
        ((64, 2, 64, 8), [KEPT, KEPT, BROKEN]),
    ],
)
def test_each_habit_in_every_corner(top, expected):
    cells = top + EMPTY * 3
    for _ in range(4):
        cells = turned(cells, 4)
        assert findings(cells) == expected


@pytest.mark.parametrize("size", SIZES)
def test_the_corner_is_held_exactly_when_a_largest_tile_is_in_one(size):
    for cells in random_grids(100, size, exponents=7):
        corners = [cells[at] for at in (0, size - 1, -size, -1)]
        assert (findings(cells, size)[0] == KEPT) == (max(cells) in corners)
