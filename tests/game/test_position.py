from py2048.game.grid import LEFT, RIGHT, UP
from py2048.game.position import move, opening
from py2048.game.rules import CLASSIC, rules_of
from shapes import SIZES


def test_a_game_opens_with_two_tiles_and_one_in_ten_is_a_four():
    fours = 0
    for seed in range(2000):
        tiles = [tile for tile in opening(rules_of(SIZES[seed % 4]), seed).cells if tile]
        assert sorted(tiles) in ([2, 2], [2, 4], [4, 4])
        fours += tiles.count(4)
    assert 340 < fours < 460  # 400, give or take three standard deviations


def test_a_move_that_changes_nothing_is_no_move():
    assert move(opening(CLASSIC, 1, (2, 4) + (0,) * 14), LEFT) is None
    assert move(opening(CLASSIC, 1, (2, 4) + (0,) * 14), UP) is None


def test_a_move_slides_scores_and_spawns_in_an_empty_cell():
    for seed in range(50):
        made = move(opening(rules_of(3), seed, (65536, 65536, 0, 0, 0, 0, 0, 0, 0)), RIGHT)
        assert made.points == made.after.score == made.after.cells[2] == 131072
        assert sorted(made.paths) == [(0, 2), (1, 2)] and made.merged() == [2]
        assert made.spawned != 2 and made.after.cells[made.spawned] in (2, 4)
        assert made.after.cells.count(0) == 7


def test_without_a_seed_nothing_spawns():
    made = move(opening(CLASSIC, None, (2, 2) + (0,) * 14), LEFT)
    assert (made.after.cells, made.spawned) == ((4,) + (0,) * 15, None)
