"""Each kind of reason is checked against the grid by a plainer test of its own."""

import re
from collections import Counter

import pytest

from coach_cases import random_grids
from py2048.game.grid import BY_LETTER, NAMES
from py2048.habits.reasons import merit
from shapes import SOME_RULES

WALL = r"(top row|bottom row|left column|right column)"


def line(cells, size, wall):
    rows = {"top row": cells[:size], "bottom row": cells[-size:]}
    return (rows | {"left column": cells[::size], "right column": cells[size - 1 :: size]})[wall]


def is_cornered(cells, size):
    return max(cells) in [cells[at] for at in (0, size - 1, -size, -1)]


def distance(cells, size):
    corners = [(row, column) for row in (0, len(cells) // size - 1) for column in (0, size - 1)]
    places = [divmod(at, size) for at, tile in enumerate(cells) if tile == max(cells)]
    return min(abs(a - c) + abs(b - d) for a, b in places for c, d in corners)


def kind_of_truth(words, cells, direction, rules):
    """Check every claim in a reason, and name the last."""
    options, size = rules.slides(cells), rules.columns
    slid, kind = options[direction], None
    if found := re.search(r"merges two (\d+)s into an? (\d+)", words):
        half, whole = map(int, found.groups())
        assert whole == 2 * half and cells.count(half) >= 2 and whole in slid
        kind = "merge"
    if found := re.search(rf"into an? (\d+) in the {WALL}", words):
        assert int(found[1]) in line(slid, size, found[2])
        kind = "merge at home"
    if found := re.search(rf"fills (a gap in )?the {WALL}", words):
        before, after = (line(each, size, found[2]).count(0) for each in (cells, slid))
        assert after < before and bool(after) == bool(found[1])
        kind = "fill"
    if found := re.search(rf"leaves the (full )?{WALL}", words):
        assert line(slid, size, found[2]) == line(cells, size, found[2])
        assert not (found[1] and 0 in line(slid, size, found[2]))
        kind = "still"
    if found := re.search(rf"brings an? (\d+) next to the one in the {WALL}", words):
        toward = BY_LETTER["UDLR"["tblr".index(found[2][0])]]
        assert 2 * int(found[1]) in line(rules.slides(slid)[toward], size, found[2])
        kind = "ready"
    if found := re.search(r"(keeps|puts) the (\d+) in a corner", words):
        assert int(found[2]) == max(slid) and is_cornered(slid, size)
        assert is_cornered(cells, size) == (found[1] == "keeps")
        kind = found[1]
    if found := re.search(r"where (\w+) would pull it out", words):
        assert not any(is_cornered(options[d], size) for d in options if NAMES[d] == found[1])
        kind = "contrast"
    if "nearer to a corner" in words:
        assert distance(slid, size) < distance(cells, size)
        kind = "nearer"
    if "one slide from a corner" in words:
        assert any(is_cornered(after, size) for after in rules.slides(slid).values())
        kind = "one slide"
    if "lines up a merge" in words:
        assert any(after.count(0) > slid.count(0) for after in rules.slides(slid).values())
        kind = "lined up"
    assert kind, words
    return kind


@pytest.mark.parametrize("rules", [each for each in SOME_RULES if each.cell_count > 4], ids=str)
def test_every_reason_is_true_of_the_grid(rules):
    kinds = Counter()
    for cells in random_grids(150, rules, exponents=8, empty=(1, 2, 3, 5)):
        for direction in rules.slides(cells):
            if found := merit(rules, cells, direction):
                kinds[kind_of_truth(found[1], cells, direction, rules)] += 1
    assert len(kinds) >= 7, kinds
