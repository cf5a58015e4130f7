import pytest

from py2048 import hint, perfect, play, review
from py2048.coaching.advice import exact

pytestmark = pytest.mark.compiler


def positions(bot, seeds):
    for seed in seeds:
        for before, _ in play(bot, seed, size="2x3").transcript().walk():
            yield before.rules.rows_of(before.cells)


def test_a_hint_is_best_for_the_tile_in_doubt_and_a_learners_costs_under_a_point():
    solved = {goal: perfect("2x3", goal) for goal in (64, 128)}
    ties = 0
    for grid in positions("perfect", range(6)):
        advice = hint(grid)
        assert advice.exact
        if advice.goal is None:
            continue
        chances = solved[advice.goal].moves(grid)
        assert {way: each.chance for way, each in advice.moves.items()} == chances
        assert advice.chance == pytest.approx(max(chances.values()), abs=exact.TIE)
        certain = [way for way in chances if chances[way] == 1]
        if advice.goal == 64 and len(certain) > 1:
            ties, following = ties + 1, solved[128].moves(grid)
            best = max(following[way] for way in certain)
            assert following[advice.best] >= best - exact.NEXT_TO_NOTHING
        taught = hint(grid, "method").best
        for each in solved.values():
            assert each.moves(grid)[taught] > max(each.moves(grid).values()) - 0.01
    assert ties


def test_a_review_splits_the_change_of_chance_into_play_and_luck():
    game, solved = play("greedy", 1, size="2x3"), perfect("2x3", 64)
    found = review(game)
    turns = [
        (solved.moves(before.rules.rows_of(before.cells)), made.direction)
        for before, made in game.transcript().walk()
    ]
    bests, played = [max(each.values()) for each, _ in turns], [each[way] for each, way in turns]
    assert (found.exact, found.goal) == (True, 64) and "not your own" not in found.note
    assert found.play == pytest.approx(sum(bests) - sum(played))
    assert found.luck == pytest.approx(sum(bests[1:]) - sum(played))
    costliest = max(range(len(turns)), key=lambda at: bests[at] - played[at])
    assert f"Move {costliest + 1} cost the most" in found.note


def test_a_review_stops_at_the_largest_tile_that_fits():
    found = review(play("corner", 1, size="2x2", start=[[16, 16], [0, 0]]))
    assert len(found.marks) < found.moves and "No larger tile fits" in found.note
    assert "exact order" in hint([[32, 0], [2, 0]]).note
    assert review(play("random", 1, size="2x2", start=[[32, 0], [0, 0]])).accuracy is None


def test_a_grid_with_tiles_that_no_game_makes_gets_an_estimate():
    advice = hint([[4096, 0], [2, 0]])
    assert not advice.exact and "estimate" in advice.note
