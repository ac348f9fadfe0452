"""Many environments of one task, stepped and drawn as one batch."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .._native import Environments, Game, Recording
from . import common
from .boxes import repeated
from .options import Options

_Flags = NDArray[np.bool_]


class VectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    """Environments of one of `cub3d.TASKS`. `gymnasium.make_vec` makes it.

    It gives what a `SyncVectorEnv` of `Env`s gives, with one call into Rust a step and the
    interpreter's lock released. By default there is a thread for each core. The other keywords are
    those of `Options`.
    """

    def __init__(
        self,
        task: str,
        num_envs: int = 1,
        *,
        threads: int | None = None,
        device: Literal["cpu", "gpu"] = "cpu",
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **keywords: Any,
    ) -> None:
        self.options = options = Options(**keywords)
        common.check_render_mode(options)
        mode = AutoresetMode(autoreset_mode)
        native_task = options.make_task(task, max_episode_steps)
        grey = "grey" in options.kinds
        renderer = options.make_renderer(grey=grey, device=device, threads=threads)
        self._native = Environments(native_task, renderer, options.kinds, num_envs, mode.value)
        self._screen = options.make_renderer(grey=False) if options.render_mode else None
        self._is_started = False

        self.actions = native_task.actions
        """The words of each action, in groups. An agent chooses one from each group."""
        self.num_envs = num_envs
        self.single_action_space = common.action_space(self.actions)
        self.single_observation_space = common.observation_space(options)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = repeated(self.single_observation_space, num_envs)
        self.metadata = {**common.metadata(options.frame_skip), "autoreset_mode": mode}
        self.render_mode = options.render_mode

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Any, dict[str, Any]]:
        """Starts new episodes: everywhere, or where `options["reset_mask"]` is true.

        With one seed, the environments get it and the numbers after it.
        """
        common.refuse_reset_options(options, ["reset_mask"])
        mask = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if mask.dtype != np.bool_ or mask.shape != (self.num_envs,):
            raise ValueError(f"`reset_mask` is an array of {self.num_envs} bools")
        streams = [self._stream(each) for each in self._seeds(seed)]
        if isinstance(seed, int):
            super().reset(seed=seed)
        arrays, infos = self._native.reset(streams, mask.tolist())
        self._is_started = True
        return common.observation(self.options, arrays), infos

    def step(self, actions: Any) -> tuple[Any, NDArray[np.float64], _Flags, _Flags, dict[str, Any]]:
        """Holds each action for `frame_skip` ticks. A bad one raises, and changes nothing."""
        choices = common.choices(actions, self.action_space.shape or ())
        (arrays, infos), rewards, terminated, truncated, last = self._native.step(choices)
        if last:
            infos |= self._final_infos(*last, terminated | truncated)
        return common.observation(self.options, arrays), rewards, terminated, truncated, infos

    def render(self) -> tuple[NDArray[np.uint8], ...] | None:
        """Each player's view in colour, if `render_mode` is "rgb_array"."""
        if not self._screen:
            return None
        return tuple(self._screen.draw_batch([self.game(it) for it in range(self.num_envs)]))

    def close_extras(self, **keywords: Any) -> None:
        """Lets go of the threads and the device. The episodes can still be saved."""
        # Gymnasium may close an environment whose constructor has raised.
        if hasattr(self, "_native"):
            self._native.close()

    def game(self, index: int) -> Game:
        """A copy of one environment's game as it is now."""
        return self._native.game(index)

    def recording(self, index: int, *, previous: bool = False) -> Recording:
        """One environment's episode so far, or the one before it."""
        return self._native.episode(index, previous)[1]

    def save_episode(
        self, index: int, folder: str | PathLike[str], *, previous: bool = False
    ) -> tuple[Path, Path]:
        """As `Env.save_episode`. After an autoreset, the episode that ended is the previous."""
        game, recording = self._native.episode(index, previous)
        return recording.save_with(game.level, folder)

    def _seeds(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, int | np.integer):
            return range(seed, seed + self.num_envs)
        if len(seed) != self.num_envs:
            raise ValueError(f"there are {len(seed)} seeds for {self.num_envs} environments")
        return seed

    def _stream(self, seed: int | None) -> int | None:
        """None goes on with the stream that the environment has."""
        if seed is not None:
            return common.stream(seeding.np_random(seed)[0])
        return None if self._is_started else common.stream(self.np_random)

    def _final_infos(
        self, arrays: list[NDArray[Any]], infos: dict[str, Any], ended: _Flags
    ) -> dict[str, Any]:
        """`arrays` are of the environments that have `ended` alone."""
        observations = np.full(self.num_envs, None, object)
        for nth, index in enumerate(np.flatnonzero(ended)):
            observations[index] = common.observation(self.options, [it[nth] for it in arrays])
        return {
            "final_obs": observations,
            "_final_obs": ended.copy(),
            "final_info": infos,
            "_final_info": ended.copy(),
        }
