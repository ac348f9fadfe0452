"""A raycasting engine with no display: levels, games, and their pictures as numpy arrays.

    >>> game = cub3d.Game(cub3d.Level.built_in("01"))
    >>> events = game.step("forward", ticks=60)
    >>> picture = cub3d.Renderer(160, 120).draw(game)

If Gymnasium is installed, importing this package registers its tasks, such as `cub3d/Maze-v0`.

Lengths are in cells: x runs east, y south and z up. Angles are in compass degrees.
"""

from importlib.util import find_spec

from ._native import (
    TICKS_PER_SECOND,
    VERSION,
    Bot,
    Game,
    Level,
    Recording,
    Renderer,
    Sight,
    check,
    check_text,
)
from .records import Cell, Event, Finding, Label, MapError, Player, RayHit, Report, Thing

__all__ = [
    "TASKS",
    "TICKS_PER_SECOND",
    "Bot",
    "Cell",
    "Event",
    "Finding",
    "Game",
    "Label",
    "Level",
    "MapError",
    "Player",
    "RayHit",
    "Recording",
    "Renderer",
    "Report",
    "Sight",
    "Thing",
    "check",
    "check_text",
]
__version__ = VERSION

TASKS = ("Target", "Corridor", "Defend", "Gather", "Maze", "KeyDoor", "Memory", "Map")
"""The tasks. Gymnasium knows each as `cub3d/NAME-v0`."""


def _register_tasks() -> None:
    import gymnasium

    for task in TASKS:
        gymnasium.register(
            f"cub3d/{task}-v0",
            entry_point="cub3d.envs:Env",
            vector_entry_point="cub3d.envs:VectorEnv",
            kwargs={"task": task},
        )


if find_spec("gymnasium"):
    _register_tasks()
