"""The tasks, with Gymnasium's interfaces. They need `pip install "cub3d[gym]"`."""

from .options import Options
from .single import Env
from .vector import VectorEnv

__all__ = ["Env", "Options", "VectorEnv"]
