import pytest

from coach_cases import random_grids
from py2048.habits.rules import BROKEN, DOES_NOT_APPLY, GRID_RULES, KEPT, merges_rule, room_after
from shapes import SIZES, SOME_RULES, slides

EMPTY = (0,) * 4


def findings(cells, size=4):
    return [rule(cells, size) for rule in GRID_RULES]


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


@pytest.mark.parametrize("rules", SOME_RULES, ids=str)
def test_room_is_the_most_empty_cells_after_one_more_slide(rules):
    for cells in random_grids(40, rules, exponents=4, empty=(0, 1, 2)):
        after = [cells, *rules.slides(cells).values()]
        assert room_after(cells, rules.columns) == max(each.count(0) for each in after)


def test_merges_are_judged_only_on_a_crowded_grid_and_among_moves_that_keep_the_row():
    def judged(cells):
        options = slides(cells)
        return [
            merges_rule(cells, options[way], list(options.values()), 4) for way in sorted(options)
        ]

    crowded = (128, 32, 16, 8, 2, 8, 4, 2, 16, 2, 8, 4, 0, 0, 4, 0)
    assert judged(crowded) == [BROKEN, KEPT, DOES_NOT_APPLY]  # These are left, right and down.
    assert set(judged(crowded[:6] + (0, 2) + EMPTY * 2)) == {DOES_NOT_APPLY}
