import pytest

from py2048.ntuple import curves


@pytest.mark.parametrize("part", range(len(curves.PART_STARTS)))
def test_a_curve_rises_and_can_be_read_backward(part):
    worths = range(0, 2 * curves.HEALTHY, 997)
    chances = [curves.chance_of(part, worth) for worth in worths]
    assert chances == sorted(set(chances)) and 0 < chances[0] < chances[-1] < curves.CERTAIN
    assert [curves.worth_of(part, chance) for chance in chances] == pytest.approx(worths, abs=1)
    assert curves.chance_of(part, -(10**6)) == chances[0]
