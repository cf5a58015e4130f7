from array import array

import pytest

from coach_cases import DEAD, TRAP, board_of, random_grids
from light_worker import updates_of
from py2048.bots import coach
from py2048.coaching.kernels import simple
from py2048.game.grid import BY_LETTER, DIRECTIONS, LETTERS
from py2048.game.position import Position, move, opening
from py2048.game.rules import CLASSIC, rules_of
from py2048.jobs import JobError, coaching, perfect
from py2048.kernels import light
from shapes import SOME_RULES, can_slide, square

TWO_32768S = (32768, 32768, 8, 4, *DEAD[4:])


@pytest.fixture(autouse=True)
def no_exact_tables(monkeypatch):
    monkeypatch.setattr(perfect._held, "tables", None)


def final(updates):
    return updates_of(updates)[-1]


def autoplay(position, count):
    cells, state = list(position.cells), str(position.state)
    updates = updates_of(coaching.autoplay(cells, state, count, str(position.rules)))
    return "".join(update.get("moves", "") for update in updates)


def after(position, letters):
    for letter in letters:
        position = move(position, BY_LETTER[letter]).after
    return position


@pytest.mark.slow
def test_the_hint_is_the_bots_move_unless_one_makes_the_goal_at_once():
    scratch = array("q", [0]) * coach.SCRATCH_SIZE
    for cells in filter(can_slide, random_grids(5, exponents=14)):
        hint = final(coaching.advise(list(cells)))
        choice = LETTERS[coach.choose(board_of(cells), coach.BUDGET, scratch)]
        slid = CLASSIC.slides(tuple(cells))[BY_LETTER[hint["best"]]]
        assert hint["best"] == choice or max(slid) == hint["goal"]
        assert not hint["simple"]


@pytest.mark.slow
@pytest.mark.parametrize("rules", SOME_RULES, ids=str)
def test_a_hint_compares_all_four_moves(rules):
    for cells in filter(rules.can_slide, random_grids(5, rules)):
        hint = final(coaching.advise(list(cells), size=str(rules)))
        has_chances = rules == CLASSIC and "out of order" not in hint["note"]
        assert any(each["chance"] for each in hint["moves"]) == has_chances
        moves = hint["moves"]
        assert [each["move"] for each in moves] == list("LRUD")
        assert [each["legal"] for each in moves] == [
            way in rules.slides(cells) for way in DIRECTIONS
        ]
        assert [each["move"] for each in moves if each["label"].startswith("best")] == [
            hint["best"]
        ]
        assert max(each["bar"] for each in moves) == moves["LRUD".index(hint["best"])]["bar"]
        assert all(0 <= each["bar"] <= each["legal"] for each in moves)
        assert hint["simple"] == ("simple" in hint["note"]) == (rules != CLASSIC)


def test_a_fatal_move_loses_everything():
    left, right, up, _ = final(coaching.advise(list(TRAP)))["moves"]
    assert (left["label"], left["mark"], left["punishable"]) == ("0%", "blunder", True)
    assert (right["best"], right["punishable"], up["label"]) == (True, False, "not possible")
    shown = final(coaching.punish(list(TRAP), "L"))
    assert shown["cells"] == [16, 32, 128, 2, *TRAP[4:]]
    assert (shown["cell"], shown["text"][-14:]) == (3, "ends the game.")


@pytest.mark.parametrize("rules", SOME_RULES, ids=str)
def test_a_win_comes_first_on_any_size(rules):
    tile, size = rules.winning_tile, str(rules)
    row = [tile // 2, tile // 2] + [4] * (rules.columns - 2)
    hint = final(coaching.advise([0] * (rules.cell_count - len(row)) + row, size=size))
    assert hint["wins"] and hint["best"] in "LR"
    assert [each["reason"] for each in hint["moves"][:2]] == [f"makes {tile} and wins"] * 2
    won = [tile // 2, tile // 2, tile] + [0] * (rules.cell_count - 3)
    assert not final(coaching.advise(won, size=size))["wins"]


@pytest.mark.parametrize("cells", [TWO_32768S, (1 << 30, 1 << 30, *TWO_32768S[2:])])
def test_tiles_past_the_engine_get_the_simpler_search_and_merge(cells):
    hint = final(coaching.advise(list(cells)))
    assert hint["best"] in ("L", "R")
    assert hint["simple"]
    assert "32768" in hint["note"]


@pytest.mark.parametrize("cells", [DEAD, (0,) * 16, (0,) * 9])
def test_no_move_is_said_plainly(cells):
    hint = final(coaching.advise(list(cells), size=str(square(cells))))
    assert (hint["best"], hint["note"]) == (None, "No move is possible.")


@pytest.mark.parametrize(
    ("cells", "cause"),
    [([2] * 15, "16 cells, not 15"), ([3] * 16, "3 is not"), (["2"] * 16, "'2' is not")],
)
def test_a_bad_grid_is_refused(cells, cause):
    with pytest.raises(JobError, match=cause):
        final(coaching.advise(cells))


def test_autoplay_follows_the_hints_which_cannot_know_the_spawns(monkeypatch):
    monkeypatch.setattr(coaching, "BATCH_SECONDS", 0.002)
    position = opening(CLASSIC, 5)
    letters = autoplay(position, 60)
    assert len(letters) == 60
    for letter in letters:
        assert final(coaching.advise(list(position.cells)))["best"] == letter
        position = after(position, letter)


def test_autoplay_stops_when_the_coach_has_lost():
    start = opening(
        CLASSIC, 1, (4, 4, 32, 128, 256, 64, 512, 1024, 16, 2048, 16, 64, 32, 8192, 32, 512)
    )
    letters = autoplay(start, 10**6)
    assert letters
    assert not can_slide(after(start, letters).cells)


@pytest.mark.parametrize("size", ["2x5", "3x4@60"])
def test_autoplay_stops_when_the_simpler_search_has_lost(monkeypatch, size):
    monkeypatch.setattr(coaching.hints, "PLAY_BUDGET", 0)
    start = opening(rules_of(size), 1)
    assert not start.rules.can_slide(after(start, autoplay(start, 10**6)).cells)
    assert autoplay(Position(square(DEAD), DEAD, state=start.state), 5) == ""


def test_autoplay_carries_on_past_two_32768s():
    start = opening(CLASSIC, 1, (32768, 16384, 16384, 4, *DEAD[4:]))
    assert 65536 in after(start, autoplay(start, 8)).cells


@pytest.mark.parametrize("state", [0, "0", "-4", "soon", 1 << 63])
def test_autoplay_needs_spawns(state):
    with pytest.raises(JobError, match="new tiles"):
        final(coaching.autoplay(list(TRAP), state, 1))


def test_only_the_first_job_says_that_the_coach_is_loading(monkeypatch):
    monkeypatch.setattr(light, "fetched_downloads", {})
    monkeypatch.setattr(light, "_idle", {})
    assert "status" in updates_of(coaching.advise(list(TRAP)))[0]
    assert "status" not in updates_of(coaching.advise(list(TRAP)))[0]


def test_other_sizes_need_no_table(monkeypatch):
    monkeypatch.setattr(light, "fetched_kernels", {})
    assert final(coaching.advise([2] + [0] * 24, size="5"))["best"]
    assert list(light.fetched_kernels) == [simple.KERNEL]
