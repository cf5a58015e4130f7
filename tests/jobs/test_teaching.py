from statistics import fmean

import pytest

from coach_cases import DEAD, TRAP, random_grids
from light_worker import updates_of
from py2048.bots import method
from py2048.game.grid import BY_LETTER, LETTERS
from py2048.game.position import move, opening
from py2048.game.rules import CLASSIC, USUAL_FOURS, rules_of
from py2048.game.timeline import write_corrections
from py2048.game.transcript import Transcript
from py2048.habits import reasons
from py2048.habits.rules import DOES_NOT_APPLY, GRID_RULES, HABITS, KEPT, large_tile, merges_rule
from py2048.jobs import JobError, reviewing, teaching
from shapes import SOME_RULES, slides, square

pytestmark = pytest.mark.compiler


def final(updates):
    return updates_of(updates)[-1]


def game_of(size, seed, choose, most=700):
    position, letters = opening(rules_of(size), seed), ""
    while position.rules.slides(position.cells) and len(letters) < most:
        direction = choose(position, len(letters))
        position, letters = move(position, direction).after, letters + LETTERS[direction]
    return Transcript(rules_of(size), seed, None, letters)


def circling(position, number):
    options = position.rules.slides(position.cells)
    order = [BY_LETTER[letter] for letter in "LURD" * 2][number % 4 :]
    return next(direction for direction in order if direction in options)


@pytest.mark.parametrize("rules", [each for each in SOME_RULES if each != CLASSIC], ids=str)
def test_with_other_rules_a_hint_is_the_methods_move(rules):
    for cells in random_grids(10, rules, exponents=9, empty=(1, 3)):
        advice = final(teaching.advise(list(cells), str(rules)))
        own = method.choose(list(cells), rules.rows, rules.columns, rules.fours)
        assert advice["best"] == LETTERS[own] or advice["wins"]


def test_a_hint_names_its_habit_and_has_no_figures():
    advice = final(teaching.advise([128, 32, 8, 0, 2, 4, 8, 2] + [0] * 8))
    assert advice["note"] == "Build in order: up merges two 8s into a 16 in the top row."
    assert (advice["best"], "moves" in advice) == ("U", False)
    assert final(teaching.advise(list(DEAD)))["best"] is None


def test_the_coach_overrules_a_dangerous_move_and_says_why():
    dangers = 0
    for cells in random_grids(60, exponents=9, empty=(0, 1)):
        advice, own = (
            final(teaching.advise(list(cells))),
            method.choose(list(cells), 4, 4, USUAL_FOURS),
        )
        is_overruled = advice["best"] != LETTERS.get(own)
        is_danger = advice["note"].startswith("Danger first: the usual move would be")
        assert is_danger == is_overruled or "is out of its corner" in advice["note"]
        dangers += is_danger
    assert dangers >= 3
    assert final(teaching.advise(list(TRAP)))["best"] == "R"


@pytest.mark.parametrize("rules", SOME_RULES, ids=str)
def test_the_kernel_measures_what_walking_the_game_does(rules):
    game = game_of(rules, 5, circling)
    grids = [before.cells for before, _ in game.walk() if max(before.cells) >= large_tile(rules)]
    findings = [[rule(cells, rules.columns) for cells in grids] for rule in GRID_RULES] + [[]]
    for before, made in game.walk():
        options = rules.slides(before.cells)
        slid, slids = options[made.direction], list(options.values())
        findings[-1].append(merges_rule(before.cells, slid, slids, rules.columns))
    expected, fewest = {}, min(20, rules.cell_count + 4)
    for habit, each in zip(HABITS, findings, strict=True):
        found = [finding == KEPT for finding in each if finding != DOES_NOT_APPLY]
        expected[habit.name] = fmean(found) if len(found) >= fewest else None
    damaged = Transcript(rules, 5, None, "LLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLLL" * 50)
    measured = final(teaching.measure([game.arguments(), damaged.arguments()]))
    assert measured["shares"] == [expected, {}]


