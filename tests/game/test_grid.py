from py2048.game import rng
from py2048.game.grid import DIRECTIONS, DOWN, LEFT, RIGHT, UP
from py2048.game.line import slide_line
from shapes import SIZES, can_slide, slide_cells


def random_grids(count):
    state = rng.first_state(1, 0)
    for number in range(count):
        size, cells = SIZES[number % 4], []
        for _ in range(size * size):
            state = rng.advance(state)
            cells.append(1 << rng.pick(state, 2 + number % 30) + number % 2 & ~1)
        yield size, tuple(cells)


def turned(cells, size):
    """A quarter turn anticlockwise: the top row becomes the left column."""
    return tuple([cells[c * size + size - 1 - r] for r in range(size) for c in range(size)])


def test_every_direction_is_left_on_a_turned_grid():
    for size, start in random_grids(200):
        for turns, direction in enumerate((LEFT, UP, RIGHT, DOWN)):
            cells = start
            for _ in range(turns):
                cells = turned(cells, size)
            rows = [slide_line(cells[at : at + size]) for at in range(0, size * size, size)]
            cells = tuple([tile for row in rows for tile in row[0]])
            for _ in range(-turns % 4):
                cells = turned(cells, size)
            after, _, points = slide_cells(start, direction)
            assert (after, points) == (cells, sum([row[2] for row in rows]))


def test_the_pair_nearest_the_wall_merges():
    for row, direction, expected in (
        ((2, 2, 2, 2), RIGHT, (0, 0, 4, 4)),
        ((2, 2, 2, 0), LEFT, (4, 2, 0, 0)),
        ((0, 4, 4, 4), RIGHT, (0, 0, 4, 8)),
    ):
        assert slide_cells(row + (0,) * 12, direction)[0][:4] == expected


def test_can_slide_means_that_some_direction_changes_the_grid():
    verdicts = set()
    for _, cells in [(4, (0,) * 16)] + list(random_grids(400)):
        verdicts.add(can_slide(cells))
        assert can_slide(cells) == any(slide_cells(cells, d)[0] != cells for d in DIRECTIONS)
    assert verdicts == {True, False}
