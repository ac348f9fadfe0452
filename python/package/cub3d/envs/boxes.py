"""Observation spaces of large batches.

A `Box` keeps four arrays of its own shape. For 4,096 pictures those would take 900 MiB.
"""

from typing import Any

import numpy as np
from gymnasium import spaces

_BOUNDS = ("low", "high", "bounded_below", "bounded_above")


class RepeatedBox(spaces.Box):
    """So many of one `Box`, along a new first axis. Its bounds are read-only views of that one's."""

    def __init__(
        self, single: spaces.Box, count: int, seed: np.random.Generator | None = None
    ) -> None:
        super().__init__(single.low, single.high, dtype=single.dtype.type)
        spaces.Space.__init__(self, (count, *single.shape), single.dtype, seed)
        self._single = single
        for name in _BOUNDS:
            setattr(self, name, np.broadcast_to(getattr(single, name), self.shape))

    def __reduce__(self) -> tuple[Any, ...]:
        return RepeatedBox, (self._single, self.shape[0], self._np_random)


def repeated(space: spaces.Space[Any], count: int) -> spaces.Space[Any]:
    """What Gymnasium's `batch_space` gives for a `Box`, or for a `Dict` of them."""
    if isinstance(space, spaces.Dict):
        return spaces.Dict({key: repeated(each, count) for key, each in space.items()})
    assert isinstance(space, spaces.Box)
    return RepeatedBox(space, count)
