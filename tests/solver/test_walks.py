import pytest

from plain_search import as_rows, cases, distances, largest, replayed
from py2048.game.grid import exponent_of
from py2048.solver.packed import pack
from py2048.solver.walks import Tree, beam, emptiest_first, nearest_first, needs
from shapes import square

CELLS = [0, 4, 4, 32, 4, 0, 2, 64, 8, 8, 0, 0, 0, 16, 64, 4]  # 128 in 7 moves


def finish(walk):
    try:
        while True:
            next(walk)
    except StopIteration as end:
        return end.value


@pytest.mark.parametrize("walk", [nearest_first, emptiest_first])
def test_a_walk_to_an_impossible_goal_meets_every_position_once(walk):
    tree = Tree(pack(CELLS), square(pack(CELLS)))
    finish(walk(tree, 20))
    assert len(tree) == len(distances(as_rows(CELLS)))
    assert largest(replayed(as_rows(CELLS), tree.route())) == 128


@pytest.mark.parametrize("case", [c for c in cases("grids.jsonl") if c["kind"] == "long"][:3])
def test_a_wide_beam_finds_the_shortest_route_and_proves_that_none_is_shorter(case):
    goal, fewest = exponent_of(case["tile"]), case["fewest_moves"]
    enough, too_few = (
        Tree(pack(case["cells"]), square(pack(case["cells"]))),
        Tree(pack(case["cells"]), square(pack(case["cells"]))),
    )
    assert finish(beam(enough, goal, fewest, width=10**6))
    assert len(enough.route()) == fewest
    assert finish(beam(too_few, goal, fewest - 1, width=10**6))
    assert too_few.top < goal


def test_a_beam_that_drops_positions_claims_no_proof():
    assert not finish(beam(Tree(pack(CELLS), square(pack(CELLS))), 7, 6, width=1))


@pytest.mark.parametrize(
    ("tiles", "expected"),
    [([2, 64, 64], (1, 2)), ([2, 2, 4, 8, 16, 32, 64], (6, 7)), ([0, 2, 32, 32, 32, 64], (2, 3))],
)
def test_needs_counts_the_doublings_of_the_smallest_tile_needed(tiles, expected):
    assert needs(pack(tiles), 7) == expected
