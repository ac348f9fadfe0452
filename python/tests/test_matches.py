import json
import subprocess

import numpy as np
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test

import cub3d
from cub3d.matches import parallel_env

MODES = ["coop", "deathmatch"]
SMALL = {"width": 32, "height": 24}


@pytest.mark.parametrize("mode", MODES)
def test_pettingzoos_own_tests_pass(mode):
    parallel_api_test(parallel_env(mode, players=3, bots=1, seconds=5, **SMALL), num_cycles=400)
    parallel_seed_test(lambda: parallel_env(mode, frame_skip=4, seconds=2, **SMALL))


def test_each_agent_sees_its_own_view_within_its_space():
    env = parallel_env(observation=("grey", "depth", "labels"), render_mode="rgb_array", **SMALL)
    seen, _ = env.reset(seed=1)
    assert all(env.observation_space(agent).contains(seen[agent]) for agent in env.agents)
    assert not np.array_equal(seen["player_0"]["depth"], seen["player_1"]["depth"])
    assert env.render().shape == (24, 64, 3)


def test_a_frag_is_rewarded_a_death_ends_nothing_and_the_limit_ends_it_for_all(room, tmp_path):
    level = cub3d.Level.from_text(room("00w", "TILE w start W"))
    env = parallel_env(map=level, frags=2, actions=["", "attack"], frame_skip=10, **SMALL)
    env.reset(seed=0)
    returns = dict.fromkeys(env.agents, 0.0)
    while env.agents:
        _, rewards, terminated, truncated, infos = env.step({"player_0": 1, "player_1": 0})
        returns = {agent: returns[agent] + rewards[agent] for agent in returns}
        assert set(terminated.values()) == {infos["player_1"]["deaths"] == 2}
    assert returns == {"player_0": 2, "player_1": 0} and not any(truncated.values())

    paths = env.save_episode(tmp_path / "run")
    end = json.loads(subprocess.check_output(["cub3d", "replay", *paths, "--json"]))
    assert int(end["hash"], 16) == env.game.state_hash
    assert [player["frags"] for player in end["players"]] == [2, 0]


def test_in_co_op_one_agent_wins_for_both(room):
    level = cub3d.Level.from_text(room("000x", "TILE x exit"))
    env = parallel_env("coop", map=level, actions=["", "forward"], frame_skip=100, **SMALL)
    env.reset()
    _, rewards, terminated, _, _ = env.step({"player_0": 1, "player_1": 0})
    assert rewards == {"player_0": 1, "player_1": 1} and all(terminated.values())
    with pytest.raises(RuntimeError, match="reset"):
        env.step({})


def test_a_bad_action_raises_and_changes_nothing():
    env = parallel_env(actions=["", "attack"], **SMALL)
    env.reset()
    for actions in {"player_0": 0}, {"player_0": 0, "player_1": 2}, {"player_0": 0, "player_1": -1}:
        with pytest.raises(ValueError):
            env.step(actions)
    assert env.game.ticks == 0


@pytest.mark.parametrize(
    "keywords",
    [
        {"mode": "tag"},
        {"players": 0},
        {"players": 5, "bots": 4},
        {"observation": "state"},
        {"observation": "sound"},
        {"rewards": {"gold": 1}},
        {"map": "pacman/1-warm-up"},
    ],
)
def test_a_bad_keyword_is_refused_at_once(keywords):
    with pytest.raises(ValueError):
        parallel_env(**keywords)
