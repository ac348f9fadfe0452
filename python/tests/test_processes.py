"""Importing, forking, threads, Ctrl+C and the command."""

import json
import multiprocessing
import re
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import gymnasium
import pytest
from gymnasium.utils.env_checker import data_equivalence

import cub3d

COMMAND = str(Path(sys.executable).with_name("cub3d"))


def run(*command, check=False, **options):
    return subprocess.run(
        command, capture_output=True, text=True, timeout=120, check=check, **options
    )


def in_fork(work):
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def send():
        try:
            sender.send(work())
        except OSError as error:
            sender.send(error)

    child = context.Process(target=send, daemon=True)
    child.start()
    assert receiver.poll(120), "the child hangs"
    result = receiver.recv()
    child.join(120)
    assert child.exitcode == 0
    return result


def test_it_needs_no_gymnasium_and_loads_no_display_sound_or_driver():
    script = """
import sys
sys.modules["gymnasium"] = None
import cub3d
cub3d.Renderer(64, 48).draw(cub3d.Game(cub3d.Level.built_in("01")))
print(open("/proc/self/maps").read())
"""
    libraries = run(sys.executable, "-c", script, env={}, check=True).stdout
    assert "_native" in libraries
    assert not re.findall(r"lib(?:X11|xcb|wayland|vulkan|EGL|GL|pulse|asound)", libraries)


def test_environments_go_on_in_a_fork_and_new_ones_can_be_made():
    env = gymnasium.make("cub3d/Map-v0", width=320, height=240, look="modern", hud=True)
    envs = gymnasium.make_vec("cub3d/Target-v0", 20, threads=3)
    idle = [gymnasium.make_vec("cub3d/Target-v0", 2, threads=2)]
    env.reset(seed=0)
    envs.reset(seed=0)

    def work():
        idle.clear()
        new = gymnasium.make_vec("cub3d/Map-v0", 4, map="07", look="modern", threads=2)
        return env.step([1, 0, 0, 0, 0]), envs.step([2] * 20), new.reset(seed=1)

    assert data_equivalence(in_fork(work), work(), exact=True)


def test_a_gpu_after_a_fork_is_an_error_and_no_hang():
    envs = gymnasium.make_vec("cub3d/Maze-v0", 2, device="gpu")
    envs.reset()
    assert "does not survive a fork" in str(in_fork(lambda: envs.step([0, 0])))


@pytest.mark.parametrize("context", ["fork", "spawn"])
def test_async_vector_env_gives_the_same(context):
    native = gymnasium.make_vec("cub3d/Maze-v0", 2)
    apart = gymnasium.make_vec("cub3d/Maze-v0", 2, "async", {"context": context})
    results = [(envs.reset(seed=3), envs.step([0, 1])) for envs in (native, apart)]
    apart.close()
    assert data_equivalence(*results, exact=True)


def test_python_runs_during_a_step():
    envs = gymnasium.make_vec("cub3d/Maze-v0", 64, threads=1)
    envs.reset(seed=0)
    is_over = threading.Event()

    def step():
        for _ in range(10_000):
            if not is_over.is_set():
                try:
                    envs.step([1] * 64)
                except RuntimeError:
                    pass

    worker = threading.Thread(target=step)
    worker.start()
    # The environments are only ever found in use if a step has let go of the lock.
    with pytest.raises(RuntimeError, match="borrowed"):
        try:
            while worker.is_alive():
                envs.game(0)
        finally:
            is_over.set()
            worker.join()


@pytest.mark.parametrize(
    "work",
    [
        "cub3d.Game(level).step('turn-left', ticks=10**12)",
        "cub3d.Recording.from_text('150000000').play(level)",
        "while True: envs.step(envs.action_space.sample())",
    ],
)
def test_ctrl_c_stops_long_work(work):
    script = f"""
import cub3d, gymnasium, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
level = cub3d.Level.built_in("01")
envs = gymnasium.make_vec("cub3d/Maze-v0", 16)
envs.reset()
print(flush=True)
{work}
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], text=True, **pipes) as python:
        python.stdout.readline()
        time.sleep(0.3)
        python.send_signal(signal.SIGINT)
        try:
            assert python.communicate(timeout=20)[1].endswith("KeyboardInterrupt\n")
        finally:
            python.kill()


def test_the_command_has_the_programs_statuses(root):
    assert run(COMMAND, "--version").stdout == f"cub3d {cub3d.__version__}\n"
    assert run(COMMAND, "check", root / "maps/bad/door.cub").stderr.startswith("Error\n")
    arguments = [["check", root / "maps/01.cub"], ["check", "missing.cub"], ["check"]]
    assert [run(COMMAND, *each).returncode for each in arguments] == [0, 1, 2]


def assert_replays(env, folder, *options):
    env.reset(seed=4)
    env.action_space.seed(0)
    while not any(env.step(env.action_space.sample())[2:4]):
        pass
    result = run(COMMAND, "replay", *env.save_episode(folder), "--json", *options, check=True)
    assert "warning" not in result.stderr
    end = json.loads(result.stdout)
    assert (end["ticks"], int(end["hash"], 16)) == (env.game.ticks, env.game.state_hash)


@pytest.mark.parametrize("task", cub3d.TASKS)
def test_the_command_replays_an_episode(task, tmp_path):
    env = gymnasium.make(f"cub3d/{task}-v0", frame_skip=7, seconds=8, difficulty="hard")
    assert_replays(env.unwrapped, tmp_path / "episode")


def test_an_episode_takes_its_images_along_and_becomes_a_film(room, red, tmp_path):
    (tmp_path / "maps").mkdir()
    (tmp_path / "red.xpm").write_bytes(red)
    (tmp_path / "maps/a.cub").write_text(room(wall="../red.xpm"))
    given = cub3d.Level.from_text(room(wall="red.xpm"), images={"red.xpm": red})
    for nth, source in enumerate([tmp_path / "maps/a.cub", given]):
        env = gymnasium.make("cub3d/Map-v0", map=source, seconds=0.2).unwrapped
        folder = tmp_path / str(nth)
        assert_replays(env, folder, "-o", folder / "film.gif", "--size", "320x180")
        assert (folder / "film.gif").read_bytes().startswith(b"GIF89a\x40\x01")
        assert [image.read_bytes() for image in folder.rglob("*.xpm")] == [red]
        with pytest.raises(OSError, match="exists"):
            env.save_episode(folder)
