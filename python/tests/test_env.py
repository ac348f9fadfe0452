import copy
import pickle

import gymnasium
import numpy as np
import players
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence

import cub3d

every_task = pytest.mark.parametrize("task", cub3d.TASKS)


def make(task, **options):
    return gymnasium.make(f"cub3d/{task}-v0", **options).unwrapped


def play(env, steps, seed=0):
    env.action_space.seed(seed)
    results = []
    for _ in range(steps):
        results.append(env.step(env.action_space.sample()))
        if any(results[-1][2:4]):
            results.append(env.reset())
    return results


@every_task
def test_gymnasiums_checks_pass(task):
    check_env(make(task, render_mode="rgb_array"))


@pytest.mark.parametrize("kind", ["grey", "depth", "labels", "state", ("rgb", "depth", "state")])
def test_they_pass_for_every_observation(kind):
    check_env(make("Corridor", observation=kind, look="modern", hud=True, frame_skip=3))


@every_task
def test_an_observation_is_the_games_picture(task):
    env = make(task, width=50, height=40, observation=("rgb", "depth", "labels"), frame_skip=5)
    env.reset(seed=1)
    seen = play(env, 20)[-1][0]
    renderer = cub3d.Renderer(50, 40, look="classic", hud=False)
    depths, labels = renderer.trace(env.game)
    assert (seen["rgb"] == renderer.draw(env.game)).all()
    assert (seen["depth"] == np.minimum(depths, 256)).all() and (seen["labels"] == labels).all()


def test_the_state_is_as_the_docs_list_it(room):
    level = cub3d.Level.from_text(room("m0g", "TILE g enemy guard\nTILE m item medkit\n"))
    state, _ = make("Map", map=level, observation="state", actions=["turn=90"]).reset()
    side, corner = 0.5, 0.5 * 2**0.5
    rays = [3.5, corner, side, corner, side, corner, side, corner]
    things = [1, 0, 3] + [0] * 9 + [1, 0, 1] + [0] * 9
    assert state.tolist() == pytest.approx(
        [1.5, 1.5, 0, 1, 0, 1, 0, 0.24, 0, 0, 0, *rays, *things], abs=1e-3
    )
    env = make("Map", map=level, observation="state", actions=["turn=-90"])
    env.reset()
    assert env.step(0)[0][19:22].tolist() == [1, 3, 0]


@pytest.mark.parametrize("task", cub3d.TASKS[:-1])
def test_a_scripted_player_succeeds(task):
    env = make(task, observation="state")
    assert all(players.play(env, seed, players.SCRIPTS[task])[1] for seed in range(3))


def test_running_through_the_corridor_is_death():
    env = make("Corridor", observation="state")
    results = [players.play(env, seed, lambda _: lambda _: ["forward"]) for seed in range(20)]
    assert not any(is_success for _, is_success in results)


def test_the_wrong_exit_of_memory_loses_and_the_door_has_shut():
    env = make("Memory", observation="state", seeds=range(4, 5))

    def go_to(side):
        return lambda start: lambda game: players.walk_to(game, players.exits(start.level)[side])

    results = sorted(players.play(env, 0, go_to(side)) for side in (0, 1))
    assert [(round(score), is_success) for score, is_success in results] == [(-1, False), (1, True)]
    assert env.game.doors[0].openness == 0


def test_a_maps_reward_is_weighed_from_its_events(room):
    legend = "TILE t item treasure\nTILE a item armour\nTILE X exit\n"
    rewards = {"pickup": 1, "pickup:treasure": 10, "win": 100, "second": -60, "advance": 1000}
    level = cub3d.Level.from_text(room("taX", legend))
    env = make("Map", map=level, actions=["forward"], rewards=rewards, frame_skip=600)
    env.reset()
    _, reward, terminated, truncated, info = env.step(0)
    assert (terminated, truncated, info["is_success"]) == (True, False, True)
    assert reward == pytest.approx(112 - info["ticks"] + 1000 * (env.game.player.x - 1.5))


def test_damage_is_the_health_that_is_lost():
    env = make("Gather", rewards={"damage": -1}, actions=[""], frame_skip=120)
    env.reset(seed=0)
    _, reward, *_, info = env.step(0)
    assert reward == info["health"] - 100 < 0


def test_skipped_frames_are_the_same_ticks():
    one, four = (make("Defend", frame_skip=skip) for skip in (1, 4))
    one.reset(seed=2)
    four.reset(seed=2)
    for action in [1, 3, 3, 2] * 10:
        rewards = [one.step(action)[1] for _ in range(4)]
        assert four.step(action)[1] == pytest.approx(sum(rewards))
    assert one.game.checksum == four.game.checksum


