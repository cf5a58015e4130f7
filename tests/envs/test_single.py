import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import py2048.envs  # noqa: F401
from py2048 import Direction, play
from py2048.engine import from_grid, legal_moves, slide

START = [[512, 256, 0, 0], [0] * 4, [0] * 4, [0] * 4]


def board_of(observation):
    return from_grid(np.where(observation, 1 << observation.astype(int), 0))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"illegal": "end", "illegal_reward": -10}])
def test_it_passes_gymnasiums_check(options):
    check_env(gymnasium.make("py2048/Game-v0", render_mode="rgb_array", **options).unwrapped)


@pytest.mark.parametrize("start", [None, START])
def test_a_seed_gives_the_game_that_play_and_the_page_give(start):
    game, env = play("greedy", 2**53 - 1, start=start), gymnasium.make("py2048/Game-v0")
    path = game.trajectory
    observation, info = env.reset(seed=game.seed, options={"start": start})
    for at, action in enumerate(path.actions):
        legal = legal_moves(int(path.boards[at]))
        assert info["action_mask"].tolist() == [each in legal for each in Direction]
        assert np.array_equal(observation, path.observations[at])
        observation, reward, over, truncated, info = env.step(action)
        assert (reward, over, truncated) == (path.points[at], at == game.moves - 1, False)
        slid = slide(int(path.boards[at]), game.directions[at])
        assert info["moved"] is True and board_of(info["afterstate"]) == slid
    assert info["score"] == game.score and not env.unwrapped.action_masks().any()


def test_a_move_that_does_nothing_spawns_nothing_and_a_bad_action_is_refused():
    env = gymnasium.make("py2048/Game-v0", start=START, render_mode="ansi")
    before, _ = env.reset(seed=1)
    after, reward, over, _, _ = env.step(0)
    assert np.array_equal(before, after) and (reward, over) == (0, False)
    assert env.render().splitlines()[:2] == ["Score: 0", "   512   256     .     ."]
    for action, error in (4, ValueError), (-1, ValueError), (Direction.UP, TypeError):
        with pytest.raises(error, match="an action is 0"):
            env.step(action)


@pytest.mark.parametrize(("illegal", "ends"), [("ignore", False), ("end", True)])
def test_an_illegal_action_gets_its_reward_and_may_end_the_game(illegal, ends):
    env = gymnasium.make("py2048/Game-v0", start=START, illegal=illegal, illegal_reward=-10)
    before, info = env.reset(seed=1)
    assert info["moved"] is False and np.array_equal(info["afterstate"], before)
    after, reward, over, truncated, info = env.step(0)
    assert (reward, over, truncated, info["moved"], info["score"]) == (-10, ends, False, False, 0)
    assert np.array_equal(after, before) and np.array_equal(info["afterstate"], before)
    env.reset(seed=1)
    assert env.step(1)[1:3] == (0, False)


@pytest.mark.parametrize(
    "option",
    [{"illegal": "stop"}, {"illegal_reward": "-1"}, {"illegal_reward": float("nan")}],
)
def test_a_bad_option_is_refused_by_name(option):
    with pytest.raises(ValueError, match=f"{next(iter(option))} must be"):
        gymnasium.make("py2048/Game-v0", **option)


def test_an_episode_is_truncated_after_100_actions_in_a_row_that_move_nothing():
    env = gymnasium.make("py2048/Game-v0", start=START)
    for _ in range(2):
        env.reset()
        assert [env.step(0)[2:4] for _ in range(100)] == [(False, False)] * 99 + [(False, True)]
    envs = gymnasium.make_vec("py2048/Game-v0", 2, start=START)
    envs.reset(seed=1)
    flags = [envs.step(np.array([0, step % 4]))[3].tolist() for step in range(101)]
    assert [step for step, each in enumerate(flags) if any(each)] == [99] and flags[99][0]


@pytest.mark.parametrize("rules", [{"size": "3x4"}, {"size": 3, "fours": 0.5, "until": 16}])
def test_other_rules_give_the_games_that_play_gives(rules):
    game, env = play("greedy", 5, **rules), gymnasium.make("py2048/Game-v0", **rules)
    path, seen, ends = game.trajectory, [env.reset(seed=5)[0]], []
    for action in path.actions:
        observation, _, over, *_ = env.step(action)
        seen.append(observation)
        ends.append(over)
    assert np.array_equal(seen, path.observations) and seen[-1] in env.observation_space
    assert ends == [False] * (game.moves - 1) + [True]
    check_env(gymnasium.make("py2048/Game-v0", render_mode="rgb_array", **rules).unwrapped)


@pytest.mark.parametrize("first_row", [[2, 4, 8, 0], [1, 3, 15, 0]])
def test_an_observation_as_the_start_is_read_as_exponents(first_row):
    observation = np.array([first_row, *[[0] * 4] * 3], np.uint8)
    env = gymnasium.make("py2048/Game-v0", start=observation)
    assert np.array_equal(env.reset()[0], observation)
    assert np.array_equal(env.reset(options={"start": observation.T})[0], observation.T)
    assert play("corner", start=observation).start == board_of(observation)


def test_a_copy_plays_on_by_itself():
    env = gymnasium.make("py2048/Game-v0", illegal_reward=-1)
    env.reset(seed=1)
    other = copy.deepcopy(env)
    for action in [0, 0, 0, 0, 2, 1, 3]:
        ours, theirs = env.step(action), other.step(action)
        assert np.array_equal(ours[0], theirs[0]) and ours[1:4] == theirs[1:4]
