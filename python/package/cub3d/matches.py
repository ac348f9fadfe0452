"""Co-op and deathmatch, with PettingZoo's parallel interface. They need `pip install "cub3d[zoo]"`."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from ._native import FARTHEST_DEPTH, TICKS_PER_SECOND, Bot, Game, Recording
from .envs import Options, common

__all__ = ["MatchEnv", "parallel_env"]

Mode = Literal["coop", "deathmatch"]

_MAPS: dict[Mode, str] = {"coop": "01", "deathmatch": "arenas/1-moonwell"}
_REWARDS: dict[Mode, dict[str, float]] = {
    "coop": {"kills": 0.1, "deaths": -0.5, "frags": 0.5, "win": 1.0},
    "deathmatch": {"frags": 1.0},
}
_MEASURES = ("frags", "kills", "deaths", "win")
_SECONDS = 300.0
_METADATA = {"name": "cub3d_match_v0", "is_parallelizable": True}

_Each = dict[str, Any]


class MatchEnv(ParallelEnv[str, Any, Any]):
    """A match of `players` agents and `bots` bots. The other keywords are those of `envs.Options`.

    The dead return, so every agent stays until the match ends.
    """

    def __init__(
        self,
        mode: Mode = "deathmatch",
        *,
        players: int = 2,
        bots: int = 0,
        frags: int = 20,
        friendly_fire: bool = False,
        **keywords: Any,
    ) -> None:
        if mode not in _MAPS:
            raise ValueError(f"`mode` is 'coop' or 'deathmatch', not {mode!r}")
        if players < 1 or bots < 0:
            raise ValueError("`players` is at least 1, and `bots` at least 0")
        self.options = options = Options(**{"map": _MAPS[mode], "seconds": _SECONDS, **keywords})
        common.check_render_mode(options)
        pictures = set(options.kinds) - {"depth", "labels"}
        if not options.kinds or pictures not in (set(), {"rgb"}, {"grey"}):
            raise ValueError("a match's observations are rgb or grey, depth and labels")
        self._weights = dict(_REWARDS[mode] if options.rewards is None else options.rewards)
        for key in self._weights.keys() - set(_MEASURES):
            raise ValueError(f"a match has no reward {key!r}; it has {', '.join(_MEASURES)}")
        self._level = options.level()
        # The task checks the keywords that the two share, and has the usual actions.
        task = replace(options, map=self._level, rewards=None).make_task("Map")
        self._setup: dict[str, Any] = {
            "mode": mode,
            "players": players + bots,
            "frags": frags,
            "friendly_fire": friendly_fire,
            "difficulty": options.difficulty,
        }
        self._renderer = options.make_renderer(grey="grey" in options.kinds, threads=None)
        self._screen = options.make_renderer(grey=False) if options.render_mode else None
        self._random = np.random.default_rng()
        self._last_tick = round((options.seconds or _SECONDS) * TICKS_PER_SECOND)

        self.actions = task.actions
        """The words of each action, in groups. An agent chooses one from each group."""
        self.possible_agents = [f"player_{index}" for index in range(players)]
        self.agents: list[str] = []
        self.action_spaces = {it: common.action_space(self.actions) for it in self.possible_agents}
        self.observation_spaces = {
            agent: common.observation_space(options) for agent in self.possible_agents
        }
        self.metadata = {**_METADATA, **common.metadata(options.frame_skip)}
        self.render_mode = options.render_mode
        self._start(seed=0)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Each, _Each]:
        """Starts a match. A seed decides it, and all that follow. It has no options."""
        if seed is not None:
            self._random = np.random.default_rng(seed)
        seeds = self.options.seeds or range(2**63 - 1)
        self._start(int(self._random.integers(seeds.start, seeds.stop)))
        self.agents = list(self.possible_agents)
        return self._observations(), self._infos()

    def step(self, actions: Mapping[str, Any]) -> tuple[_Each, _Each, _Each, _Each, _Each]:
        """Holds each agent's action for `frame_skip` ticks. A bad one raises, and changes nothing."""
        if not self.agents:
            raise RuntimeError("no match is under way; call `reset`")
        if actions.keys() != set(self.agents):
            raise ValueError(f"there must be an action for each of {', '.join(self.agents)}")
        words = [self._words(actions[agent]) for agent in self.agents]
        before = self._scores()
        for _ in range(min(self.options.frame_skip, self._last_tick - self._game.ticks)):
            commands = words + [bot.actions(self._game) for bot in self._bots]
            self._game.step(commands)
            self._recording.push(commands)
            if self._game.outcome != "playing":
                break
        rewards = {agent: score - before[agent] for agent, score in self._scores().items()}
        is_won = self._game.outcome != "playing"
        is_late = not is_won and self._game.ticks >= self._last_tick
        terminations = dict.fromkeys(self.agents, is_won)
        truncations = dict.fromkeys(self.agents, is_late)
        if is_won or is_late:
            self.agents = []
        return self._observations(), rewards, terminations, truncations, self._infos()

    def render(self) -> NDArray[np.uint8] | None:
        """The agents' views side by side, if `render_mode` is "rgb_array"."""
        if self._screen is None:
            return None
        sights = [self._game.seen_by(index) for index in range(self.max_num_agents)]
        return np.hstack(list(self._screen.draw_batch(sights)))

    @property
    def game(self) -> Game:
        """A copy of the match's game as it is now."""
        return self._game.__copy__()

    def save_episode(self, folder: str | PathLike[str]) -> tuple[Path, Path]:
        """Writes the match so far into a folder, as `envs.Env.save_episode` does."""
        return self._recording.save_with(self._level, folder)

    def _start(self, seed: int) -> None:
        self._game = Game(self._level, seed=seed, **self._setup)
        self._recording = Recording(self._game)
        seats = range(self.max_num_agents, self._setup["players"])
        self._bots = [Bot(self._game, seat) for seat in seats]

    def _words(self, action: object) -> str:
        shape = (len(self.actions),) if len(self.actions) > 1 else ()
        choices = common.choices(action, shape).reshape(-1).tolist()
        pairs = list(zip(self.actions, choices, strict=True))
        if not all(0 <= choice < len(group) for group, choice in pairs):
            raise ValueError(f"{action!r} is not in the action space")
        return " ".join(group[choice] for group, choice in pairs)

    def _scores(self) -> dict[str, float]:
        """Each agent's weighted measures. A reward is what a step has added to them."""
        players = self._game.players
        most_frags = max(player.frags for player in players)
        scores = {}
        for agent, player in zip(self.possible_agents, players, strict=False):
            leads = self._setup["mode"] == "coop" or player.frags == most_frags
            measures = {**player._asdict(), "win": self._game.outcome == "won" and leads}
            scores[agent] = float(sum(measures[key] * it for key, it in self._weights.items()))
        return scores

    def _observations(self) -> _Each:
        kinds = self.options.kinds
        sights = [self._game.seen_by(index) for index in range(self.max_num_agents)]
        batches: dict[str, NDArray[Any]] = {}
        if {"rgb", "grey"} & set(kinds):
            batches["rgb"] = batches["grey"] = self._renderer.draw_batch(sights)
        if {"depth", "labels"} & set(kinds):
            depths, batches["labels"] = self._renderer.trace_batch(sights)
            batches["depth"] = np.minimum(depths, np.float32(FARTHEST_DEPTH))
        return {
            agent: common.observation(self.options, [batches[kind][index] for kind in kinds])
            for index, agent in enumerate(self.possible_agents)
        }

    def _infos(self) -> _Each:
        keys = ("alive", "health", "frags", "kills", "deaths")
        return {
            agent: {"ticks": self._game.ticks, **{key: getattr(player, key) for key in keys}}
            for agent, player in zip(self.possible_agents, self._game.players, strict=False)
        }


parallel_env = MatchEnv
"""The name by which PettingZoo's environments are usually made."""
