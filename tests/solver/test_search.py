import json
from itertools import chain, pairwise

import pytest

from plain_search import CASES, as_rows, best, cases, distances, largest, replayed, tight_grid
from py2048 import Direction, solve
from py2048.solver.search import final, search
from py2048.solver.strategy import BATCH, Search
from py2048.solver.walks import InterpretedWalker
from shapes import square

HARD = json.loads((CASES / "hard-grids.json").read_text())
BIG = HARD["past the budget"]


@pytest.mark.parametrize("case", cases("grids.jsonl"), ids=lambda case: case["kind"])
def test_known_grids(case):
    grid = as_rows(case["cells"])
    answer = solve(grid)
    assert (answer.tile, len(answer.moves)) == (case["tile"], case["fewest_moves"])
    assert answer.exact and answer.shortest
    assert all(isinstance(move, Direction) for move in answer.moves)
    assert largest(replayed(grid, answer.moves)) == case["tile"]
    quick = final(search(grid, shorten=False))
    assert quick.exact and quick.tile == largest(replayed(grid, quick.moves)) == case["tile"]


@pytest.mark.slow
@pytest.mark.parametrize(("size", "count"), [(3, 7), (3, 9), (4, 9), (5, 7), (6, 7)])
def test_answers_and_counts_match_an_unpruned_search(size, count):
    below_bound = 0
    for seed in range(30):
        grid = tight_grid(size, count, seed)
        reachable, answer = distances(grid), solve(grid)
        assert (answer.tile, len(answer.moves)) == best(reachable)
        assert answer.exact and answer.shortest and answer.bound == 1024
        assert largest(replayed(grid, answer.moves)) == answer.tile
        if answer.tile < answer.bound:
            below_bound += 1
            assert answer.positions == len(reachable)
            assert final(search(grid, shorten=False)).positions == len(reachable)
    assert below_bound, "these grids should include some that cannot reach their bound"


def test_the_widest_known_grid_is_exact_whatever_the_budget():
    answer = final(search(HARD["widest"], budget=1))
    assert answer.exact and answer.shortest
    assert answer.positions > 25_000
    assert largest(replayed(HARD["widest"], answer.moves)) == answer.tile == answer.bound


def test_tiles_merge_past_the_largest_that_can_be_given():
    assert solve([[1 << 30] * 6] * 6).tile == 1 << 34


def test_a_big_grid_gives_its_tile_first_and_then_shortens_the_route():
    answers = list(search(BIG, budget=15_000))
    settled = [answer for answer in answers if answer.exact]
    assert settled[0].positions < 5000
    assert len(settled[-1].moves) < len(settled[0].moves)
    assert not any(answer.shortest for answer in settled)
    assert 15_000 <= answers[-1].positions <= 15_000 + 4 * BATCH
    for before, after in pairwise(answers):
        assert (after.tile, -len(after.moves)) >= (before.tile, -len(before.moves))
        assert 0 <= after.positions - before.positions <= 4 * BATCH + 1
    for tile, moves in {(answer.tile, tuple(answer.moves)) for answer in answers}:
        assert largest(replayed(BIG, moves)) == tile


def test_a_tile_is_not_called_exact_when_the_budget_ends_first():
    answer = final(search(BIG, budget=100))
    assert not answer.exact
    assert answer.tile == largest(replayed(BIG, answer.moves)) < answer.bound


def route_to(grid, target, budget=10**6):
    found = Search(
        InterpretedWalker(), tuple(chain(*grid)), square(tuple(chain(*grid))), budget, target=target
    )
    list(found.steps())
    return found


@pytest.mark.parametrize(("size", "count"), [(3, 8), (4, 9), (5, 8)])
def test_routes_to_a_target_match_an_unpruned_search(size, count):
    for seed in range(10):
        grid = tight_grid(size, count, seed)
        reachable = distances(grid)
        for target in (2, 256, 512, 1024, 2048):
            route = route_to(grid, target)
            assert route.exact and route.shortest
            moves = [moves for position, moves in reachable.items() if largest(position) >= target]
            if moves:
                assert len(route.moves) == min(moves)
                assert largest(replayed(grid, route.moves)) >= target
            else:
                assert route.tile < target


def test_a_target_is_not_called_lost_when_the_budget_ends_first():
    route = route_to(BIG, 1 << 20, budget=100)
    assert route.tile < 1 << 20 and not route.exact


@pytest.mark.parametrize(("size", "count"), [(2, 4), (4, 9), (5, 8), (7, 7)])
def test_a_limit_on_moves_matches_an_unpruned_search(size, count):
    for seed in range(6):
        grid = tight_grid(size, count, seed)
        reachable = distances(grid)
        for limit in (0, 1, 3, 5, 9):
            expected = best({grid: moves for grid, moves in reachable.items() if moves <= limit})
            answer = solve(grid, max_moves=limit)
            assert (answer.tile, len(answer.moves), answer.exact) == (*expected, True)
            scant = final(search(grid, max_moves=limit, budget=150))
            assert largest(replayed(grid, scant.moves)) == scant.tile and len(scant.moves) <= limit
            assert scant.tile == expected[0] if scant.exact else scant.tile <= expected[0]


def test_the_best_known_form_of_the_problem():
    assert solve([[2, 2, 2], [4, 4, 4], [8, 8, 8]], max_moves=5).tile == 16
    assert solve([[8]], max_moves=5).tile == 8
    assert solve([[2] * 20] * 20, max_moves=5).tile == 64
    with pytest.raises(ValueError, match="0 or more"):
        solve([[8]], max_moves=-1)


def test_an_answer_draws_itself_in_a_notebook():
    assert "8 in 2 moves left left" in solve([[2, 2, 4], [0] * 3, [0] * 3])._repr_html_()
