"""Every back end gives the same answers through the one interface."""

from array import array
from typing import NamedTuple

import pytest

from light_worker import borrowed
from py2048.kernels.interpreted import InterpretedRunner
from py2048.kernels.machine_code import MachineCodeRunner
from py2048.kernels.record import Kernel, zeros

SQUARES = array("q", [n * n for n in range(8)])
NUMBERS = zeros("q", 8)
CALLS = zeros("q", 1)


class Total(NamedTuple):
    whole: int
    halves: tuple[float, float]


def add_squares(count: int, share: float) -> Total:
    total = 0
    for at in range(count):
        NUMBERS[at] += SQUARES[at]
        total += NUMBERS[at]
    return Total(total, (total * share, total * (1 - share)))


def count_calls() -> int:
    CALLS[0] += 1
    return CALLS[0]


KERNEL = Kernel("test", [add_squares, count_calls], shared=[NUMBERS], private=[CALLS])
COMPILED = [
    pytest.param(MachineCodeRunner, id="machine code", marks=pytest.mark.compiler),
    pytest.param(borrowed, id="light worker"),
]
INTERPRETED = pytest.param(lambda kernel: InterpretedRunner(), id="interpreted")


@pytest.mark.parametrize("start", [INTERPRETED, *COMPILED])
def test_a_call_sees_what_was_written_and_gives_named_results(start):
    runner = start(KERNEL)
    runner.write(NUMBERS, array("q", [-(2**40), 10, 20]).tobytes())
    total = runner.call(add_squares, 3, 0.25)
    whole = 35 - 2**40
    assert (total.whole, total.halves) == (whole, (whole * 0.25, whole * 0.75))
    assert array("q", runner.read(NUMBERS, 24)).tolist() == [-(2**40), 11, 24]


@pytest.mark.parametrize("start", COMPILED)
def test_compiled_runners_share_no_memory(start):
    first, second = start(KERNEL), start(KERNEL)
    assert [runner.call(count_calls) for runner in (first, first, second)] == [1, 2, 1]
