import pytest

from pasting import assert_refused
from py2048 import GridError, read_grids


def boards(height, width, count, gap="\n"):
    return gap.join([("2 " * width + "\n") * height] * count)


@pytest.mark.parametrize("gap", ["\n", "-------\n", "# next\n"])
@pytest.mark.parametrize(("height", "width", "count"), [(2, 4, 2), (2, 4, 4), (3, 6, 2), (2, 6, 3)])
def test_boards_that_would_add_up_to_a_square_have_two_readings(height, width, count, gap):
    cause = f"{height}x{width} boards, or one grid with a gap"
    assert_refused(boards(height, width, count, gap), height + 2, cause)


@pytest.mark.parametrize("count", range(1, 7))
@pytest.mark.parametrize(
    ("height", "width"), [(3, 4), (3, 5), (4, 3), (5, 3), (6, 4), (2, 5), (4, 6)]
)
def test_other_shapes_are_told_to_state_their_size(height, width, count):
    with pytest.raises(GridError, match=f"use --size {height}x{width}"):
        read_grids(boards(height, width, count))
