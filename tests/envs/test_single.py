import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import py2048.envs  # noqa: F401
from py2048 import Direction, play
from py2048.engine import legal_moves

START = [[512, 256, 0, 0], [0] * 4, [0] * 4, [0] * 4]


@pytest.mark.filterwarnings("error")
def test_it_passes_gymnasiums_check():
    check_env(gymnasium.make("py2048/Game-v0", render_mode="ansi").unwrapped)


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
