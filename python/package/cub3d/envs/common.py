"""What one environment and many have in common: spaces, actions and seeds."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._native import FARTHEST_DEPTH, STATE_LENGTH, STATE_LIMIT, TICKS_PER_SECOND
from .options import Options


def metadata(frame_skip: int) -> dict[str, Any]:
    return {"render_modes": ["rgb_array"], "render_fps": TICKS_PER_SECOND / frame_skip}


def check_render_mode(options: Options) -> None:
    if options.render_mode not in (None, "rgb_array"):
        raise ValueError(f"`render_mode` is None or 'rgb_array', not {options.render_mode!r}")


def action_space(groups: list[list[str]]) -> spaces.Space[Any]:
    if len(groups) == 1:
        return spaces.Discrete(len(groups[0]))
    return spaces.MultiDiscrete([len(group) for group in groups])


def observation_space(options: Options) -> spaces.Space[Any]:
    size = (options.height, options.width)

    def box(kind: str) -> spaces.Box:
        match kind:
            case "depth":
                return spaces.Box(0, FARTHEST_DEPTH, size, np.float32)
            case "labels":
                return spaces.Box(0, np.iinfo(np.uint16).max, size, np.uint16)
            case "state":
                return spaces.Box(-STATE_LIMIT, STATE_LIMIT, (STATE_LENGTH,), np.float32)
            case _:
                return spaces.Box(0, 255, (*size, 1 if kind == "grey" else 3), np.uint8)

    if isinstance(options.observation, str):
        return box(options.observation)
    return spaces.Dict({kind: box(kind) for kind in options.observation})


def observation(options: Options, arrays: Sequence[NDArray[Any]]) -> Any:
    """The arrays, one for each kind, as a member of the observation space."""
    if isinstance(options.observation, str):
        return arrays[0]
    return dict(zip(options.observation, arrays, strict=True))


def choices(actions: object, shape: tuple[int, ...]) -> NDArray[np.int64]:
    """The actions as whole numbers, which must have this shape."""
    array = np.asarray(actions)
    if array.dtype.kind not in "iu":
        raise TypeError(f"an action is made of whole numbers, not of {array.dtype}")
    if array.shape != shape:
        raise ValueError(f"the actions have the shape {array.shape}, and must have {shape}")
    return np.ascontiguousarray(array, np.int64)


def stream(generator: np.random.Generator) -> int:
    """The number that decides the seeds of an environment's episodes."""
    return int(generator.integers(2**63))


def refuse_reset_options(options: dict[str, Any] | None, known: Sequence[str] = ()) -> None:
    for key in options or ():
        if key not in known:
            raise ValueError(f"`reset` has no option {key!r}")
