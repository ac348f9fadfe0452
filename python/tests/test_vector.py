import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode

import cub3d

SMALL = {"width": 32, "height": 24, "frame_skip": 10, "seconds": 12}


def make(task, count, **options):
    return gymnasium.make_vec(f"cub3d/{task}-v0", count, **options)


def assert_alike(one, other, steps):
    """Returns how many episodes were terminated, and how many truncated."""
    ends = np.zeros(2, int)
    one.action_space.seed(0)
    for step in range(steps):
        actions = one.action_space.sample()
        result = one.step(actions)
        assert data_equivalence(result, other.step(actions), exact=True), step
        ends += result[2].sum(), result[3].sum()
        ended = result[2] | result[3]
        if one.metadata["autoreset_mode"] == AutoresetMode.DISABLED and ended.any():
            resets = [envs.reset(options={"reset_mask": ended}) for envs in (one, other)]
            assert data_equivalence(*resets, exact=True), step
    return ends


def assert_like_sync(task, mode, steps, **options):
    native = make(task, 9, autoreset_mode=mode, threads=2, **options)
    sync = make(
        task, 9, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **options
    )
    assert isinstance(native, cub3d.envs.VectorEnv)
    assert (native.observation_space, native.action_space) == (
        sync.observation_space,
        sync.action_space,
    )
    assert native.metadata == sync.metadata
    for seed in 5, None, [1, None, *range(7)]:
        assert data_equivalence(native.reset(seed=seed), sync.reset(seed=seed), exact=True)
    return assert_alike(native, sync, steps)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("task", cub3d.TASKS)
def test_it_is_sync_vector_env_step_for_step(task, mode):
    assert assert_like_sync(task, mode, 90, **SMALL).sum() >= 9


@pytest.mark.parametrize("mode", AutoresetMode)
def test_also_with_every_observation_and_both_kinds_of_end(mode):
    kinds = ("grey", "depth", "labels", "state")
    options = {"observation": kinds, "look": "modern", "hud": True, "max_episode_steps": 8}
    assert assert_like_sync("Target", mode, 60, **SMALL, **options).min() > 0


def test_depth_is_right_in_more_views_than_are_traced_at_once():
    envs = make("Maze", 230, observation=("rgb", "depth", "labels"))
    seen, _ = envs.reset(seed=0)
    renderer = cub3d.Renderer(160, 120, look="classic", hud=False)
    for index in 0, 229:
        depths, labels = renderer.trace(envs.game(index))
        assert (seen["depth"][index] == depths).all() and (seen["labels"][index] == labels).all()
        assert (seen["rgb"][index] == renderer.draw(envs.game(index))).all()


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_the_gpu_plays_the_same_episodes_and_draws_like_the_cpu(mode):
    options = {**SMALL, "seconds": 1, "autoreset_mode": mode}
    cpu, gpu = (make("KeyDoor", 6, device=device, **options) for device in ("cpu", "gpu"))
    cpu.reset(seed=1)
    gpu.reset(seed=1)
    for _ in range(20):
        actions = cpu.action_space.sample()
        (expected, *rest, _), (pictures, *same, _) = cpu.step(actions), gpu.step(actions)
        assert data_equivalence(rest, same, exact=True)
        assert (pictures != expected).any(axis=-1).mean() < 0.02


def test_a_pickle_goes_on_alike():
    envs = make("Target", 5, **SMALL)
    envs.reset(seed=1)
    for _ in range(30):
        envs.step(envs.action_space.sample())
    assert assert_alike(envs, pickle.loads(pickle.dumps(envs)), 80).sum() > 0


def test_an_episode_can_be_saved_after_its_autoreset():
    envs = make("Target", 2, autoreset_mode="SameStep", frame_skip=7)
    seeds = envs.reset(seed=0)[1]["seed"]
    with pytest.raises(ValueError, match="no episode before"):
        envs.recording(1, previous=True)
    infos = {}
    while "final_info" not in infos:
        infos = envs.step([0, 1])[4]
    recording = envs.recording(1, previous=True)
    assert recording.runs == [("right", 300)] and f"seed {seeds[1]}\n" in str(recording)
    assert len(envs.recording(1)) == 0


def test_results_are_not_overwritten_by_later_steps():
    envs = make("Maze", 3)
    first, _ = envs.reset(seed=0)
    kept = first.copy()
    assert (envs.step([1, 1, 1])[0] != kept).any() and (first == kept).all()


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda envs: envs.step([0, 0]), ValueError),
        (lambda envs: envs.step([[0], [0], [0]]), ValueError),
        (lambda envs: envs.step([0, 0, 3]), ValueError),
        (lambda envs: envs.step(np.zeros(3)), TypeError),
        (lambda envs: envs.reset(seed=[1, 2]), ValueError),
        (lambda envs: envs.reset(seed=-1), gymnasium.error.Error),
        (lambda envs: envs.reset(options={"reset_mask": np.ones(2, bool)}), ValueError),
        (lambda envs: envs.reset(options={"mask": None}), ValueError),
        (lambda envs: envs.game(3), IndexError),
    ],
)
def test_bad_input_raises_and_changes_nothing(call, error):
    envs = make("Maze", 3)
    envs.reset(seed=0)
    envs.step(np.zeros(6, np.uint8)[::2])
    with pytest.raises(error):
        call(envs)
    assert [envs.game(index).ticks for index in range(3)] == [1, 1, 1]


def test_it_needs_a_reset_at_first_and_where_autoreset_is_off():
    envs = make("Maze", 2, autoreset_mode=AutoresetMode.DISABLED, max_episode_steps=1)
    with pytest.raises(ResetNeeded):
        envs.step([0, 0])
    with pytest.raises(ResetNeeded):
        envs.reset(options={"reset_mask": np.array([True, False])})
    envs.reset()
    envs.step([0, 0])
    with pytest.raises(ResetNeeded):
        envs.step([0, 0])


@pytest.mark.parametrize(
    "options", [{"num_envs": 0}, {"num_envs": 10**9}, {"threads": 0}, {"device": "cuda"}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        gymnasium.make_vec("cub3d/Maze-v0", **options)
