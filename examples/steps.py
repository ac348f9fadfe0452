"""Measures steps a second from Python, beside ViZDoom's `my_way_home` if that is installed.

    python examples/steps.py [TASK...] [--rounds 101] [--seconds 0.1]

Actions are random, there is no frame skip, and resets are included. The contestants take turns, and
each figure is the median of its rounds. A ratio is the median of the ratios within each round.
"""

import argparse
import os
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

import gymnasium
import numpy as np

import cub3d

Contestant = Callable[[], int]
"""Plays for a moment, and returns the number of steps."""

ACTIONS = 1000


def sampled(space: gymnasium.Space[Any]) -> Callable[[int], list[Any]]:
    """Draws random actions from a large stock, since Gymnasium's sampling takes as long as a step."""
    stock = [space.sample() for _ in range(ACTIONS)]
    generator = np.random.default_rng(0)
    return lambda count: [stock[nth] for nth in generator.integers(ACTIONS, size=count).tolist()]


def single(task: str) -> Contestant:
    env = gymnasium.make(f"cub3d/{task}-v0")
    env.reset(seed=0)
    actions = sampled(env.action_space)

    def play() -> int:
        for action in actions(ACTIONS):
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return ACTIONS

    return play


def vector(task: str, count: int, threads: int, **options: Any) -> Contestant:
    envs = gymnasium.make_vec(f"cub3d/{task}-v0", count, threads=threads, **options)
    envs.reset(seed=0)
    actions = sampled(envs.action_space)
    steps = max(1, ACTIONS // count)

    def play() -> int:
        for action in actions(steps):
            envs.step(action)
        return steps * count

    return play


def doom() -> Contestant:
    """ViZDoom at its fastest: its own interface, with no Gymnasium round it."""
    import vizdoom

    game = vizdoom.DoomGame()
    game.load_config(os.path.join(vizdoom.scenarios_path, "my_way_home.cfg"))
    game.set_screen_resolution(vizdoom.ScreenResolution.RES_160X120)
    game.set_screen_format(vizdoom.ScreenFormat.RGB24)
    game.set_window_visible(False)
    # It leaves files in the working directory.
    os.chdir(tempfile.gettempdir())
    game.init()
    buttons = np.eye(game.get_available_buttons_size()).tolist()
    actions = sampled(gymnasium.spaces.Discrete(len(buttons)))

    def play() -> int:
        for action in actions(ACTIONS):
            game.make_action(buttons[action])
            if game.is_episode_finished():
                game.new_episode()
            state = game.get_state()
            assert state and state.screen_buffer.shape == (120, 160, 3)
        return ACTIONS

    return play


def race(contestants: dict[str, Contestant], rounds: int, seconds: float) -> dict[str, list[float]]:
    """Each contestant's steps a second, in each round."""
    rates: dict[str, list[float]] = {name: [] for name in contestants}
    for _ in range(rounds):
        for name, play in contestants.items():
            start = time.perf_counter()
            steps = 0
            while time.perf_counter() - start < seconds:
                steps += play()
            rates[name].append(steps / (time.perf_counter() - start))
    return rates


def ratio(rates: list[float], others: list[float]) -> float:
    return statistics.median(rate / other for rate, other in zip(rates, others, strict=True))


def peak_mib() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def print_memory(count: int, steps: int) -> None:
    envs = gymnasium.make_vec("cub3d/Maze-v0", count)
    pictures = envs.reset(seed=0)[0].nbytes / 2**20
    for _ in range(steps):
        envs.step(envs.action_space.sample())
    print(f"{count} mazes, {steps} steps: a peak of {peak_mib():.0f} MiB in all,", end=" ")
    print(f"of which {pictures:.0f} are the observations")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", default=cub3d.TASKS)
    parser.add_argument("--rounds", type=int, default=101)
    parser.add_argument("--seconds", type=float, default=0.1)
    parser.add_argument("--memory", type=int, metavar="STEPS", help="measure 4,096 mazes instead")
    arguments = parser.parse_args()
    if arguments.memory:
        return print_memory(4096, arguments.memory)

    contestants = {"ViZDoom": doom()} if find_spec("vizdoom") else {}
    for task in arguments.tasks:
        contestants[f"{task}, one"] = single(task)
        contestants[f"{task}, 64 on one thread"] = vector(task, 64, 1)
    contestants["Maze, 64 on one thread, modern look"] = vector("Maze", 64, 1, look="modern")
    for count in 64, 256:
        for threads in 1, 2:
            name = f"Maze, {count} at 64x64, threads={threads}"
            contestants[name] = vector("Maze", count, threads, width=64, height=64)
    rates = race(contestants, arguments.rounds, arguments.seconds)
    for name, each in rates.items():
        rival = name.replace("threads=2", "threads=1") if "threads=" in name else "ViZDoom"
        line = f"{name:40} {statistics.median(each):9,.0f} steps a second"
        if rival != name and rival in rates:
            line += f", {ratio(each, rates[rival]):.2f} times {rival}"
        print(line)


if __name__ == "__main__":
    main()
