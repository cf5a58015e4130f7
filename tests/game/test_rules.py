from py2048.game.grid import DOWN, LEFT, RIGHT, UP
from py2048.game.rng import ONE_IN_TEN
from py2048.game.rules import CLASSIC, Rules, read_rules, rules_of


def refusal(function, *arguments):
    try:
        function(*arguments)
    except ValueError as error:
        return str(error)
    raise AssertionError(arguments)


def test_rules_have_one_text_form():
    for text in ("5", "2", "3x4", "4x3", "4x4@25", "2x6@0", "3x3@100", "4x4@12.5", "4x4@0.07"):
        assert str(read_rules(text)) == text
    for text in ("4", "4x4", " 4 X 4 ", "4\u00d74", "4@10", "4x4@10.0"):
        assert read_rules(text) == CLASSIC and str(read_rules(text)) == "4"
    assert len({Rules(3, 4), read_rules("3x4"), Rules(4, 3), Rules(3, 4, 0.2)}) == 3
    assert read_rules(str(rules_of(3, 1 / 3))) == rules_of("3x3", 1 / 3)


def test_wrong_rules_are_refused_with_the_cause():
    for text in ("", "x", "3x", "3x4x5", "-3", "3.0", "four"):
        assert "such as 3x4" in refusal(read_rules, text)
    for text in ("1", "7", "2x7", "0x4"):
        assert "from 2 to 6" in refusal(read_rules, text)
    for text in ("4@", "4@101", "4@-1", "4@1e1", "4@nan", "4@2@3"):
        assert "percentage" in refusal(read_rules, text)
    for fours in (25, -0.1, float("nan"), "0.1", True):
        assert "from 0 to 1" in refusal(rules_of, 4, fours)
    assert "different odds" in refusal(rules_of, "4x4@25", 0.5)


def test_the_threshold_of_a_four():
    assert CLASSIC.four_threshold == ONE_IN_TEN == 429496730
    assert [rules_of(4, fours).four_threshold for fours in (0, 0.25, 1)] == [0, 1 << 30, 1 << 32]


def test_lines_start_at_the_wall():
    rules = Rules(2, 3)
    assert rules.lines(LEFT) == [[0, 1, 2], [3, 4, 5]]
    assert rules.lines(RIGHT) == [[2, 1, 0], [5, 4, 3]]
    assert rules.lines(UP) == [[0, 3], [1, 4], [2, 5]]
    assert rules.lines(DOWN) == [[3, 0], [4, 1], [5, 2]]


def test_cells_of_another_shape_are_refused():
    assert "16 cells, not 12" in refusal(CLASSIC.slide, (2,) * 12, LEFT)


def test_winning_tiles():
    sizes = ("2", "2x3", "2x4", "4x2", "3", "2x5", "3x4", "2x6", "4", "6")
    tiles = [16, 64, 256, 256, 256, 1024, 2048, 2048, 2048, 2048]
    assert [read_rules(size).winning_tile for size in sizes] == tiles
