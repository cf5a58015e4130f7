import threading

import pytest

from coach_cases import DEAD, TRAP, board_of
from elsewhere import imported, written
from py2048 import Direction, GridError, hint, play, review
from py2048.coaching import runners
from py2048.game.rules import CLASSIC, rules_of
from py2048.game.transcript import Transcript
from shapes import rows_of


def test_a_hint_has_the_moves_best_first():
    advice = hint(rows_of(TRAP))
    assert (advice.best, advice.goal) == (Direction.RIGHT, 2048)
    assert list(advice.moves) == [Direction.RIGHT, Direction.LEFT]
    assert advice.moves[Direction.LEFT] == (0, "blunder", "loses at once, whatever spawns")
    assert 0 < advice.chance < 1 and advice.reason == "Left loses at once, whatever spawns."
    assert advice.punishing_spawn(Direction.LEFT) == (2, 0, 3, 0)
    assert hint(board_of(TRAP)) == advice
    with pytest.raises(ValueError, match="changes this grid"):
        advice.punishing_spawn(Direction.UP)


def test_other_grids():
    assert hint(rows_of(DEAD)).best is None
    small = hint([[2, 2, 0, 0], [0] * 4, [0] * 4])
    assert small.best in small.moves and small.chance is None and "simpler" in small.note
    with pytest.raises(GridError, match="3 is not a tile"):
        hint([[3] * 4] * 4)


def test_interpreted_and_compiled_agree_in_any_thread(monkeypatch):
    game = play("random", 1, start=rows_of(TRAP))
    text = Transcript(CLASSIC, 1, TRAP, game.transcript().moves[:6]).address()
    monkeypatch.setattr(runners, "MOST_INTERPRETED", 10**9)
    found = [(hint(rows_of(TRAP)), review(text))]
    monkeypatch.setattr(runners, "MOST_INTERPRETED", 0)
    thread = threading.Thread(target=lambda: found.append((hint(rows_of(TRAP)), review(text))))
    thread.start()
    thread.join()
    assert found[0] == found[1]


def test_a_game_and_its_link_get_the_same_review():
    game, shares = play("random", 4), []
    found = review(game, shares.append)
    assert found == review(game.link("https://example.org/"))
    assert (found.moves, found.score, found.grid) == (game.moves, game.score, game.grid)
    assert len(found.marks) == game.moves and shares == sorted(shares) != []
    numbers = [n for n, mark in enumerate(found.marks, 1) if mark not in ("best", "fine")]
    assert [mistake.move for mistake in found.mistakes] == numbers != []
    for mistake in found.mistakes:
        assert mistake.played == game.directions[mistake.move - 1] != mistake.best
        assert mistake.best == hint(mistake.grid).best and mistake.chance < mistake.best_chance


def test_recorded_spawns_are_followed():
    game = play("random", 4)
    elsewhere = written(imported(game.link()))
    assert elsewhere.startswith("4x4") and review(elsewhere) == review(game)


def test_what_is_not_a_game_is_refused():
    with pytest.raises(TypeError, match="not list"):
        review([[2, 2]])
    with pytest.raises(ValueError, match="neither a replay link"):
        review("hello")


def test_a_hint_in_the_methods_style_names_its_habit_and_keeps_the_figures():
    rows = [[128, 32, 8, 0], [2, 4, 8, 2], [0] * 4, [0] * 4]
    advice = hint(rows, style="method")
    assert (advice.best, advice.habit) == (Direction.UP, "order")
    assert advice.reason == "Build in order: up merges two 8s into a 16 in the top row."
    assert next(iter(advice.moves)) == advice.best and advice.moves == hint(rows).moves
    small = hint([[8, 4, 4, 0], [0] * 4, [0, 0, 0, 2]], style="method")
    assert (small.best, small.chance, small.punishing_spawn(small.best)) == (
        Direction.LEFT,
        None,
        None,
    )
    with pytest.raises(ValueError, match="'coach' or 'method'"):
        hint(rows, style="expert")


def test_a_hint_says_that_the_largest_tile_is_out():
    advice = hint([[0, 0, 256, 2], [4, 8, 8, 64], [0, 2, 2, 16], [0, 4, 4, 2]], style="method")
    assert advice.reason.startswith("The 256 is out of its corner: ")


def test_the_corner_is_the_share_of_moves_from_64_on_that_start_with_a_largest_tile_there():
    game = play("greedy", 2)
    grids = [before.cells for before, _ in game.transcript().walk() if max(before.cells) >= 64]
    held = [max(cells) in (cells[0], cells[3], cells[12], cells[15]) for cells in grids]
    found = review(game)
    assert (found.habits["corner"], found.judged["corner"]) == (sum(held) / len(held), len(held))
    assert set(review(Transcript(rules_of(3), 1, None, "")).habits.values()) == {None}


def test_a_weak_player_is_not_told_of_luck():
    for seed in range(4):
        assert "luck" not in review(play("random", seed)).note


def test_moves_are_never_called_equally_safe_beside_a_warning():
    warned = hint([[256, 64, 16, 0], [4, 2, 0, 0], [0, 2, 0, 0], [0] * 4])
    assert warned.safe and "pulls the 256" in warned.moves[Direction.DOWN].reason
    assert "equally safe" not in warned.note
    assert "equally safe" in hint([[2, 0, 0, 0], [0, 4, 0, 0], [0] * 4, [0] * 4]).note


def test_a_hint_takes_other_rules_and_then_gives_no_chances():
    wide = [[2, 2, 0, 4], [0, 8, 0, 0], [0] * 4]
    assert hint(0x1102_0300_0000_0000, size="3x4") == hint(wide)
    for advice in (hint(wide), hint(rows_of(TRAP), fours=0.25)):
        assert advice.best is not None and advice.chance is None and "knows only" in advice.note
    with pytest.raises(ValueError, match="outside its top left 3x4"):
        hint(0x1102_0300_0000_0001, size="3x4")
    with pytest.raises(ValueError, match="3x4, not 2x4"):
        hint(wide, size="2x4")
