import pytest

from light_worker import borrowed, result_of
from plain_search import DIRECTIONS, as_rows, best, distances, frozen, largest, slid
from py2048 import solve
from py2048.game.digest import digest
from py2048.game.rng import MAX_SEED
from py2048.solver import puzzles
from py2048.solver.compiled import CompiledWalker
from py2048.solver.kernel import KERNEL as SOLVER
from py2048.solver.walks import InterpretedWalker

PARS = {"easy": range(4, 8), "medium": range(8, 15), "hard": range(15, 100)}

# People compare their results for a date, so these can never change.
PINNED = [
    ("daily", ["2026-12-25"], [0, 32, 0, 128, 128, 64, 32, 256, 64, 0, 32, 32, 256, 0, 0, 0], 8),
    ("daily", ["2028-02-29"], [64, 0, 128, 32, 64, 0, 16, 128, 0, 512, 0, 0, 0, 64, 0, 16], 9),
    ("endless", ["easy", 0], [0, 0, 0, 16, 0, 0, 8, 4, 0, 0, 0, 4, 16, 16, 0, 0], 4),
    ("endless", ["medium", 1], [64, 32, 0, 64, 0, 0, 0, 512, 32, 128, 128, 0, 0, 32, 0, 32], 14),
    (
        "endless",
        ["hard", MAX_SEED],
        [2, 32, 8, 2, 16, 0, 0, 512, 2, 128, 64, 1024, 2, 0, 256, 0],
        20,
    ),
]
EXPECTED = [[cells, sum(cells), par] for _, _, cells, par in PINNED]


def daily(day):
    return puzzles.daily(InterpretedWalker(), day)


def endless(level, seed):
    return puzzles.endless(InterpretedWalker(), level, seed)


def greedy_endings(grid, moves):
    """Where taking the most points at each move can lead, under every tie-break."""
    positions = {frozen(grid)}
    for _ in range(moves):
        following = set()
        for position in positions:
            options = [slid(position, direction) for direction in DIRECTIONS]
            most = max(points for _, points in options)
            following |= {after for after, points in options if points == most}
        positions = following
    return positions


def test_pinned_puzzles_are_the_same_interpreted_and_compiled():
    with borrowed(SOLVER) as kernel:
        for walker in (InterpretedWalker(), CompiledWalker(kernel)):
            found = [
                result_of(getattr(puzzles, name)(walker, *given)) for name, given, *_ in PINNED
            ]
            assert [[list(each.cells), each.target, each.par] for each in found] == EXPECTED


@pytest.mark.slow
def test_a_year_of_days_and_many_seeds_give_the_released_puzzles():
    asked = [("medium", 20270000 + 100 * m + d) for m in range(1, 13) for d in range(1, 29)]
    asked += [(level, seed) for level in PARS for seed in range(100)]
    with borrowed(SOLVER) as kernel:
        found = [result_of(puzzles.endless(CompiledWalker(kernel), *given)) for given in asked]
    assert (
        digest(str([(each.cells, each.target, each.par) for each in found]), 16)
        == "db23e78df9730d09"
    )


@pytest.mark.slow
@pytest.mark.parametrize("level", PARS)
def test_par_is_proven_and_greed_cannot_make_it(level):
    found = [result_of(endless(level, seed)) for seed in range(20)]
    assert len({puzzle.cells for puzzle in found}) == 20
    for puzzle in found:
        grid = as_rows(puzzle.cells)
        answer = solve(grid)
        assert puzzle.par in PARS[level]
        assert (answer.tile, len(answer.moves)) == (puzzle.target, puzzle.par)
        assert best(distances(grid)) == (puzzle.target, puzzle.par)
        assert max(map(largest, greedy_endings(grid, puzzle.par))) < puzzle.target


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: daily("2026-02-30"), "not a date"),
        (lambda: daily("tomorrow"), "not a date"),
        (lambda: endless("fiendish", 1), "easy, medium or hard"),
        (lambda: endless("easy", -1), "seed is a whole number"),
        (lambda: endless("easy", MAX_SEED + 1), "seed is a whole number"),
        (lambda: endless("easy", 1.5), "seed is a whole number"),
    ],
)
def test_bad_arguments_are_refused_at_once(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()
