"""Learns `Target` from pixels with Stable-Baselines3's PPO, in ten minutes on two cores.

    pip install stable-baselines3 matplotlib
    python examples/ppo.py OUT

The folder OUT gets the model, its learning curve, and a film of it at play.
"""

import argparse
import subprocess
import sysconfig
import time
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from matplotlib.figure import Figure
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.env_util import make_vec_env

from cub3d.envs import Env

PROGRAM = Path(sysconfig.get_path("scripts"), "cub3d")
TEST_EPISODES = 200
# Training has the seeds below this one, and the test those from it on.
FIRST_TEST_SEED = 1_000_000


def make_env(seeds: range) -> gymnasium.Env[Any, Any]:
    return gymnasium.make("cub3d/Target-v0", width=64, height=48, fov=90, frame_skip=4, seeds=seeds)


class Progress(BaseCallback):
    """Notes the mean return after each rollout, and stops the training when time is up."""

    def __init__(self, minutes: float) -> None:
        super().__init__()
        self.start = time.monotonic()
        self.limit = minutes
        self.minutes: list[float] = []
        self.returns: list[float] = []

    def elapsed(self) -> float:
        return (time.monotonic() - self.start) / 60

    def _on_step(self) -> bool:
        return self.elapsed() < self.limit

    def _on_rollout_end(self) -> None:
        episodes = self.model.ep_info_buffer
        # The first episodes to end are the lucky ones, so wait for a full window of them.
        if episodes and len(episodes) == episodes.maxlen:
            self.minutes.append(self.elapsed())
            self.returns.append(float(np.mean([episode["r"] for episode in episodes])))
            print(
                f"{self.minutes[-1]:4.1f} min {self.num_timesteps:7} steps {self.returns[-1]:6.2f}"
            )

    def plot(self, path: Path) -> None:
        figure = Figure(figsize=(6, 3), layout="constrained")
        axes = figure.subplots()
        axes.plot(self.minutes, self.returns)
        axes.set(xlabel="minutes", ylabel="mean return of 100 episodes")
        axes.grid(alpha=0.3)
        figure.savefig(path)


def test(model: PPO, out: Path) -> None:
    """Scores the model, and films the longest of its first few wins."""
    env = make_env(range(FIRST_TEST_SEED, 2 * FIRST_TEST_SEED)).unwrapped
    assert isinstance(env, Env)
    returns = []
    wins = []
    for seed in range(TEST_EPISODES):
        picture, info = env.reset(seed=seed)
        returns.append(0.0)
        is_over = False
        while not is_over:
            picture, reward, terminated, truncated, info = env.step(model.predict(picture)[0])
            returns[-1] += reward
            is_over = terminated or truncated
        if info["is_success"]:
            wins.append((env.recording(), env.game.level))
    print(f"test: a mean return of {np.mean(returns):.2f}, and {len(wins)} wins of {len(returns)}")
    if wins:
        recording, level = max(wins[:10], key=lambda win: len(win[0]))
        # A second more, in which the guard falls.
        recording.push("", ticks=60)
        episode = recording.save_with(level, out / "episode")
        film = ["-o", str(out / "film.gif"), "--size", "480x270", "--fov", "90"]
        subprocess.run([PROGRAM, "replay", *episode, *film], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="a folder that does not exist yet")
    parser.add_argument("--minutes", type=float, default=9)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    out: Path = arguments.out
    out.mkdir(parents=True)

    envs = make_vec_env(lambda: make_env(range(FIRST_TEST_SEED)), n_envs=16, seed=arguments.seed)
    model = PPO(
        "CnnPolicy",
        envs,
        n_steps=64,
        batch_size=128,
        n_epochs=4,
        gamma=0.95,
        ent_coef=0.01,
        seed=arguments.seed,
    )
    progress = Progress(arguments.minutes)
    model.learn(10**9, callback=progress)
    model.save(out / "model.zip")
    progress.plot(out / "curve.png")
    test(model, out)


if __name__ == "__main__":
    main()
