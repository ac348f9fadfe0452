"""The keywords that both kinds of environment take."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Literal

from .._native import Level, Renderer, Task

Observation = Literal["rgb", "grey", "depth", "labels", "state"]

# With the minimap, the HUD would show what the agent has not seen.
_FEATURES = ("doors", "weapons", "sprint", "mouse-look", "so-long", "campaign")


@dataclass(frozen=True, kw_only=True)
class Options:
    """The keywords of `gymnasium.make` and `make_vec`. What is None is as the task has it."""

    width: int = 160
    height: int = 120
    look: Literal["classic", "modern"] = "classic"
    hud: bool = False
    """Whether the weapon and the gauges are drawn."""
    fov: float | None = None
    """In degrees across. By default the focal length is the picture's height."""
    observation: Observation | Sequence[Observation] = "rgb"
    """Several kinds make a `Dict` space."""
    render_mode: Literal["rgb_array"] | None = None
    frame_skip: int = 1
    """The ticks of 1/60 s for which an action is held."""
    seconds: float | None = None
    """The time limit, in the game's time."""
    actions: Sequence[str] | Sequence[Sequence[str]] | None = None
    """Words of a replay script. A list makes a `Discrete` space, and several a `MultiDiscrete`."""
    rewards: Mapping[str, float] | None = None
    """A weight for each event or measure. They replace the task's own."""
    difficulty: Literal["easy", "normal", "hard"] = "normal"
    seeds: range | None = None
    """The seeds that episodes may have, and so their maps."""
    size: int | None = None
    """Of `Maze`, `KeyDoor` and `Memory`."""
    map: Level | str | PathLike[str] | None = None
    """Of `Map`: a level, a built-in level's name, or a path with its extension. The default is "01"."""

    @property
    def kinds(self) -> list[Observation]:
        """The kinds of observation."""
        return [self.observation] if isinstance(self.observation, str) else list(self.observation)

    def make_task(self, name: str, steps: int | None = None) -> Task:
        """`steps` limits an episode besides `seconds`."""
        keywords: dict[str, object] = {
            "scenario": self._scenario(name),
            "size": self.size,
            "actions": self._groups(),
            "rewards": None if self.rewards is None else list(self.rewards.items()),
            "seconds": self.seconds,
            "max_episode_steps": steps,
            "frame_skip": self.frame_skip,
            "difficulty": self.difficulty,
            "seeds": self._seed_limits(),
        }
        return Task(keywords)

    def make_renderer(
        self, *, grey: bool, device: Literal["cpu", "gpu"] = "cpu", threads: int | None = 1
    ) -> Renderer:
        return Renderer(
            self.width,
            self.height,
            look=self.look,
            grey=grey,
            hud=self.hud,
            fov=self.fov,
            device=device,
            threads=threads,
        )

    def _scenario(self, name: str) -> str | Level:
        if name != "Map":
            if self.map is not None:
                raise ValueError(f"{name} makes its own maps; only Map takes `map`")
            return name
        if self.size is not None:
            raise ValueError("Map has no size to choose")
        return self.level()

    def level(self) -> Level:
        """The level of `map`."""
        source = "01" if self.map is None else self.map
        if isinstance(source, Level):
            return source
        if isinstance(source, str) and not Path(source).suffix:
            return Level.built_in(source, features=_FEATURES)
        return Level.load(source, features=_FEATURES)

    def _groups(self) -> list[object] | None:
        if self.actions is None:
            return None
        if isinstance(self.actions, str):
            raise TypeError("`actions` is a list of strings, or a list of such lists")
        actions: list[object] = list(self.actions)
        return [actions] if all(isinstance(action, str) for action in actions) else actions

    def _seed_limits(self) -> tuple[int, int] | None:
        seeds = self.seeds
        if seeds is None:
            return None
        if (
            not isinstance(seeds, range)
            or seeds.step != 1
            or not 0 <= seeds.start < seeds.stop <= 2**63
        ):
            raise ValueError("`seeds` is a range such as range(100), within 0 and 2**63")
        return seeds.start, seeds.stop