def test_a_review_leads_with_the_corner_and_offers_moves_that_really_gave_it_up():
    game = game_of(4, 5, circling)
    review, steps = final(teaching.review(**game.arguments())), list(game.walk())
    assert (review["headline"], review["lesson"]) == ("Work on this: keep the corner", "corner")
    assert "luck" not in review["advice"] and len(review["worst"]) >= 3
    for slip in [each for each in review["worst"] if each["mark"] != "forced"]:
        cells = steps[slip["index"]][0].cells
        judged = final(teaching.judge_moves(list(cells), "corner"))
        marks = {option["move"]: option["mark"] for option in judged["moves"]}
        assert marks[slip["played"]] == "slip"
        assert reasons.keeps(
            HABITS[0], square(cells), cells, slides(cells)[BY_LETTER[judged["best"]]]
        )


def test_the_methods_own_game_is_praised_only_for_usual_shares_and_a_short_one_is_not_judged():
    headlines = set()
    for seed in range(1, 5):
        game = game_of(4, seed, lambda at, _: method.choose(list(at.cells), 4, 4, USUAL_FOURS), 700)
        review = final(teaching.review(**game.arguments()))
        gap = max(usual - own for _, own, usual in review["shares"][:3])
        assert ("close to a good player's" in review["headline"]) == (gap < 0.05)
        assert review["lesson"] in ("", "corner") or review["habit"] == "ahead"
        headlines.add(review["headline"])
    assert "Your habits are close to a good player's" in headlines
    short = final(teaching.review(**game_of(4, 1, circling, most=10).arguments()))
    assert short["headline"].startswith("Too early") and short["shares"][0][1] is None


def test_a_hint_says_that_a_move_is_forced_or_that_the_largest_tile_is_out():
    advice = final(teaching.advise([128, 16, 4, 0, 16, 4, 0, 0, 4, 2] + [0] * 6))
    assert advice["note"].startswith("This move is forced") and "pulls the 128" in advice["note"]
    position, moves_out = opening(CLASSIC, 40), 0
    for _ in range(170):
        advice = final(teaching.advise(list(position.cells)))
        is_out = reasons.is_out(CLASSIC, position.cells)
        assert (f"The {max(position.cells)} is " in advice["note"]) == is_out
        moves_out += is_out
        position = move(position, BY_LETTER[advice["best"]]).after
    assert moves_out < 60


def test_neither_review_judges_the_moves_of_autoplay():
    game = game_of(4, 5, circling)
    game.skipped = [(14, len(game.moves))]
    habits = final(teaching.review(**game.arguments()))
    assert habits["headline"].startswith("Too early") and habits["worst"] == []
    marks = final(reviewing.review(**game.arguments()))
    alone = final(reviewing.review(**game_of(4, 5, circling, most=14).arguments()))
    assert (marks["accuracy"], marks["counts"]) == (alone["accuracy"], alone["counts"])
    assert all(each["index"] < 14 for each in marks["worst"])
    game.skipped = [(0, len(game.moves))]
    assert "Autoplay made every move" in final(teaching.review(**game.arguments()))["refusal"]


def test_a_game_with_no_review_says_why():
    assert (
        "nothing to review"
        in final(teaching.review(rules="4", seed=1, cells=None, moves=""))["refusal"]
    )
    with pytest.raises(JobError, match="move 1 cannot be played"):
        final(teaching.review(rules="4", seed=1, cells=list(DEAD), moves="L"))


def test_both_reviews_go_on_from_cells_that_the_player_corrected():
    cells, moved = (64, 2) + (0,) * 14, (2, 4, 0, 0, 0, 128) + (0,) * 10
    start = Transcript(CLASSIC, 1, cells, "D", "A", write_corrections({1: moved}))
    *_, (_, made) = start.walk()
    position = made.after
    for number in range(25):
        direction = circling(position, number)
        position, start.moves = move(position, direction).after, start.moves + LETTERS[direction]
    game = start
    steps = list(game.walk())
    held = [GRID_RULES[0](before.cells, 4) == KEPT for before, _ in steps]
    assert final(teaching.measure([game.arguments()]))["shares"][0]["corner"] == fmean(held) < 1
    assert sum(dict(final(reviewing.review(**game.arguments()))["counts"]).values()) == len(steps)
