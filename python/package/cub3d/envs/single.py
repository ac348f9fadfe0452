"""One environment."""

from os import PathLike
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .._native import Environments, Game, Recording
from . import common
from .options import Options


class Env(gymnasium.Env[Any, Any]):
    """One of `cub3d.TASKS`. `gymnasium.make` makes it, with the keywords of `Options`.

    It draws on the calling thread. It can be pickled and copied, also within an episode.
    """

    metadata = common.metadata(frame_skip=1)

    def __init__(self, task: str, **keywords: Any) -> None:
        self.options = options = Options(**keywords)
        common.check_render_mode(options)
        native_task = options.make_task(task)
        renderer = options.make_renderer(grey="grey" in options.kinds)
        self._native = Environments(native_task, renderer, options.kinds, 1, "Disabled")
        self._screen = options.make_renderer(grey=False) if options.render_mode else None
        self._seeded_from: np.random.Generator | None = None

        self.actions = native_task.actions
        """The words of each action, in groups. An agent chooses one from each group."""
        self.action_space = common.action_space(self.actions)
        self.observation_space = common.observation_space(options)
        self.metadata = common.metadata(options.frame_skip)
        self.render_mode = options.render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Starts an episode. A seed decides it, and all that follow."""
        common.refuse_reset_options(options)
        super().reset(seed=seed)
        stream = None
        if self._seeded_from is not self.np_random:
            stream = common.stream(self.np_random)
        arrays, infos = self._native.reset([stream], [True])
        self._seeded_from = self.np_random
        observation = common.observation(self.options, [array[0] for array in arrays])
        return observation, {key: each.item() for key, each in infos.items() if key[0] != "_"}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Holds an action for `frame_skip` ticks. A bad one raises, and changes nothing."""
        if len(self.actions) > 1:
            choices = common.choices(action, (len(self.actions),)).tolist()
        elif isinstance(action, int | np.integer):
            choices = [action]
        else:
            choices = common.choices(action, ()).tolist()
        arrays, reward, terminated, truncated, info = self._native.step_one(choices)
        observation = common.observation(self.options, arrays)
        return observation, reward, terminated, truncated, info

    def render(self) -> NDArray[np.uint8] | None:
        """The player's view in colour, if `render_mode` is "rgb_array"."""
        return self._screen.draw(self.game) if self._screen else None

    def close(self) -> None:
        """Lets go of the renderer's memory. The episode can still be saved."""
        self._native.close()

    @property
    def game(self) -> Game:
        """A copy of the episode's game as it is now."""
        return self._native.game(0)

    def recording(self, *, previous: bool = False) -> Recording:
        """This episode so far, or the one before it."""
        return self._native.episode(0, previous)[1]

    def save_episode(
        self, folder: str | PathLike[str], *, previous: bool = False
    ) -> tuple[Path, Path]:
        """Writes this episode so far, or the one before it, into a folder. It replaces no file.

        Returns the paths of the map and the script, as `cub3d replay` takes them.
        """
        game, recording = self._native.episode(0, previous)
        return recording.save_with(game.level, folder)