def test_an_episode_is_truncated_on_its_last_tick_and_then_needs_a_reset():
    env = make("Maze", seconds=0.1, frame_skip=4)
    with pytest.raises(ResetNeeded):
        env.step(1)
    env.reset()
    assert [env.step(1)[2:4] for _ in range(2)] == [(False, False), (False, True)]
    assert env.game.ticks == len(env.recording()) == 6
    with pytest.raises(ResetNeeded):
        env.step(1)


def test_seeds_choose_the_maps():
    env = make("KeyDoor", seeds=range(10, 13), size=3)
    env.reset(seed=0)
    maps = {(env.reset()[1]["seed"], env.game.level.text) for _ in range(60)}
    assert sorted(seed for seed, _ in maps) == [10, 11, 12]
    assert len({text for _, text in maps}) == 3 and env.game.level.size == (7, 7)


@every_task
def test_a_pickle_and_a_copy_go_on_alike(task):
    env = gymnasium.make(f"cub3d/{task}-v0", width=32, height=24, frame_skip=6, seconds=3)
    pickle.loads(pickle.dumps(env)).reset()
    env.reset(seed=3)
    play(env, 40)
    others = [pickle.loads(pickle.dumps(env)), copy.deepcopy(env)]
    expected = play(env, 70, seed=1)
    for other in others:
        assert data_equivalence(play(other, 70, seed=1), expected, exact=True)


def test_a_pickle_of_version_1_opens(root):
    env, envs = pickle.loads((root / "tests/samples/env-1.pickle").read_bytes())
    assert (env.game.ticks, env.game.state_hash) == (150, 0x57A2C38C9EB1E3D0)
    assert envs.game(2).state_hash == 0x7F85461B4FDBD44C
    assert len(env.recording(previous=True)) == 300
    assert env.reset()[1]["seed"] == 4462574572556660210


@pytest.mark.parametrize(
    ("task", "action", "error"),
    [
        ("Maze", 3, ValueError),
        ("Maze", -1, ValueError),
        ("Maze", 2**70, OverflowError),
        ("Maze", 1.0, TypeError),
        ("Maze", None, TypeError),
        ("Maze", "forward", TypeError),
        ("Maze", [1], ValueError),
        ("Corridor", 1, ValueError),
        ("Corridor", [0, 0, 0, 2], ValueError),
        ("Corridor", np.zeros((1, 4), int), ValueError),
    ],
)
def test_a_bad_action_raises_and_changes_nothing(task, action, error):
    env = make(task)
    env.reset()
    with pytest.raises(error):
        env.step(action)
    assert env.game.ticks == 0


@pytest.mark.parametrize(
    ("task", "options", "words"),
    [
        ("Maze", {"size": 1}, "from 2 to 100"),
        ("Target", {"size": 3}, "no size"),
        ("Maze", {"map": "01"}, "only Map"),
        ("Maze", {"frame_skip": -1}, "bad `frame_skip`"),
        ("Map", {"map": "1"}, "no built-in level"),
        ("Maze", {"frame_skip": 0}, "from 1 to 600"),
        ("Maze", {"seconds": float("nan")}, "above 0"),
        ("Maze", {"width": 10**5}, "sides are from 1"),
        ("Maze", {"look": "retro"}, "classic, modern"),
        ("Maze", {"observation": "gray"}, "rgb, grey"),
        ("Maze", {"observation": ("rgb", "grey")}, "each kind once"),
        ("Maze", {"seeds": range(0)}, "is a range"),
        ("Maze", {"actions": []}, "from 1 to 65536"),
        ("Maze", {"actions": [["left", "right"]] * 64}, "from 1 to 65536"),
        ("Map", {"actions": ["fly"]}, "`fly`"),
        ("Map", {"rewards": {"kills": 1}}, "did you mean `kill`"),
        ("Map", {"rewards": {"pickup:medikit": 1}}, "did you mean `pickup:medkit`"),
        ("Map", {"rewards": {"kill": float("inf")}}, "finite"),
        ("Map", {"map": "pacman/1-warm-up"}, r"needs a `\.cub` map"),
        ("Map", {"map": "missing.cub"}, "does not exist"),
    ],
)
def test_a_bad_option_names_its_cause(task, options, words):
    with pytest.raises(ValueError, match=words):
        make(task, **options)
