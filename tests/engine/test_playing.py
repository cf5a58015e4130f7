import pickle

import pytest

from engine_cases import cells_of
from py2048 import Direction, play
from py2048.engine import (
    BotError,
    PolicyError,
    from_grid,
    is_over,
    legal_moves,
    random_below,
    slide,
    to_grid,
    to_hex,
)
from py2048.game import position
from py2048.game.grid import LETTERS
from py2048.game.links import read_address, replay_address
from py2048.game.rules import CLASSIC


def at_random(board, failed):
    return Direction.sample_without(failed)


@pytest.mark.parametrize("seed", [0, 42, 2**53 - 1])
def test_a_game_is_the_one_that_the_page_plays(seed):
    game = play(at_random, seed=seed)
    replayed = position.opening(CLASSIC, seed)
    for direction in game.directions:
        replayed = position.move(replayed, direction).after
    assert (replayed.cells, replayed.score) == (cells_of(game.board), game.score)
    assert (game.moves, game.tile) == (len(game.directions), max(replayed.cells))
    assert is_over(game.board)


def test_a_policy_that_gives_up_on_a_finished_board_is_told_what_to_return():
    def only_real_moves(board, failed):
        return next((each for each in Direction if slide(board, each) != board), None)

    with pytest.raises(PolicyError, match="even with no move left"):
        play(only_real_moves, seed=1)


def test_a_class_is_not_mistaken_for_its_instance():
    class Player:
        def __call__(self, board, failed):
            return at_random(board, failed)

    with pytest.raises(BotError, match="Player is a class"):
        play(Player)
    assert play(Player(), seed=1) == play(at_random, seed=1)


def test_the_link_holds_the_seed_and_the_moves():
    game = play(at_random, seed=7)
    address = replay_address(4, 7, None, "".join(LETTERS[each] for each in game.directions))
    assert game.link() == address
    assert game.link("https://example.org/2048/") == "https://example.org/2048/" + address


def test_an_unseeded_game_can_be_repeated():
    game = play(at_random)
    assert play(at_random, seed=game.seed) == game
    assert len({play(at_random).seed for _ in range(3)}) > 1


def test_failed_holds_what_did_nothing_since_the_last_move():
    turns = []

    def policy(board, failed):
        turns.append((board, failed, Direction.sample_without(failed)))
        return turns[-1][2]

    play(policy, seed=3)
    expected = 0
    for board, failed, direction in turns:
        assert isinstance(failed, Direction) and failed == expected
        expected = expected | direction if slide(board, direction) == board else 0
    assert expected == 15


def test_a_game_inside_a_policy_leaves_the_outer_game_alone():
    def nosy(board, failed, scratch):
        scratch[0] += 1
        if scratch[0] == 5:
            play(at_random, seed=9)
        return Direction.sample_without(failed)

    assert play(nosy, seed=1) == play(at_random, seed=1)


def test_roll_is_seeded_and_scratch_lasts_for_one_game():
    seen = []

    def policy(board, failed, *, scratch, roll):
        seen.append((scratch[0], roll))
        scratch[0] += 1
        return next(iter(Direction.without(failed)))

    play(policy, seed=1)
    turns = len(seen)
    play(policy, seed=1)
    assert seen[:turns] == seen[turns:]
    assert [count for count, _ in seen[:turns]] == list(range(turns))
    assert len({roll for _, roll in seen}) == turns
    assert all(0 <= roll < 2**32 for _, roll in seen)


@pytest.mark.parametrize(
    ("policy", "fault"),
    [
        (lambda board, failed: Direction.LEFT, "chose left again"),
        (lambda board, failed: 1 // 0, "raised ZeroDivisionError"),
        (lambda board, failed: None, "returned None"),
        (lambda board, failed: "sideways", "returned 'sideways'"),
        (lambda board, failed: 3, "returned 3.*Direction.from_action"),
        (lambda board, failed: 0, "returned 0.*Direction.from_action"),
        (lambda board, failed: False, "returned False"),
        (lambda board, failed: 1.0, "returned 1.0"),
        (lambda board, failed: [1], r"returned \[1\]"),
    ],
)
def test_a_bad_policy_gets_an_error_naming_the_seed_and_the_board(policy, fault):
    boards = []
    with pytest.raises(PolicyError, match=fault) as caught:
        play(lambda board, failed: boards.append(board) or policy(board, failed), seed=77)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.seed, error.board) == (77, boards[-1])
    assert f"seed 77, board 0x{to_hex(boards[-1])}" in str(error)


@pytest.mark.parametrize("seed", [-1, 2**53])
def test_a_seed_out_of_range_is_refused(seed):
    with pytest.raises(ValueError, match="seed must be"):
        play(at_random, seed=seed)


def test_a_policy_without_failed_sees_no_dead_board_and_is_asked_again():
    grids = []

    def policy(grid):
        grids.append(grid)
        return ["left", "RIGHT", "Up", "down"][random_below(4)]

    game = play(policy, seed=1)
    assert is_over(game.board) and len(grids) > game.moves
    assert {from_grid(grid) for grid in grids} == set(game.trajectory.boards[:-1].tolist())


def test_a_policy_that_will_not_move_is_told_what_to_do_after_100_tries():
    boards = []
    with pytest.raises(PolicyError, match=r"100 times.*legal_moves\(board\)") as caught:
        play(lambda board: boards.append(board) or Direction.LEFT, seed=1)
    assert boards.count(caught.value.board) == 100
    assert Direction.LEFT not in legal_moves(caught.value.board)


START = [[512, 256, 0, 0], [4, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 2]]


def test_a_start_position_gets_the_pages_spawns_a_trajectory_and_a_link():
    game = play("greedy", seed=3, start=START)
    assert game == play("greedy", seed=3, start=from_grid(START))
    link, (boards, directions, points) = read_address(game.link()), game.trajectory
    replayed = position.opening(CLASSIC, link.seed, link.cells)
    for board, direction, scored in zip(boards[:-1], directions, points, strict=True):
        assert replayed.cells == cells_of(int(board))
        move = position.move(replayed, int(direction))
        replayed = move.after
        assert move.points == scored
    assert (replayed.score, to_grid(boards[-1])) == (game.score, game.grid)
    assert game.trajectory.observations[0, 0].tolist() == [9, 8, 0, 0]
    assert tuple(map(Direction.from_action, game.trajectory.actions.tolist())) == game.directions
    assert game._repr_html_().count("<td") == 16 and f">{game.tile}<" in game._repr_html_()


def test_a_dead_start_is_a_game_of_no_moves_and_an_empty_one_is_refused():
    game = play("random", start=[[2, 4, 2, 4], [4, 2, 4, 2]] * 2)
    assert (game.moves, game.score, len(game.trajectory.boards)) == (0, 0, 1)
    with pytest.raises(ValueError, match="at least one tile"):
        play("random", start=[[0] * 4] * 4)
