import pytest

from py2048 import GridError
from py2048.solver.notation import read


def square(size):
    return ("2 " * size + "\n") * size


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("21\n" + square(21), "21x21 grid. With a limit on moves, the largest is 20x20"),
        ("32\n" + square(32), "the largest is 20x20"),
        (square(21), "the largest is 20x20"),
        (square(15), "needs its size, 15, on the line above"),
        ("7 5\n" + "2 2 2 2 2\n" * 7, "2 to 6 rows and columns, not 7"),
        ("2 2 2 2 2\n" * 3 + "412", "use --size 3x5"),
    ],
)
def test_with_a_limit_on_moves_a_refusal_names_the_sizes_that_then_hold(text, cause):
    with pytest.raises(GridError, match=cause):
        read(text, any_size=True)
