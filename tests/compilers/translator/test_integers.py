"""Integers mean what they mean in Python: boards and masked hashes compile, and the rest stop."""

import textwrap

import pytest

from compiled_functions import Running
from py2048.compilers.calling import Unsigned
from py2048.compilers.translator import Unsupported, translate
from subset_programs import PRELUDE, load

BOARDS = [0, 1, 0x0123456789ABCDEF, 2**63, 0xF000000000000001, 2**64 - 1]


def build(body):
    """`f(board)` with this body, as Python and compiled."""
    names = load(f"def f(board):\n{textwrap.indent(textwrap.dedent(body), '  ')}\n{PRELUDE}")
    running = Running(translate({"f": (names["f"], Unsigned)}))
    return names, lambda board: running.call("f", board)


@pytest.mark.parametrize(
    "body",
    [
        "return board, board >> 60, board % 7, board // 10, board > 5, board < -1, float(board)",
        "return max(board, -3), min(board, 9), board.bit_length(), board & board - 1",
        "return board * 0x9E3779B97F4A7C15 >> 52 & 0xFFF, (board * 31 + 7) % 2**64",
        "return sorted([board, 2**63, 5])[1], {2**64 - 1: 3}.get(board, 4)",
        "return [board >> 4 * at & 15 for at in range(16)][board % 16] - 9",
        "return sum((1 << (board >> shift & 15)) - 900 for shift in list(range(0, 64, 4)))",
        "return (board & 0xFFFF) ** 3 - (board >> 61 << 1), ~board & 255, -board & 2**64 - 1",
        """
        count = 0
        while board:
            board >>= 4
            count += 1
        return count - 20""",
        """
        mixed = 0xCBF29CE484222325
        for at in range(8):
            mixed = (mixed ^ board >> 8 * at & 255) * 0x100000001B3
        return mixed & 0xFFFFFFFFFFFFFFFF""",
        """
        one = other = third = 0
        for rank in [board >> 4 * at & 15 for at in range(15, -1, -1)]:
            one, other, third = one << 4 | rank, other * 16 + rank, (third << 4) + rank
        return one, other == board, third""",
        """
        for cell in list(range(16)):
            board = board & ~(15 << 4 * cell) | (cell ^ 5) << 4 * cell
        return board""",
    ],
)
def test_boards_and_masked_hashes_stay_compiled(body):
    names, compiled = build(body)
    assert [compiled(board) for board in BOARDS] == [names["f"](board) for board in BOARDS]


@pytest.mark.parametrize(
    "line",
    [
        "return board + 2",
        "return board << 1 > 0",
        "return board * 31 % 1000",
        "return board * 31 >> 52 & 0x1FFF",
        "return (board >> 1) * (board >> 2)",
        "return -board",
        "return (board & 255) ** 9",
        "return sum([board >> 1, board >> 1, -1])",
        "return 1 << (board & 255)",
    ],
)
def test_a_result_that_does_not_fit_stops_at_its_line(line):
    names, compiled = build(f"pass\n{line}")
    assert compiled(0) == names["f"](0)
    with pytest.raises(Unsupported, match="may not fit in 64 bits") as caught:
        compiled(2**64 - 1)
    assert caught.value.line_in(names["__file__"]) == 3


def test_a_huge_score_beside_a_negative_one_is_refused_with_advice():
    with pytest.raises(Unsupported, match=r"line 2: .* a float for a huge score"):
        build("return (10**19 if board else -1) > 5")


def test_a_board_does_not_fit_a_signed_array():
    _, compiled = build("LONGS[0] = board")
    with pytest.raises(OverflowError):
        compiled(2**63)


def test_numpys_integers_stop_where_they_would_wrap():
    names = load("import numpy\nW = numpy.array([1, 255])\ndef f(n): return W[n] << 56")
    running = Running(translate({"f": (names["f"], int)}))
    assert running.call("f", 0) == 2**56
    with pytest.raises(Unsupported, match="64 bits"):
        running.call("f", 1)


@pytest.mark.parametrize(
    "sum_", ["(W[n] > 0) + (W[0] > 0)", "(W[n] * 2 > 0) + (n > 0)", "~(W[n] > 0)"]
)
def test_numpys_comparisons_are_not_added_up_as_integers(sum_):
    names = load(f"import numpy\nW = numpy.array([0.5, 2.0])\ndef f(n): return {sum_}")
    with pytest.raises(Unsupported, match="put `int"):
        translate({"f": (names["f"], int)})
