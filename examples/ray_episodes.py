"""Gathers episodes of `Maze` with Ray's actors, on as many machines as a cluster has.

    pip install ray
    python examples/ray_episodes.py OUT                  # on two nodes of this machine, on loopback
    python examples/ray_episodes.py OUT --address auto   # on your cluster; each node needs the wheel

An episode travels as its level and its recording, which are a few kilobytes. The driver plays each
again, and saves the best into the folder OUT.
"""

import argparse
import os
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import gymnasium
import numpy as np

import cub3d
from cub3d.envs import VectorEnv

ENVIRONMENTS = 32
LOOPBACK = "127.0.0.1"


class Episode(NamedTuple):
    score: float
    level: cub3d.Level
    recording: cub3d.Recording
    state_hash: int
    node: str


class Gatherer:
    def __init__(self, seed: int) -> None:
        # With the module's name in front, Gymnasium imports it, as a new worker has not yet.
        envs = gymnasium.make_vec(
            "cub3d:cub3d/Maze-v0", ENVIRONMENTS, size=3, frame_skip=8, threads=1
        )
        assert isinstance(envs, VectorEnv)
        self.envs = envs
        self.pictures, _ = envs.reset(seed=seed * ENVIRONMENTS)
        self.scores = np.zeros(ENVIRONMENTS)
        envs.action_space.seed(seed)

    def gather(self, count: int) -> list[Episode]:
        """Plays until at least so many episodes have ended."""
        import ray

        node = ray.get_runtime_context().get_node_id()
        episodes: list[Episode] = []
        while len(episodes) < count:
            # A policy would look at `self.pictures` here.
            actions = self.envs.action_space.sample()
            self.pictures, rewards, terminated, truncated, _ = self.envs.step(actions)
            self.scores += rewards
            for index in np.flatnonzero(terminated | truncated).tolist():
                game = self.envs.game(index)
                recording = self.envs.recording(index)
                episodes.append(
                    Episode(self.scores[index], game.level, recording, game.state_hash, node)
                )
                self.scores[index] = 0
        return episodes


def gather(count: int, out: Path) -> None:
    import ray

    actors = int(ray.cluster_resources()["CPU"])
    remote = ray.remote(num_cpus=1)(Gatherer)
    gatherers = [remote.remote(seed) for seed in range(actors)]
    parts = ray.get([gatherer.gather.remote(-(-count // actors)) for gatherer in gatherers])
    episodes: list[Episode] = [episode for part in parts for episode in part]
    for episode in episodes:
        if episode.recording.play(episode.level).state_hash != episode.state_hash:
            raise RuntimeError(f"an episode from node {episode.node} ends otherwise here")
    for node, each in Counter(episode.node for episode in episodes).items():
        print(f"{each} episodes from node {node[:8]}")
    best = max(episodes, key=lambda episode: episode.score)
    print(
        f"the best earned {best.score:.2f}: cub3d replay",
        *best.recording.save_with(best.level, out),
    )


@contextmanager
def two_local_nodes() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as home:
        # With its statistics off, Ray still asks the clouds' metadata services where it runs, unless
        # it finds this file. Then it reports that they are off, which goes to a closed port here.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        os.environ["HOME"] = home
        os.environ["RAY_USAGE_STATS_REPORT_URL"] = f"http://{LOOPBACK}:9"
        # Ray reads this as it is imported, and then looks for no address but loopback, on any system.
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
        import ray
        from ray.cluster_utils import Cluster

        cluster = Cluster()
        try:
            for _ in range(2):
                cluster.add_node(num_cpus=1, node_ip_address=LOOPBACK, include_dashboard=False)
            ray.init(cluster.address, _node_ip_address=LOOPBACK)
            yield
        finally:
            ray.shutdown()
            cluster.shutdown()


@contextmanager
def cluster_at(address: str) -> Iterator[None]:
    import ray

    with ray.init(address):
        yield


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--address")
    parser.add_argument("--episodes", type=int, default=400)
    arguments = parser.parse_args()
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    with cluster_at(arguments.address) if arguments.address else two_local_nodes():
        gather(arguments.episodes, arguments.out)


if __name__ == "__main__":
    main()
